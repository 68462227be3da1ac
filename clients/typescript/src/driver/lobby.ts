/** Opening a table, and taking a seat in the fair order: a look at the table, and only then a seed of one's own. */

import type { SeatedTicket, Ticket } from "../proof/documents.js";
import { copy, drawTicket, joinRequest, NOT_LOCKSTEP, returningTicket, takeSeat, type Wish } from "../proof/ticket.js";
import { takeOver } from "./keeper.js";
import { SeatDriver } from "./player.js";
import { forAThrow, send } from "./retries.js";
import { type Host, isRefusal, type Request, readingAnAnswer, Stop, sessionPath, stop, type Task } from "./steps.js";
import type { View } from "./table.js";

// Each refusal lets the house turn down one set of dice, so they are few, and the proof counts them.
const MOST_REFUSALS = 5;
const MOST_REMEMBERED = 1000;

/** A `player_seed` is the caller's own, and so is a `key`, which needs one. */
export type Wanted = Pick<Wish, "session" | "invite"> & Partial<Wish>;

/** How far a join has got, for a caller who may drop its task and must not lose the seat by that. */
export interface Sitting {
  ticket?: Ticket;
  player?: SeatDriver;
}

/** What one client remembers from table to table. A `store` stands for where a ticket is saved, if it is. */
export class Lobby {
  // So that a table which was opened as a lockstep one, or is the rematch of one, is never joined as another.
  private lockstepTables: string[] = [];

  constructor(private readonly host: Host) {}

  *open(patience: number, table: { lockstep?: unknown }, key: string): Task<View> {
    return this.opened(yield* this.post(patience, { path: "/v1/sessions", body: table, key }), table.lockstep);
  }

  *rematch(patience: number, id: string, token: string, rotate?: boolean, lockstep?: boolean): Task<View> {
    const request = { path: sessionPath(id, "/rematch"), body: rotate ? { rotate } : undefined, token };
    return this.opened(yield* this.post(patience, request), lockstep || this.lockstepTables.includes(id));
  }

  /** A `saved` ticket for the table is taken up instead, or the new one would overwrite the only key to its seat. */
  *join(patience: number, wanted: Wanted, store: unknown, saved?: Ticket, sitting: Sitting = {}): Task<SeatDriver> {
    const lockstep = wanted.lockstep || this.lockstepTables.includes(wanted.session);
    takeOver(store, wanted.session);
    if (saved?.session === wanted.session && !saved.left) {
      insist(lockstep, saved);
      try {
        const player = yield* this.resume(patience, saved, store, sitting);
        if (!player.kept.hasLeft) return player;
      } catch (error) {
        if (!(saved.joining && isRefusal(error, 401, 409, 422))) throw error; // else that join took no seat
      }
    }
    const keys = yield* this.keys(patience, wanted.keys);
    const wish = { ...wanted, keys, lockstep, own_seed: wanted.player_seed ? true : undefined };
    // A repeat must send the very same body, whoever has sat down since.
    return yield* this.sitDown(patience, yield* this.lookAndDraw(patience, wish, store, !wanted.key), store, sitting);
  }

  /** Come back to a ticket's seat. If its join was never answered, that is sent again, and gets the same seat. */
  *resume(patience: number, ticket: Ticket, store: unknown, sitting: Sitting = {}): Task<SeatDriver> {
    const player = ticket.joining
      ? yield* this.sitDown(patience, ticket, store, sitting)
      : new SeatDriver(this.host, ticket as SeatedTicket, store);
    sitting.player = player;
    yield* player.refresh(patience);
    yield* player.keeper.save();
    this.opened(player.latest, player.givesShares);
    return player;
  }

  /** Take a player's seat over from another device, by the player's `token`. A lost answer is mended by asking again. */
  *reclaim(
    patience: number,
    session: string,
    token: string,
    store: unknown,
    pinned?: Ticket["keys"],
  ): Task<SeatDriver> {
    takeOver(store, session);
    const keys = yield* this.keys(patience, pinned);
    const key = this.host.fresh();
    const answer = yield* this.post(patience, { path: sessionPath(session, "/reclaim"), token, key });
    const drawn = readingAnAnswer(() => returningTicket(session, keys, answer));
    const player = yield* this.seated(patience, drawn, answer, store, {});
    yield* player.refresh(patience); // for the moves so far
    return player;
  }

  private *keys(patience: number, pinned?: Ticket["keys"]): Task<Ticket["keys"]> {
    return pinned ?? (yield* this.get<Ticket["keys"]>(patience, "/.well-known/jwks.json"));
  }

  private *lookAndDraw(patience: number, wish: Wanted, store: unknown, namingSeeds: boolean): Task<Ticket> {
    const view = yield* this.get(patience, sessionPath(wish.session));
    const { player_seed = this.host.fresh(), key = this.host.fresh() } = wish.own_seed ? wish : {};
    const drawn = { ...wish, player_seed, key, share_secret: this.host.fresh() } as Wish;
    const ticket = readingAnAnswer(() => drawTicket(drawn, view, namingSeeds));
    if (store) yield { save: copy(ticket) };
    return ticket;
  }

  private *sitDown(patience: number, drawn: Ticket, store: unknown, sitting: Sitting): Task<SeatDriver> {
    sitting.ticket = drawn;
    sitting.player = undefined;
    try {
      const key = drawn.joining?.key;
      const refused_joins = (drawn.refused_joins ?? 0) + 1;
      try {
        const request = { path: sessionPath(drawn.session, "/seats"), body: joinRequest(drawn), key };
        return yield* this.seated(patience, drawn, yield* this.post(patience, request), store, sitting);
      } catch (error) {
        if (refused_joins > MOST_REFUSALS || !isRefusal(error, 409) || error.problem.code !== "seeds_changed")
          throw error;
      }
      // The caller's own seed is no secret any more, so a seed that is seen now may have been picked to suit it.
      const again = yield* this.lookAndDraw(patience, { ...drawn, key, refused_joins }, store, !drawn.own_seed);
      return yield* this.sitDown(patience, again, store, sitting);
    } catch (error) {
      if (error instanceof Stop) error.ticket ??= drawn;
      throw error;
    }
  }

  private *seated(patience: number, drawn: Ticket, answer: View, store: unknown, sitting: Sitting): Task<SeatDriver> {
    const { ticket, lie } = readingAnAnswer(() => takeSeat(drawn, answer));
    // Not saved: what is saved stays unanswered, so that resuming it is refused in the same way.
    if (lie) stop("unfair", lie, ticket);
    const player = new SeatDriver(this.host, ticket, store);
    sitting.player = player;
    // The token stays out of the view, which an app may well log or pass on.
    const { seat: _seat, token: _token, ...view } = answer as View & { seat: number; token: string };
    yield* player.see(forAThrow(patience), view);
    this.opened(view, player.givesShares);
    return player;
  }

  private opened(table: View, lockstep: unknown): View {
    insist(lockstep, table);
    if (lockstep) this.lockstepTables = [...this.lockstepTables.slice(1 - MOST_REMEMBERED), table.id];
    return table;
  }

  private get<T>(patience: number, path: string): Task<T> {
    return send(this.host, { method: "GET", path }, patience);
  }

  private post(patience: number, request: Omit<Request, "method">): Task<View> {
    return send(this.host, { method: "POST", ...request }, patience);
  }
}

export function insist(lockstep: unknown, table: { lockstep?: boolean }): void {
  if (lockstep && table.lockstep !== true) stop("not_lockstep", NOT_LOCKSTEP);
}
