/** A method for each route that takes no player's token. The last argument of each may hold an `AbortSignal`. */

import { same } from "../documents.js";
import { Follower } from "../driver/follower.js";
import { Lobby } from "../driver/lobby.js";
import { send } from "../driver/retries.js";
import { type Request, sessionPath, type Task, type Viewer } from "../driver/steps.js";
import { Table } from "../driver/table.js";
import type { Kept, Proof, Ticket } from "../proof/documents.js";
import { pick } from "../proof/ticket.js";
import { seedDefect } from "../seeds.js";
import type * as d from "./documents.js";
import {
  type BoardOptions,
  type CallOptions,
  type ChangeOptions,
  type ClientOptions,
  Link,
  type Query,
  segment,
  withQuery,
} from "./link.js";
import { Player, type WatchOptions } from "./player.js";
import { readTicket } from "./proofs.js";
import { Runner, type Store } from "./runner.js";

export interface ResumeOptions extends CallOptions, Store {}

export interface JoinOptions extends ResumeOptions, ChangeOptions {
  /** In place of a fresh one. It must be random, secret, and for this table alone. An `idempotencyKey` needs one. */
  playerSeed?: string;
  name?: string;
  seat?: number;
  /** Insist on a lockstep table. */
  lockstep?: boolean;
  /** The last that `save` was given, if any. If it has a seat at this table, that is taken up instead. */
  ticket?: Ticket | null;
}

export interface ViewerOptions {
  /** A seat's token. Where the game has secrets, the views are then that seat's, and not a watcher's. */
  token?: string;
}

export interface LookOptions extends CallOptions {
  /** Asks for every update since this version. */
  after?: number;
  /** The seconds for which to wait for one. */
  wait?: number;
}

interface Call extends CallOptions, Pick<Request, "token" | "key"> {
  query?: Query & { wait?: number };
  patience?: number;
}

const LONGEST_PAGE = 100;

const publicBoardPath = (app: string, board: string) =>
  `/v1/apps/${segment("app", app)}/boards/${segment("board", board)}`;

export class Routes {
  protected readonly link: Link;
  /** @internal */
  protected readonly keys?: d.KeySet;
  /** @internal */
  protected readonly lobby: Lobby;

  /** In a page, `url` may be a path, or "" for the page's own origin. */
  constructor(url = "http://127.0.0.1:8000", options: ClientOptions = {}) {
    this.link = new Link(url, options);
    this.lobby = new Lobby(this.link);
    this.keys = options.keys;
  }

  async listGames(options?: CallOptions): Promise<d.Game[]> {
    return (await this.get<{ games: d.Game[] }>("/v1/games", options)).games;
  }

  getGame(id: string, options?: CallOptions): Promise<d.Game> {
    return this.get(`/v1/games/${encodeURIComponent(id)}`, options);
  }

  /** Start a stateless game. With no seed, the service draws one. */
  start(setup: d.Setup, options?: CallOptions): Promise<d.Step> {
    return this.post("/v1/start", setup, options);
  }

  step(state: d.State, action: d.Action, options?: CallOptions): Promise<d.Step> {
    return this.post("/v1/step", { state, action }, options);
  }

  /** The state as a step, with no rolls or events. */
  legalMoves(state: d.State, options?: CallOptions): Promise<d.Step> {
    return this.post("/v1/legal-moves", { state }, options);
  }

  /** The step as that seat sees it, or else a watcher. It has no seed, so it is safe to send to them. */
  observe(step: d.Step, seat?: number | null, options?: CallOptions): Promise<d.Step> {
    return this.post("/v1/observe", { step, seat }, options);
  }

  /**
   * Labels, dice and a table of scores for the state, or for where some recorded moves led from it.
   * A whole state of a running game is shown as the seat to move sees it, unless its secrets are `revealed`.
   */
  describe(
    state: d.State,
    moves?: d.Transcript["moves"],
    { revealed, signal }: CallOptions & { revealed?: boolean } = {},
  ): Promise<d.Description> {
    return this.post("/v1/describe", { state, moves, revealed: revealed || undefined }, { signal });
  }

