/** A seat at a table: the driver's tasks, as promises. */

import type { Following } from "../driver/follower.js";
import type { SeatDriver } from "../driver/player.js";
import type { Task } from "../driver/steps.js";
import type { Proof, SeatedTicket } from "../proof/documents.js";
import type { Verification } from "../proof/verdict.js";
import type { Action, Transcript, View } from "./documents.js";
import type { CallOptions, ChangeOptions } from "./link.js";
import { proofOf, verifyTicket } from "./proofs.js";
import type { Runner } from "./runner.js";

export interface WatchOptions extends CallOptions, Following {}

/** Comes from `Client.join`, `resume`, `quickMatch` or `reclaim`. */
export class Player {
  readonly id: string;
  readonly seat: number;

  /** @internal */
  constructor(
    private readonly driver: SeatDriver,
    private readonly runner: Runner,
  ) {
    this.id = driver.id;
    this.seat = driver.seat;
    // Not enumerable, so that logging a player logs neither the token nor the API key.
    const hidden = { enumerable: false };
    Object.defineProperties(this, { driver: hidden, runner: hidden });
  }

  /** The latest view that this player has had. */
  get view(): View {
    return this.driver.latest as View;
  }

  /** What to save, as it stands now. */
  get ticket(): SeatedTicket {
    return this.driver.kept.ticket;
  }

  get myTurn(): boolean {
    return this.driver.myTurn;
  }

  /** Look at the table. The view's `updates` are those that the ticket had not seen. */
  refresh({ signal }: CallOptions = {}): Promise<View> {
    return this.run(this.driver.refresh(this.patience), signal);
  }

  /**
   * Make a move in the position of `view`, or in the one after `movesMade` moves.
   * At a lockstep table the dice fall once everybody has answered, and this waits for that unless `wait` is false.
   * With your own `idempotencyKey`, give `movesMade` too, or a repeat would be another request.
   */
  async act(
    action: Action,
    { movesMade, wait = true, signal, idempotencyKey }: ChangeOptions & { movesMade?: number; wait?: boolean } = {},
  ): Promise<View> {
    const move = { action, moves_made: movesMade ?? this.view.state.moves_made };
    return this.run(this.driver.act(this.patience, move, this.key(idempotencyKey), wait), signal);
  }

  /** With two seats the other wins. With more, the computer plays this one out. */
  async resign({ idempotencyKey, signal }: ChangeOptions = {}): Promise<View> {
    return this.run(this.driver.resign(this.patience, this.key(idempotencyKey)), signal);
  }

  /** Give the seat up before the start. The ticket is then of no more use, and is saved for the last time. */
  async leave({ idempotencyKey, signal }: ChangeOptions = {}): Promise<View> {
    return this.run(this.driver.leave(this.patience, this.key(idempotencyKey)), signal);
  }

  /** The view whenever this seat is to move, until the game ends. If you do not move, it comes again. */
  turns(options: Pick<WatchOptions, "patience" | "signal"> = {}): AsyncGenerator<View, void> {
    return this.runner.iterate(this.driver.turns(options.patience), options.signal);
  }

  /** As `Client.watch`, while keeping `view` and the ticket up to date. */
  watch(options: WatchOptions = {}): AsyncGenerator<View, void> {
    return this.runner.iterate(this.driver.watch(options), options.signal);
  }

  /** Fetch the transcript, and add all that the ticket kept. Save this: every checker takes it. */
  async proof({ signal }: CallOptions = {}): Promise<Proof & { transcript: Transcript }> {
    return proofOf(...(await this.evidence(signal)));
  }

  /** Check the proof here, trusting nobody. A fair game that has ended is `verified`. */
  async verify({ signal }: CallOptions = {}): Promise<Verification> {
    return verifyTicket(...(await this.evidence(signal)));
  }

  /** Hang up, and save no more. `turns` and `watch` end, and other calls throw. The seat stays yours, for `resume`. */
  close(): Promise<void> {
    return this.runner.close();
  }

  private get patience(): number {
    return this.runner.link.patience;
  }

  private key(own?: string): string {
    return this.runner.link.keyOrFresh(own);
  }

  private evidence(signal?: AbortSignal): Promise<[SeatedTicket, Transcript]> {
    return this.run(this.driver.evidence(this.patience), signal);
  }

  /** The driver knows less of each document than the spec does. */
  private run<T>(task: Task<unknown>, signal?: AbortSignal): Promise<T> {
    return this.runner.run(task as Task<T>, signal);
  }
}
