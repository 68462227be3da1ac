/** The list of checks, and what they prove together. */

import { type Given, present, type Transcript } from "../documents.js";
import { Fields } from "../fields.js";
import { type Case, openCase, type Signed } from "./case.js";
import type { Kept, Proof } from "./documents.js";
import type { Check, Doubt, Finding, SignedBy } from "./findings.js";
import { checkCommitment, checkDice, checkMoves, checkResult } from "./game-checks.js";
import { checkUnforeseen } from "./lockstep-checks.js";
import { checkCaught, checkEnding, checkOwnMoves, checkPositions, checkSeen } from "./play-checks.js";
import { readProof } from "./reading.js";
import { checkKeptCommitment, checkLastSeed, checkPlayerSeed, checkTable } from "./seed-checks.js";
import { checkByApp, checkClock, checkDeadline, checkPromise, checkReceipt } from "./session-checks.js";
import { checkSignatures, SERVERS } from "./signature-check.js";
import { type KeySet, readKeys } from "./tokens.js";
import { headline, ifOwn, NOT_HERE, ON_TRUST } from "./trust.js";

// A check gives nothing when it is about sessions, and the proof has nothing of one.
const CHECKS: Record<string, (it: Case) => Finding | undefined> = {
  commitment: checkCommitment,
  dice: checkDice,
  moves: checkMoves,
  result: checkResult,
  kept_commitment: checkKeptCommitment,
  player_seed: checkPlayerSeed,
  table: checkTable,
  last_seed: checkLastSeed,
  promise: checkPromise,
  receipt: checkReceipt,
  signatures: checkSignatures,
  deadline: checkDeadline,
  clock: checkClock,
  seen: checkSeen,
  positions: checkPositions,
  ending: checkEnding,
  own_moves: checkOwnMoves,
  by_app: checkByApp,
  unforeseen: checkUnforeseen,
  caught: checkCaught,
};

// Each verdict: the check that it adds to those above it, what that proves, and what is in doubt without it.
const RUNGS: [Rung, string, string, Doubt][] = [
  ["unrevealed", "moves", "Every recorded move is legal.", ["rules", ""]],
  [
    "consistent",
    "dice",
    "The seeds give exactly these dice.",
    ["dice", "That the dice came from a seed: the transcript has none, so they could be anything."],
  ],
  [
    "committed",
    "kept_commitment",
    "The seed was fixed before you kept its commitment.",
    ["commitment", "That the seed was fixed before play: only what a player kept at the time can show that."],
  ],
  [
    "verified",
    "player_seed",
    "Your own seed went into the dice.",
    ["last_seed", "That the house did not pick a seed that suited it: only a player's own seed can show that."],
  ],
];
// The checks that prove something only to whoever kept what the proof says was kept.
const FROM_KEPT = ["kept_commitment", "player_seed", "last_seed", "seen", "own_moves", "unforeseen"];
const SHARED_DICE = "The shares give exactly these dice, and the seeds give the house's shares.";
const UNSIGNED: Doubt = ["key", "Where this game was played: nobody signed it."];
const HEARSAY: Doubt = [
  "kept",
  "What the proof says that you kept, sent and saw: that is the word of whoever wrote the file.",
];
const FORESIGHT: Doubt = [
  "foresight",
  "That nobody looked ahead: whoever knew the seed could foresee every roll, and steer which rolls the others got.",
];
const SECRETS: Doubt = [
  "secrets",
  "That the secrets were kept: the operator sees every cup and hand, and could tell anybody.",
];
const CHOICES: Doubt = ["moves", "That the players chose these moves: nothing in the proof shows who did."];
const REFUSALS: Doubt = ["joins", "That the house turned no join away until it liked the dice."];
const OTHERS: Doubt = ["others", "That the other players chose their moves, and saw the same game."];

type Rung = "unrevealed" | "consistent" | "committed" | "verified";

export interface Verification {
  /** Each rung proves more than the one before. A checker that lacks the game's rules puts `dice_` in front. */
  verdict: "failed" | Rung | `dice_${Rung}`;
  /** The one sentence to show. */
  headline: string;
  /** A code for each thing that is still somebody's word. `ON_TRUST` has words for those that this engine gives. */
  on_trust: string[];
  /** Present if the signatures hold. */
  signed_by?: SignedBy;
  summary: string;
  checks: Check[];
  first_bad_move?: number;
  /** Present if the transcript has no seed though the deadline has passed, or its receipt is dated after it. */
  overdue?: boolean;
  proved: string[];
  not_proved: string[];
}

/** What the checker itself brings. */
export interface Witness {
  /** The time in Unix seconds, to tell whether a withheld seed is overdue. */
  now?: number;
  /** The checker's own keys, if it is a server or speaks for one. */
  known_keys?: KeySet;
  /** Checks the server's signatures, for a caller that would rather not give `keys`. */
  signed?: Signed;
}

/**
 * Check a whole proof, or a transcript and whatever the player kept.
 * What is in `evidence` counts as your own knowledge, and what is only in the proof as its writer's word.
 * A game that is false gets the verdict `failed`; a proof that is malformed throws `InvalidRequest`.
 */
