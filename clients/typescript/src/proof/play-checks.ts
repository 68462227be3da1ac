/** The checks of a transcript against the game as the player lived it. */

import { same } from "../documents.js";
import type { Members } from "../fields.js";
import { range } from "../lists.js";
import { type CheckedState, seenAs as viewOf } from "../state.js";
import type { Case } from "./case.js";
import { alike } from "./facts.js";
import { type Doubt, type Finding, failed, naming, passed, skipped } from "./findings.js";
import { isTrueMove, isTruePosition, moveAsSeen, type ShownPosition, type Sighting, WATCHER } from "./sightings.js";

const STALE = "You saw more of the game than this transcript has; fetch it again.";
const MASKED = "This transcript still hides dice, so not all that you saw was checked; fetch it after the end.";
const OWN_SECRETS = "Each hidden roll that you were shown is the one that was played.";

const least = (numbers: number[]): number => numbers.reduce((one, other) => Math.min(one, other), Infinity);

export function checkSeen(it: Case): Finding | undefined {
  const { seen, passedOver } = it.proof;
  const made = it.transcript.moves.length;
  if (!seen?.length) return seen || it.isSession ? skipped("The proof holds no move as a player saw it.") : undefined;
  const untrue = least(seen.filter((sighting) => !isRecorded(it, sighting)).map(({ number }) => number));
  if (untrue < Infinity && it.isRunning && untrue > made) return skipped(STALE);
  if (untrue < Infinity) return failed(`Move ${untrue} is not recorded as you saw it.`, untrue);
  if (it.firstMasked) return skipped(MASKED);
  const unseen = made - new Set(seen.map(({ number }) => number)).size;
  const notes = [
    unseen ? ` You did not see ${unseen} of the ${made}.` : "",
    passedOver ? ` Entries that are not moves were passed over: ${passedOver}.` : "",
  ];
  // Without the rules, a position could have shown other faces than the rolls did.
  const hasSecrets = it.play && seen.some(({ move }) => move.rolls.some((roll) => roll.seen_by));
  const proves = hasSecrets ? OWN_SECRETS : undefined;
  return passed(`Every move that you saw is recorded as you saw it.${notes.join("")}`, proves);
}

/** An app draws its dice from the position as often as from the rolls, so a lie could be told there too. */
export function checkPositions(it: Case): Finding | undefined {
  const { proof, play, isSession, isRunning } = it;
  const shown = proof.positions;
  if (!shown?.length)
    return shown || isSession ? skipped("The proof holds no position as a player saw it.") : undefined;
  if (!play) return checkPositionsWithoutRules(it, shown);
  const { last, error, steps } = play;
  const untrue = least(shown.filter((each) => !follows(it, each, steps.get(each.made)?.state)).map(({ made }) => made));
  if (untrue === Infinity) return passed("Every position that you saw follows from the moves.");
  if (untrue > last.movesMade && it.firstMasked) return skipped(MASKED);
  if (untrue > last.movesMade && (error || isRunning)) {
    return skipped(error ? "The moves do not lead to every position that you saw." : STALE);
  }
  return failed(`The position after move ${untrue} is not the one that you saw.`, untrue || undefined);
}

function checkPositionsWithoutRules(it: Case, shown: ShownPosition[]): Finding {
  const { transcript, isRunning } = it;
  const first = (isFalse: (each: ShownPosition) => boolean) => least(shown.filter(isFalse).map(({ made }) => made));
  const foreign = first(({ seenAs }) => !views(it, seenAs).length);
  if (foreign < Infinity) {
    return failed(`You were shown another seat's position after move ${foreign}.`, foreign || undefined);
  }
  const subject = ({ made, seenAs }: ShownPosition) => `${made} ${seenAs}`;
  const firsts = new Map(shown.map((each): [string, Members] => [subject(each), each.position]).reverse());
  const twice = first((each) => !alike(firsts.get(subject(each)), each.position));
  if (twice < Infinity)
    return failed(`You were shown two different positions after move ${twice}.`, twice || undefined);
  const later = first(({ made }) => made > transcript.moves.length);
  if (!isRunning && later < Infinity) {
    return failed(`You saw a position after move ${later}, which the transcript lacks.`, later);
  }
  const doubt: Doubt = [
    "rules",
    "That the positions and events that you saw follow from the moves: only the rules can say.",
  ];
  return skipped("Without the rules, the positions that you saw were not checked.", doubt);
}

