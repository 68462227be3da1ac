/** What is false in one view, by itself or beside what the ticket has kept. It needs no game's rules. */

import { same } from "../documents.js";
import { Fields, type Members } from "../fields.js";
import { commitment } from "../seeds.js";
import { seenAs as viewOf } from "../state.js";
import { hasFreeSeat, promisedSeeds } from "./case.js";
import type { SeatedTicket } from "./documents.js";
import {
  alike,
  FREE,
  firstDifference,
  forDice,
  loneResigner,
  movesForPlayers,
  readSeats,
  seededComputer,
  timesPlayersOut,
} from "./facts.js";
import { isOnlyFor, WATCHER } from "./sightings.js";
import { saysHidden } from "./ticket.js";
import { isDamaged, readToken, type Token } from "./tokens.js";
import { hasSeedOf, type Moment, type View } from "./views.js";

/** Whose view a seat is due while a game that hides goes on. */
export const ownView = ({ left, seat }: SeatedTicket): string => (left ? WATCHER : viewOf(seat));

/** The ticket has `kept` what this view was the first to tell, and `moments` has each version as first shown. */
export function liesIn(view: View, kept: SeatedTicket, promise: Token, moments: Map<number, Moment>): string[] {
  return [
    ...tableLies(view, kept, promise),
    ...seatLies(view, kept, promise),
    ...(saysHidden(promise) ? secretLies(view, kept) : []),
    ...updateLies(view, moments),
    ...endingLies(view, kept),
  ];
}

function* tableLies(
  { document: shown, state, seats }: View,
  { table }: SeatedTicket,
  { claims }: Token,
): Generator<string> {
  const words = firstDifference(claims, {
    ...state,
    session: shown.id,
    commitment: shown.commitment,
    lockstep: shown.lockstep,
    hidden: shown.hidden,
  });
  if (words) yield `the server's ${words} is not as promised`;
  if ((state.table_dice ?? false) !== false) yield "the server's game is on table dice";
  const agrees = (promised: Members) => !("clock" in promised) || alike(promised.clock, shown.clock);
  if (!agrees(table ? { clock: table.clock } : claims)) yield "the server's clock is not as promised";
  const latest = readToken(shown.promise, "promise");
  if (!latest || isDamaged(latest) || firstDifference(claims, latest.claims)) {
    yield "the server's latest promise is false";
  } else if (!same(promisedSeeds(latest), seats.seeds) || !agrees(latest.claims)) {
    yield "the server's latest promise does not agree with its table";
  }
}

function* seatLies(view: View, kept: SeatedTicket, promise: Token): Generator<string> {
  const { seats, playerSeeds } = view;
  const { status } = view.moment;
  if (kept.table && !alike(seats.computers, readSeats(new Fields(kept.table)).computers)) {
    yield "the server has changed which seats its computers play";
  }
  const seat = seededComputer(seats, seats.seeds);
  if (seat !== undefined) yield `the server gives a seed to the computer at seat ${seat}`;
  if (!(kept.left || hasSeedOf(kept, view))) yield `the server does not have your seed at seat ${kept.seat}`;
  if (status !== "finished" && seats.seeds.includes(FREE) !== (status === "waiting")) {
    yield "the server's status does not agree with its seats";
  }
  if (!same(playerSeeds, status === "waiting" ? [] : forDice(seats.seeds))) {
    yield "the server's player seeds are not those of its seats";
  }
  if (status !== "waiting" && playerSeeds.length && !alike(kept.player_seeds, playerSeeds)) {
    yield "the server has changed a player seed since the start";
  }
  if (!hasFreeSeat(promise) && !same(seats.seeds, promisedSeeds(promise))) {
    yield "the server's player seeds are not as promised";
  }
}

function secretLies({ moment, seenAs, updates }: View, kept: SeatedTicket): string[] {
  if (moment.result) return seenAs ? ["the server still hides a part of the game, after its end"] : [];
  // Before the start, a view may cross with the seat's leaving.
  const due = moment.status === "waiting" ? [WATCHER, viewOf(kept.seat)] : [ownView(kept)];
  const found = due.includes(seenAs ?? "") ? [] : [`the server's view after move ${moment.movesMade} is not yours`];
  for (const update of updates) {
    const named = `the server's update ${update.moment.version}`;
    if (!isOnlyFor(seenAs, [...update.rolls, ...update.events])) {
      found.push(`${named} has a roll or an event that is not for you`);
    }
    if (update.rolls.some((it) => it.face === 0 && it.seen_by)) found.push(`${named} withholds a roll that is for you`);
  }
  return found;
}

function* updateLies(view: View, moments: Map<number, Moment>): Generator<string> {
  const { updates, seats, resigned } = view;
  const last = updates[updates.length - 1];
  if (!alike([view.rolls, view.events], [last?.rolls, last?.events])) {
    yield `the server has told update ${view.moment.version} in two different ways`;
  }
  for (const { moment } of [...updates, view]) {
    if (!same(moments.get(moment.version), moment)) {
      yield `the server has told update ${moment.version} in two different ways`;
    }
    if ((moment.status === "finished") !== !!moment.result) {
      yield `the server's status at update ${moment.version} does not agree with its result`;
    }
    if (moment.status === "waiting" && (moments.get(moment.version - 1) ?? moment).status !== "waiting") {
      yield `the server's table is waiting again at update ${moment.version}, after its start`;
    }
  }
  const timed = movesForPlayers(view.document.clock);
  for (const { move } of updates) {
    if (move?.auto && !(timed || (seats.seeds.length > 2 && resigned[move.seat]))) {
      yield `the server made move ${move.move} for a player, with no clock or resignation to allow it`;
    }
  }
}

function* endingLies(
  { moment: { result }, document, updates, seed, resigned, out }: View,
  kept: SeatedTicket,
): Generator<string> {
  const { receipt, clock } = document;
  const told = updates.flatMap(({ events }) => events.filter(({ type }) => type === "game_over"));
  if (!result) {
    if (told.length || seed || (receipt ?? null) !== null) {
      yield "the server shows an ending, a receipt or its seed while the game goes on";
    }
    return;
  }
  if (!seed || commitment(seed) !== kept.commitment) {
    yield "the server has not revealed the seed behind its commitment";
  }
  const figures = ({ winners, scores, reason }: Members) => [winners, scores, reason];
  if (!(alike(kept.result, result) && told.every((event) => alike(figures(event), figures({ ...result }))))) {
    yield "the server has told the result in two different ways";
  }
  if (result.reason === "timeout" && !timesPlayersOut(clock)) {
    yield "the server ended the game on time, with no clock that could";
  }
  const token = readToken(receipt, "receipt");
  if (resigned.length <= 2 && !same(out, loneResigner(result))) {
    yield "the server's seats and its result differ on who resigned";
  }
  if (!token || isDamaged(token)) {
    yield "the server's receipt is missing, or is not signed";
  } else if (kept.receipt !== receipt) {
    yield "the server has given two different receipts";
  } else if (!alike(token.claims.result, document.result)) {
    yield "the server's receipt is not for the result that it showed";
  } else if (!alike(token.claims.hidden, document.hidden)) {
    yield "the server's receipt and its table differ on whether dice were hidden";
  } else if ("resigned" in token.claims && !alike(token.claims.resigned, out)) {
    yield "the server's receipt and its table differ on who resigned";
  }
}
