// Usage: node server.js PORT STORE [REDIS_URL], where STORE is memory, files or redis.
const { FlatFile, Server } = require("boardgame.io/server");
const game = require("./game");
const RedisStore = require("./redis-store");

const [port, store, redisUrl] = process.argv.slice(2);
const db = {
  memory: () => undefined,
  files: () => new FlatFile({ dir: "matches" }),
  redis: () => new RedisStore(redisUrl),
}[store]();

// `port` is handed to net.Server.listen, so an options object keeps the server on loopback.
Server({ games: [game], origins: [], db }).run({ port: { port: Number(port), host: "127.0.0.1" } });
