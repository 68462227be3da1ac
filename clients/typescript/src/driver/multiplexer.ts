/**
 * All that there is to a client's one socket, but for its bytes.
 *
 * A runner offers it each request as a call, and tells it what becomes of its sockets. It answers through a `Port`. It
 * never tries a failed request again: the driver does, as it would by HTTP.
 */

import { isObject, type Members } from "../fields.js";
import { Feed, Feeds, viewerOf } from "./feed.js";
import type { Follow, Host, Request, Viewer } from "./steps.js";
import type { View } from "./table.js";
import { objectIn, viewDefect } from "./view-shape.js";

// A transcript may be long, and would hold up every table.
const SOCKET_PATH = /^\/v1\/sessions(?:\/([0-9A-Za-z_-]+)(?:\/(?!transcript)[a-z]+)?)?(?:\?.*)?$/;
// In characters. However they are encoded, that is within the service's 80 KiB.
const LONGEST_MESSAGE = 20_000;
// As JSON writes one. The service cannot read such a message, so its refusal would have no id and never reach the call.
const LONE_SURROGATE = /\\ud[89a-f]/;
// All in seconds. Calls wait this long for a socket to open, and then go by HTTP while it goes on trying.
const GRACE = 1;
// A follow outlasts its last call by this much, since the next one is usually a move away.
const LINGER = 2;
const IDLE = 60;
const LONGEST_REST = 60;

export interface Reply {
  status: number;
  body?: unknown;
  request_id?: unknown;
  retry_after?: unknown;
}

export type Failure = "unreachable" | "timed_out";

/** What a runner does for the multiplexer. None of these may wait, fail or call it back. Sockets have numbers. */
export interface Port<Call> {
  /** Begin to connect. Later, report `opened` and each text `heard`, and `lost` if it fails at any point. */
  open(socket: number): void;
  send(socket: number, text: string): void;
  /** Even one that is still opening, was lost, or is closed already. */
  close(socket: number): void;
  /** Call `tick` after that long, instead of when it was last asked for. */
  wake(seconds: number): void;
  answer(call: Call, message: Reply): void;
  fail(call: Call, code: Failure): void;
  /** Make the call by HTTP. It has not been carried out. */
  divert(call: Call): void;
}

interface Asked {
  request: Request;
  session?: string;
  viewer?: Viewer;
  /** The message, without its id. */
  text: string;
}

/** A call, the feed that asked to follow, or nothing for the greeting. */
type Asker<Call> = Call | Feed<Call> | undefined;

interface Sent<Call> {
  socket: number;
  at: number;
  deadline: number;
  asker: Asker<Call>;
  viewer?: Viewer;
}

export class Multiplexer<Call> {
  private readonly calls = new Map<Asker<Call>, Asked>();
  private queued: Call[] = [];
  private readonly sent = new Map<number, Sent<Call>>();
  private feeds = new Feeds<Call>();
  private lastId = 0;
  private lastSocket = 0;
  /** The one that takes new calls, or 0. Earlier ones may still owe answers. */
  private socket = 0;
  private isReady = false;
  /** Sockets in a row that have answered no call. */
  private tries = 0;
  private began = -Infinity;
  private graceUntil = -Infinity;
  private restUntil = -Infinity;
  private heardAt = -Infinity;
  private usedAt = -Infinity;
  private due = Infinity;
  /** Of the last look that timed out. Its answer may only be long, and would hold up every table again. */
  private slowPath = "";

  /** The `apiKey` is for a runner that cannot put it in a header. */
  constructor(
    private readonly host: Pick<Host, "now">,
    private readonly port: Port<Call>,
    private readonly timeout: number,
    private readonly apiKey?: string,
  ) {}

  /** Whether a call would go by a socket, as far as is known. If so, a follow is better than a stream. */
  get isUsable(): boolean {
    return this.isReady || !this.tries || this.host.now() < this.graceUntil;
  }

  /** `call` is a value that stands for this attempt alone. The port ends it once, perhaps before this returns. */
  ask(call: Call, request: Request): void {
    const { method, path, body, token, key, wait, follow } = request;
    const found = (wait && !follow) || path === this.slowPath ? null : SOCKET_PATH.exec(path);
    const text = found ? JSON.stringify({ method, path, body, token, key }) : "";
    if (!found || text.length > LONGEST_MESSAGE || LONE_SURROGATE.test(text)) {
      this.port.divert(call);
      return;
    }
    if (this.host.now() > this.due + GRACE) this.tick(); // the program was asleep, and its socket may be long dead
    this.calls.set(call, { request, session: found[1], viewer: viewerOf(request), text });
    this.route(call);
  }

  /** Its caller has gone. */
  forget(call: Call): void {
    const asked = this.calls.get(call);
    const feed = asked && this.feeds.find(asked.session, asked.viewer);
    this.calls.delete(call);
    if (feed?.waiting.delete(call) && !feed.waiting.size) this.unfollow(feed);
  }

