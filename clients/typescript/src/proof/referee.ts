/** Following a game by its rules, to hold each view against the moves that were shown. It needs no seed. */

import { type Action, type Lock, type Move, same } from "../documents.js";
import { type CheckedStep, dueResult } from "../engine.js";
import { RulesError } from "../errors.js";
import { Fields } from "../fields.js";
import type { Game } from "../game.js";
import { readSetup } from "../setup.js";
import { throwsDice } from "../shares.js";
import { standings } from "../standings.js";
import { CheckedState } from "../state.js";
import { readMove, retrace } from "../transcripts.js";
import { alike, tells } from "./facts.js";
import type { Moment, ShownMove, View } from "./views.js";

// Views wait here only while moves before them are missing, which the next look at the table mends.
const MOST_WAITING = 64;

export const FALSE = {
  turn: (made: number) => `the server's turn or result after move ${made} does not follow from the moves`,
  events: (made: number) => `the server's events of move ${made} are not what happened`,
  position: (made: number) => `the server's position after move ${made} does not follow from the moves`,
  legalMoves: (made: number) => `the server's legal moves after move ${made} are not those of the rules`,
  standings: "the server's standings do not follow from the result",
};

/** `moveAt` gives a move as it was first shown, if it has been. With a game that it lacks, it finds nothing. */
export class Referee {
  waiting: View[] = [];
  protected readonly steps: CheckedStep[] = [];

  constructor(
    setup: object,
    private readonly moveAt: (number: number) => object | undefined,
    private readonly lockstep: boolean,
  ) {
    try {
      this.steps.push({ state: new CheckedState(readSetup(new Fields(setup))), rolls: [], events: [] });
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
  }

  get game(): Game | undefined {
    return this.steps[0]?.state.setup.game;
  }

  lies(view: View): string[] {
    const { steps } = this;
    const found: string[] = [];
    if (!steps.length) return found;
    for (let move = this.moveAt(steps.length); move; move = this.moveAt(steps.length)) {
      try {
        const { state } = steps[steps.length - 1];
        steps.push(this.step(state, readMove(new Fields(move), state.setup.game)));
      } catch (error) {
        if (!(error instanceof RulesError)) throw error;
        found.push(`the server's move ${steps.length} breaks the rules`);
        break;
      }
    }
    const views = [...this.waiting, view];
    this.waiting = views.filter(({ moment }) => moment.movesMade >= steps.length).slice(-MOST_WAITING);
    for (const ready of views) if (ready.moment.movesMade < steps.length) found.push(...this.liesIn(ready));
    return found;
  }

  /** Whether a lock is for a legal move that throws, as far as `lies` has followed the game. */
  allows({ move, seat, action }: Lock): boolean {
    const state = this.steps[move - 1]?.state;
    try {
      return !state || (seat === state.toMove && throwsDice(state, action));
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return false;
    }
  }

  /** A move that was shown, with any dice that were hidden, if they can be worked out. */
  whole(move: ShownMove): ShownMove {
    return move;
  }

  protected step(state: CheckedState, move: Move): CheckedStep {
    return retrace(state, move);
  }

  private *liesIn(view: View): Generator<string> {
    for (const { moment } of [...view.updates, view]) {
      if (!this.follows(moment, this.steps[moment.movesMade].state)) yield FALSE.turn(moment.movesMade);
    }
    for (const { move, events } of view.updates) {
      if (move && !tells(events, this.steps[move.move].events)) yield FALSE.events(move.move);
    }

    const { movesMade: made, status, result } = view.moment;
    let { state } = this.steps[made];
    const legal = status === "playing" && !view.lock ? state.legalMoves() : [];
    // An early ending clears the dice away.
    if (result && !state.result())
      state = new CheckedState(state.setup, made, state.setup.game.cutShort(state.position));
    if (!alike(view.state.position, state.write().position)) yield FALSE.position(made);
    if (!offers(view, legal)) yield FALSE.legalMoves(made);
    const due = dueResult(state, result, this.lockstep);
    const { players, lowWins } = state.setup.game;
    const places = due && view.resigned.length === players ? standings(due, view.resigned, lowWins) : undefined;
    if (!view.standings.every((told) => alike(told, places))) yield FALSE.standings;
  }

  protected follows({ result, toMove, status }: Moment, state: CheckedState): boolean {
    const hasTurn = status === "playing" && !(this.lockstep && toMove === undefined);
    return same(result, dueResult(state, result, this.lockstep)) && toMove === (hasTurn ? state.toMove : undefined);
  }
}

/** Whether a view has just those legal moves, in any order. */
export function offers(view: View, legal: Action[]): boolean {
  const offered = new Fields(view.document).list("legal_moves", {});
  if (offered.length !== legal.length) return false;
  return alike(offered, legal) || legal.every((move) => offered.some((it) => alike(move, it)));
}