export function verify(proof: Proof | Given<Transcript>, evidence: Kept & Witness = {}): Verification {
  const given = new Fields(evidence);
  const { now, signed, known_keys: _, ...kept } = evidence;
  const knownKeys = given.has("known_keys") ? readKeys(given, "known_keys") : [];
  const it = openCase(readProof(proof, new Fields(kept)), { now, signed, knownKeys });
  const findings: Record<string, Finding> = {};
  for (const name of Object.keys(CHECKS)) {
    const finding = CHECKS[name](it);
    if (finding) findings[name] = finding;
  }
  const checks = Object.entries(findings).map(([name, { status, detail, move }]) =>
    present({ name, status, detail, move }),
  );
  const failures = checks.filter((check) => check.status === "failed");
  const signedBy = findings.signatures?.signedBy;
  const found = present(
    failures.length ? refute(checks, failures, signedBy) : conclude(it, findings, checks, signedBy),
  );
  if (!(knownKeys.length && signedBy?.known === "proof")) return found;
  const rest = failures.length ? "and its record does not hold up" : "so anybody could have made it up";
  return { ...found, headline: `${NOT_HERE}, ${rest}.`, summary: `${NOT_HERE}. ${found.summary}` };
}

/** Check a proof that was made just now from the caller's own ticket. */
export function verifyOwn({ transcript, ...kept }: Proof, now?: number): Verification {
  return verify({ transcript }, { ...kept, now });
}

function refute(checks: Check[], failures: Check[], signedBy?: SignedBy): Verification {
  // Not by sorting, which Hermes does not keep stable.
  const first = failures.reduce((best, check) => ((check.move ?? 0) < (best.move ?? 0) ? check : best));
  const badMoves = failures.flatMap((check) => check.move ?? []);
  return {
    verdict: "failed",
    headline: "This record does not hold up.",
    on_trust: ["everything"],
    signed_by: signedBy,
    summary: first.detail,
    checks,
    first_bad_move: badMoves.length ? Math.min(...badMoves) : undefined,
    overdue: failures.some(({ name }) => name === "deadline") || undefined,
    proved: [],
    not_proved: ["Anything: a check failed."],
  };
}

function conclude(it: Case, findings: Record<string, Finding>, checks: Check[], signedBy?: SignedBy): Verification {
  const [hasRules, isLegal] = [!!it.play, findings.moves.status === "passed"];
  const missed = RUNGS.slice(isLegal ? 0 : 1);
  const lockstep = findings.unforeseen;
  const proved: string[] = [];
  const prove = (check: string, words: string) =>
    proved.push(it.proof.isHearsay && FROM_KEPT.includes(check) ? ifOwn(words) : words);
  let verdict: Rung = "unrevealed";
  for (; missed.length && findings[missed[0][1]].status === "passed"; missed.shift()) {
    const [name, check, proves] = missed[0];
    verdict = name;
    prove(check, check === "dice" && lockstep ? SHARED_DICE : proves);
  }
  const doubts = missed.length && !findings[missed[0][1]].doubts?.length ? [missed[0][3]] : [];
  // The order of the seeds proves nothing of dice that are not shown to be the player's, and the right ones.
  const isSettled = isLegal && !missed.length;
  for (const [name, finding] of Object.entries(findings)) {
    if (finding.proves && (name !== "last_seed" || isSettled)) prove(name, finding.proves);
    doubts.push(...(finding.doubts ?? []));
  }
  doubts.push(...standingDoubts(it, findings));
  if (!lockstep && !missed.length) doubts.push(REFUSALS);
  const codes = [...doubts, ...missed.map((rung) => rung[3])].map(([code]) => code);
  const trusts = (code: string) => codes.includes(code);
  const onTrust = Object.keys(ON_TRUST).filter(trusts);

  const signer = signedBy && it.receipt && SERVERS[signedBy.known];
  const unforeseen = lockstep?.status === "passed";
  return {
    verdict: hasRules ? verdict : `dice_${verdict}`,
    headline: headline({
      trusts,
      signer,
      lockstep: !!lockstep,
      unforeseen,
      reason: it.transcript.result?.reason ?? "",
      hasRules,
    }),
    on_trust: onTrust,
    signed_by: signedBy,
    summary: [...proved, ...(isLegal ? [] : [findings.moves.detail])].join(" "),
    checks,
    proved,
    not_proved: onTrust.flatMap((code) => doubts.filter(([its]) => its === code).map(([, words]) => words)),
  };
}

/** Those that stand because no check speaks of them. */
function standingDoubts({ proof, promises, receipt, transcript }: Case, findings: Record<string, Finding>): Doubt[] {
  const stand: [Doubt, unknown][] = [
    [UNSIGNED, !(promises.length || receipt || proof.receipt)],
    [HEARSAY, proof.isHearsay],
    [FORESIGHT, !findings.unforeseen],
    [SECRETS, transcript.hidden],
    [CHOICES, !findings.own_moves],
    [OTHERS, findings.own_moves && proof.seat !== undefined && transcript.setup.game.players > 1],
  ];
  return stand.filter(([, stands]) => stands).map(([doubt]) => doubt);
}
