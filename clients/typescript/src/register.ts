/** Adding an app's own game to the engine. */

import { ACTION_FIELDS } from "./actions.js";
import type { Action, Given, Position, Replay, Setup, State, Step } from "./documents.js";
import { type Randomness, start, step } from "./engine.js";
import type { Game, Range, Ruleset } from "./game.js";
import { GAMES } from "./games/index.js";
import { type GivenStep, observe } from "./observing.js";
import { replay } from "./transcripts.js";

/** A subclass of `Game`, with its static `id`, `seats` and `options`. An option is a range, or a boolean's default. */
export interface GameClass<P extends Position, O> {
  readonly id: string;
  readonly seats: Range;
  readonly options?: NoInfer<{ readonly [Name in keyof O]: O[Name] extends boolean ? boolean : Range }>;
  new (players: number, options: O): Game<P, O>;
}

type SetupOf<O> = Omit<Setup, "game" | "options"> & { options?: Partial<O> };
type WithOptions<O> = { state: { options: O } };

/** The engine's functions for one game, typed with its position and its options. */
export interface Registered<P, O> {
  start(setup?: SetupOf<O>, randomness?: Randomness): Step<P> & WithOptions<O>;
  step(state: Given<State<P>>, action: Action): Step<P> & WithOptions<O>;
  observe(step: GivenStep<P>, seat?: number): Step<P> & WithOptions<O>;
  replay(setup: SetupOf<O>, actions: Action[], randomness?: Randomness): Replay<P> & WithOptions<O>;
}

/**
 * Add a game. From then on every function of the engine takes its id, `verify` and `call` included, and a `Player`
 * holds a server to its rules. Registering an id again replaces the game, as hot reloading needs.
 */
export function register<P extends Position, O>(game: GameClass<P, O>): Registered<P, O> {
  const ruleset = game as unknown as Ruleset;
  const defect = defectOf(ruleset);
  if (defect) throw new TypeError(`the game ${game.id ?? ruleset.name} ${defect}`);
  GAMES.set(game.id, ruleset);
  const named = (setup?: object) => ({ ...setup, game: game.id });
  return {
    start: (setup, randomness) => start(named(setup), randomness) as never,
    step: step as never,
    observe: observe as never,
    replay: (setup, actions, randomness) => replay(named(setup), actions, randomness) as never,
  };
}

const OURS = new Set(GAMES.keys());
const METHODS = ["actions", "start", "legalMoves", "apply", "winners", "scores", "suggest", "read"];

const isRange = (it: unknown) =>
  Array.isArray(it) && it.length === 3 && it.every(Number.isInteger) && it[1] <= it[0] && it[0] <= it[2];

/** Better to say so now than to crash in mid-play. Plain JavaScript has no compiler to do it. */
function defectOf(ruleset: Ruleset): string | undefined {
  const { id, seats, options = {}, prototype } = ruleset;
  const missing = [
    ...(typeof id === "string" ? [] : ["a static id"]),
    ...(seats ? [] : ["static seats"]),
    ...METHODS.filter((name) => typeof prototype?.[name] !== "function"),
  ];
  if (missing.length) return `lacks ${missing.join(", ")}`;
  if (OURS.has(id)) return "claims an id that a built-in game has";
  if (!isRange(seats)) return "must give seats as [default, lowest, highest]";
  const declared: [string, Range | boolean][] = Object.entries(options);
  const odd = declared.find(([, it]) => typeof it !== "boolean" && !isRange(it));
  if (odd) return `must give ${odd[0]} as [default, lowest, highest] in whole numbers, or as true or false`;
  const defaults = Object.fromEntries(declared.map(([name, it]) => [name, (it as Range)[0] ?? it]));
  const allowed: string[] = ACTION_FIELDS.filter((name) => name !== "thrown");
  const used = new ruleset(seats[0], defaults as never).actions().flatMap(({ fields }) => fields ?? []);
  const stray = used.find((name) => !allowed.includes(name));
  return stray && `gives an action the field ${stray}; it may use ${allowed.join(", ")}`;
}
