/**
 * The checks of what a session's server signed: its promise before play, and its receipt after.
 *
 * EdDSA needs `BigInt` and the rules have no clock, so the caller brings both.
 */

import { type Check, failed, passed, skipped } from "./checks.js";
import { type Result, same } from "./documents.js";
import { Fields, isObject, type Members } from "./fields.js";
import { range } from "./lists.js";
import { fromBase64urlJson } from "./text.js";
import { type CheckedTranscript, chain, readResult } from "./transcripts.js";

/** Says whether a compact JWS carries the server's signature. */
export type Signed = (token: string) => boolean;

/** The payload of a compact JWS of that `kind`, unchecked, or `undefined` if it is not one. */
export function claimsOf(token: string, kind: string): Members | undefined {
  try {
    const parts = token.split(".");
    const claims = parts.length === 3 && fromBase64urlJson(parts[1]);
    return isObject(claims) && claims.kind === kind ? claims : undefined;
  } catch {
    return undefined;
  }
}

export function checkSession(transcript: CheckedTranscript, kept?: string, signed?: Signed, now?: number): Check[] {
  const promises = [kept, transcript.promise].filter((token) => token !== undefined);
  if (!(promises.length || transcript.session || transcript.receipt)) return [];
  const tokens = transcript.receipt === undefined ? promises : [...promises, transcript.receipt];
  const checks = [checkPromises(transcript, promises), checkReceipt(transcript), checkSignatures(tokens, signed)];
  if (!transcript.setup.seed && promises.length) checks.push(checkDeadline(promises[0], now));
  return checks;
}

function checkSignatures(tokens: string[], signed?: Signed): Check {
  if (!signed || !tokens.length) return skipped("signatures", "No key was at hand to check the server's signatures.");
  // Exactly `true`: an asynchronous check would return a promise, which is truthy whatever it finds.
  if (tokens.every((token) => signed(token) === true)) return passed("signatures", "The server's signatures hold.");
  return failed("signatures", "A promise or the receipt is not signed with the server's key.");
}

function checkPromises(transcript: CheckedTranscript, tokens: string[]): Check {
  if (!tokens.length) return failed("promise", "The session has no promise.");
  const seeds = transcript.setup.playerSeeds;
  let detail = "The game, options, commitment and player seeds are as promised.";
  for (const token of tokens) {
    const claims = claimsOf(token, "promise");
    const promised = claims?.player_seeds;
    if (!claims || !Array.isArray(promised) || promised.length !== seeds.length) {
      return failed("promise", "The promise cannot be read, or is for another table.");
    }
    const name = firstDifference(transcript, claims);
    if (name) return failed("promise", `The ${name} is not as promised.`);
    const changed = range(seeds.length).filter((seat) => promised[seat] !== "" && promised[seat] !== seeds[seat]);
    // Until the last seat is taken, others may leave and be replaced. After that, nobody can.
    if (changed.length && (!promised.includes("") || changed.includes(claims.seat as number))) {
      return failed("promise", "The player seeds are not as promised.");
    }
    if (changed.length) detail = `All is as promised, but seat ${changed[0]} changed hands before the start.`;
  }
  return passed("promise", detail);
}

function checkReceipt(transcript: CheckedTranscript): Check {
  const { setup, receipt } = transcript;
  if (receipt === undefined) {
    if (!setup.seed && !transcript.result) {
      return skipped("receipt", "The session has not ended, so it has no receipt yet.");
    }
    return failed("receipt", "The session has ended, but its receipt is missing.");
  }
  const claims = claimsOf(receipt, "receipt");
  if (!claims) return failed("receipt", "The receipt cannot be read.");
  if (!setup.seed) return failed("receipt", "The session has ended, but its seed is missing.");
  const movesHash = transcript.moves.reduce((hash, move, at) => chain(hash, at + 1, move), transcript.commitment ?? "");
  let result: Result;
  try {
    result = readResult(new Fields(claims.result));
  } catch {
    return failed("receipt", "The receipt cannot be read.");
  }
  const name = firstDifference(transcript, claims);
  if (name || !same(claims.player_seeds, setup.playerSeeds)) {
    return failed("receipt", `The ${name ?? "list of player seeds"} is not the one on the receipt.`);
  }
  if (claims.moves_hash !== movesHash || !same(result, transcript.result)) {
    return failed("receipt", "The moves or the result are not those on the receipt.");
  }
  return passed("receipt", "The moves and the result are those on the receipt.");
}

function checkDeadline(token: string, now?: number): Check {
  const deadline = claimsOf(token, "promise")?.deadline;
  if (typeof now !== "number" || typeof deadline !== "number") {
    return skipped("deadline", "The promise's deadline was not compared with the time.");
  }
  if (now > deadline) {
    return failed("deadline", "The seed is overdue: the promise's deadline has passed and it is not revealed.");
  }
  return passed("deadline", "The seed is not due yet.");
}

function firstDifference({ setup, session, commitment }: CheckedTranscript, claims: Members): string | undefined {
  const facts: [name: string, words: string, fact: unknown][] = [
    ["session", "session", session],
    ["game", "game", setup.id],
    ["players", "number of players", setup.game.players],
    ["options", "choice of options", setup.game.options],
    ["commitment", "commitment", commitment],
  ];
  return facts.find(([name, , fact]) => !same(claims[name] ?? undefined, fact))?.[1];
}
