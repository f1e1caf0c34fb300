// Usage: node server.js PORT [REDIS_URL]. With no URL, matches are kept in memory.
const { Server } = require("boardgame.io/server");
const game = require("./game");
const RedisStore = require("./redis-store");

const [port, redisUrl] = process.argv.slice(2);
const db = redisUrl ? new RedisStore(redisUrl) : undefined;

// `port` is handed to net.Server.listen, so an options object keeps the server on loopback.
Server({ games: [game], origins: [], db }).run({ port: { port: Number(port), host: "127.0.0.1" } });
