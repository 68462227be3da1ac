/** The one engine that plays every game: start, step, legal moves. */

import { isLegal, objection, readAction } from "./actions.js";
import { type Dice, SeededDice, TableDice } from "./dice.js";
import {
  type Action,
  type GameEvent,
  type Given,
  present,
  type Result,
  type Roll,
  type Setup,
  type State,
  type Step,
} from "./documents.js";
import { GameOver, IllegalAction, InvalidState, MoreDiceNeeded } from "./errors.js";
import { MAY_HIDE } from "./features.js";
import { Fields } from "./fields.js";
import { hides } from "./game.js";
import type { PositionOf } from "./games/index.js";
import { range } from "./lists.js";
import { isSecret } from "./secrets.js";
import { freshSeed, type RandomBytes, readSeed } from "./seeds.js";
import { readSetup, SETUP_FIELDS, seeded } from "./setup.js";
import { CheckedState, moversView, readState, wholeState } from "./state.js";

export interface CheckedStep {
  state: CheckedState;
  rolls: Roll[];
  events: GameEvent[];
}

export interface Randomness {
  /** Where a fresh seed comes from, for a platform without `crypto.getRandomValues`. */
  random?: RandomBytes;
}

/** Begin a game. With no seed a fresh one is drawn, unless the players throw `table_dice` of their own. */
export function start<Id extends string>(setup: Setup<Id>, { random }: Randomness = {}): Step<PositionOf<Id>> {
  return writeStep(begin(setup, random));
}

/** Make one move. A refused action throws a `RulesError`, and the state that was given is never changed. */
export function step<P>(state: Given<State<P>>, action: Action): Step<P> {
  const read = wholeState(readState(state));
  return writeStep(makeMove(read, readAction(action, "/action", read.setup.game), "/action"));
}

/** Take up a saved state: its Step, with no rolls or events. The state need not have its seed. */
export function resume<P>(state: Given<State<P>>): Step<P> {
  return writeStep({ state: readState(state), rolls: [], events: [] });
}

/**
 * The same position on other dice: those of `seed`, or of a fresh one. Table dice become seeded.
 * Look ahead from this, since a search on the game's own seed sees the very dice that will fall.
 */
export function withSeed<P>(state: Given<State<P>>, seed?: string, { random }: Randomness = {}): State<P> {
  const { setup, movesMade, position } = wholeState(readState(state));
  const other = readSeed(new Fields({ seed: seed ?? freshSeed(random) }), "seed");
  return new CheckedState(seeded({ ...setup, tableDice: false }, other), movesMade, position).write() as State<P>;
}

/** Every legal action, ready for `step`. The state need not have its seed. */
export function legalMoves(state: Given<State<unknown>>): Action[] {
  return readState(state).legalMoves();
}

/** The built-in player's move. It sees what the seat to move does, and never the seed. */
export function suggest(state: Given<State<unknown>>): Action {
  const { setup, position } = moversView(readState(state));
  return setup.game.suggest(position);
}

export function writeStep<P>({ state, rolls, events }: CheckedStep): Step<P> {
  const written = state.write() as State<P>;
  const result = state.result();
  const document: Step<P> = result
    ? { state: written, legal_moves: [], rolls, events, result }
    : { state: written, to_move: state.toMove, legal_moves: state.legalMoves(), rolls, events };
  if (state.setup.key) document.commitment = state.setup.key.commitment;
  return document;
}

export function begin(document: unknown, random?: RandomBytes): CheckedStep {
  const fields = new Fields(document);
  fields.only(SETUP_FIELDS);
  let setup = readSetup(fields);
  if (!setup.seed && !setup.tableDice) setup = seeded(setup, freshSeed(random));
  return { state: new CheckedState(setup), rolls: [], events: [] };
}

/** Make a well-formed move, on the state's own dice unless others are given. */
export function makeMove(state: CheckedState, action: Action, pointer: string, dice?: Dice): CheckedStep {
  const { setup, position, toMove: seat } = state;
  const { game } = setup;
  if (seat === undefined) throw new GameOver("the game is over", pointer);
  const legal = game.legalMoves(position);
  const { thrown } = action;
  if (thrown) {
    if (!setup.tableDice) throw new IllegalAction("is only for a game on table dice", `${pointer}/thrown`, legal);
    action = present({ ...action, thrown: undefined });
  }
  if (!isLegal(game, action, legal)) {
    const [name, reason] = objection(game, action, legal);
    throw new IllegalAction(reason, `${pointer}/${name}`, legal);
  }

  dice ??= diceOf(state, thrown);
  const events: GameEvent[] = [];
  let after: CheckedState;
  try {
    after = new CheckedState(setup, state.movesMade + 1, game.apply(position, action, dice, events));
  } catch (error) {
    if (error instanceof IllegalAction) throw new IllegalAction(error.detail, pointer + error.pointer, legal);
    if (error instanceof MoreDiceNeeded) throw new MoreDiceNeeded(error.detail, pointer + error.pointer, error.sides);
    throw error;
  }
  if (thrown && thrown.length > dice.rolls.length) {
    const detail = `lists ${thrown.length} dice, but this move throws ${dice.rolls.length}`;
    throw new IllegalAction(detail, `${pointer}/thrown`, legal);
  }
  // Nobody would keep them, in a game that is not known to hide.
  if (MAY_HIDE && !hides(game) && (dice.rolls.some(isSecret) || events.some(isSecret))) {
    const advice = "write seenBy(position, seat), or give seenBy: null to show it to everybody";
    throw new TypeError(`${setup.id} hides a roll, a shuffle or an event, but not its position: ${advice}`);
  }
  const result = after.result();
  if (result?.reason === "move_limit") after = new CheckedState(setup, after.movesMade, game.cutShort(after.position));
  if (result) events.push(gameOver(result, seat));
  return { state: after, rolls: dice.rolls, events };
}

/** The last event of every game. Its seat is the one that moved last. */
function gameOver(result: Result, seat: number): GameEvent {
  const names = result.winners.map((winner) => `Seat ${winner}`);
  const verb = names.length > 1 ? "share the win" : "wins";
  const text = names.length ? `${names.join(" and ")} ${verb}.` : "The game ends with no winner.";
  return { type: "game_over", seat, text, ...result };
}

/** The rules' result or, in a running game, the one that the `stated` ending would give there, if it can end so. */
export function dueResult(state: CheckedState, stated?: Result, lockstep = false): Result | undefined {
  const byTheRules = state.result();
  if (byTheRules || !stated) return byTheRules;
  const { reason, seat } = stated;
  const { game } = state.setup;
  const result = { winners: [], scores: game.scores(state.position), reason };
  if (reason === "abandoned" || (reason === "cancelled" && state.movesMade === 0)) return result;
  // At a larger table the computer plays the seat out, and the game goes on.
  if (game.players > 2 || seat === undefined || seat < 0 || seat >= game.players) return undefined;
  // At a lockstep table, a seat that is waited for can run out of time in another's turn.
  if (reason === "resigned" || (reason === "timeout" && (lockstep || seat === state.toMove))) {
    return { ...result, winners: range(game.players).filter((other) => other !== seat), seat };
  }
  return undefined;
}

function diceOf({ setup, movesMade }: CheckedState, thrown: number[] = []): Dice {
  if (setup.key) return new SeededDice(setup.key, movesMade + 1);
  if (!setup.tableDice) {
    throw new InvalidState("is required to make a move, unless the game is on table dice", "/state/seed");
  }
  return new TableDice(thrown);
}
