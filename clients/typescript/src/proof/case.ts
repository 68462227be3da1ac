/** A proof being checked: what several checks need to know of it, each worked out once. */

import type { Move } from "../documents.js";
import type { CheckedStep } from "../engine.js";
import { RulesError } from "../errors.js";
import type { Members } from "../fields.js";
import { writeSetup } from "../setup.js";
import { CheckedState } from "../state.js";
import { type CheckedTranscript, retrace } from "../transcripts.js";
import { FREE } from "./facts.js";
import type { CheckedProof } from "./reading.js";
import { withholds } from "./sightings.js";
import { type Key, readToken, type Token } from "./tokens.js";
import { optionsAmong } from "./unknown-games.js";

/** Says whether a compact JWS carries the server's signature. It must answer at once, so it cannot be async. */
export type Signed = (token: string) => boolean;

/** What the checker itself brings. */
interface Means {
  signed?: Signed;
  knownKeys: Key[];
  now?: number;
}

/** The transcript's moves, made again as far as they are legal and have their dice. */
interface Play {
  last: CheckedState;
  error?: RulesError;
  /** By the number of moves made, but only those that the player's evidence speaks of. */
  steps: Map<number, CheckedStep>;
}

export interface Case extends Means {
  proof: CheckedProof;
  transcript: CheckedTranscript;
  seeds: string[];
  facts: Members;
  promise?: Token;
  receipt?: Token;
  /** The kept one first. */
  promises: Token[];
  signedMoves: Move[];
  /** Absent without the game's rules. */
  play?: Play;
  /** The first move with a face that is still hidden. Only a copy from before the end may have one. */
  firstMasked?: number;
  isSession: boolean;
  /** Whether it is a copy from before a session's end, so that the player may have seen more since. */
  isRunning: boolean;
  /** Whether it is a copy from before the start, when seats can still change hands. */
  isWaiting: boolean;
  /** Whether the player gave the seat up before the start, or may have done so on another device. */
  hasLeft: boolean;
}

export function openCase(proof: CheckedProof, means: Means): Case {
  const { transcript, unknown } = proof;
  const { setup, session, commitment } = transcript;
  const promise = readToken(transcript.promise, "promise");
  const parts = [session, transcript.promise, transcript.receipt, proof.promise, proof.receipt];
  const isSession = parts.some((part) => part !== undefined);
  const isRunning = isSession && !setup.seed && !transcript.result;
  const neverSawTheStart = proof.table && !(proof.playerSeeds.length || proof.seen?.length || proof.positions?.length);
  const mayHaveLeft = hasFreeSeat(proof.promise) && !!(proof.left || neverSawTheStart);
  const promises = [proof.promise, promise].filter((token) => token !== undefined);
  const facts: Members = { ...writeSetup(setup), session, commitment, lockstep: transcript.lockstep || undefined };
  facts.hidden = transcript.hidden || undefined;
  const mayMask = transcript.hidden && !setup.seed && !transcript.result;
  const firstMasked = (mayMask && transcript.moves.findIndex(withholds) + 1) || undefined;
  const keptOptions = [...promises.map(({ claims }) => claims.options), proof.table?.facts.options];
  if (unknown) facts.options = optionsAmong(unknown, keptOptions);
  return {
    ...means,
    proof,
    transcript,
    seeds: setup.playerSeeds,
    facts,
    promise,
    receipt: readToken(transcript.receipt, "receipt"),
    promises,
    signedMoves: unknown?.signedMoves ?? transcript.moves,
    play: unknown ? undefined : play(proof, firstMasked),
    firstMasked,
    isSession,
    isRunning,
    isWaiting: isRunning && !transcript.moves.length && hasFreeSeat(promise),
    hasLeft: mayHaveLeft && (!proof.playerSeed || setup.playerSeeds[proof.seat ?? 0] !== proof.playerSeed),
  };
}

export function promisedSeeds(token?: Token): unknown[] {
  const seeds = token?.claims.player_seeds;
  return Array.isArray(seeds) ? seeds : [];
}

export const hasFreeSeat = (token?: Token): boolean => promisedSeeds(token).includes(FREE);

function play({ transcript, positions = [], seen = [] }: CheckedProof, firstMasked?: number): Play {
  const wanted = new Set(positions.map(({ made }) => made));
  for (const { number, events, toMove } of seen) if (events || toMove !== undefined) wanted.add(number);
  let last = new CheckedState(transcript.setup);
  const steps = new Map<number, CheckedStep>([[0, { state: last, rolls: [], events: [] }]]);
  try {
    for (const move of transcript.moves.slice(0, firstMasked && firstMasked - 1)) {
      const step = retrace(last, move);
      last = step.state;
      if (wanted.has(last.movesMade)) steps.set(last.movesMade, step);
    }
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return { last, error, steps };
  }
  return { last, steps };
}
