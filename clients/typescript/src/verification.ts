/** Verifying a transcript: every check that can be made, and what they prove together. */

import {
  type Check,
  checkCommitment,
  checkDice,
  checkKeptCommitment,
  checkPlay,
  checkPlayerSeed,
  checkSeen,
} from "./checks.js";
import { MOST_SEATS } from "./dice.js";
import { type Given, MOVE_LIMIT, type Move, present, type Transcript } from "./documents.js";
import { Fields } from "./fields.js";
import { checkSession, claimsOf, type Signed } from "./promises.js";
import { readSeed } from "./seeds.js";
import { readMove, readTranscript } from "./transcripts.js";

const PROOF = [
  "Every recorded move is legal.",
  "The seeds give exactly these dice.",
  "The seed was fixed before you kept its commitment.",
  "Your own seed went into the dice, so if it was fresh the house could not choose them alone.",
];
const DOUBT = [
  "",
  "That the dice came from a seed: the transcript has none, so they could be anything.",
  "That this game took place: anyone can make up such a transcript. Give the commitment that you kept.",
  "That the house did not pick a seed that suited it. Give your seat and your own player seed.",
];
const OPERATOR = "That whoever knew the seed told no player what was coming, nor helped the last to join pick a seed.";
const VERDICTS = ["unrevealed", "consistent", "committed", "verified"] as const;

export interface Verification {
  /** Each proves more than the one before. */
  verdict: "failed" | "unrevealed" | "consistent" | "committed" | "verified";
  summary: string;
  checks: Check[];
  first_bad_move?: number;
  /** Present if the server promised the seed by a time that has passed. */
  overdue?: boolean;
  proved: string[];
  not_proved: string[];
}

/** What the player kept, under the names that `POST /v1/verify` takes. */
export interface Kept {
  commitment?: string;
  seat?: number;
  player_seed?: string;
  promise?: string;
  /** Moves as they were shown, each with its number as `move`; a session's updates will do. */
  seen?: readonly (Partial<Move> & { move?: number })[];
}

export interface Witness {
  /** Checks the server's signatures; `signedBy` of `dicewright/signatures` makes one. */
  signed?: Signed;
  /** The time in Unix seconds, to tell whether a withheld seed is overdue. */
  now?: number;
}

/**
 * Check a transcript against itself and against whatever the player kept.
 * A transcript that is false gets the verdict `failed`; one that is malformed throws `InvalidRequest`.
 */
export function verify(transcript: Given<Transcript>, evidence: Kept & Witness = {}): Verification {
  const read = readTranscript(transcript);
  const kept = new Fields(evidence);
  kept.only(["commitment", "seat", "player_seed", "promise", "seen", "signed", "now"]);
  let commitment = kept.optionalText("commitment");
  const promise = kept.optionalText("promise");
  const seat = kept.has("seat") ? kept.integer("seat", 0, MOST_SEATS - 1) : undefined;
  const playerSeed = kept.has("player_seed") ? readSeed(kept, "player_seed") : undefined;
  kept.require(!playerSeed || seat !== undefined, "seat", "is required with a player seed");
  if (commitment === undefined && promise) {
    const promised = claimsOf(promise, "promise")?.commitment;
    commitment = typeof promised === "string" ? promised : undefined;
  }

  const checks = [
    checkCommitment(read),
    checkDice(read),
    ...checkPlay(read),
    checkKeptCommitment(read, commitment),
    checkPlayerSeed(read, seat, playerSeed),
    ...checkSession(read, promise, evidence.signed, evidence.now),
  ];
  if (kept.has("seen")) {
    const seen: [number, Move][] = [];
    kept.objects("seen", 2 * MOVE_LIMIT, (update) => {
      if (update.has("move") || update.has("action"))
        seen.push([update.integer("move", 1, MOVE_LIMIT), readMove(update)]);
    });
    checks.push(checkSeen(read, seen));
  }
  return conclude(checks, read.result?.reason ?? "");
}

function conclude(checks: Check[], reason: string): Verification {
  const failures = checks.filter((check) => check.status === "failed");
  if (failures.length) {
    // Not by sorting, which Hermes does not keep stable.
    const first = failures.reduce((best, check) => ((check.move ?? 0) < (best.move ?? 0) ? check : best));
    const badMoves = failures.flatMap((check) => check.move ?? []);
    return present({
      verdict: "failed",
      summary: first.detail,
      checks,
      first_bad_move: badMoves.length ? Math.min(...badMoves) : undefined,
      overdue: failures.some((check) => check.name === "deadline") || undefined,
      proved: [],
      not_proved: ["Anything: a check failed."],
    });
  }
  const holds = (name: string) => checks.some((check) => check.name === name && check.status === "passed");
  // Each rung counts only on top of those below it.
  const height = [...["moves", "dice", "kept_commitment", "player_seed"].map(holds), false].indexOf(false);
  const proved = PROOF.slice(0, height);
  const doubts = [...DOUBT.slice(height, height + 1), OPERATOR];
  if (holds("receipt") && holds("signatures")) proved.push("The server signed these moves and this result.");
  else doubts.push("That these are the moves that the players chose: no signed receipt was checked.");
  if (["timeout", "resigned", "abandoned"].includes(reason)) {
    doubts.push(`That the game really ended as it says (${reason}): that is the server's word.`);
  }
  return { verdict: VERDICTS[height - 1], summary: proved.join(" "), checks, proved, not_proved: doubts };
}
