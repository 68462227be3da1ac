/** Following a game that hides. During play a view can only be held to itself; at the end the seed gives the rest. */

import { type Key, keyOf, SeededDice } from "../dice.js";
import { type Move, same } from "../documents.js";
import { type CheckedStep, makeMove } from "../engine.js";
import { IllegalAction } from "../errors.js";
import { Fields } from "../fields.js";
import { CheckedState } from "../state.js";
import type { SeatedTicket } from "./documents.js";
import { alike } from "./facts.js";
import { readPosition, readSighting } from "./reading.js";
import { FALSE, offers, Referee } from "./referee.js";
import { isTrueMove, isTruePosition, moveAsSeen, viewerIn } from "./sightings.js";
import type { Moment, ShownMove, View } from "./views.js";

/** It reads the seat's `ticket` and `moments` as they fill. */
export class HiddenReferee extends Referee {
  private key?: Key;

  constructor(
    setup: object,
    moveAt: (number: number) => object | undefined,
    private readonly ticket: SeatedTicket,
    private readonly moments: Map<number, Moment>,
  ) {
    super(setup, moveAt, false);
  }

  override lies(view: View): string[] {
    if (!this.steps.length) return [];
    if (!view.moment.result) return [...this.liesDuringPlay(view)];
    if (!view.seed) return [];
    this.key = keyOf(view.seed, view.playerSeeds);
    const atTheEnd = super.lies(view);
    return [...this.liesKept(), ...atTheEnd]; // in the order that they were told
  }

  override whole(move: ShownMove): ShownMove {
    return { ...move, rolls: (this.steps[move.move] ?? move).rolls };
  }

  /** On the seed's dice. `liesKept` holds the dice that were shown to them. */
  protected override step(state: CheckedState, { seat, action }: Move): CheckedStep {
    if (seat !== state.toMove) throw new IllegalAction("it was not that seat's turn");
    return makeMove(state, action, "", new SeededDice(this.key as Key, state.movesMade + 1));
  }

  private *liesDuringPlay(view: View): Generator<string> {
    const { state: start } = this.steps[0];
    const { movesMade: made, status, toMove } = view.moment;
    // Then it is nobody's view, which needs no rules to see.
    if (!view.seenAs || (viewerIn(view.seenAs) ?? 0) >= start.setup.game.players) return;
    const [viewer, isPlaying] = [viewerIn(view.seenAs), status === "playing"];
    const seen =
      isPlaying && made ? new CheckedState(start.setup, made, view.position, true, viewer) : start.seenBy(viewer);
    if (toMove !== (isPlaying ? seen.toMove : undefined) || seen.toMove === undefined) yield FALSE.turn(made);
    if (!alike(view.state.position, seen.write().position)) yield FALSE.position(made);
    if (showsTooMuch(seen)) yield `the server's position after move ${made} shows more than you may see`;
    if (!offers(view, isPlaying ? seen.legalMoves() : [])) yield FALSE.legalMoves(made);
    if (!view.standings.every((told) => alike(told, undefined))) yield FALSE.standings;
  }

  private *liesKept(): Generator<string> {
    const { steps, ticket } = this;
    for (const told of ticket.seen.filter(({ move = 0 }) => move < steps.length)) {
      const seen = readSighting(new Fields(told), steps[0].state.setup.game);
      const step = steps[seen.number];
      const move = { ...seen.move, rolls: step.rolls };
      if (!same(seen.move, moveAsSeen(move, seen.seenAs))) {
        yield `the server's dice of move ${seen.number} are not those that you should have seen`;
      } else if (!isTrueMove(seen, move, step)) {
        yield FALSE.events(seen.number);
      }
    }
    for (const shown of ticket.positions.map((told) => readPosition(new Fields(told)))) {
      if (shown.made < steps.length && !isTruePosition(shown, steps[shown.made].state))
        yield FALSE.position(shown.made);
    }
    for (const moment of Array.from(this.moments.values())) {
      const made = moment.movesMade;
      if (made < steps.length && !this.follows(moment, steps[made].state)) yield FALSE.turn(made);
    }
  }
}

function showsTooMuch(seen: CheckedState): boolean {
  const due = new CheckedState(seen.setup, seen.movesMade, seen.position).seenBy(seen.viewer);
  return !same(due.write().position, seen.write().position);
}
