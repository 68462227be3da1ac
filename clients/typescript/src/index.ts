/**
 * The rules of Dice Pool, Throwing Sevens and the Polyhedral Duel, on dice that anyone can check.
 *
 *     let game = start({ game: "pool-challenge", seed: "demo" });
 *     game = step(game.state, { type: "roll" });
 *     game.state.position.dice; // [2, 2, 3, 3, 3, 3, 4, 5, 5, 6]
 */

export { catalogue } from "./catalogue.js";
export { describe } from "./descriptions.js";
export { type Dice, type RollsRequest, rolls, type Working } from "./dice.js";
export type {
  Action,
  CatalogueEntry,
  Description,
  Drop,
  GameEvent,
  Given,
  Lock,
  Move,
  Options,
  Picker,
  Position,
  Replay,
  Result,
  Roll,
  Setup,
  State,
  Step,
  Transcript,
} from "./documents.js";
export { legalMoves, type Randomness, resume, start, step, suggest, withSeed } from "./engine.js";
export {
  GameOver,
  IllegalAction,
  InvalidRequest,
  InvalidState,
  MoreDiceNeeded,
  RulesError,
  UnsupportedFormat,
} from "./errors.js";
export { type ActionType, event, Game, type Picture, type PositionFields, type Row } from "./game.js";
export type { QuickPosition, TurnPosition } from "./games/duel.js";
export type { PositionOf } from "./games/index.js";
export type { TrayDie, TrayPart, TrayTerm } from "./games/notation/figures.js";
export type { ChallengePosition, RacePosition } from "./games/pool.js";
export type { SevensPosition } from "./games/sevens.js";
export type { TrayPosition, TrayRoll } from "./games/tray.js";
export { observe } from "./observing.js";
export type { Signed } from "./proof/case.js";
export type { Kept, Proof } from "./proof/documents.js";
export type { Check, SignedBy } from "./proof/findings.js";
export { ON_TRUST } from "./proof/trust.js";
export { type Verification, verify, type Witness } from "./proof/verdict.js";
export { type GameClass, type Registered, register } from "./register.js";
export type { Audience } from "./secrets.js";
export { commitment, freshSeed, type RandomBytes } from "./seeds.js";
export { standings } from "./standings.js";
export { replay } from "./transcripts.js";
export { call, type Host } from "./wire/all-routes.js";
