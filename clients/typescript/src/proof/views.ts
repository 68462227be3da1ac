/** Reading a session's views and updates. A seat keeps nothing from one that is malformed. */

import { readAction } from "../actions.js";
import { MOST_DICE } from "../dice.js";
import {
  type Action,
  FORMAT,
  type Lock,
  MOST_SEATS,
  MOVE_LIMIT,
  type Move,
  PARTIAL_FORMAT,
  type Position,
  type Result,
  type Roll,
} from "../documents.js";
import { Fields, type Members } from "../fields.js";
import type { Game } from "../game.js";
import { readMarks } from "../secrets.js";
import { readPlayerSeeds, readSeed } from "../seeds.js";
import { readFormat } from "../setup.js";
import { readMove, readResult } from "../transcripts.js";
import type { SeatedTicket } from "./documents.js";
import { readSeats, type Seats } from "./facts.js";
import { readLock } from "./locks.js";
import { entries } from "./reading.js";
import { readEvent, readSeenAs } from "./sightings.js";
import { copy, pick } from "./ticket.js";

const STATUSES = ["waiting", "playing", "finished"];

/** How a table stood at one version. */
export interface Moment {
  version: number;
  movesMade: number;
  status: string;
  toMove?: number;
  result?: Result;
}

/** As a ticket keeps it. */
export type ShownMove = Move & { move: number };

export interface Update {
  moment: Moment;
  seat?: number;
  move?: ShownMove;
  rolls: Roll[];
  events: Members[];
  lock?: Lock;
}

export interface View {
  document: Members;
  state: Members;
  moment: Moment;
  updates: Update[];
  rolls: Roll[];
  events: Members[];
  seats: Seats;
  resigned: boolean[];
  /** The seats that have resigned. */
  out: number[];
  /** Wherever it has them; an update that the first release stored has none. */
  standings: unknown[];
  seed?: string;
  playerSeeds: string[];
  lock?: Lock;
  waitingFor: number[];
  /** Whose view it is, if the game hides and is not over. */
  seenAs?: string;
  /** As the game reads it, if that is known and is being played. */
  position?: Position;
}

/** Whether the table has an event of that type. Those of a move are the game's, which may use any word. */
export const announces = ({ move, events }: Update, type: string): boolean =>
  !move && events.some((event) => event.type === type);

export const hasSeedOf = (ticket: SeatedTicket, { seats }: View): boolean =>
  seats.seeds[ticket.seat] === ticket.player_seed;

/** With the `game`, it refuses any move or position that a proof's reader would. */
export function readView(document: unknown, game: Game | undefined, lockstep: boolean, hidden: boolean): View {
  const fields = new Fields(copy(new Fields(document).document)); // since the app may go on to change its own
  const state = fields.object("state");
  const isPartial = readFormat(state, hidden ? PARTIAL_FORMAT : FORMAT) === PARTIAL_FORMAT;
  const seenAs = hidden ? readSeenAs(state) : undefined;
  state.require(isPartial === !!seenAs, "seen_as", `must be there just when the format is ${PARTIAL_FORMAT}`);
  const shown = state.object("position");
  shown.isPartial = isPartial;
  fields.list("legal_moves", {});
  let made = state.integer("moves_made", 0, MOVE_LIMIT);
  const moment = readMoment(fields, made);
  let position: Position | undefined;
  if (game && moment.status === "playing") {
    shown.only(Object.keys(game.start()));
    position = game.read(shown, made);
  }

  const seats = fields.objects("seats", MOST_SEATS, (seat) => seat);
  function lockIn(holder: Fields): Lock | undefined {
    if (!(lockstep && holder.has("lock"))) return undefined;
    holder.object("lock").integer("move", made + 1, made + 1);
    return readLock(holder.object("lock"), game, seats.length);
  }
  const lock = lockIn(fields);

  // Counted back from the view, the updates' numbers must leave no gap.
  const updates: Update[] = [];
  const listed = entries(fields, "updates");
  for (const update of [...listed].reverse()) {
    const due = moment.version - updates.length;
    update.integer("version", due, due);
    const rolls = rollsOf(update, hidden);
    const move = shownMove(update, rolls, game, lockstep);
    update.require(!move || move.move === made, "move", `must be ${made}`);
    const seat = update.has("seat") ? update.integer("seat") : undefined;
    updates.push({
      moment: readMoment(update, made),
      seat,
      move,
      rolls,
      events: eventsOf(update, hidden),
      lock: lockIn(update),
    });
    if (move) made--;
  }

  const view = {
    document: fields.document,
    state: state.document,
    moment,
    updates: updates.reverse(),
    rolls: rollsOf(fields, hidden),
    events: eventsOf(fields, hidden),
    seats: readSeats(fields),
    resigned: seats.map((seat) => seat.has("resigned") && seat.boolean("resigned")),
    standings: [...listed, fields].filter((it) => it.has("standings")).map((it) => it.get("standings")),
    seed: state.has("seed") ? readSeed(state, "seed") : undefined,
    playerSeeds: readPlayerSeeds(state, MOST_SEATS),
    lock,
    waitingFor: lock ? fields.object("lock").integers("waiting_for", undefined, undefined, { most: MOST_SEATS }) : [],
    seenAs,
    position,
  };
  return { ...view, out: view.resigned.flatMap((isOut, seat) => (isOut ? [seat] : [])) };
}

/** Its move, if it has one, and the events that a seat keeps with it. */
export const readStreamed = (update: Fields, game: Game | undefined, lockstep: boolean, hidden: boolean) => ({
  move: shownMove(update, rollsOf(update, hidden), game, lockstep),
  events: hidden ? eventsOf(update, hidden) : [],
});

/** Without the `game`, the action is kept as it came, since it may have fields that these rules do not. */
function shownMove(update: Fields, rolls: Roll[], game: Game | undefined, lockstep: boolean): ShownMove | undefined {
  // Dice with no move's number would be shown to a player, and never be checked.
  if (!(rolls.length || update.has("move") || update.has("action") || update.has("auto"))) return undefined;
  const move = { move: update.integer("move", 1, MOVE_LIMIT), seat: update.integer("seat") };
  const action = update.object("action");
  action.text(
    "type",
    game?.actions().map(({ type }) => type),
  );
  if (game) readAction(action.document, action.pointer, game);
  // A lock has the hash of the moves before it, so each must be one that these rules can write down.
  if (lockstep) return { ...move, ...readMove(new Fields({ ...update.document, rolls }, update.pointer), game) };
  const auto = update.has("auto") && update.boolean("auto");
  return pick<ShownMove>({ ...move, action: copy(pick<Action>(action.document)), rolls, auto: auto || undefined });
}

function readMoment(fields: Fields, movesMade: number): Moment {
  return {
    version: fields.integer("version", 0),
    movesMade,
    status: fields.text("status", STATUSES),
    toMove: fields.has("to_move") ? fields.integer("to_move") : undefined,
    result: fields.has("result") ? resultOf(fields.object("result")) : undefined,
  };
}

/** Without the fields that a later service may add. */
const resultOf = ({ document, pointer }: Fields): Result =>
  readResult(new Fields(pick(document, ["winners", "scores", "reason", "seat"]), pointer));

const rollsOf = (fields: Fields, hidden: boolean): Roll[] =>
  fields.objects("rolls", MOST_DICE, (it) => {
    const roll = { sides: it.integer("sides"), face: it.integer("face") };
    return hidden ? { ...roll, ...readMarks(it) } : roll;
  });

const eventsOf = (fields: Fields, hidden: boolean): Members[] =>
  entries(fields, "events").map((event) => (hidden ? readEvent(event) : event.document));
