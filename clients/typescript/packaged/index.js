// Written by `make npm-package`. Do not edit.
export { Game, GameOver, IllegalAction, InvalidRequest, InvalidState, MoreDiceNeeded, RulesError, UnsupportedFormat, catalogue, commitment, describe, event, freshSeed, legalMoves, observe, register, replay, resume, rolls, standings, start, step, suggest, withSeed } from './rules.js';
export { ON_TRUST, call, verify } from './proof.js';
