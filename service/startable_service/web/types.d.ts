// The names that the JSDoc comments use. `Api` is generated from the OpenAPI document.

type Api = import("./api.js").components["schemas"];
type View = Api["View"];
type Action = Api["Action"];
type Bot = NonNullable<Api["Start"]["bot"]>;
type TableEvent = View["events"][number];

type Child = import("./ui/dom.js").Child;
type Show = (page: Child) => unknown;
type Table = import("./table/table.js").Table;
type Scene<V extends View = View> = import("./table/scene.js").Scene<V>;
type Startups = Scene<Api["StartupsView"]>;
type Stella = Scene<Api["StellaView"]>;

/** What one browser holds for a table. */
type Tokens = { seat?: string | null; host?: string | null; invite?: string | null };

type Token = string | null | undefined;

/** The client's hold on one session. A `Table` is what draws it. */
type Connection = import("./client.js").Table;
/** Makes a request of a table's session, given the path that follows its id. */
type Call = Connection["request"];

/** What the table keeps for its player between redraws and visits. Both are keyed by seat. */
type Notes = {
  /** The choice for the seat's `move`th move. `byClock` means that it was sent unconfirmed. */
  picks?: Record<number, { move: number; options: number[]; byClock?: boolean }>;
  /** The last round whose recap was read. */
  recaps?: Record<number, number>;
};

/** What the bar under the board says and offers. */
type Situation = {
  title?: Child;
  hint?: Child;
  controls?: Child;
  yours?: boolean;
  deadline?: string | null;
};

/** Something out of the ordinary, such as a pause, which the bar tells beside its prompt. */
type Remark = { text: Child; control?: Child };

/** Shows the system's notifications, after asking for the player's permission. */
type Notifier = { ask(): void; show(title: string, body: string): void };

/** All that differs between the ordinary page (screens/shell.js) and a frame (frame/shell.js). */
type Shell = {
  masthead(title: string, ...tools: Child[]): Child;
  credits(): Child;
  recall(): Notes;
  remember(notes: Notes): void;
  notifier: Notifier;
  /** What to offer once the game is over. */
  ending(table: Table): Situation;

  // Only the ordinary page has links and a host, and so the parts below.
  hostToken?(): Token;
  /** What the lobby shows above its seats, and below them. */
  invitation?(table: Table): Child;
  startControls?(table: Table): Child;
  seatControls?(table: Table, seat: number): Child;
  /** What the Seats dialog shows below its seats. */
  tableControls?(table: Table): Child;
};

/** One step of a game on the screen, and the events that it tells. */
type Frame<V extends View = View> = {
  shows: "board" | "recap" | "results";
  view: V;
  /** The View as the server sent it, if `view` has had its moves taken out. */
  served?: V;
  events: V["events"][number][];
};

/** All that shared code knows of a game. It holds no rules: moves come from the View. */
type Drawing<V extends View = View, E = V["events"][number]> = {
  /** A picture for the first screen. */
  cover(): Child;
  /** Its part of the set-up form. It calls `redraw` when what it would draw has changed. */
  optionFields(redraw: () => void): Child;
  /** Those fields as the API's `options`. Throws an `objection` that says what to mend. */
  options(fields: FormData): V extends { game: infer G } ? OptionsOf<G> : never;
  board(scene: Scene<V>): Child;
  /** What to say under the server's prompt, if not the last event. */
  hint(scene: Scene<V>): string | undefined;
  /** The seat whose move this event tells, if it tells one. */
  mover(event: E): number | undefined;
  /** Says what was played for a player whose time ran out. */
  playedFor?(scene: Scene<V>): string | undefined;
  endsRound(event: E): boolean;
  /** Whether its board can draw a round's last move, whose View is already of the next round. */
  drawsLastMove?: boolean;
  /** How a round was scored. The first is round 1. */
  recap(round: number, scene: Scene<V>): Child;
  /** What the final scores count, and whatever else decided the game. */
  reasons(view: V): (string | false | null | undefined)[];
  /** For how many milliseconds to show each type of event. */
  pauses: Record<string, number>;
  flight?(event: E): import("./ui/motion.js").Flight | undefined;
};
type OptionsOf<G> = Partial<Extract<Api["Setup"], { game: G }>["options"]>;

/** A game's drawing, with what the server says of it. */
type Game = Drawing & Api["Game"];
