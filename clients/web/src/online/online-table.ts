/** A game on the server, for a player or a watcher. */

import { batch, computed, signal } from "@preact/signals";
import { type Action, RulesError } from "dicewright";
import * as api from "dicewright/client";
import { connect, explain } from "../service";
import { Playback } from "../table/playback";
import { defaultName, type Exchange, type Player, type Standing, type Table } from "../table/table";
import { standingAfter } from "./retrace";
import { rememberTable, savedSeats, savedTables } from "./saved";

const RETRY_MS = 2000;

export class OnlineTable implements Table {
  /** Set with the first view. */
  playback!: Playback;
  /** The server's latest word. What is on show may lag behind it. */
  readonly view = signal<api.View | undefined>(undefined);
  readonly sending = signal(false);
  readonly trouble = signal("");
  readonly exchange = signal<Exchange | undefined>(undefined);
  readonly connected = signal(true);
  /** Why the table cannot be shown at all. */
  readonly lost = signal<api.DicewrightError | undefined>(undefined);
  readonly players = computed(() =>
    (this.view.value?.seats ?? []).map(({ seat, name, computer, resigned }): Player => {
      return { name: name ?? defaultName(seat), computer, resigned, here: seat === this.player?.seat };
    }),
  );

  player?: api.Player;
  /** By how many milliseconds the server's clock is ahead of this device's. */
  skew = 0;

  private readonly client = connect({ onExchange: (seen) => this.note(seen), fetch: (...call) => this.fetch(...call) });
  private connection = new AbortController();

  /** `key` names a saved seat. Without one, or if this browser has no such seat, the table is only watched. */
  constructor(
    readonly id: string,
    readonly key: string,
    private readonly closed: AbortSignal,
  ) {
    // After a phone's sleep or a change of network, a dead stream can look alive for a long time.
    const reconnect = () => this.connection.abort();
    document.addEventListener("visibilitychange", () => document.hidden || reconnect(), { signal: closed });
    addEventListener("online", reconnect, { signal: closed });
    addEventListener("offline", reconnect, { signal: closed });
    closed.addEventListener("abort", reconnect);
    void this.follow();
  }

  get hostToken(): string | undefined {
    return savedSeats.get(this.key)?.hostToken;
  }

  play(action: Action): void {
    // The move is for the position on show. If the game has gone on meanwhile, the server refuses it.
    const movesMade = this.playback.standing.value.state.moves_made;
    void this.send((player) => player.act(action, { movesMade }));
  }

  resign(): void {
    void this.send((player) => player.resign());
  }

  /** Before the start: the host closes the table, and anyone else frees their seat. Says whether that worked. */
  async leave(): Promise<boolean> {
    const { id, hostToken } = this;
    const left = await this.send((player) => (hostToken ? this.client.cancelSession(id, hostToken) : player.leave()));
    if (left) savedSeats.remove(this.key);
    return left;
  }

  private async send(request: (player: api.Player) => Promise<api.View>): Promise<boolean> {
    if (!this.player || this.sending.value) return false;
    this.sending.value = true;
    this.trouble.value = "";
    try {
      this.take(await request(this.player));
      return true;
    } catch (error) {
      this.trouble.value = explain(error);
      this.connection.abort(); // to see how the table really stands
      return false;
    } finally {
      this.sending.value = false;
    }
  }

  private async follow(): Promise<void> {
    while (!this.closed.aborted) {
      this.connection = new AbortController();
      const { signal } = this.connection;
      try {
        const ticket = savedSeats.get(this.key)?.ticket;
        this.player ??=
          ticket && (await this.client.resume(ticket, { save: (ticket) => this.keep({ ticket }), signal }));
        const options = { after: this.view.peek()?.version ?? 0, untilRematch: true, signal };
        for await (const view of this.player?.watch(options) ?? this.client.watch(this.id, options)) this.take(view);
        return;
      } catch (error) {
        if (signal.aborted) continue;
        if (!(error instanceof api.DicewrightError)) throw error;
        if (error instanceof api.Unfair && this.player) this.trouble.value = explain(error);
        else if (!willPass(error)) {
          this.lost.value = error;
          this.keep({ over: true });
          return;
        }
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /** Views come both from the stream and as answers, so an update may come twice, or ahead of its turn. */
  private take(view: api.View): void {
    const known = this.view.peek();
    const news = view.updates.filter((update) => update.version > (known?.version ?? 0));
    if (known && news[0]?.version !== known.version + 1) return;
    batch(() => {
      this.view.value = view;
      if (known) this.show(known, news, view);
      else this.playback = new Playback(view, news);
    });
    if (view.result) this.keep({ over: true });
    else if (!known && !this.player)
      rememberTable(this.id, { commitment: view.commitment, ...savedTables.get(this.id) });
  }

  private show(known: api.View, news: api.Update[], view: api.View): void {
    let standing: Standing = known;
    for (const update of news) {
      try {
        standing = update.version === view.version ? view : standingAfter(standing.state, update);
      } catch (error) {
        // A newer server may know rules that this page does not. Its word stands, and the verdict will judge it.
        if (!(error instanceof RulesError)) throw error;
      }
      this.playback.add({ happening: update, standing, ours: update.seat === this.player?.seat });
    }
    // The clock does not wait while the computers' moves are shown.
    if (view.clock && this.player?.myTurn && this.playback.seconds > view.clock.seconds / 3) this.playback.skip();
  }

  private keep(changes: { ticket: api.Ticket } | { over: true }): void {
    const seat = savedSeats.get(this.key);
    if (seat) savedSeats.put(this.key, { ...seat, ...changes });
  }

  private note({ error, answer, ...request }: api.Exchange): void {
    this.connected.value = !(error && willPass(error));
    // The drawer keeps to this seat's own moves once there is one.
    const wanted = request.method === "POST" || this.exchange.peek()?.method !== "POST";
    if (wanted && answer && !(error instanceof api.BadAnswer))
      this.exchange.value = { ...request, answer: JSON.parse(answer) };
  }

  private async fetch(...[url, init]: Parameters<api.Fetch>): Promise<Response> {
    const response = await fetch(url, init);
    // The header counts whole seconds, so a small difference is only noise.
    const skew = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
    this.skew = Math.abs(skew) > 2000 ? skew : 0;
    return response;
  }
}

function willPass(error: api.DicewrightError): boolean {
  const { status = 0 } = error;
  return error instanceof api.Unreachable || error instanceof api.BadAnswer || status === 429 || status >= 500;
}
