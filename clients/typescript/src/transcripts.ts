/** Transcripts: writing one by replaying actions, and reading one back. */

import { actionWords, readAction } from "./actions.js";
import { listsItsRolls, MOST_DICE, TableDice } from "./dice.js";
import {
  type Action,
  type Drop,
  FORMAT,
  HIDDEN_FORMAT,
  LOCKSTEP_FORMAT,
  MOST_SEATS,
  MOVE_LIMIT,
  type Move,
  present,
  type Replay,
  type Result,
  type Setup,
  same,
} from "./documents.js";
import { begin, type CheckedStep, makeMove, type Randomness, writeStep } from "./engine.js";
import { IllegalAction, MoreDiceNeeded } from "./errors.js";
import { Fields } from "./fields.js";
import { type Game, hides } from "./game.js";
import type { PositionOf } from "./games/index.js";
import { isSecret, readRoll } from "./secrets.js";
import { hash, readSeed, readSeeds } from "./seeds.js";
import { type CheckedSetup, readFormat, readSetup, SETUP_FIELDS, writeSetup } from "./setup.js";
import type { CheckedState } from "./state.js";

const FIELDS = ["format", ...SETUP_FIELDS, "commitment", "moves", "result", "session", "promise", "receipt"];
const MOVE_FIELDS = ["seat", "action", "rolls", "auto"];
const SHARE_FIELDS = ["house_share", "shares"];

/** Play `actions` from the start of `setup`. */
export function replay<Id extends string>(
  setup: Setup<Id>,
  actions: readonly Action[],
  { random }: Randomness = {},
): Replay<PositionOf<Id>> {
  let last = begin(setup, random);
  const moves = Array.from(new Fields({ actions }).list("actions", { most: MOVE_LIMIT }), (document, index) => {
    const pointer = `/actions/${index}`;
    const action = readAction(document, pointer, last.state.setup.game);
    const { seat } = last.state.position;
    last = makeMove(last.state, action, pointer);
    if (action.thrown) action.thrown = last.rolls.map((roll) => roll.face); // 10 for a d10's 0, which older engines refuse
    return { seat, action, rolls: last.rolls };
  });
  const step = writeStep<PositionOf<Id>>(last);
  const { commitment, result } = step;
  const format = hides(last.state.setup.game) ? HIDDEN_FORMAT : FORMAT;
  return { ...step, transcript: present({ format, ...writeSetup(last.state.setup), commitment, moves, result }) };
}

/** A transcript that is well-formed. Whether it is true is for `verify` to say. */
export interface CheckedTranscript {
  setup: CheckedSetup;
  moves: Move[];
  result?: Result;
  commitment?: string;
  session?: string;
  promise?: string;
  receipt?: string;
  lockstep: boolean;
  drops: Drop[];
  hidden: boolean;
}

export function readTranscript(document: unknown, gameIn: (fields: Fields) => Game): CheckedTranscript {
  const fields = new Fields(document, "/transcript");
  const format = readFormat(fields, HIDDEN_FORMAT);
  const [lockstep, hidden] = [format === LOCKSTEP_FORMAT, format === HIDDEN_FORMAT];
  fields.only(lockstep ? [...FIELDS, "drops"] : FIELDS, "field", ["drops"]);
  const setup = readSetup(fields, true, gameIn);
  fields.require(!(lockstep && setup.tableDice), "table_dice", "must be left out of a lockstep game");
  const text = (name: string) => fields.optionalText(name) || undefined;
  return {
    setup,
    moves: fields.objects("moves", MOVE_LIMIT, (move) => {
      move.only(lockstep ? [...MOVE_FIELDS, ...SHARE_FIELDS] : MOVE_FIELDS, "field", SHARE_FIELDS);
      const read = readMove(move, setup.game);
      if (!hidden && read.rolls.some(isSecret)) {
        move.refuse("rolls", `must have no seen_by, unless the transcript has format ${HIDDEN_FORMAT}`);
      }
      return read;
    }),
    result: readOptionalResult(fields),
    commitment: text("commitment"),
    session: text("session"),
    promise: text("promise"),
    receipt: text("receipt"),
    lockstep,
    drops: readDrops(fields),
    hidden,
  };
}

