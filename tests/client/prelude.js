// The globals that the tests' JavaScript uses, besides the client's exports.

/** Each request that the client has made. */
globalThis.sent = [];
/** A test replaces this to put a fault between the client and the server. */
globalThis.network = (url, options) => fetch(url, options);

globalThis.connect = (url, options) =>
  new Startable(url ?? serverUrl, {
    language: "en",
    fetch(url, options) {
      sent.push({ url, method: options.method, key: options.headers.get("Idempotency-Key") });
      return network(url, options);
    },
    ...options,
  });

globalThis.listen = (id, token, url) => {
  globalThis.table = connect(url).table(id, token);
  globalThis.snapshots = [];
  globalThis.stop = table.subscribe((snapshot) => snapshots.push(snapshot));
};

globalThis.follow = (id, token, url) => {
  listen(id, token, url);
  return until(({ connected, problem }) => connected || problem);
};

globalThis.until = async (condition) => {
  for (const end = Date.now() + 30_000; !condition(table.snapshot); ) {
    if (Date.now() > end) throw new Error(`Still false of ${JSON.stringify(table.snapshot)}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return table.snapshot;
};

/** The Problem with which a request fails. */
globalThis.refusal = (request) =>
  request.then(
    () => Promise.reject(new Error("The request succeeded.")),
    (error) => (error instanceof Problem ? error : Promise.reject(error)),
  );

globalThis.count = (part) => sent.filter(({ url }) => url.includes(part)).length;
