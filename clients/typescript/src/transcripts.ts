/** Transcripts: writing one by replaying actions, and reading one back. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { ACTION_FIELDS, readAction } from "./actions.js";
import { MOST_DICE, MOST_SEATS, TableDice } from "./dice.js";
import {
  type Action,
  FORMAT,
  MOVE_LIMIT,
  type Move,
  present,
  type Replay,
  type Result,
  type Setup,
  same,
} from "./documents.js";
import { begin, makeMove, type Randomness, writeStep } from "./engine.js";
import { IllegalAction, MoreDiceNeeded } from "./errors.js";
import { Fields } from "./fields.js";
import type { PositionOf } from "./games/index.js";
import { type CheckedSetup, readFormat, readSetup, SETUP_FIELDS, writeSetup } from "./setup.js";
import type { CheckedState } from "./state.js";
import { toUtf8 } from "./text.js";

const FIELDS = ["format", ...SETUP_FIELDS, "commitment", "moves", "result", "session", "promise", "receipt"];

/** Play `actions` from the start of `setup`. */
export function replay<Id extends string>(
  setup: Setup<Id>,
  actions: readonly Action[],
  { random }: Randomness = {},
): Replay<PositionOf<Id>> {
  let last = begin(setup, random);
  const moves = Array.from(new Fields({ actions }).list("actions", { most: MOVE_LIMIT }), (document, index) => {
    const pointer = `/actions/${index}`;
    const action = readAction(document, pointer);
    const { seat } = last.state.position;
    last = makeMove(last.state, action, pointer);
    return { seat, action, rolls: last.rolls };
  });
  const step = writeStep<PositionOf<Id>>(last);
  const { commitment, result } = step;
  return {
    ...step,
    transcript: present({ format: FORMAT, ...writeSetup(last.state.setup), commitment, moves, result }),
  };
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
}

export function readTranscript(document: unknown): CheckedTranscript {
  const fields = new Fields(document, "/transcript");
  readFormat(fields);
  fields.only(FIELDS);
  return {
    setup: readSetup(fields),
    moves: fields.objects("moves", MOVE_LIMIT, (move) => {
      move.only(["seat", "action", "rolls", "auto"]);
      return readMove(move);
    }),
    result: fields.has("result") ? readResult(fields.object("result")) : undefined,
    commitment: fields.optionalText("commitment"),
    session: fields.optionalText("session"),
    promise: fields.optionalText("promise"),
    receipt: fields.optionalText("receipt"),
  };
}

export function readMove(fields: Fields): Move {
  return {
    seat: fields.integer("seat"),
    action: readAction(fields.get("action"), `${fields.pointer}/action`),
    rolls: fields.objects("rolls", MOST_DICE, (roll) => {
      roll.only(["sides", "face"]);
      return { sides: roll.integer("sides"), face: roll.integer("face") };
    }),
    auto: fields.has("auto") && fields.boolean("auto"),
  };
}

export function readResult(fields: Fields): Result {
  fields.only(["winners", "scores", "reason", "seat"]);
  return present({
    winners: fields.integers("winners", undefined, undefined, { most: MOST_SEATS }),
    scores: fields.integers("scores", undefined, undefined, { most: MOST_SEATS }),
    reason: fields.text("reason"),
    seat: fields.has("seat") ? fields.integer("seat") : undefined,
  });
}

/** A move as plain text, which every language writes alike; JSON writers differ. */
export function moveLine(number: number, { seat, action, rolls, auto }: Move): string {
  const given = ACTION_FIELDS.filter((name) => name in action).map((name) => `${name}=${String(action[name])}`);
  const thrown = rolls.map((roll) => `d${roll.sides}=${roll.face}`);
  return [number, seat, action.type, ...given, ...thrown, ...(auto ? ["auto"] : [])].join(" ");
}

/** The hash of the moves after one more. It starts as the commitment, and costs the same for every move. */
export function chain(soFar: string, number: number, move: Move): string {
  return bytesToHex(sha256(toUtf8(`${soFar}\n${moveLine(number, move)}\n`)));
}

/** The state after a move, on the dice as recorded. Throws a `RulesError` if it breaks the rules. */
export function retrace(state: CheckedState, move: Move): CheckedState {
  if (state.toMove !== undefined && move.seat !== state.toMove) {
    throw new IllegalAction(`it was the turn of seat ${state.toMove}, not ${move.seat}`);
  }
  const faces = move.rolls.map((roll) => roll.face);
  if (state.setup.tableDice && !same(move.action.thrown ?? [], faces)) {
    throw new IllegalAction("its rolls are not the faces that its action lists as thrown");
  }
  try {
    const step = makeMove(state, move.action, "", new TableDice(faces));
    if (same(step.rolls, move.rolls)) return step.state;
  } catch (error) {
    if (!(error instanceof MoreDiceNeeded)) throw error;
  }
  throw new IllegalAction("its rolls are not the dice that its action throws");
}
