/** The `seat` route: the driver's tasks, for a runner that has only `call`. docs/embedding.md has the protocol. */

import { Follower } from "../driver/follower.js";
import { insist, Lobby, type Sitting, type Wanted } from "../driver/lobby.js";
import type { SeatDriver } from "../driver/player.js";
import { DEFAULT_PATIENCE, send } from "../driver/retries.js";
import {
  type Attempt,
  type Host,
  type Request,
  type Step,
  Stop,
  stop,
  type Task,
  usingATicket,
} from "../driver/steps.js";
import { Table, type View } from "../driver/table.js";
import { objectIn } from "../driver/view-shape.js";
import { InvalidRequest } from "../errors.js";
import { Fields, type Members } from "../fields.js";
import type { Proof, Ticket } from "../proof/documents.js";
import { pick, proofOf } from "../proof/ticket.js";
import { readKeys } from "../proof/tokens.js";
import { verifyOwn } from "../proof/verdict.js";
import { freshSeed, type RandomBytes, readSeed } from "../seeds.js";
import { MATCH_JOBS, match, seekers, ticketFor, ticketOf } from "./match.js";
import { boolean, integer, type Route, seconds, text, unread } from "./routes.js";
import { Saves } from "./saves.js";

interface Given {
  random?: RandomBytes;
  now?: number;
}

interface Running {
  task: Task<object>;
  /** The script has no timer, so a task's clock is the sum of its attempts and pauses. */
  seconds: number;
  /** Of the request that is out. */
  wait?: number;
  /** Its answer goes back as the text that it is. */
  isUnread: boolean;
  /** Whose standing goes with each result. */
  player?: string;
  /** Its player's. */
  saves: Saves;
  takesChanges: boolean;
  /** The ticket that the runner is storing. */
  saving?: Ticket;
  /** The runner has been asked which player this task is to go on as. */
  isSitting?: boolean;
  /** It must not save over this task's first ticket. */
  replaces?: SeatDriver;
}

const UNSEATED_JOBS = ["send", "open", "view", "onlook", "check"];
const SITTING_JOBS = ["join", "resume", "reclaim"];
const JOBS = [
  ...UNSEATED_JOBS,
  ...SITTING_JOBS,
  ...MATCH_JOBS,
  "look",
  "watch",
  "act",
  "resign",
  "leave",
  "rematch",
  "proof",
  "verify",
];

const tasks = new Map<string, Running>();
const players = new Map<string, SeatDriver>();
const saves = new Map<string, Saves>();
// Those of the call in progress: a task outlives the call that began it.
let given: Given;
let running: Running;

const host: Host = {
  now: () => running.seconds,
  chance: () => Math.random(),
  fresh: () => freshSeed(given.random),
  canStream: () => false,
  silence: Infinity,
};
const lobby = new Lobby(host);

export const SEAT: Route = {
  schema: {
    task: text,
    do: text,
    player: text,
    answer: text,
    problem: unread,
    attempt: (fields, name) => seconds(fields.object(name), "seconds"),
    forget: text,
    request: unread,
    table: unread,
    session: text,
    token: text,
    invite: text,
    name: text,
    seat: integer(),
    lockstep: boolean,
    player_seed: readSeed,
    key: text,
    rotate: boolean,
    keys: readKeys,
    ticket: text,
    transcript: unread,
    after: integer(0),
    wait: boolean,
    action: unread,
    moves_made: integer(0),
    patience: seconds,
    changes: boolean,
    whole: boolean,
    queue: text,
    another: boolean,
  },
  required: [],
  takesLongBodies: true,
  isTrusted: true,
  answer: takeStep,
};

