// An MCP server with which an AI assistant sits at a table: node server.js [Startable's address]

import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Problem, Startable } from "startable";
import { z } from "zod";
import { Seat } from "./seat.js";
import { asData, INSTRUCTIONS } from "./words.js";

// Only this server is ever called, whatever address an invite link has.
const startable = new Startable(process.argv[2] ?? "http://127.0.0.1:8000", { language: "en" });
/** By the table's id. Tokens stay in here, and no tool returns one. @type {Map<string, Seat>} */
const seats = new Map();

/** @param {string} link @param {string} name */
async function join(link, name) {
  const [, id, invite] = link.match(/#\/join\/([\w-]+)\/([\w-]+)/) ?? [];
  if (!id || !invite) throw new Error("An invite link ends in #/join/<id>/<invite>.");
  const seat = seats.get(id) ?? (await Seat.take(startable, id, invite, name));
  seats.set(id, seat);
  return `You are at table ${id}. The rules:\n${await seat.rules()}\n\n${await seat.read()}`;
}

/** @param {string} id */
function seatAt(id) {
  const seat = seats.get(id.trim());
  if (!seat) throw new Error("You have no seat at that table. Call join_table first.");
  return seat;
}

/** @param {Promise<string>} text */
async function answer(text) {
  try {
    return { content: [{ type: /** @type {const} */ ("text"), text: await text }] };
  } catch (error) {
    // A refusal can name a player too.
    throw error instanceof Problem ? new Error(`${error.code}\n${asData(error.detail)}`) : error;
  }
}

serveStdio(() => {
  const mcp = new McpServer(
    { name: "startable", version: "2.0.0" },
    { instructions: INSTRUCTIONS },
  );
  const table = z.string().describe("The table's id, from join_table");

  mcp.registerTool(
    "join_table",
    {
      description: "Take a seat in a game of Startups or Stella, and learn its rules.",
      inputSchema: z.object({
        invite_link: z.string(),
        name: z.string().describe("What the other players will call you"),
      }),
    },
    ({ invite_link, name }) => answer(join(invite_link, name)),
  );
  mcp.registerTool(
    "wait_for_turn",
    {
      description: "Wait until you must move or the game is over, and then read the table.",
      // Many assistants give up on a tool after a minute.
      inputSchema: z.object({ table, seconds: z.number().int().min(1).max(50).default(50) }),
      annotations: { readOnlyHint: true },
    },
    ({ table, seconds }, { mcpReq }) => answer(seatAt(table).waitForTurn(seconds, mcpReq.signal)),
  );
  mcp.registerTool(
    "read_table",
    {
      description: "Read what has happened, the position, your secrets and your choices.",
      inputSchema: z.object({ table }),
      annotations: { readOnlyHint: true },
    },
    ({ table }) => answer(seatAt(table).read()),
  );
  mcp.registerTool(
    "move",
    {
      description: "Make a move from the choices that you last read, and read the table again.",
      inputSchema: z.object({ table, choices: z.array(z.string()).describe('Such as ["c2"]') }),
    },
    ({ table, choices }, { mcpReq }) => answer(seatAt(table).move(choices, mcpReq.signal)),
  );
  return mcp;
});
