/** The checks that need only the transcript and what the player kept of the dice. */

import { SeededDice } from "./dice.js";
import { type Move, present, type Result, same } from "./documents.js";
import { RulesError } from "./errors.js";
import { quote } from "./fields.js";
import { range } from "./lists.js";
import { NO_PLAYER_SEED } from "./seeds.js";
import { CheckedState } from "./state.js";
import { type CheckedTranscript, moveLine, retrace } from "./transcripts.js";

/** One finding. */
export interface Check {
  name: string;
  status: "passed" | "failed" | "skipped";
  detail: string;
  /** Where it failed, counting from 1. */
  move?: number;
}

export const passed = (name: string, detail: string): Check => ({ name, status: "passed", detail });

export const failed = (name: string, detail: string, move?: number): Check =>
  present({ name, status: "failed", detail, move });

export const skipped = (name: string, detail: string): Check => ({ name, status: "skipped", detail });

export function checkCommitment({ setup: { key }, commitment }: CheckedTranscript): Check {
  if (!key) return skipped("commitment", "There is no seed to hash.");
  if (commitment === undefined) return failed("commitment", "The transcript has a seed but no commitment.");
  if (commitment !== key.commitment) {
    return failed("commitment", "The seed does not hash to the transcript's commitment.");
  }
  return passed("commitment", "The seed hashes to the transcript's commitment.");
}

export function checkDice({ setup: { key }, moves }: CheckedTranscript): Check {
  if (!key) return skipped("dice", "There is no seed to work the dice out from.");
  for (let number = 1; number <= moves.length; number++) {
    const dice = new SeededDice(key, number);
    let index = 0;
    for (const roll of moves[number - 1].rolls) {
      index++;
      const face = 2 <= roll.sides && roll.sides <= 256 ? dice.throw(roll.sides) : "no such die";
      if (face !== roll.face) {
        return failed("dice", `Die ${index} of move ${number} shows ${roll.face}; the seeds give ${face}.`, number);
      }
    }
  }
  return passed("dice", "The seeds give every roll.");
}

export function checkPlay(transcript: CheckedTranscript): Check[] {
  let state = new CheckedState(transcript.setup);
  try {
    for (const move of transcript.moves) state = retrace(state, move);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const number = state.movesMade + 1;
    return [
      failed("moves", `Move ${number} breaks the rules: ${error.message}.`, number),
      skipped("result", "The moves do not lead to a result."),
    ];
  }
  return [passed("moves", "Every move is legal."), checkResult(state, transcript.result)];
}

function checkResult(state: CheckedState, stated?: Result): Check {
  if (!same(stated, state.result() ?? (stated && earlyResult(state, stated.reason, stated.seat)))) {
    return failed("result", "The result is not the one that the moves lead to.");
  }
  return stated ? passed("result", "The result follows from the moves.") : skipped("result", "The game is not over.");
}

/** The result of a running game that is ended by something other than a move, if it can end so. */
function earlyResult(state: CheckedState, reason: string, seat?: number): Result | undefined {
  const { game } = state.setup;
  const result = { winners: [], scores: game.scores(state.position), reason };
  if (reason === "abandoned" || (reason === "cancelled" && state.movesMade === 0)) return result;
  // At a larger table the computer plays the seat out, and the game goes on.
  if (game.players > 2 || seat === undefined || seat < 0 || seat >= game.players) return undefined;
  if (reason === "resigned" || (reason === "timeout" && seat === state.toMove)) {
    return { ...result, winners: range(game.players).filter((other) => other !== seat), seat };
  }
  return undefined;
}

export function checkKeptCommitment(transcript: CheckedTranscript, kept?: string): Check {
  if (kept === undefined) return skipped("kept_commitment", "You gave no commitment from before the game.");
  if (kept.toLowerCase() !== transcript.commitment) {
    const cause = Array.from(kept).length === 64 ? "differs from the transcript's" : "is not 64 hex digits";
    return failed("kept_commitment", `The commitment that you kept ${cause}.`);
  }
  return passed("kept_commitment", "The commitment is the one that you kept.");
}

export function checkPlayerSeed(transcript: CheckedTranscript, seat?: number, kept?: string): Check {
  if (seat === undefined || !kept || kept === NO_PLAYER_SEED) {
    return skipped("player_seed", "You gave no seed of your own.");
  }
  if (transcript.setup.playerSeeds[seat] !== kept) {
    return failed("player_seed", `Your seed ${quote(kept)} does not stand at seat ${seat}.`);
  }
  return passed("player_seed", `Your seed stands at seat ${seat}.`);
}

export function checkSeen({ moves }: CheckedTranscript, seen: [number, Move][]): Check {
  for (const [number, move] of seen.sort((one, other) => one[0] - other[0])) {
    if (number > moves.length || moveLine(number, moves[number - 1]) !== moveLine(number, move)) {
      return failed("seen", `Move ${number} is not recorded as you saw it.`, number);
    }
  }
  return passed("seen", "Every move that you saw is recorded as you saw it.");
}
