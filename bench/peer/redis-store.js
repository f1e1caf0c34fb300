// Our own Redis adapter for boardgame.io. With no compare-and-set, expiry or publish, it does less
// than a deployment of several servers would need, so the peer's cost on it is a lower bound.
const { Async } = require("boardgame.io/internal");
const Redis = require("ioredis");

module.exports = class RedisStore extends Async {
  constructor(url) {
    super();
    this.redis = new Redis(url, { enableAutoPipelining: true });
  }

  async connect() {
    await this.redis.ping();
  }

  async createMatch(id, { initialState, metadata }) {
    const state = JSON.stringify(initialState);
    const fields = { initialState: state, state, metadata: JSON.stringify(metadata) };
    await this.redis.hset(`match:${id}`, fields);
  }

  async setState(id, state, deltalog = []) {
    const entries = deltalog.map((entry) => JSON.stringify(entry));
    await Promise.all([
      this.redis.hset(`match:${id}`, "state", JSON.stringify(state)),
      entries.length && this.redis.rpush(`log:${id}`, ...entries),
    ]);
  }

  async setMetadata(id, metadata) {
    await this.redis.hset(`match:${id}`, "metadata", JSON.stringify(metadata));
  }

  async fetch(id, wanted) {
    const fields = ["state", "metadata", "initialState"].filter((field) => wanted[field]);
    const values = await this.redis.hmget(`match:${id}`, ...fields);
    const found = Object.fromEntries(
      fields.map((field, i) => [field, values[i] ? JSON.parse(values[i]) : undefined]),
    );
    if (wanted.log) {
      found.log = (await this.redis.lrange(`log:${id}`, 0, -1)).map((entry) => JSON.parse(entry));
    }
    return found;
  }
};
