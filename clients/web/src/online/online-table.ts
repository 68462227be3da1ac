/** A game on the server, for a player or a watcher. */

import { batch, computed, signal } from "@preact/signals";
import { type Action, RulesError } from "dicewright";
import * as api from "dicewright/client";
import { CannotSave } from "../browser/storage";
import { willPass } from "../outage";
import { explain, explainOutage, overhear, service } from "../service";
import { Playback } from "../table/playback";
import { type Exchange, exitOf, type Player, type Standing, type Table } from "../table/table";
import { Trouble } from "../trouble";
import { claimAt } from "./given-shares";
import { Line } from "./line";
import { standingAfter } from "./retrace";
import {
  amendSeat,
  noteView,
  rememberTable,
  removeSeat,
  savedSeats,
  savedTables,
  saveTicket,
  sharedSeatsAt,
} from "./saved";
import { compareClocks, localTime } from "./server-time";
import { giveUp } from "./sitting";
import { namesAt, neverStarted } from "./views";

/** A lock has nothing to tell: its move follows. */
const isShown = (update: api.Update) => !update.lock;

export class OnlineTable implements Table {
  /** Set with the first view. */
  playback!: Playback;
  /** The server's latest word. What is on show may lag behind it. */
  readonly view = signal<api.View | undefined>(undefined);
  readonly sending = signal(false);
  /** Why the server's word is not to be had just now. */
  readonly outage = signal<api.DicewrightError | undefined>(undefined);
  readonly trouble = computed(() => {
    const outage = this.outage.value;
    return this.distrust.value || (outage ? explainOutage(outage) : this.setback.text.value);
  });
  readonly exchange = signal<Exchange | undefined>(undefined);
  /** Why the table cannot be shown at all. */
  readonly lost = signal<api.DicewrightError | undefined>(undefined);
  readonly players = computed(() => {
    const { seats = [], queue } = this.view.value ?? {};
    const names = namesAt({ seats, queue });
    return seats.map(({ seat, computer, resigned }): Player => {
      const exit = exitOf(seat, this.playback.history.value);
      return { name: names[seat], computer, resigned, exit, here: seat === this.player?.seat || seat in this.sharers };
    });
  });

  /** A player's client checks each lockstep roll before it hands it on. */
  readonly checksRolls = computed(() => Boolean(this.player) && !this.distrust.value);

  private readonly seated = signal<api.Player | undefined>(undefined);
  private readonly sharers: Record<number, string>;
  private readonly line: Line;
  private readonly setback: Trouble;
  /** Once the server has been caught out, that stays on show. */
  private readonly distrust = signal("");
  /** True from a refusal until the next view, whose news is the refusal's cause and not its end. */
  private catchingUp = false;

  /**
   * `key` names a saved seat. Without one, or if this browser has no such seat, the table is only watched.
   * An `unattended` seat only gives its shares.
   */
  constructor(
    readonly id: string,
    readonly key: string,
    private readonly closed: AbortSignal,
    private readonly unattended = false,
  ) {
    this.sharers = sharedSeatsAt(id);
    this.line = new Line(closed, () => this.givesShares);
    this.setback = new Trouble(closed);
    savedSeats.watch(key, () => this.holdsSavedSeat || this.line.drop(), closed);
    overhear(id, (exchange) => this.note(exchange), closed);
    void this.follow();
  }

  get player(): api.Player | undefined {
    return this.seated.value;
  }

  /** Whether this browser has a seat that is still in, be it only in the lobby. */
  get isPlaying(): boolean {
    const [player, view] = [this.player, this.view.value];
    return Boolean(player && view && !view.result && !view.seats[player.seat].resigned);
  }

  get hostToken(): string | undefined {
    return savedSeats.get(this.key)?.hostToken;
  }

  play(action: Action): void {
    // The move is for the position on show. If the game has gone on meanwhile, the server refuses it.
    const movesMade = this.playback.standing.value.state.moves_made;
    void this.send((player) => player.act(action, { movesMade, wait: false }));
  }

  /** For a caller that tells of a failure itself, and may try again. It waits until the dice have fallen. */
  act(action: Action, options: Parameters<api.Player["act"]>[1]): Promise<void> {
    return this.request((player) => player.act(action, options));
  }

  resign(): void {
    void this.send((player) => player.resign());
  }

  /** Before the start. True if it worked and this table is still on show: a late answer finds the visitor elsewhere. */
  async leave(): Promise<boolean> {
    const ticket = this.player?.ticket;
    if (!ticket || !(await this.send((player) => giveUp(player, this.hostToken)))) return false;
    removeSeat(this.key, ticket);
    return !this.closed.aborted;
  }

  /** Another tab may have given the seat up, and even taken another under the same key. */
  private get holdsSavedSeat(): boolean {
    return savedSeats.get(this.key)?.ticket.player_seed === this.player?.ticket.player_seed;
  }

  /** By the saved ticket, since a hidden tab must be quick to try again even if it could not resume the seat. */
  private get givesShares(): boolean {
    const [ticket, view] = [savedSeats.get(this.key)?.ticket, this.view.peek()];
    return Boolean(
      ticket?.lockstep && !this.distrust.peek() && !view?.result && !view?.seats[ticket.seat ?? 0]?.resigned,
    );
  }

  private async send(request: (player: api.Player) => Promise<api.View>): Promise<boolean> {
    if (!this.player || this.sending.value) return false;
    this.sending.value = true;
    try {
      await this.request(request);
      return true;
    } catch (error) {
      if (!(error instanceof api.Unfair)) this.setback.report(error);
      return false;
    } finally {
      this.sending.value = false;
    }
  }