function takeStep(body: Members, beside: Given): object {
  const fields = new Fields(body);
  if (fields.has("forget")) {
    for (const named of [tasks, players, saves, seekers]) named.delete(fields.text("forget"));
    return {};
  }
  const name = fields.text("task");
  const found = fields.has("do") ? start(fields, fields.text("do", JOBS)) : tasks.get(name);
  if (!found) throw new InvalidRequest("is not running", "/task");
  if (found.saving && body.whole) return found.saves.step(found.saving, false);
  if (found.saving) found.saves.done(found.saving);
  found.saving = undefined;
  if (found.isSitting) Object.assign(found, asPlayer(fields, true), { isSitting: false });
  given = beside;
  running = found;
  tasks.delete(name);
  try {
    const next = goOn(body);
    if (next.done) return next.value;
    tasks.set(name, running);
    return inText(next.value);
  } catch (error) {
    if (error instanceof Stop) return error.problem;
    throw error;
  }
}

function start(fields: Fields, job: string): Running {
  const own = asPlayer(fields, SITTING_JOBS.includes(job));
  const player = UNSEATED_JOBS.includes(job) ? undefined : own.player;
  return { ...own, player, task: begin(fields, job), seconds: 0, isUnread: job === "send" };
}

function asPlayer(fields: Fields, sits: boolean): Pick<Running, "player" | "saves" | "takesChanges"> {
  const player = fields.document.player as string;
  const own = saves.get(player) ?? new Saves();
  if (sits) saves.set(player, own);
  return { player, saves: own, takesChanges: !!fields.document.changes };
}

/** A runner that reports no `attempt` makes its own. Its problems are then final, and it is never asked to pause. */
function goOn({ answer, problem, attempt }: Members): IteratorResult<Step, object> {
  const { task, wait, isUnread } = running;
  const tried = attempt ? pick<Attempt & { seconds: number }>(attempt as object) : undefined;
  running.seconds += tried?.seconds ?? wait ?? 0;
  running.wait = undefined;
  if (problem) return task.throw(new Stop(problem as Members, tried));
  if (wait === undefined || isUnread) return task.next(answer);
  const document = objectIn(answer as string);
  return document
    ? task.next(document)
    : task.throw(new Stop({ code: "bad_answer", detail: "the answer is not JSON" }));
}

function inText(step: Step): object {
  if ("save" in step) {
    running.saving = step.save;
    if (running.replaces) running.replaces.keeper.isRetired = true;
    return running.saves.step(step.save, running.takesChanges);
  }
  if ("tell" in step) return { ...step, ...standing(players.get(running.player as string)) };
  if ("pause" in step) running.seconds += step.pause;
  if (!("request" in step)) return step;
  const { body, wait = 0 } = step.request;
  running.wait = wait;
  return { request: { ...step.request, body: running.isUnread ? body : JSON.stringify(body) } };
}

function* begin(fields: Fields, job: string): Task<object> {
  const patience = fields.has("patience") ? seconds(fields, "patience") : DEFAULT_PATIENCE;
  if (UNSEATED_JOBS.includes(job)) return { done: yield* unseated(fields, job, patience) };
  if (MATCH_JOBS.includes(job)) {
    const matched = yield* match(fields, patience, host, joinMatch);
    return { done: matched?.latest ?? false, ...standing(matched) };
  }
  const name = fields.text("player");
  const sitting = SITTING_JOBS.includes(job);
  if (sitting) players.set(name, yield* sit(fields, job, patience, name));
  const player = players.get(name) ?? fields.refuse("player", "has no seat");
  const done = sitting ? player.latest : yield* play(fields, job, patience, player);
  return { done, ...standing(players.get(name) ?? player) }; // it may have joined again meanwhile
}

const standing = (player?: SeatDriver) => player && { seat: player.seat, view: player.latest, my_turn: player.myTurn };

function* unseated(fields: Fields, job: string, patience: number): Task<unknown> {
  if (job === "send") return yield* send(host, fields.object("request").document as unknown as Request, patience);
  if (job === "open") return yield* lobby.open(patience, fields.object("table").document, host.fresh());
  if (job === "view") return yield* look(fields, patience, tableIn(fields), 0);
  if (job === "onlook") return yield* watch(fields, patience, tableIn(fields));
  const ticket = ticketIn(fields);
  if (ticket.joining) stop("bad_ticket", "the ticket's join was never answered; resume it first");
  return check(proofOf(ticket, fields.get("transcript") as Proof["transcript"]));
}

