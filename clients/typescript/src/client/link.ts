/** Single attempts at a request: time-outs, and turning what comes back into a document or an error. */

import { present } from "../documents.js";
import type { Failure, Reply } from "../driver/multiplexer.js";
import { DEFAULT_PATIENCE } from "../driver/retries.js";
import type { Host, Request, ServerEvent } from "../driver/steps.js";
import { objectIn } from "../driver/view-shape.js";
import { isObject } from "../fields.js";
import { freshSeed, type RandomBytes } from "../seeds.js";
import type { KeySet, Problem } from "./documents.js";
import { BadAnswer, type DicewrightError, Unreachable } from "./errors.js";
import { eventReader } from "./events.js";
import { refusal } from "./refusals.js";
import { type Socket, socketFor } from "./socket.js";
import { controller, now, throwIfAborted, timedOut, unreachable, within } from "./waiting.js";

/** The part of `fetch` that the client uses. An answer with no `body` makes it follow tables by long-polling. */
export type Fetch = (
  url: string,
  init: { method: string; headers: Record<string, string>; body?: string; signal?: AbortSignal; redirect: "manual" },
) => Promise<Answer>;

interface Answer {
  status: number;
  headers: { get(name: string): string | null };
  text(): Promise<string>;
  body?: { getReader(): { read(): Promise<{ done: boolean; value?: Uint8Array }> } } | null;
}

/** One attempt at a request, and how it went. Its headers hold the token and the API key, as they would by HTTP. */
export interface Exchange {
  method: string;
  url: string;
  headers: Record<string, string>;
  /** The request's JSON text. */
  body?: string;
  status?: number;
  /** The answer's text. A stream has none: it is reported when it opens, and again if it breaks. */
  answer?: string;
  error?: DicewrightError;
  /** It went by the socket. A wait for news is then reported as the long-poll that it stands for. */
  socket?: true;
  seconds: number;
}

/** All times are in seconds. */
export interface ClientOptions {
  apiKey?: string;
  /** For one attempt. The default is 15. */
  timeout?: number;
  /** For going on with further attempts; 0 means none. The default is 30. */
  patience?: number;
  /** A stream that says nothing for this long is taken for dead. The default is 40. */
  silence?: number;
  /** Pins the server's signing keys, which are otherwise fetched before each join. */
  keys?: KeySet;
  /** With your own, everything goes through it, and no socket is opened. */
  fetch?: Fetch;
  /**
   * Needed for sessions where there is no `crypto.getRandomValues`. It must be secure in every build, since no check can
   * tell if it is not. In Expo use `getRandomValues`: `getRandomBytes` is `Math.random` in development.
   */
  random?: RandomBytes;
  onExchange?: (exchange: Exchange) => void;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface ChangeOptions extends CallOptions {
  /** Your own key, so that the call is carried out once however often you make it. By default it is a fresh one. */
  idempotencyKey?: string;
}

export interface PageOptions extends CallOptions {
  /** The most on a page, from 1 to 100. The default is 20. */
  limit?: number;
  /** The `next_cursor` of the page before. */
  cursor?: string;
}

export interface BoardOptions extends PageOptions {
  /** Asks for the entries round this user's. */
  user?: string;
  /** Asks for the entries whose name or user holds this. A page can be short or empty. */
  search?: string;
}

type Sent = Pick<Exchange, "method" | "url" | "headers" | "body">;

export type Query = Record<string, string | number | undefined>;

export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(present(query)).map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return pairs.length ? `${path}?${pairs.join("&")}` : path;
}

/** A name that can be one part of a path. `fetch` would take `.` and `..` as steps, however they were escaped. */
export function pathName(what: string, text: string): string {
  if (!text || text === "." || text === "..") throw new TypeError(`the ${what} must not be empty, "." or ".."`);
  return text;
}

export const segment = (what: string, text: string): string => encodeURIComponent(pathName(what, text));

