/** The client of an app: a method for each route that takes an app's key. */

import { sessionPath } from "../driver/steps.js";
import { Client } from "./client.js";
import type * as d from "./documents.js";
import { type BoardOptions, type CallOptions, type ChangeOptions, type PageOptions, segment } from "./link.js";
import type { WatchOptions } from "./player.js";
import type { LookOptions } from "./routes.js";

/** A table must pass all that are given. */
export interface SessionFilter extends CallOptions {
  status?: "waiting" | "playing" | "finished";
  user?: string;
  tag?: string;
  /** A game's id. */
  game?: string;
}

const boardPath = (board: string) => `/v1/boards/${segment("board", board)}`;

/**
 * A `Client` whose `apiKey` is an app's. It belongs on a backend, and never in a phone or a page.
 * Where one chat message may reach you twice, make each call's `idempotencyKey` from that message and a secret.
 */
export class AppClient extends Client {
  /** Take a seat for a user who has no device. Its moves are then the app's word. */
  joinFor(
    id: string,
    user: string,
    options: ChangeOptions & { name?: string; seat?: number } = {},
  ): Promise<d.JoinedSession> {
    return this.change(id, "/seats", { user, name: options.name, seat: options.seat }, options);
  }

  actFor(id: string, user: string, action: d.Action, options: ChangeOptions & { movesMade: number }): Promise<d.View> {
    return this.change(id, "/actions", { user, action, moves_made: options.movesMade }, options);
  }

  resignFor(id: string, user: string, options?: ChangeOptions): Promise<d.View> {
    return this.change(id, "/resign", { user }, options);
  }

  /** The view of a seat that was taken by `joinFor`. It may hold that seat's secrets: show it to nobody else. */
  getSessionFor(id: string, user: string, { after, wait, signal }: LookOptions = {}): Promise<d.View> {
    return this.get(sessionPath(id), { query: { user, after, wait }, signal });
  }

  /** As `watch`, with the views of `getSessionFor`. */
  watchFor(id: string, user: string, options: WatchOptions = {}): AsyncGenerator<d.View, void> {
    return this.follow("views", id, { user }, options);
  }

  /** End a table at any stage, as `abandoned`. */
  abortSession(id: string, options?: ChangeOptions): Promise<d.View> {
    return this.change(id, "/abort", undefined, options);
  }

  /** A new invite for a user who has lost their device. The old invite and token stop working. */
  reinvite(id: string, user: string, options?: ChangeOptions): Promise<d.SeatInvite> {
    return this.change(id, "/invites", { user }, options);
  }

  /** Open a finished table's rematch, or find it. The answer has all its `invites`. */
  openRematch(id: string, options?: CallOptions & { rotate?: boolean }): Promise<d.OpenedSession> {
    return this.rematch(id, "", options);
  }

  /** One page of the app's tables, newest first. It may be short even when there are more. */
  listSessions({ signal, ...query }: SessionFilter & PageOptions = {}): Promise<d.SessionPage> {
    return this.get("/v1/sessions", { query, signal });
  }

  /** All those tables, newest first. */
  sessions({ signal, ...query }: SessionFilter = {}): AsyncGenerator<d.SessionSummary, void> {
    return this.items("/v1/sessions", "sessions", { query, signal });
  }

  /** Make a leaderboard, or change one. It is safe to repeat. */
  async putBoard(board: string, setup: d.BoardRequest, options?: CallOptions): Promise<d.Board> {
    return this.send("PUT", boardPath(board), setup, options);
  }

  async listBoards(options?: CallOptions): Promise<d.Board[]> {
    return (await this.get<{ boards: d.Board[] }>("/v1/boards", options)).boards;
  }

  /** One page of a leaderboard. Its `next_cursor` leads down the board, and its `previous_cursor` up. */
  async getBoard(board: string, { signal, ...query }: BoardOptions = {}): Promise<d.BoardPage> {
    return this.get(boardPath(board), { query, signal });
  }

  /** Every entry, the best first. */
  boardEntries(board: string, options?: CallOptions): AsyncGenerator<d.BoardEntry, void> {
    return this.items(boardPath(board), "entries", options);
  }

  async deleteBoard(board: string, options?: CallOptions): Promise<void> {
    await this.send("DELETE", boardPath(board), undefined, options);
  }

  /** Take a user off every board and list of the app. */
  async deleteUser(user: string, options?: CallOptions): Promise<void> {
    await this.send("DELETE", `/v1/users/${segment("user", user)}`, undefined, options);
  }

  getWebhookStatus(options?: CallOptions): Promise<d.WebhookStatus> {
    return this.get("/v1/webhooks", options);
  }

  /** Have webhooks sent again, after the receiver answered 410 or asked for a pause. */
  resumeWebhooks(options?: CallOptions): Promise<d.WebhookStatus> {
    return this.post("/v1/webhooks/resume", undefined, options);
  }

  private async change<T>(id: string, route: string, body: object | undefined, options?: ChangeOptions): Promise<T> {
    const call = { signal: options?.signal, key: this.link.keyOrFresh(options?.idempotencyKey) };
    return this.post(sessionPath(id, route), body, call);
  }
}