/** One name has one store, so its player is taken up again, or else retired. */
function* takeUp(patience: number, name: string, lockstep: unknown): Task<SeatDriver | undefined> {
  const seated = players.get(name);
  if (seated && !seated.kept.hasLeft && !seated.keeper.isRetired) {
    insist(lockstep, { lockstep: seated.givesShares });
    yield* seated.refresh(patience);
    seated.keeper.stay();
    if (!seated.kept.hasLeft) return seated;
  }
  if (seated) seated.keeper.isRetired = true;
  return undefined;
}

function* joinMatch(patience: number, wanted: Wanted, known: Ticket | undefined, sitting: Sitting): Task<SeatDriver> {
  running.isSitting = true;
  const saved = (yield* ticketFor({ sit: wanted.session })) ?? known; // the store's may be the newer
  const name = running.player as string;
  const seated = yield* takeUp(patience, name, wanted.lockstep);
  const player = seated ?? (yield* lobby.join(patience, wanted, name, saved, sitting));
  players.set(name, player);
  return player;
}

function* sit(fields: Fields, job: string, patience: number, name: string): Task<SeatDriver> {
  if (job === "reclaim") {
    running.replaces = players.get(name); // not yet retired, since a refusal leaves its seat as it was
    const keys = fields.document.keys as Wanted["keys"];
    return yield* lobby.reclaim(patience, fields.text("session"), fields.text("token"), name, keys);
  }
  const seated = yield* takeUp(patience, name, fields.document.lockstep);
  if (seated) return seated;
  if (job === "resume") return yield* lobby.resume(patience, ticketIn(fields), name);
  fields.require(fields.has("player_seed") || !fields.has("key"), "key", "needs a player_seed of your own");
  const wishes = pick<Partial<Wanted>>(fields.document, ["name", "seat", "keys", "lockstep", "player_seed", "key"]);
  const wanted = { ...wishes, session: fields.text("session"), invite: fields.text("invite") };
  return yield* lobby.join(patience, wanted, name, fields.has("ticket") ? ticketIn(fields) : undefined);
}

function* play(fields: Fields, job: string, patience: number, player: SeatDriver): Task<unknown> {
  const { wait, action, rotate } = fields.document;
  if (job === "look" && !wait && !fields.has("after")) return yield* player.refresh(patience);
  if (job === "look") return yield* look(fields, patience, player, player.kept.version, player.latest);
  if (job === "watch") return yield* watch(fields, patience, player);
  if (job === "resign") return yield* player.resign(patience, host.fresh());
  if (job === "leave") return yield* player.leave(patience, host.fresh());
  if (job === "rematch") return yield* lobby.rematch(patience, player.id, player.token, !!rotate, player.givesShares);
  if (job === "act") {
    const move = { action, moves_made: fields.integer("moves_made") };
    return yield* player.act(patience, move, host.fresh(), wait !== false);
  }
  const [ticket, transcript] = yield* player.evidence(patience);
  const proof = proofOf(ticket, transcript);
  return job === "proof" ? JSON.stringify(proof) : check(proof);
}

function look(fields: Fields, patience: number, table: Table, seen: number, last?: View): Task<View> {
  const after = fields.has("after") ? fields.integer("after") : seen;
  return fields.document.wait ? new Follower(table, { after, patience }).poll(last) : table.look(patience, after);
}

/** Only the first look has a limit to its patience. */
function* watch(fields: Fields, patience: number, table: Table): Task<boolean> {
  yield* new Follower(table, { after: fields.document.after as number | undefined }).views(patience);
  return true;
}

const tableIn = (fields: Fields): Table =>
  new Table(host, fields.text("session"), fields.has("token") ? { token: fields.text("token") } : {});

const ticketIn = (fields: Fields): Ticket => usingATicket(() => ticketOf(fields.text("ticket")));

const check = (proof: Proof) => usingATicket(() => verifyOwn(proof, given.now));