  /** Only an answer shows that messages get through, so it begins with one that does no harm. */
  opened(socket: number): void {
    const greeting = this.apiKey ? { api_key: this.apiKey } : { unfollow: "nothing" };
    if (socket === this.socket) this.send(JSON.stringify(greeting), undefined);
  }

  heard(socket: number, text: string): void {
    const message = objectIn(text);
    const isCurrent = socket === this.socket;
    if (isCurrent) this.heardAt = this.host.now();
    const feed = isCurrent && message ? this.feeds.forPush(message) : undefined;
    if (!message) {
      this.lost(socket);
    } else if (Number.isInteger(message.id) && hasStatus(message)) {
      this.answered(socket, message.id as number, message);
      if (!isCurrent) this.closeIfSpent(socket);
    } else if (isCurrent && message.reconnect) {
      this.retire();
    } else if (feed && hasStatus(message.problem)) {
      this.end(feed, { status: message.problem.status, body: message.problem });
    } else if (feed && "view" in message) {
      this.show(feed, message.view);
    }
  }

  lost(socket: number): void {
    for (const [id, sent] of Array.from(this.sent)) {
      if (sent.socket !== socket) continue;
      this.sent.delete(id);
      this.fail(sent.asker, "unreachable");
    }
    if (socket === this.socket) {
      // So that the driver pauses, and counts its patience.
      for (const feed of this.feeds.all()) this.fail(feed, "unreachable");
      this.retire();
    } else {
      this.port.close(socket);
    }
  }

  tick(): void {
    this.due = -Infinity; // so that the port is asked only once
    const now = this.host.now();
    for (const [id, sent] of Array.from(this.sent)) {
      if (now < sent.deadline || !this.sent.delete(id)) continue;
      const request = this.calls.get(sent.asker)?.request;
      if (request?.method === "GET") this.slowPath = request.path;
      this.fail(sent.asker, "timed_out");
      if (sent.socket === this.socket && this.heardAt <= sent.at) this.retire();
      else this.closeIfSpent(sent.socket);
    }
    for (const feed of this.feeds.all()) {
      if (now < feedDue(feed)) continue;
      if (feed.waiting.size) this.follow(feed, feed.version);
      else this.unfollow(feed);
    }
    if (this.calls.size) this.usedAt = now;
    if (now >= this.socketDue()) this.retire();
    if (now >= this.graceUntil) this.routeQueued();
    const times = Array.from(this.sent.values(), (sent) => sent.deadline).concat(this.feeds.all().map(feedDue));
    this.due = Infinity;
    this.wakeBy(earliest(times.concat(this.socketDue(), this.queued.length ? this.graceUntil : Infinity)));
  }

  private route(call: Call): void {
    const now = this.host.now();
    this.usedAt = now;
    if (!this.socket && now >= this.restUntil) this.open(now);
    const { request, session, viewer } = this.calls.get(call) as Asked;
    if (this.isReady && request.follow && session) {
      const feed = this.feeds.find(session, viewer) ?? this.feeds.add(session, viewer);
      feed.waiting.set(call, now + (request.wait ?? 0));
      if (feed.version === undefined && !feed.isAsking) this.follow(feed, request.follow.after);
      this.serve(feed);
    } else if (this.isReady) {
      this.sendCall(call);
    } else if (now < this.graceUntil) {
      this.queued.push(call);
      this.wakeBy(this.graceUntil);
    } else {
      this.calls.delete(call);
      this.port.divert(call);
    }
  }

  private routeQueued(): void {
    for (const call of this.queued.splice(0)) if (this.calls.has(call)) this.route(call);
  }

  private open(now: number): void {
    this.socket = ++this.lastSocket;
    this.began = now;
    this.graceUntil = this.tries ? now : now + Math.min(GRACE, this.timeout / 2);
    this.tries++;
    this.port.open(this.socket);
    this.wakeBy(this.socketDue());
  }

  /** The socket takes no more calls. Those that only wait go to the next, or by HTTP. */
  private retire(): void {
    const { socket } = this;
    this.socket = 0;
    this.isReady = false;
    this.graceUntil = -Infinity;
    if (this.tries) this.restUntil = this.host.now() + Math.min(2 ** (this.tries - 1), LONGEST_REST);
    this.queued = this.queued.concat(this.feeds.all().flatMap((feed) => Array.from(feed.waiting.keys())));
    this.feeds = new Feeds();
    for (const [id, sent] of Array.from(this.sent)) if (!this.calls.has(sent.asker)) this.sent.delete(id);
    this.closeIfSpent(socket);
    this.routeQueued();
  }

  private closeIfSpent(socket: number): void {
    const isOwing = Array.from(this.sent.values()).some((sent) => sent.socket === socket);
    if (socket !== this.socket && !isOwing) this.port.close(socket);
  }

  private send(text: string, asker: Asker<Call>, viewer?: Viewer, wait = 0): void {
    const at = this.host.now();
    const deadline = at + this.timeout + wait;
    this.sent.set(this.write(text), { socket: this.socket, at, deadline, asker, viewer });
    this.wakeBy(deadline);
  }

