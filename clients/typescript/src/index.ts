/**
 * The rules of Dice Pool, Throwing Sevens and the Polyhedral Duel, on dice that anyone can check.
 *
 *     let game = start({ game: "pool-challenge", seed: "demo" });
 *     game = step(game.state, { type: "roll" });
 *     game.state.position.dice; // [2, 2, 3, 3, 3, 3, 4, 5, 5, 6]
 */

export { catalogue } from "./catalogue.js";
export type { Check } from "./checks.js";
export { type RollsRequest, rolls, type Working } from "./dice.js";
export type {
  Action,
  CatalogueEntry,
  GameEvent,
  Given,
  Move,
  Options,
  Position,
  Replay,
  Result,
  Roll,
  Setup,
  State,
  Step,
  Transcript,
} from "./documents.js";
export { legalMoves, type Randomness, resume, start, step, suggest } from "./engine.js";
export {
  GameOver,
  IllegalAction,
  InvalidRequest,
  InvalidState,
  MoreDiceNeeded,
  RulesError,
  UnsupportedFormat,
} from "./errors.js";
export type { QuickPosition, TurnPosition } from "./games/duel.js";
export type { PositionOf } from "./games/index.js";
export type { ChallengePosition, RacePosition } from "./games/pool.js";
export type { SevensPosition } from "./games/sevens.js";
export type { Signed } from "./promises.js";
export { commitment, freshSeed, type RandomBytes } from "./seeds.js";
export { replay } from "./transcripts.js";
export { type Kept, type Verification, verify, type Witness } from "./verification.js";
export { call, type Host } from "./wire/call.js";
