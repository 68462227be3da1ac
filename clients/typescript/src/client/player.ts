/** A seat at a table, and the record of all that was shown there. */

import { same } from "../documents.js";
import type { Verification } from "../verification.js";
import type { Action, SeenMove, Transcript, Update, View } from "./documents.js";
import { BadAnswer, Unfair } from "./errors.js";
import { Follower, readView, type WatchOptions } from "./follower.js";
import { type CallOptions, type Link, sessionPath } from "./link.js";
import { copy, type SeatedTicket, type SeenPosition, type Ticket, verifyTicket } from "./ticket.js";

/** Stores a ticket. If it returns a promise, that is awaited, and one save never overtakes another. */
export type Save = (ticket: Ticket) => unknown;

type Telling = SeenMove | SeenPosition;

const subject = (telling: Telling): string =>
  "moves_made" in telling ? `the position after move ${telling.moves_made}` : `move ${telling.move}`;

/** Comes from `Client.join` or `Client.resume`. */
export class Player {
  readonly id: string;
  readonly seat: number;
  private latest!: View;
  private saving: Promise<unknown> = Promise.resolve();
  private readonly tellings = new Map<string, Telling[]>();

  private constructor(
    private readonly link: Link,
    private readonly kept: SeatedTicket,
    private readonly save?: Save,
  ) {
    this.id = kept.session;
    this.seat = kept.seat;
    // Not enumerable, so that logging a player logs neither the token nor the API key.
    Object.defineProperties(this, { link: { enumerable: false }, kept: { enumerable: false } });
    for (const telling of [...kept.seen, ...kept.positions]) this.tellingsOf(telling).push(telling);
  }

  /** @internal */
  static async seated(link: Link, ticket: SeatedTicket, { save, signal }: CallOptions & { save?: Save }, view?: View) {
    const player = new Player(link, ticket, save);
    await (view ? player.sawView(view) : player.refresh({ signal }));
    return player;
  }

  /** The latest view that this player has had. */
  get view(): View {
    return this.latest;
  }

  /** What to save, as it stands now. */
  get ticket(): SeatedTicket {
    return { ...this.kept, seen: [...this.kept.seen], positions: [...this.kept.positions] };
  }

  get myTurn(): boolean {
    return this.view.to_move === this.seat && !this.view.seats[this.seat]?.resigned;
  }

  /** Look at the table. The view's `updates` are those that the ticket had not seen. */
  async refresh({ signal }: CallOptions = {}): Promise<View> {
    const after = this.kept.version;
    return this.sawView(readView(await this.link.get(sessionPath(this.id), { query: { after }, signal }), after));
  }

  /** Make a move in the position of `view`, or in the one after `movesMade` moves. */
  async act(action: Action, { movesMade, signal }: CallOptions & { movesMade?: number } = {}): Promise<View> {
    const made = movesMade ?? this.view.state.moves_made;
    const shortest: Record<string, unknown> = copy({ ...action });
    for (const [name, value] of Object.entries(shortest)) {
      if (value === null || (name === "rethrow_pairs" && value === 0)) delete shortest[name];
    }
    const view = await this.post("/actions", { action, moves_made: made }, signal);
    if (!view.updates.length) throw new BadAnswer("the answer to a move does not have the move");
    // What was asked for is evidence too: the server must not record another action.
    const { rolls } = view.updates[0];
    return this.sawView(view, { move: made + 1, seat: this.seat, action: shortest as Action, rolls });
  }

  /** With two seats the other wins. With more, the computer plays this one out. */
  async resign({ signal }: CallOptions = {}): Promise<View> {
    return this.sawView(await this.post("/resign", undefined, signal));
  }

  /** Give the seat up before the start. The ticket is then of no more use. */
  async leave({ signal }: CallOptions = {}): Promise<View> {
    return this.sawView(await this.post("/leave", undefined, signal));
  }

  /** The view whenever this seat is to move, until the game ends. If you do not move, it comes again. */
  async *turns(options: Pick<WatchOptions, "patience" | "signal"> = {}): AsyncGenerator<View, void> {
    while (this.view.status !== "finished") {
      if (this.myTurn) {
        const view = this.view;
        yield view;
        if (this.view === view) await this.refresh(options);
      } else {
        await this.follower({ ...options, after: Math.min(this.kept.version, this.view.version) })
          .polled()
          .next();
      }
    }
  }

  /** As `Client.watch`, while keeping `view` and the ticket up to date. */
  watch(options: WatchOptions = {}): AsyncGenerator<View, void> {
    return this.follower(options).views();
  }

  /** Fetch the transcript, and check it here against the ticket. A fair game that has ended is `verified`. */
  async verify({ signal }: CallOptions = {}): Promise<Verification> {
    // The ticket first: a move that is seen meanwhile might not be in the transcript yet.
    return verifyTicket(this.ticket, await this.link.get<Transcript>(sessionPath(this.id, "/transcript"), { signal }));
  }

  private async post(route: string, body?: object, signal?: AbortSignal): Promise<View> {
    const call = { token: this.kept.token, key: this.link.fresh(), signal };
    return readView(await this.link.post(sessionPath(this.id, route), body, call));
  }

  private follower(options: WatchOptions): Follower {
    return new Follower(this.link, this.id, options, {
      view: (view) => this.sawView(view),
      update: (update) => this.record([update]),
    });
  }

  private async sawView(view: View, ...more: SeenMove[]): Promise<View> {
    if (!this.latest || view.version >= this.latest.version) this.latest = view;
    // A view shows its last update's dice a second time.
    const again = view.updates.slice(-1).map((update) => ({ ...update, rolls: view.rolls }));
    const { moves_made, position } = view.state;
    // An early ending clears the dice away, so only a running game's position must follow from the moves.
    await this.record(view.updates, [...again, ...more], view.status === "playing" ? [{ moves_made, position }] : []);
    return view;
  }

  private async record(updates: Update[], more: SeenMove[] = [], positions: SeenPosition[] = []): Promise<void> {
    const { kept, save } = this;
    const size = () => kept.version + kept.seen.length + kept.positions.length;
    const before = size();
    for (const update of updates) if (update.version === kept.version + 1) kept.version++;
    const moves = [...updates, ...more]
      .filter((shown) => shown.move !== undefined)
      .map(({ move, seat, action, rolls, auto }) => ({ move, seat, action, rolls, auto: auto || undefined }));
    const [retold] = [
      ...moves.filter((move) => this.contradicts(kept.seen, copy(move))),
      ...positions.filter((position) => this.contradicts(kept.positions, copy(position))),
    ];
    if (size() === before) return;
    const ticket = this.ticket;
    if (save) {
      const saved = this.saving.then(() => save(ticket));
      this.saving = saved.catch(() => {});
      await saved;
    }
    if (retold) {
      throw Object.assign(new Unfair(`the server has told ${subject(retold)} in two different ways`), { ticket });
    }
  }

  /** Keep this telling of a move or a position if it is new, and say whether there was another. */
  private contradicts<T extends Telling>(record: T[], telling: T): boolean {
    const tellings = this.tellingsOf(telling);
    if (tellings.some((known) => same(known, telling))) return false;
    record.push(telling);
    return tellings.push(telling) > 1;
  }

  private tellingsOf(telling: Telling): Telling[] {
    const tellings = this.tellings.get(subject(telling)) ?? [];
    this.tellings.set(subject(telling), tellings);
    return tellings;
  }
}