  private write(text: string): number {
    this.port.send(this.socket, `{"id":${++this.lastId},${text.slice(1)}`);
    return this.lastId;
  }

  private sendCall(call: Call): void {
    const { request, viewer, text } = this.calls.get(call) as Asked;
    this.send(text, call, viewer, request.wait);
  }

  private answered(socket: number, id: number, message: Reply): void {
    const sent = this.sent.get(id);
    this.sent.delete(id);
    const { status, body } = message;
    const asker = sent?.asker;
    if (sent && asker === undefined) {
      this.isReady = status === 200 || !this.apiKey;
      if (this.isReady) this.routeQueued();
      else this.retire();
      return;
    }
    const isCurrent = socket === this.socket;
    if (isCurrent) this.tries = 0;
    if (asker instanceof Feed) {
      asker.isAsking = false;
      if (!this.feeds.has(asker)) return;
      if (status === 200) this.show(asker, body, true);
      else this.end(asker, message);
    } else if (status === 503 && !isCurrent && this.calls.has(asker)) {
      this.route(asker as Call); // it crossed with `reconnect`
    } else {
      if (isCurrent && status < 300 && isObject(body)) this.passOn(body, sent);
      this.answer(asker as Call, message);
    }
  }

  /** An answer's updates will never be pushed, even if its own caller has gone. */
  private passOn(body: Members, sent?: Sent<Call>): void {
    const feeds = this.feeds.forAnswer(body, sent?.viewer);
    for (const feed of feeds.length && isView(body) ? feeds : []) {
      feed.take(JSON.parse(JSON.stringify(body)));
      this.serve(feed);
    }
    // After a time-out nobody knows whose answer it is, so each seat asks for itself.
    for (const feed of sent ? [] : this.feeds.all()) {
      if (feed.viewer && feed.session === body.id && !feed.isAsking) this.follow(feed, feed.version);
    }
  }

  private answer(call: Call, message: Reply): void {
    if (this.calls.delete(call)) this.port.answer(call, message);
  }

  private fail(asker: Asker<Call>, code: Failure): void {
    if (asker instanceof Feed) for (const call of this.unfollow(asker)) this.fail(call, code);
    else if (this.calls.delete(asker)) this.port.fail(asker as Call, code);
  }

  /** Also when a wait runs out, which finds a dead socket, and a share that a failover has lost. */
  private follow(feed: Feed<Call>, after?: number): void {
    feed.isAsking = true;
    this.send(JSON.stringify({ follow: feed.session, after, ...feed.viewer }), feed);
    this.feeds.noteFollow(feed, this.lastId);
  }

  /** The calls that were waiting. */
  private unfollow(feed: Feed<Call>): Call[] {
    if (!this.feeds.has(feed)) return [];
    this.feeds.remove(feed);
    this.write(JSON.stringify({ unfollow: feed.session, ...feed.viewer }));
    return Array.from(feed.waiting.keys());
  }

  /** A 422 may be for another call's `after`, so then each asks for itself. */
  private end(feed: Feed<Call>, message: Reply): void {
    const calls = this.unfollow(feed);
    for (const call of calls) {
      if (message.status === 422 && calls.length > 1) this.sendCall(call);
      else this.answer(call, message);
    }
  }

  private show(feed: Feed<Call>, view: unknown, isFresh = false): void {
    if (isView(view)) {
      feed.take(view);
      this.serve(feed, isFresh);
    } else {
      this.end(feed, { status: 200, body: view }); // the driver says what is wrong with it
    }
  }

  private serve(feed: Feed<Call>, isFresh = false): void {
    if (feed.waiting.size) feed.usedAt = this.host.now();
    for (const [call, until] of feed.version === undefined ? [] : Array.from(feed.waiting)) {
      const follow = this.calls.get(call)?.request.follow as Follow;
      if (!feed.reaches(follow.after)) {
        feed.waiting.delete(call);
        this.sendCall(call);
      } else if (feed.hasNews(follow) || (isFresh && feed.usedAt >= until)) {
        feed.waiting.delete(call);
        this.answer(call, { status: 200, body: feed.since(follow.after) });
      }
    }
    if (feed.isFinished && !feed.waiting.size) this.unfollow(feed);
    else this.wakeBy(feedDue(feed));
  }

  /** When it is given up, for not opening or for having no work. */
  private socketDue(): number {
    if (!this.socket) return Infinity;
    return this.isReady ? this.usedAt + IDLE : this.began + this.timeout;
  }

  private wakeBy(time: number): void {
    if (time >= this.due) return;
    this.due = time;
    this.port.wake(Math.max(0, time - this.host.now()));
  }
}

const earliest = (times: number[]): number => times.reduce((one, other) => Math.min(one, other));

function feedDue({ isAsking, waiting, usedAt }: Feed<unknown>): number {
  if (isAsking) return Infinity;
  return waiting.size ? earliest(Array.from(waiting.values())) : usedAt + LINGER;
}

const hasStatus = (message: unknown): message is Reply => isObject(message) && Number.isInteger(message.status);

const isView = (body: unknown): body is View => isObject(body) && !viewDefect(body);
