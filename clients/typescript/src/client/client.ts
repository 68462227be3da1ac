/** The client: a method for each route. The last argument of each may hold an `AbortSignal`. */

import type { Kept } from "../verification.js";
import type * as d from "./documents.js";
import { Follower, type WatchOptions } from "./follower.js";
import { drawTicket, type JoinOptions, type ResumeOptions, sitDown } from "./joining.js";
import { type CallOptions, type ClientOptions, Link, sessionPath } from "./link.js";
import { Player } from "./player.js";
import { copy, readTicket, type SeatedTicket, type Ticket } from "./ticket.js";

export class Client {
  private readonly link: Link;
  private readonly keys?: d.KeySet;

  /** In a page, `url` may be a path, or "" for the page's own origin. */
  constructor(url = "http://127.0.0.1:8000", options: ClientOptions = {}) {
    this.link = new Link(url, options);
    this.keys = options.keys;
  }

  async listGames(options?: CallOptions): Promise<d.Game[]> {
    return (await this.link.get<{ games: d.Game[] }>("/v1/games", options)).games;
  }

  getGame(id: string, options?: CallOptions): Promise<d.Game> {
    return this.link.get(`/v1/games/${encodeURIComponent(id)}`, options);
  }

  /** Start a stateless game. With no seed, the service draws one. */
  start(setup: d.Setup, options?: CallOptions): Promise<d.Step> {
    return this.link.post("/v1/start", setup, options);
  }

  step(state: d.State, action: d.Action, options?: CallOptions): Promise<d.Step> {
    return this.link.post("/v1/step", { state, action }, options);
  }

  /** The state as a step, with no rolls or events. */
  legalMoves(state: d.State, options?: CallOptions): Promise<d.Step> {
    return this.link.post("/v1/legal-moves", { state }, options);
  }

  replay(setup: d.Setup, actions: readonly d.Action[], options?: CallOptions): Promise<d.Replay> {
    return this.link.post("/v1/replay", { ...setup, actions }, options);
  }

  rolls(request: d.RollsRequest, options?: CallOptions): Promise<d.Working> {
    return this.link.post("/v1/rolls", request, options);
  }

  /** The service's own opinion of a transcript. A player should use `Player.verify`, which trusts nobody. */
  verify(transcript: d.Transcript, { signal, ...kept }: Kept & CallOptions = {}): Promise<d.Verification> {
    return this.link.post("/v1/verify", { transcript, ...kept }, { signal });
  }

  advice(state: d.State, options?: CallOptions): Promise<d.Advice> {
    return this.link.post("/v1/advice", { state }, options);
  }

  review(transcripts: readonly d.Transcript[], options?: CallOptions): Promise<d.Review> {
    return this.link.post("/v1/review", { transcripts }, options);
  }

  getKeys(options?: CallOptions): Promise<d.KeySet> {
    return this.link.get("/.well-known/jwks.json", options);
  }

  /** Asks once, with no retry. */
  health(options?: CallOptions): Promise<d.Health> {
    return this.link.get("/healthz", { ...options, patience: 0 });
  }

  /** Asks once, with no retry. */
  ready(options?: CallOptions): Promise<d.Health> {
    return this.link.get("/readyz", { ...options, patience: 0 });
  }

  /** Open a table. The host takes no seat by this, and joins with the invite like anybody else. */
  async createSession(table: d.CreateSessionRequest, options?: CallOptions): Promise<d.OpenedSession> {
    return this.link.post("/v1/sessions", table, { ...options, key: this.link.fresh() });
  }

  async cancelSession(id: string, hostToken: string, options?: CallOptions): Promise<d.View> {
    const call = { ...options, token: hostToken, key: this.link.fresh() };
    return this.link.post(sessionPath(id, "/cancel"), undefined, call);
  }

  /** Open a finished table's rematch, or get its invite. The host's token will do, and so will a ticket's. */
  rematch(id: string, token: string, options?: CallOptions): Promise<d.OpenedSession> {
    return this.link.post(sessionPath(id, "/rematch"), undefined, { ...options, token });
  }

  getSession(
    id: string,
    { after, wait, signal }: CallOptions & { after?: number; wait?: number } = {},
  ): Promise<d.View> {
    return this.link.get(sessionPath(id), { query: { after, wait }, signal });
  }

  getTranscript(id: string, options?: CallOptions): Promise<d.Transcript> {
    return this.link.get(sessionPath(id, "/transcript"), options);
  }

  /** Take a seat, with a fresh seed of your own and a checked promise. */
  async join(id: string, invite: string, options: JoinOptions = {}): Promise<Player> {
    const keys = this.keys ?? (await this.getKeys({ signal: options.signal }));
    const ticket = await drawTicket(this.link, id, invite, keys, options);
    await options.save?.(copy(ticket));
    return sitDown(this.link, ticket, ticket.joining, options);
  }

  /** Come back to a seat. The player's `view` has the updates that were missed. */
  async resume(ticket: Ticket, options: ResumeOptions = {}): Promise<Player> {
    const kept = readTicket(ticket);
    if (!kept.joining) return Player.seated(this.link, kept as SeatedTicket, options);
    const player = await sitDown(this.link, kept, kept.joining, options);
    await player.refresh(options);
    return player;
  }

  /**
   * The table's view at once, and again whenever it changes, until the game ends.
   * Between them, the views' `updates` have every update since version `after`, once and in order.
   */
  watch(id: string, options: WatchOptions = {}): AsyncGenerator<d.View, void> {
    return new Follower(this.link, id, options).views();
  }

  /** As `watch`, but the bare updates, which spares a request for each. */
  updates(id: string, options: WatchOptions = {}): AsyncGenerator<d.Update, void> {
    return new Follower(this.link, id, options).updates();
  }
}