// How Android and iOS say that the app may not use plain http. No later attempt would fare better.
const HTTP_FORBIDDEN = /CLEARTEXT communication to \S+ not permitted|App Transport Security/;

export const isHopeless = (error: Error): boolean => error instanceof Unreachable && HTTP_FORBIDDEN.test(error.message);

export class Link implements Host {
  private readonly timeout: number;
  readonly patience: number;
  readonly silence: number;
  /** Whether the last answer could have been read bit by bit. If not, asking for a stream would just hang. */
  private streams = false;
  private readonly socket?: Socket;
  private readonly url: string;

  constructor(
    url: string,
    private readonly options: ClientOptions,
  ) {
    this.timeout = options.timeout ?? 15;
    this.patience = options.patience ?? DEFAULT_PATIENCE;
    this.silence = options.silence ?? 40;
    if (!/^(https?:\/\/|\/|\.|$)/i.test(url)) {
      throw new TypeError("the service's URL must start with http:// or https://, or in a page be a path");
    }
    if (!(this.timeout > 0 && this.silence > 0 && this.patience >= 0)) {
      throw new TypeError("timeout and silence must be seconds above 0, and patience 0 or more");
    }
    if (!options.fetch && typeof fetch !== "function") throw new TypeError("this platform has no fetch: give `fetch`");
    if (options.apiKey) headerValue("the API key", options.apiKey);
    this.url = url.replace(/\/+$/, "");
    if (!options.fetch) this.socket = socketFor(this.url, this.timeout, options.apiKey);
  }

  now = now;
  chance = () => Math.random();
  canStream = () => this.streams && !this.socket?.isUsable;

  /** 64 random hex digits, for a player seed or an idempotency key. */
  fresh(): string {
    if (!this.options.random && !globalThis.crypto?.getRandomValues) {
      throw new TypeError("this platform has no random source: give the client `random`, and never `Math.random`");
    }
    return freshSeed(this.options.random);
  }

  keyOrFresh(key?: string): string {
    if (key === undefined || key === null) return this.fresh();
    if (typeof key !== "string" || !key) throw new TypeError("the idempotency key must be text, and must not be empty");
    return headerValue("the idempotency key", key);
  }

  /** The answer's document. */
  async attempt(request: Request, signal?: AbortSignal): Promise<object> {
    const [sent, began] = [this.sent(request), now()];
    const outcome = this.socket && (await this.socket.ask(request, signal));
    return outcome ? this.fromSocket(request, outcome, sent, began) : this.byHttp(request, sent, began, signal);
  }

  private fromSocket(request: Request, outcome: Reply | Failure, sent: Sent, began: number): object {
    if (typeof outcome === "string") {
      const [what, seconds] = [named(request), this.timeout + (request.wait ?? 0)];
      const error = outcome === "timed_out" ? timedOut(what, seconds) : unreachable(what, "the socket was closed");
      this.report(sent, began, { error, socket: true });
      throw error;
    }
    const { status, body, request_id, retry_after } = outcome;
    const isGood = status >= 200 && status < 300 && isObject(body);
    const answer =
      isGood && !this.options.onExchange ? "" : typeof body === "string" ? body : JSON.stringify(body ?? "");
    const error = isGood ? undefined : errorOf(named(request), status, answer, request_id, retry_after);
    this.report(sent, began, { status, answer, error, socket: true });
    if (error) throw error;
    return body as object;
  }

  private async byHttp(request: Request, sent: Sent, began: number, signal?: AbortSignal): Promise<object> {
    throwIfAborted(signal);
    const [what, hangUp] = [named(request), controller()];
    const whole = async () => {
      const answer = await this.fetch(sent, hangUp);
      return [answer, await answer.text()] as const;
    };
    const [answer, text] = await within(whole, what, this.timeout + (request.wait ?? 0), signal).catch((error) => {
      hangUp?.abort();
      throwIfAborted(signal);
      if (isHopeless(error)) error.message += " (use https://, or allow plain http in the app's build settings)";
      this.report(sent, began, { error });
      throw error;
    });
    this.streams = typeof answer.body?.getReader === "function";
    const document = answer.status >= 200 && answer.status < 300 ? objectIn(text) : undefined;
    const error = document ? undefined : httpError(what, answer, text);
    this.report(sent, began, { status: answer.status, answer: text, error });
    if (!document) throw error;
    return document;
  }

