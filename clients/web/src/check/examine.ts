/** Checking a game in this browser, with the embedded engine, which alone gives the verdict. */

import { type Kept, type Proof, RulesError, type Transcript, type Verification, verify } from "dicewright";
import { Unreadable } from "./reading";

export interface Case {
  proof: Proof;
  /** What the reader typed in beside it. */
  typed?: Kept;
  /** Whether this browser itself kept what the proof says was kept. A file's is its writer's word. */
  isOwn?: boolean;
}

export interface Findings extends Case {
  transcript: Transcript;
  found: Verification;
  /** What the reader should know about how it was checked. */
  notes: string[];
  /** A transcript has no names, but a game from this browser does. */
  names?: string[];
  /** The seat that the table gives to the profile in use. It is no part of the proof. */
  profileSeat?: number;
}

const NAMES: Record<string, string> = {
  commitment: "the commitment",
  seat: "your seat",
  player_seed: "your seed",
  promise: "the promise",
  receipt: "the receipt",
  keys: "the server’s key",
};

export const report = (given: Case, found: Verification, ...notes: string[]): Findings => {
  // The engine takes a transcript from a store that drops empty lists, and so must whatever draws it.
  const listed = <T>(items?: T[]) => (Array.isArray(items) ? items : []);
  const { transcript } = given.proof;
  const moves = listed(transcript.moves).map((move) => ({ ...move, rolls: listed(move.rolls) }));
  const whole = {
    ...transcript,
    moves,
    player_seeds: listed(transcript.player_seeds),
    drops: listed(transcript.drops),
  };
  return { ...given, transcript: whole as Transcript, found, notes };
};

export function examine({ proof, typed, isOwn }: Case, known_keys?: Kept["keys"]): Verification {
  const { transcript, ...kept } = proof;
  const checker = { ...typed, known_keys, now: Date.now() / 1000 };
  try {
    return isOwn ? verify({ transcript }, { ...kept, ...checker }) : verify(proof, checker);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    throw new Unreadable(inWords(error));
  }
}

/** A refusal, for a reader who has never seen the inside of the file. */
function inWords({ pointer, detail }: RulesError): string {
  const steps = pointer.replace("/transcript", "").split("/").slice(1);
  const fault = /\bbytes\b/.test(detail) ? "is empty or too long" : detail;
  if (!pointer.startsWith("/transcript") && NAMES[steps[0]]) return `${NAMES[steps[0]]} ${fault}`;
  const part = steps[0] === "moves" && steps[1] ? `move ${Number(steps[1]) + 1}` : "the file";
  const field = steps.filter((step) => Number.isNaN(Number(step))).pop();
  return `${part} is damaged: ${field ? `its “${field.replaceAll("_", " ")}”` : "it"} ${fault}`;
}