export function checkEnding({ proof: { results }, transcript, isSession, isRunning }: Case): Finding | undefined {
  if (!results.length) return isSession ? skipped("The proof does not hold the result as a player saw it.") : undefined;
  if (isRunning) return skipped(STALE);
  if (results.some((result) => !same(result, transcript.result))) {
    return failed("The result is not the one that you were shown.");
  }
  return passed("The result is the one that you were shown.");
}

/** A move that this device did not send is no lie, since a seat can be played from two. */
export function checkOwnMoves({ proof, transcript: { moves }, isSession, hasLeft }: Case): Finding | undefined {
  if (!isSession && !proof.sent) return undefined;
  if (proof.seat === undefined || hasLeft) {
    return skipped("The proof is of no seat.", [
      "moves",
      "That the players chose these moves: that is the house's word.",
    ]);
  }
  const mine = range(moves.length).flatMap((at) => (moves[at].seat === proof.seat ? [at + 1] : []));
  // `readAction` writes an action's fields in one order.
  const sent = new Set(proof.sent?.map(({ move, action }) => move + JSON.stringify(action)));
  const made = mine.filter((number) => moves[number - 1].auto);
  const unsent = mine.filter((n) => !moves[n - 1].auto && !sent.has(n + JSON.stringify(moves[n - 1].action)));
  const tried = new Map<number, number>();
  for (const number of Array.from(sent, (key) => parseInt(key, 10))) tried.set(number, (tried.get(number) ?? 0) + 1);
  const rivalled = mine.filter((number) => (tried.get(number) ?? 0) > 1 && !moves[number - 1].auto);
  const causes: string[] = [];
  if (unsent.length && !proof.sent) {
    causes.push("the proof does not hold the moves that you sent");
  } else if (unsent.length) {
    causes.push(`this device has no record of sending ${naming("move", unsent)}, though another of yours may have`);
  }
  if (rivalled.length) {
    causes.push(`you sent more than one action for ${naming("move", rivalled)}, and the house could pick`);
  }
  if (made.length) {
    const why = proof.resigned ? "after you resigned" : "on its own word that you ran out of time or resigned";
    causes.push(`the house made ${naming("move", made)} for you, ${why}`);
  }
  if (causes.length) {
    const doubts = causes.map((cause): Doubt => ["moves", `That you chose all your seat's moves: ${cause}.`]);
    return skipped(`Not every move is known to be yours: ${causes.join("; ")}.`, ...doubts);
  }
  return passed("You sent every move of your seat.", mine.length ? "You chose every move of your seat." : undefined);
}

export function checkCaught({ proof: { caught } }: Case): Finding | undefined {
  // A client knew whom it was talking to. Whoever reads its proof may not.
  const lie = caught[0]?.replace(/the server/g, "the house");
  return lie ? failed(`During play, your client found that ${lie}.`) : undefined;
}

function isRecorded(it: Case, seen: Sighting): boolean {
  const [move, step] = [it.transcript.moves[seen.number - 1], it.play?.steps.get(seen.number)];
  if (!move) return false;
  if (it.firstMasked && seen.number >= it.firstMasked) {
    return same(moveAsSeen(seen.move, WATCHER), moveAsSeen(move, WATCHER));
  }
  return views(it, seen.seenAs).some((seenAs) => isTrueMove({ ...seen, seenAs }, move, step));
}

const follows = (it: Case, seen: ShownPosition, state?: CheckedState): boolean =>
  !!state && views(it, seen.seenAs).some((seenAs) => isTruePosition({ ...seen, seenAs }, state));

/** Those in which the player may have been shown a thing. A plain copy of an update does not say whose it was. */
function views({ transcript, proof }: Case, seenAs?: string): (string | undefined)[] {
  if (!transcript.hidden) return [undefined];
  const seats = proof.seat === undefined ? range(transcript.setup.game.players) : [proof.seat];
  return [undefined, ...seats.map(viewOf), WATCHER].filter((view) => !seenAs || view === seenAs);
}