export const readDrops = (holder: Fields): Drop[] =>
  holder.objects("drops", MOST_SEATS, (drop) => ({
    move: drop.integer("move", 1, MOVE_LIMIT),
    seat: drop.integer("seat"),
  }));

export const droppedAt = (drops: Drop[], number: number): number[] =>
  drops.filter(({ move }) => move === number).map(({ seat }) => seat);

export const inOrder = (drops: Drop[]): Drop[] => [...drops].sort((a, b) => a.move - b.move || a.seat - b.seat);

export function readMove(fields: Fields, game: Game | undefined): Move {
  const move: Move = {
    seat: fields.integer("seat"),
    action: readAction(fields.get("action"), `${fields.pointer}/action`, game),
    rolls: fields.objects("rolls", MOST_DICE, readRoll),
  };
  if (fields.has("auto") && fields.boolean("auto")) move.auto = true;
  if (SHARE_FIELDS.some((name) => fields.says(name))) {
    move.house_share = readSeed(fields, "house_share");
    move.shares = readSeeds(fields, "shares", MOST_SEATS);
  }
  return move;
}

/** One that is blank in every field is none. */
export function readOptionalResult(holder: Fields): Result | undefined {
  const fields = holder.has("result") ? holder.object("result") : undefined;
  return fields && Object.keys(fields.document).some((name) => fields.says(name)) ? readResult(fields) : undefined;
}

export function readResult(fields: Fields): Result {
  fields.only(["winners", "scores", "reason", "seat"]);
  const result = {
    winners: fields.integers("winners", undefined, undefined, { most: MOST_SEATS }),
    scores: fields.integers("scores", undefined, undefined, { most: MOST_SEATS }),
    reason: fields.text("reason"),
  };
  const seated = fields.says("seat") || (fields.has("seat") && ["resigned", "timeout"].includes(result.reason));
  return seated ? { ...result, seat: fields.integer("seat") } : result;
}

/** A move as plain text, which every language writes alike; JSON writers differ. */
export function moveLine(number: number, { seat, action, rolls, auto, house_share, shares }: Move): string {
  const thrown = rolls.map(({ sides, face, seen_by }) => `d${sides}=${face}${seen_by ? `@${seen_by}` : ""}`);
  const shared = shares ? [`house=${house_share}`, `shares=${hash(shares.join("\n"))}`] : [];
  return [number, seat, ...actionWords(action), ...thrown, ...(auto ? ["auto"] : []), ...shared].join(" ");
}

/** The hash of the moves after one more. It starts as the commitment, and costs the same for every move. */
export function chain(soFar: string, number: number, move: Move): string {
  return hash(`${soFar}\n${moveLine(number, move)}\n`);
}

export const hashOf = (commitment: string, moves: Move[]): string =>
  moves.reduce((soFar, move, at) => chain(soFar, at + 1, move), commitment);

/** A move's step, on the dice as recorded. Throws a `RulesError` if it breaks the rules. */
export function retrace(state: CheckedState, move: Move): CheckedStep {
  if (state.toMove !== undefined && move.seat !== state.toMove) {
    throw new IllegalAction(`it was the turn of seat ${state.toMove}, not ${move.seat}`);
  }
  const faces = move.rolls.map((roll) => roll.face);
  if (state.setup.tableDice && !listsItsRolls(move)) {
    throw new IllegalAction("its rolls are not the faces that its action lists as thrown");
  }
  try {
    const step = makeMove(state, move.action, "", new TableDice(faces));
    if (same(step.rolls, move.rolls)) return step;
  } catch (error) {
    if (!(error instanceof MoreDiceNeeded)) throw error;
  }
  throw new IllegalAction("its rolls are not the dice that its action throws");
}