  private async request(request: (player: api.Player) => Promise<api.View>): Promise<void> {
    this.setback.clear();
    try {
      this.take(await request(this.player as api.Player));
    } catch (error) {
      if (error instanceof api.Unfair) this.distrust.value = explain(error);
      this.catchingUp = true;
      this.line.drop(); // to see how the table really stands
      throw error;
    }
  }

  private async follow(): Promise<void> {
    // The server ends a finished table's stream, but a rematch can still be opened later.
    let streamEnded = false;
    while (!this.closed.aborted) {
      const signal = this.line.open();
      try {
        if (!this.holdsSavedSeat) await this.resume(signal);
        const options = { after: this.view.peek()?.version ?? 0, untilRematch: !streamEnded, signal };
        const streaming = this.line.staysOpen;
        for await (const view of this.player?.watch(options) ?? service.watch(this.id, options)) {
          this.hear(view);
          if (neverStarted(view)) return;
          if (!streaming) break;
        }
        streamEnded ||= streaming;
      } catch (error) {
        if (signal.aborted) continue;
        if (error instanceof CannotSave) this.setback.report(error);
        else if (!(error instanceof api.DicewrightError)) throw error;
        else if (error instanceof api.Unfair && !savedSeats.get(this.key)?.ticket.joining)
          this.distrust.value = explain(error);
        else if (!willPass(error)) return this.lose(error);
      }
      await this.line.rest();
    }
  }

  private async resume(signal: AbortSignal): Promise<void> {
    const ticket = savedSeats.get(this.key)?.ticket;
    if (ticket?.caught?.length) this.distrust.value = explain(new api.Unfair(ticket.caught[0]));
    const save = (ticket: api.Ticket) => saveTicket(this.key, ticket, this.unattended);
    this.seated.value = ticket && (await service.resume(ticket, { save, claim: claimAt(this.id), signal }));
  }

  private lose(error: api.DicewrightError): void {
    const ticket = savedSeats.get(this.key)?.ticket;
    // A table that went back, and ended another way, refuses the ticket's version. The lie says more than that does.
    const lie = error instanceof api.InvalidRequest && ticket?.caught?.[0];
    this.lost.value = lie ? new api.Unfair(lie) : error;
    // With the right API key the game may yet go on.
    if (ticket && !(error instanceof api.Unauthorized)) amendSeat(this.key, ticket, { over: true });
  }

  private hear(view: api.View): void {
    if (view.result || (view.updates.length && !this.catchingUp)) this.setback.clear();
    this.catchingUp = false;
    this.outage.value = undefined;
    // An outage puts the deadline off, and makes no update.
    if (view.version === this.view.peek()?.version) this.view.value = view;
    else this.take(view);
    this.watchClock();
  }

  private watchClock(): void {
    const deadline = this.view.peek()?.move_deadline;
    if (deadline) void compareClocks();
    this.line.expectBy(deadline ? localTime(deadline) : undefined);
  }

  /** Views come both from the stream and as answers, so an update may come twice, or ahead of its turn. */
  private take(view: api.View): void {
    const known = this.view.peek();
    const news = view.updates.filter((update) => update.version > (known?.version ?? 0));
    if (known && news[0]?.version !== known.version + 1) return;
    const { player } = this;
    batch(() => {
      this.view.value = view;
      if (known) this.show(known, news, view);
      else this.playback = new Playback(view, news.filter(isShown));
      if (player && !noteView(this.key, player.ticket, view)) this.seated.value = undefined;
    });
    if (known || player || view.result) return;
    const first = { commitment: view.commitment, since: String(view.state.moves_made) };
    rememberTable(this.id, savedTables.get(this.id)?.commitment ? {} : first);
  }

  private show(known: api.View, news: api.Update[], view: api.View): void {
    let standing: Standing = known;
    for (const update of news.filter(isShown)) {
      try {
        standing =
          update.version === view.version || update.result ? view : standingAfter(standing.state, update, view);
      } catch (error) {
        // A newer server may know rules that this page does not. Its word stands, and the verdict will judge it.
        if (!(error instanceof RulesError)) throw error;
      }
      this.playback.add({ happening: update, standing, ours: update.seat === this.player?.seat && !update.auto });
    }
    // The clock does not wait while the computers' moves are shown.
    if (view.clock && this.player?.myTurn && this.playback.seconds > view.clock.seconds / 3) this.playback.skip();
  }

  private note({ error, answer, ...request }: api.Exchange): void {
    // Whoever makes one of these tells of its failure.
    if (/\/(transcript|rematch)$/.test(request.url) || (request.method === "POST" && !this.key)) return;
    this.outage.value = willPass(error) ? error : undefined;
    // A wait for news that has got through again is silent, and only a look shows that the outage is over.
    if (willPass(error) && error.status !== 429) this.line.expectBy(Date.now());
    // The drawer keeps to this seat's own moves once there is one.
    const wanted = request.method === "POST" || this.exchange.peek()?.method !== "POST";
    if (!wanted || !answer || request.url.endsWith("/shares") || error instanceof api.BadAnswer) return;
    // Round one device a tab also makes another seat's requests, whose answers hold that seat's secrets.
    const { Authorization: bearer } = request.headers;
    if (bearer && !this.holds(bearer)) return;
    this.exchange.value = { ...request, answer: JSON.parse(answer) };
  }

  private holds(bearer: string): boolean {
    return [savedSeats.get(this.key)?.ticket.token, this.hostToken].some((token) => bearer === `Bearer ${token}`);
  }
}
