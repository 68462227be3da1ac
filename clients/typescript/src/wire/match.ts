/** Quick match on the `seat` route, whose runner has a ticket and a player for each table, and not for each seek. */

import type { SeatDriver } from "../driver/player.js";
import { send } from "../driver/retries.js";
import { type Join, Seeker, type Sought } from "../driver/seeker.js";
import { type Host, type Step, stop, type Task, usingATicket } from "../driver/steps.js";
import type { View } from "../driver/table.js";
import type { Fields } from "../fields.js";
import type { Ticket } from "../proof/documents.js";
import { pick, readTicket } from "../proof/ticket.js";

type Listed = Pick<View, "id" | "queue" | "status">;

export const MATCH_JOBS = ["match", "give_up", "withdraw"];
const LATEST_TABLES = "/v1/players/me/sessions?limit=10";

/** By the name of the task that began each. It outlives that task, which may be dropped at any step. */
export const seekers = new Map<string, { sought: Sought; seeker: Seeker }>();
// Both by a player's token.
const unsettled = new Map<string, Ticket>();
const lastTables = new Map<string, Listed>();

export const ticketOf = (text: string): Ticket => usingATicket(() => readTicket(JSON.parse(text)));

/** Steps that only this route has. Each is answered with that table's saved ticket, if there is one. */
export function* ticketFor(step: { load: string } | { sit: string }): Task<Ticket | undefined> {
  const text = yield step as unknown as Step;
  return typeof text === "string" ? ticketOf(text) : undefined;
}

/** The seat, if the job ends with one. */
export function* match(fields: Fields, patience: number, host: Host, join: Join): Task<SeatDriver | undefined> {
  const { do: job, another } = fields.document;
  const name = fields.text("task");
  if (job === "match") {
    const wishes = pick<Partial<Sought>>(fields.document, ["keys", "lockstep"]);
    const sought = { ...wishes, token: fields.text("token"), queue: fields.text("queue") };
    seekers.set(name, { sought, seeker: new Seeker(host, sought, join, unsettled) });
  }
  const { sought, seeker } = seekers.get(name) ?? fields.refuse("task", "has begun no match");
  if (job === "withdraw") {
    yield* seeker.leave();
    return undefined;
  }
  const saved = job === "match" && !another ? yield* liveTicket(host, sought, patience) : undefined;
  const player = yield* job === "match" ? seeker.find(patience, saved) : seeker.giveUp();
  if (player) lastTables.set(sought.token, { id: player.id, queue: sought.queue, status: player.latest.status });
  return player;
}

/** Of a game from this queue that may still be running. A store cannot list its tables, so the service is asked. */
function* liveTicket(host: Host, { token, queue }: Sought, patience: number): Task<Ticket | undefined> {
  const { sessions } = yield* send<{ sessions: Listed[] }>(
    host,
    { method: "GET", path: LATEST_TABLES, token },
    patience,
  );
  if (!Array.isArray(sessions)) stop("bad_answer", "the list of the player's tables is malformed");
  // The list may be a moment behind, and a second tap is quicker than that.
  for (const table of [lastTables.get(token), ...sessions]) {
    if (table?.queue !== queue || table.status === "finished") continue;
    const ticket = yield* ticketFor({ load: `${table.id}` });
    if (ticket && !ticket.result) return ticket;
  }
  return undefined;
}
