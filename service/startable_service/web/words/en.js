import { inLargestUnit } from "./durations.js";

/** @typedef {(value: number) => string} OfNumber */
/** @typedef {(value: string) => string} OfText */

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;

/** @type {Record<string, string>} */
const A_BOT = { random: "An easy bot", expert: "An expert bot" };

export default {
  list: (/** @type {string[]} */ items) => new Intl.ListFormat("en-GB").format(items),
  you: "you",
  bot: "bot",
  close: "Close",
  cancel: "Cancel",
  copy: "Copy",
  copied: "Link copied.",
  selected: "The link is selected. Copy it from there.",
  credit:
    "Startable is an unofficial project, not endorsed by either publisher. Startups is a game by " +
    "Oink Games, and Stella: Dixit Universe is a game by Libellud. None of their art appears here.",
  reference: "API reference",
  rules: "Rules",
  rulesOf: /** @type {OfText} */ (game) => `How to play ${game}`,

  // Trouble
  connecting: "Reaching the server…",
  goHome: "Back to the start",
  tryAgain: "Try again",
  failed: "That did not work",
  failedWith: /** @type {OfText} */ (code) => `The server could not do that (${code}).`,
  noTable: "No such table",
  noTableWhy: "It has expired or was closed, or the link is cut short.",
  noSession: "The game server has no such session. It may have expired, or been deleted.",
  noSessionGiven: "The site has not said which game to show: the element has no session attribute.",
  ticketRefused: "Your ticket was refused",
  ticketRefusedWhy:
    "It has expired, or is not for this game. Waiting for the site to give a new one.",
  checkingTicket: "Your ticket is being checked.",
  privateTable: "This table is private",
  privateNeedsInvite: "Only its players can see it. Ask the host for the invite link.",
  privateNeedsTicket: "The site has given no ticket for it. You may need to log in.",
  unknownGame: /** @type {OfText} */ (game) =>
    `This table is for the game “${game}”, which this page cannot draw.`,
  /** By the client's code. @type {Record<string, string>} */
  problems: {
    proxy_password:
      "A proxy in front of this server asks for a password, which clashes with the game's own use " +
      "of the Authorization header. Whoever runs the server will find a fix in docs/table.md.",
    unreachable: "The server cannot be reached.",
    stale_view: "The game has moved on, so that was not played.",
  },
  connectionLost: "Connection lost: the server cannot be reached. Trying again…",
  retrying: "The server is not answering. Trying again…",
  changeWaits: "Your last change is still being sent. Try this one after it.",
  rewound: "The server lost the last moves, so the game has gone back a little.",
  /** By HTTP status. @type {Record<number, string>} */
  refused: {
    400: "The server cannot use something that was entered. Check it and try again.",
    401: "This link is no longer valid. Ask the host for a new one.",
    404: "This table has expired or was closed.",
    429: "Too many games were started from here just now. Try again in a minute.",
    503: "The server is busy. Try again in a moment.",
  },

  // Home
  welcome: "Pull up a chair.",
  lede: "Play against bots now, or send friends a link. No accounts, nothing to install.",
  game: "Game",
  playerRange: (/** @type {number} */ min, /** @type {number} */ max) => `${min} to ${max} players`,
  yourName: "Your name",
  firstPlayer: "Player 1",
  playingWith: "Playing with",
  players: /** @type {OfNumber} */ (count) => `${count} players`,
  addSeat: "Add a seat",
  removeSeat: "Remove a seat",
  seat: /** @type {OfNumber} */ (number) => `Seat ${number}`,
  friend: "A friend",
  /** By the API's name, weakest first. @type {Record<string, string>} */
  bots: { random: "Easy bot", standard: "Bot", expert: "Expert bot" },
  botNames: ["Juniper", "Miso", "Otto", "Pixel", "Quill", "Sable"],
  clock: "Time for each move",
  noClock: "No clock",
  duration: /** @type {OfNumber} */ (seconds) => counted(...inLargestUnit(seconds)),
  makePrivate: "Private: only people I invite can watch",
  apiKey: "API key",
  keyNeeded: "This server needs an API key to start a game. Ask whoever runs it.",
  keyRefused: "This server does not accept that API key.",
  openTable: "Open the table",
  startGame: "Start the game",
  yourTables: "Your tables",
  finishedTables: "Finished games",
  table: "Table",
  asYou: /** @type {OfText} */ (name) => `${name} (you)`,
  noSeat: "You have no seat here",
  whilePaused: /** @type {OfText} */ (status) => `${status} (paused)`,
  removeTable: "Remove from this list",
  askRemoveTable: "This browser forgets the table, and its links. Nothing changes for the others.",
  askLoseHostPowers: "You are its host, and would lose the host's powers here.",

  // Joining, and the lobby
  joinGame: /** @type {OfText} */ (game) => `Join a game of ${game}`,
  begun: "This game has begun",
  begunHelp: "Every seat is taken. You can watch, or start a game of your own.",
  lastSeatGone: "The game has just begun without you",
  gameIsOver: "This game is over",
  gameIsOverHelp: "You can see how it ended, or start a game of your own.",
  seeResults: "See the results",
  staleInvite: "This invite is no longer valid",
  askForInvite: "To take a seat, ask the host for the invite link.",
  atTable: /** @type {OfText} */ (names) => `At the table: ${names}.`,
  seatedAs: /** @type {OfText} */ (name) => `You have a seat as ${name}`,
  nameNeeded: "Enter a name first.",
  takeSeat: "Take a seat",
  backToSeat: "Back to my seat",
  anotherPlayer: "Add another player",
  watch: "Just watch",
  waitingForMore: /** @type {OfNumber} */ (n) => `Waiting for ${counted(n, "more player")}`,
  startsWhenFull: "The game starts as soon as every seat is taken.",
  openSeat: "Open seat",
  inviteLink: "Invite link",
  scanToJoin: "Friends in the room can scan this to join.",
  newInvite: "Make a new invite",
  loopback:
    "This address works on this computer only. For other devices, run the server with " +
    "--host 0.0.0.0 and open it by its network address.",
  botForOpenSeats: "Bot for the open seats",
  fillWithBots: "Fill with bots and start",
  startWith: /** @type {OfNumber} */ (count) => `Start with ${count}`,

  // Seats
  seats: "Seats",
  botToHandTo: "Bot to hand a seat to",
  tableChanged: "The seats have changed in the meantime. Look at them again before you decide.",
  toBot: "Hand to a bot",
  takeBack: "Take my seat back",
  newLink: "New link",
  rename: "Rename",
  newName: "New name",
  save: "Save",
  isPrivate: "This table is private. Only the host can invite spectators.",
  spectatorInvite: "Invite link, for spectators of this private table",
  noInvite: "Spectators need an invite to this private table, and you have none that works.",
  leave: "Leave",
  remove: "Remove",
  askToBot: /** @type {OfText} */ (name) =>
    `A bot plays for ${name} at once. The seat can be taken back, but the bot's moves are final.`,
  askLeave: "A bot takes your seat, and only the host can give it back.",
  askRemove: /** @type {OfText} */ (name) => `${name} is shut out, and a bot takes the seat.`,
  askRemoveGuest: /** @type {OfText} */ (name) =>
    `${name} loses the seat. The invite link is replaced, so send the new one to anyone still to come.`,
  askNewLink: /** @type {OfText} */ (name) =>
    `Whoever has ${name}'s seat now is shut out, and the game waits for whoever opens the new link.`,
  askEndsInvite:
    "The invite link stops working too, for everyone who watches by it. You can make a new one here.",
  lastPerson: "No person would be left, so the bots would finish the game at once.",
  seatLink: /** @type {OfText} */ (name) => `Link to ${name}'s seat`,
  ownLink: "Your seat, for another device. Keep it to yourself.",
  ownHostLink: "Your seat and the host's powers, for another device. Keep it to yourself.",
  hostLink: "The host's powers, for someone to stand in for you",
  spectatorLink: "Link for spectators",
  seatLost: "Your seat has been given up or passed on. You are now watching.",

  // Play
  yourTurn: "Your turn",
  waitingFor: /** @type {OfText} */ (names) => `Waiting for ${names}`,
  watching: "You are watching.",
  botPlays: "A bot is playing for you.",
  movedFor: /** @type {OfNumber} */ (count) =>
    `Your time ran out, so a bot made ${counted(count, "move")} for you.`,
  pause: "Pause the game",
  resume: "Resume",
  paused: "The game is paused, so there is no hurry.",
  clockIs: /** @type {OfText} */ (time) => `Each move may take ${time}.`,
  noClockIs: "Moves have no time limit.",
  clockNow: /** @type {OfText} */ (time) => `Each move may now take ${time}.`,
  noClockNow: "Moves now have no time limit.",
  replaceableAfter: /** @type {OfText} */ (time) =>
    `After waiting ${time} for a player, the others may let a bot play for them.`,
  dealChosen: "Whoever made this table chose the deal, and may know every hand.",
  moveSoon: "Finish your move soon, or the others may let a bot play for you.",
  longWait: "That is taking a while.",
  letBotPlay: "Let a bot play",
  askToReplace:
    "The bot moves at once, in place of anything that the player has chosen but not sent. They " +
    "can take their seat back, but the bot's moves are final.",
  botFor: /** @type {OfText} */ (name) => `Let a bot play for ${name}`,
  waitIsOver: "The game has moved on, so nobody can be replaced now.",
  moveWaits: /** @type {OfText} */ (move) => `Waiting to be sent: ${move}`,
  choiceOf: /** @type {OfNumber} */ (count) => `the ${count} that you chose`,
  moveWaitsWhy: "Keep this page open. It goes as soon as the server answers.",
  alerts: "Sound and notification on my turn",
  alertMe: "Alert me",
  alertsAreOn: "When your turn comes while you are looking elsewhere, you will hear this sound.",
  confirm: "Confirm",
  skip: "Skip",
  nextRound: "Next round",
  round: /** @type {OfNumber} */ (round) => `Round ${round}`,
  roundOf: (/** @type {number} */ round, /** @type {number} */ all) => `Round ${round} of ${all}`,
  roundOver: /** @type {OfNumber} */ (round) => `Round ${round} is over`,
  timeLeft: "Time left",
  hours: (/** @type {number} */ hours, /** @type {number} */ rest) => `${hours} h ${rest} min`,
  days: (/** @type {number} */ days, /** @type {number} */ rest) => `${days} d ${rest} h`,
  // These two reword the server's sentences. Each pattern is anchored, so no name is altered.
  sayLinkForToken: /** @type {OfText} */ (text) => text.replace(/new token\.$/, "new link."),
  sayBotPlainly: (/** @type {string} */ text, /** @type {string} */ bot) =>
    text.replace(/^The \S+ bot(?= plays for )/, A_BOT[bot] ?? "A bot"),
  log: "Log",
  logOrder: "Log, newest first",
  details: "Details",
  pace: "Pace",
  paces: { steady: "Steady", quick: "Quick", instant: "Instant" },

  // The end
  gameOver: "Game over",
  youWin: "You win!",
  wins: /** @type {OfText} */ (name) => `${name} wins`,
  shareWin: /** @type {OfText} */ (names) => `${names} share the win`,
  standings: "Standings",
  rank: /** @type {OfNumber} */ (rank) => `${rank}.`,
  reckoning: "The reckoning",
  newGame: "New game",
  rematch: "Rematch",
  playAgain: "Play again",
  hostCallsRematch: "The host can call a rematch.",
  rematchBegun: "A rematch has begun",
  rematchOver: "The rematch is over",
  rematchWaits: "It is waiting for you.",
  rematchClock: "Its clock is running.",
  joinRematch: "Join the rematch",
  watchRematch: "Watch the rematch",
  decline: "Decline",
  replay: "Replay",
  step: "Step",
  back: "Step back",
  forward: "Step forward",
  viewpoint: "Whose view",
  spectator: "Spectator",
  share: "Share",
  replayLink: "Link to this moment",
  backToTable: "Back to the table",
};
