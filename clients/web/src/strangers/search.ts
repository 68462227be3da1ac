/** One wait in a queue. The client seeks and joins, and this keeps its tickets and tells a screen how it goes. */

import { signal } from "@preact/signals";
import { type NewPlayer, type Queue, ServiceError, type Ticket } from "dicewright/client";
import { claimAt } from "../online/given-shares";
import { noteView, savedSeats } from "../online/saved";
import { makeRoomForSeat } from "../online/sitting";
import { neverStarted } from "../online/views";
import { parting, service } from "../service";
import { defaultName } from "../table/table";
import { wishFor } from "./queues";

export class Search {
  readonly began = Date.now();
  readonly status = signal<"waiting" | "matched" | "leaving">("waiting");
  /** Whether somebody who was matched with us has failed to come. */
  readonly wasStoodUp = signal(false);
  /** The key of the seat once its game has started, or nothing if the search was called off in time. */
  readonly outcome: Promise<string | undefined>;

  private readonly wanted = new AbortController();
  private seat?: { key: string; ticket: Ticket };

  constructor(
    private readonly player: NewPlayer,
    private readonly queue: Queue,
    closed: AbortSignal,
  ) {
    closed.addEventListener("abort", () => this.cancel());
    const kept = savedSeats
      .all()
      .find(({ data }) => data.user === player.user && data.queue === queue.queue && !data.over);
    this.seat = kept && { key: kept.id, ticket: kept.data.ticket };
    addEventListener("pagehide", this.part);
    this.outcome = this.run().finally(() => removeEventListener("pagehide", this.part));
  }

  cancel(): void {
    this.status.value = "leaving";
    this.wanted.abort();
  }

  private async run(): Promise<string | undefined> {
    const { signal } = this.wanted;
    const { queue, lockstep } = this.queue;
    await makeRoomForSeat(lockstep);
    try {
      const player = await service.quickMatch(this.player.token, queue, {
        signal,
        lockstep,
        ticket: this.seat?.ticket,
        save: (ticket) => this.save(ticket),
        claim: (name, text) => claimAt(this.seat?.ticket.session ?? "")(name, text),
        onStatus: (status) => this.hear(status),
      });
      await player.close(); // the table's screen takes the seat up from its ticket
      return this.seat?.key;
    } catch (error) {
      if (error instanceof ServiceError && error.status === 409 && this.seat?.ticket.joining)
        savedSeats.remove(this.seat.key);
      await this.tidy();
      if (!signal.aborted) throw error;
      return undefined;
    }
  }

  private save(ticket: Ticket): void {
    // Two tabs hear of one match at the same instant, so both would find the same slot free.
    const slot = 1 + Math.floor(Math.random() * 1e6);
    const key = this.seat?.ticket.session === ticket.session ? this.seat.key : `${ticket.session}/${slot}`;
    const { user, name = defaultName(ticket.seat ?? 0) } = this.player;
    const { game, queue } = this.queue;
    this.seat = { key, ticket };
    savedSeats.put(key, { game, name, over: false, ...savedSeats.get(key), ticket, user, queue });
  }

  private hear(status: "waiting" | "matched"): void {
    if (this.wanted.signal.aborted) return;
    if (status === "waiting" && this.status.value === "matched") {
      this.wasStoodUp.value = true;
      void this.tidy();
    }
    this.status.value = status;
  }

  /** Forgets the seat if its table came to nothing. In doubt it stays, since it may be the only key to a game. */
  private async tidy(): Promise<void> {
    const { seat } = this;
    const view = seat && (await service.getSession(seat.ticket.session).catch(() => undefined));
    if (view && neverStarted(view)) noteView(seat.key, seat.ticket, view);
  }

  /** A browser does not say whether the page is closing or reloading, so this is ready for both. */
  private readonly part = (): void => {
    if (!this.wanted.signal.aborted) wishFor(this.queue.queue);
    parting.leaveQueue(this.player.token, this.queue.queue).catch(() => undefined);
  };
}
