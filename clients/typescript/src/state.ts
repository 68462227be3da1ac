/** A state: all that is needed to go on with a game, and no history. */

import {
  type Action,
  FORMAT,
  MOVE_LIMIT,
  PARTIAL_FORMAT,
  type Position,
  type Result,
  type State,
  same,
} from "./documents.js";
import { GameOver, InvalidRequest, InvalidState } from "./errors.js";
import { MAY_HIDE } from "./features.js";
import { Fields, type Members } from "./fields.js";
import { type Game, hides } from "./game.js";
import { range } from "./lists.js";
import { type CheckedSetup, readFormat, readSetup, SETUP_FIELDS, writeSetup } from "./setup.js";

const STATE_FIELDS = ["format", ...SETUP_FIELDS, "moves_made", "position"];

/** An immutable game in progress. Callers only ever see its document. */
export class CheckedState {
  /** The seat to move, or `undefined` once the game is over. */
  readonly toMove?: number;

  constructor(
    readonly setup: CheckedSetup,
    readonly movesMade = 0,
    readonly position: Position = setup.game.start(),
    /** Whether it is only what its `viewer` sees of a running game that hides. */
    readonly isPartial = false,
    /** The seat that sees a partial state, unless a watcher does. */
    readonly viewer?: number,
  ) {
    const running = movesMade < MOVE_LIMIT && !setup.game.winners(position);
    this.toMove = running ? position.seat : undefined;
  }

  /** The state document. It shares no list with any other, so a caller may do as it likes with it. */
  write(): State<unknown> {
    const position: Members = {};
    for (const name of Object.keys(this.position) as (keyof Position)[]) {
      if (this.position[name] !== undefined) position[name] = copy(this.position[name]);
    }
    const document = { format: FORMAT, ...writeSetup(this.setup), moves_made: this.movesMade, position };
    return MAY_HIDE && this.isPartial
      ? { ...document, format: PARTIAL_FORMAT, seen_as: seenAs(this.viewer) }
      : document;
  }

  /** The state as that seat sees it, or a watcher. It has no seed, and hides nothing once the game is over. */
  seenBy(seat: number | undefined): CheckedState {
    if (this.isPartial && seat === this.viewer) return this;
    if (MAY_HIDE && this.isPartial && seat !== undefined) {
      throw new InvalidRequest(`cannot be shown from what ${who(this.viewer)} sees; give the whole state`, "/seat");
    }
    const setup = { ...this.setup, seed: undefined, key: undefined };
    if (!setup.game.seenBy || this.toMove === undefined) return new CheckedState(setup, this.movesMade, this.position);
    return new CheckedState(setup, this.movesMade, setup.game.seenBy(this.position, seat), true, seat);
  }

  legalMoves(): Action[] {
    const mayMove = this.toMove !== undefined && (!this.isPartial || this.viewer === this.toMove);
    return mayMove ? this.setup.game.legalMoves(this.position) : [];
  }

  result(): Result | undefined {
    if (this.toMove !== undefined) return undefined;
    const { game } = this.setup;
    const winners = game.winners(this.position);
    const reason = winners ? "finished" : "move_limit";
    return { winners: winners ?? [], scores: game.scores(this.position).slice(), reason };
  }
}

/** The state itself, if it can be played on. */
export function wholeState(state: CheckedState): CheckedState {
  if (!(MAY_HIDE && state.isPartial)) return state;
  throw new InvalidState(`is only what ${who(state.viewer)} sees, and a move needs the whole state`, "/state/seen_as");
}

/** All that a computer, a hint or a label may know. */
export function moversView(state: CheckedState): CheckedState {
  const { toMove, viewer } = state;
  if (toMove === undefined) throw new GameOver("the game is over", "/state");
  if (MAY_HIDE && state.isPartial && viewer !== toMove) {
    const detail = `is what ${who(viewer)} sees, but seat ${toMove} is to move; give that seat's view`;
    throw new InvalidState(detail, "/state/seen_as");
  }
  return state.seenBy(toMove);
}

export function readState(document: unknown, pointer = "/state"): CheckedState {
  const fields = new Fields(document, pointer, InvalidState);
  const isPartial = readFormat(fields, PARTIAL_FORMAT) === PARTIAL_FORMAT;
  fields.only(isPartial ? [...STATE_FIELDS, "seen_as"] : STATE_FIELDS, "field", ["seen_as"]);
  // A setup may leave these out, but a state without them has been damaged. Firebase drops options that are empty.
  fields.get("players");
  const setup = readSetup(fields, true);
  if (Object.keys(setup.game.options).length) fields.get("options");
  const movesMade = fields.integer("moves_made", 0, MOVE_LIMIT);
  const given = fields.object("position");
  given.isPartial = isPartial;
  const names = Object.keys(setup.game.start()) as (keyof Position)[];
  given.only(names, "field", Object.keys(given.document));
  const position = setup.game.read(given, movesMade);
  for (const name of names) {
    if (position[name] === undefined && given.says(name)) given.refuse(name, "must be left out in this position");
  }
  const state = new CheckedState(setup, movesMade, position);
  return isPartial ? asSeen(state, fields) : state;
}

function asSeen(state: CheckedState, fields: Fields): CheckedState {
  const { game, seed } = state.setup;
  if (!(MAY_HIDE && hides(game))) return fields.refuse("format", `must be ${FORMAT}, since this game hides nothing`);
  fields.require(state.toMove !== undefined, "format", `must be ${FORMAT}, since the game is over`);
  fields.require(!seed, "seed", "must be left out of a state as one seat sees it");
  const viewers = [undefined, ...range(game.players)];
  const names = viewers.map(seenAs);
  const seen = state.seenBy(viewers[names.indexOf(fields.text("seen_as", names))]);
  const isSeen = same(seen.write().position, state.write().position);
  fields.require(isSeen, "position", `shows more than ${who(seen.viewer)} sees`);
  return seen;
}

/** A seat that a caller names, or nothing for a watcher. */
export function readViewer(seat: unknown, game: Game): number | undefined {
  const fields = new Fields({ seat });
  return fields.has("seat") ? fields.integer("seat", 0, game.players - 1) : undefined;
}

/** It is text, so that no writer's blank 0 can pass for seat 0. */
export const seenAs = (viewer: number | undefined): string => (viewer === undefined ? "watcher" : `seat ${viewer}`);

const who = (viewer: number | undefined) => (viewer === undefined ? "a watcher" : `seat ${viewer}`);

function copy(value: unknown): unknown {
  return Array.isArray(value) ? value.map(copy) : value;
}