  replay(setup: d.Setup, actions: readonly d.Action[], options?: CallOptions): Promise<d.Replay> {
    return this.post("/v1/replay", { ...setup, actions }, options);
  }

  rolls(request: d.RollsRequest, options?: CallOptions): Promise<d.Working> {
    return this.post("/v1/rolls", request, options);
  }

  /** A typed roll as actions for a tray. Throws `AmbiguousNotation` if it needs a `dialect`. */
  notation(text: string, { dialect, ...options }: { dialect?: string } & CallOptions = {}): Promise<d.NotationReading> {
    return this.post("/v1/notation", { text, dialect }, options);
  }

  /** The service's own opinion of a proof or a transcript. A player should use `Player.verify` instead. */
  async verify(game: Proof | d.Transcript, { signal, ...kept }: Kept & CallOptions = {}): Promise<d.Verification> {
    const proof: Proof = "transcript" in game ? game : { transcript: game };
    const given = pick<Kept>(kept);
    const twice = (Object.keys(given) as (keyof Kept)[]).find((name) => !same(proof[name] ?? given[name], given[name]));
    if (twice) throw new TypeError(`${twice} differs from the one in the proof; give only one`);
    return this.post("/v1/verify", { ...proof, ...given }, { signal });
  }

  advice(state: d.State, options?: CallOptions): Promise<d.Advice> {
    return this.post("/v1/advice", { state }, options);
  }

  /** Reviews games. To test real dice, with or without games, give the whole request: `review({ dice })`. */
  review(request: d.ReviewRequest, options?: CallOptions): Promise<d.DiceReview>;
  review(transcripts: readonly d.Transcript[], options?: CallOptions): Promise<d.Review>;
  review(given: d.ReviewRequest | readonly d.Transcript[], options?: CallOptions): Promise<d.DiceReview> {
    return this.post("/v1/review", Array.isArray(given) ? { transcripts: given } : given, options);
  }

  getKeys(options?: CallOptions): Promise<d.KeySet> {
    return this.get("/.well-known/jwks.json", options);
  }

  /** Asks once, with no retry. */
  health(options?: CallOptions): Promise<d.Health> {
    return this.get("/healthz", { ...options, patience: 0 });
  }

  /** Asks once, with no retry. */
  ready(options?: CallOptions): Promise<d.Health> {
    return this.get("/readyz", { ...options, patience: 0 });
  }

  /** Open a table. The host takes no seat by this, and joins with the invite like anybody else. */
  async createSession(table: d.CreateSessionRequest, options?: ChangeOptions): Promise<d.OpenedSession> {
    const key = this.link.keyOrFresh(options?.idempotencyKey);
    return this.run(this.lobby.open(this.link.patience, table, key), options);
  }

  async cancelSession(id: string, hostToken: string, options?: ChangeOptions): Promise<d.View> {
    const call = { ...options, token: hostToken, key: this.link.keyOrFresh(options?.idempotencyKey) };
    return this.post(sessionPath(id, "/cancel"), undefined, call);
  }

  /**
   * Open a finished table's rematch, or get its invite. The host's token will do, and so will a ticket's.
   * With `rotate`, everybody moves on by one seat, unless another player has already opened it without.
   */
  async rematch(
    id: string,
    token: string,
    { rotate, ...options }: CallOptions & { rotate?: boolean } = {},
  ): Promise<d.OpenedSession> {
    return this.run(this.lobby.rematch(this.link.patience, id, token, rotate), options);
  }

  getSession(id: string, { after, wait, token, signal }: LookOptions & ViewerOptions = {}): Promise<d.View> {
    return this.get(sessionPath(id), { query: { after, wait }, token, signal });
  }

  getTranscript(id: string, options?: CallOptions): Promise<d.Transcript> {
    return this.get(sessionPath(id, "/transcript"), options);
  }

  /** One page of an app's public leaderboard. */
  async getPublicBoard(app: string, board: string, { signal, ...query }: BoardOptions = {}): Promise<d.BoardPage> {
    return this.get(publicBoardPath(app, board), { query, signal });
  }

