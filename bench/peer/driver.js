// Usage: node driver.js PORT SOCKETS MOVES. Seats the matches with 1 or 4 sockets each. Then, for
// each line of standard input, plays that many moves in every match and prints how many there were.
const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const MATCHES = 500;
const IN_FLIGHT = 64;

const [port, sockets, movesEach] = process.argv.slice(2).map(Number);
const base = `http://127.0.0.1:${port}`;

const next = (socket, event) => new Promise((done) => socket.once(event, (...args) => done(args)));

async function post(path, body) {
  const headers = { "content-type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  return (await fetch(`${base}/games/cards/${path}`, request)).json();
}

async function forEach(items, work) {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, worker));
}

// Seats are taken through the lobby, so that the server checks credentials on each move.
async function seat(match) {
  match.id = (await post("create", { numPlayers: 4 })).matchID;
  for (const playerID of "0123") {
    const joined = await post(`${match.id}/join`, { playerID, playerName: `p${playerID}` });
    match.credentials.push(joined.playerCredentials);
  }
  for (let player = 0; player < sockets; player++) {
    const options = { transports: ["websocket"], forceNew: true, reconnection: false };
    const socket = io(`${base}/cards`, options);
    socket.emit("sync", match.id, `${player}`, match.credentials[player], 4);
    await next(socket, "sync");
    match.sockets.push(socket);
  }
}

// A move is done when every socket of the match has the new state.
async function move(match) {
  const playerID = `${match.stateID % 4}`;
  const updates = Promise.all(match.sockets.map((socket) => next(socket, "update")));
  const credentials = match.credentials[playerID];
  const payload = { type: "play", args: [match.stateID % 7], playerID, credentials };
  const socket = match.sockets[playerID % sockets];
  socket.emit("update", { type: "MAKE_MOVE", payload }, match.stateID, match.id, playerID);
  const [[, state]] = await updates;
  if (state._stateID !== ++match.stateID) throw new Error("The move was not applied.");
}

async function main() {
  const matches = Array.from({ length: MATCHES }, () => ({ credentials: [], sockets: [], stateID: 0 }));
  await forEach(matches, seat);
  for await (const _ of createInterface({ input: process.stdin })) {
    for (let round = 0; round < movesEach; round++) await forEach(matches, move);
    console.log(MATCHES * movesEach);
  }
  process.exit();
}

main();