  /** The events of each chunk of one connection to a stream. It ends without an error only for a 204. */
  async *stream(path: string, token?: string, signal?: AbortSignal): AsyncGenerator<ServerEvent[], void> {
    const request = { method: "GET", path, token };
    const [sent, what, began, hangUp] = [this.sent(request), named(request), now(), controller()];
    sent.headers.Accept = "text/event-stream";
    // The app may be busy elsewhere, and not waiting for a chunk.
    const abort = () => hangUp?.abort();
    signal?.addEventListener("abort", abort);
    try {
      const answer = await within(() => this.fetch(sent, hangUp), what, this.silence, signal);
      if (answer.status !== 200 && answer.status !== 204) {
        throw httpError(what, answer, await within(() => answer.text(), what, this.timeout, signal));
      }
      this.report(sent, began, { status: answer.status });
      if (answer.status === 204) return;
      const [reader, eventsIn] = [answer.body?.getReader(), eventReader()];
      while (reader) {
        const { value } = await within(() => reader.read(), what, this.silence, signal);
        if (!value) break;
        yield eventsIn(value);
      }
    } catch (error) {
      throwIfAborted(signal);
      this.report(sent, began, { status: (error as DicewrightError).status, error: error as DicewrightError });
      throw error;
    } finally {
      signal?.removeEventListener("abort", abort);
      abort();
    }
    throw new Unreachable("the stream keeps closing");
  }

  private sent({ method, path, body, token, key }: Request): Sent {
    const headers = present({
      "Content-Type": body && "application/json",
      "X-API-Key": this.options.apiKey || undefined,
      Authorization: token ? `Bearer ${headerValue("the token", token)}` : undefined,
      "Idempotency-Key": key,
    }) as Record<string, string>;
    return present({ method, url: this.url + path, headers, body: JSON.stringify(body) });
  }

  private fetch({ url, ...request }: Sent, hangUp?: AbortController): Promise<Answer> {
    // Called bare, as a browser demands. A redirect would carry the API key elsewhere.
    const send: Fetch = this.options.fetch ?? fetch;
    return send(url, { ...request, signal: hangUp?.signal, redirect: "manual" });
  }

  private report(request: Sent, began: number, outcome: Partial<Exchange>): void {
    this.options.onExchange?.(present({ ...request, ...outcome, seconds: now() - began }));
  }
}

const named = ({ method, path }: Request) => `${method} ${path.split("?")[0]}`;

function headerValue(what: string, text: string): string {
  // Left to `fetch`, this would look like a broken connection, and the message would repeat the secret.
  if (/[^ -~]|^ | $/.test(text)) {
    throw new TypeError(`${what} must be printable ASCII, with no line break and no space around it`);
  }
  return text;
}

const httpError = (what: string, { status, headers }: Answer, text: string) =>
  errorOf(what, status, text, headers.get("X-Request-ID"), headers.get("Retry-After"));

function errorOf(what: string, status: number, text: string, requestId: unknown, retryAfter: unknown): DicewrightError {
  const problem = objectIn(text);
  const error =
    typeof problem?.code === "string"
      ? refusal(problem as Problem)
      : new BadAnswer(`${what} got a ${status} that is not the service's JSON: ${JSON.stringify(text.slice(0, 120))}`);
  const wait = String(retryAfter ?? "");
  const seconds = /^-?[\d.]+$/.test(wait) ? Number(wait) : Date.parse(wait) / 1000 - now();
  error.status = status;
  error.requestId = typeof requestId === "string" ? requestId : undefined;
  error.retryAfter = Number.isFinite(seconds) ? Math.max(0, seconds) : undefined;
  return error;
}