  /** Every entry, the best first. */
  publicBoardEntries(app: string, board: string, options?: CallOptions): AsyncGenerator<d.BoardEntry, void> {
    return this.items(publicBoardPath(app, board), "entries", options);
  }

  /** Take a seat, with a fresh seed of your own and a checked promise. */
  async join(id: string, invite: string, options: JoinOptions = {}): Promise<Player> {
    const { name, seat, lockstep, ticket, save, signal } = options;
    const wanted = { session: id, invite, name, seat, lockstep, keys: this.keys, ...this.ownValues(options) };
    const runner = new Runner(this.link, options);
    const task = this.lobby.join(this.link.patience, wanted, save, ticket ? readTicket(ticket) : undefined);
    return new Player(await runner.run(task, signal), runner);
  }

  /** Come back to a seat. The player's `view` has the updates that were missed. */
  async resume(ticket: Ticket, options: ResumeOptions = {}): Promise<Player> {
    const runner = new Runner(this.link, options);
    const task = this.lobby.resume(this.link.patience, readTicket(ticket), options.save);
    return new Player(await runner.run(task, options.signal), runner);
  }

  /**
   * The table's view at once, and again whenever it changes, until the game ends.
   * Between them, the views' `updates` have every update since version `after`, once and in order.
   */
  watch(id: string, options: WatchOptions & ViewerOptions = {}): AsyncGenerator<d.View, void> {
    return this.follow("views", id, { token: options.token }, options);
  }

  /** As `watch`, but the bare updates, which spares a request for each. */
  updates(id: string, options: WatchOptions & ViewerOptions = {}): AsyncGenerator<d.Update, void> {
    return this.follow("updates", id, { token: options.token }, options);
  }

  /** @internal */
  protected follow<T>(
    what: "views" | "updates",
    id: string,
    viewer: Viewer,
    options: WatchOptions,
  ): AsyncGenerator<T, void> {
    const follower = new Follower(new Table(this.link, id, viewer), options);
    return new Runner(this.link).iterate(follower[what](this.link.patience), options.signal);
  }

  /** @internal */
  protected get<T>(path: string, call?: Call): Promise<T> {
    return this.send("GET", path, undefined, call);
  }

  /** @internal */
  protected post<T>(path: string, body?: object, call?: Call): Promise<T> {
    return this.send("POST", path, body, call);
  }

  /** @internal */
  protected async send<T>(method: string, path: string, body?: object, call: Call = {}): Promise<T> {
    const { query, token, key, patience = this.link.patience } = call;
    const request = { method, path: withQuery(path, query), body, token, key, wait: query?.wait };
    return this.run(send(this.link, request, patience), call);
  }

  /** @internal That field's items from every page. A page is asked for only when the last is used up. */
  protected async *items<T>(path: string, field: string, call: Call = {}): AsyncGenerator<T, void> {
    let cursor: string | undefined;
    do {
      const query = { ...call.query, limit: LONGEST_PAGE, cursor };
      const page: Record<string, T[]> & { next_cursor?: string } = await this.get(path, { ...call, query });
      yield* page[field];
      cursor = page.next_cursor;
    } while (cursor);
  }

  private run<T>(task: Task<unknown>, options?: CallOptions): Promise<T> {
    return new Runner(this.link).run(task as Task<T>, options?.signal);
  }

  /** What the caller brings to a join, in place of fresh values. */
  private ownValues({ playerSeed, idempotencyKey }: JoinOptions): { player_seed?: string; key?: string } {
    const hasKey = (idempotencyKey ?? null) !== null;
    if (playerSeed === undefined || playerSeed === null) {
      if (!hasKey) return {};
      throw new TypeError("a join with your own idempotency key needs your own player seed, to be the same each time");
    }
    const defect = seedDefect(playerSeed);
    if (defect) throw new TypeError(`the player seed ${defect}`);
    return { player_seed: playerSeed, key: hasKey ? this.link.keyOrFresh(idempotencyKey) : undefined };
  }
}
