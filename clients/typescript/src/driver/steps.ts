/**
 * The driver decides all that a client does next, and does no I/O. A task is a generator: it yields each step that only
 * a runner can take, and gets back the step's outcome, or a `Stop` thrown in.
 *
 * Several tasks may share a player. A runner lets only one of them go on at a time, and passes the turn at any step but
 * `save` and `claim`. If either of those fails, it drops the task.
 */

import { RulesError } from "../errors.js";
import type { Members } from "../fields.js";
import type { Ticket } from "../proof/documents.js";
import { NOT_LOCKSTEP } from "../proof/ticket.js";

/** What the caller has of a table. News is a later version, or another `outlook`. */
export interface Follow {
  after: number;
  outlook: string;
}

/** Whose secrets a look shows: the seat's with this `token`, or that of the `user` whom an app plays for. */
export interface Viewer {
  token?: string;
  user?: string;
}

export interface Request {
  method: string;
  /** With its query. */
  path: string;
  body?: object;
  token?: string;
  /** The idempotency key, for every attempt. */
  key?: string;
  /** The seconds for which the service may hold a long-poll. */
  wait?: number;
  /** With this, a socket may answer the long-poll from its follow of the table. HTTP takes no notice. */
  follow?: Follow;
}

export interface ServerEvent {
  name?: string;
  data: string;
}

export type Step =
  /** Make one attempt, and give the answer's document. */
  | { request: Request }
  /** Give the events that the stream's next chunk completes, or nothing for a 204. Open this path if none is open. */
  | { listen: string; token?: string }
  | { hangUp: true }
  | { pause: number }
  | { save: Ticket }
  /** Store the text under that name unless one is there, and give what is there afterwards. */
  | { claim: string; text: string }
  /** Hand this to the app, which is iterating. */
  | { tell: object };

export type Task<T> = Generator<Step, T, unknown>;

/** What a task may ask of its runner without waiting. */
export interface Host {
  /** In seconds, from any start. */
  now(): number;
  /** From 0 to 1, for jitter. */
  chance(): number;
  /** 64 secret hex digits. */
  fresh(): string;
  /** Whether a stream is the best way to follow a table just now. It is not while a socket is usable. */
  canStream(): boolean;
  /** The seconds after which a silent connection is taken for dead. */
  silence: number;
}

/** How an attempt failed. */
export interface Attempt {
  /** If there was an answer. */
  status?: number;
  retry_after?: number;
  /** The runner knows that no later attempt would fare better. */
  hopeless?: boolean;
}

/** Ends a task. The problem is the service's refusal if it has a `status`, and otherwise one of the client's own. */
export class Stop {
  ticket?: Ticket;

  constructor(
    readonly problem: Members,
    readonly attempt?: Attempt,
    /** The runner's own error, which it gets back. */
    readonly cause?: Error,
  ) {}
}

export function stop(code: string, detail: string, ticket?: Ticket): never {
  throw Object.assign(new Stop({ code, detail }), { ticket });
}

export const isRefusal = (error: unknown, ...statuses: number[]): error is Stop =>
  error instanceof Stop && statuses.includes(error.problem.status as number);

/** What the request gives, unless the service refuses it with this status. */
export function* unless<T>(status: number, request: Task<T>): Task<T | undefined> {
  try {
    return yield* request;
  } catch (error) {
    if (!isRefusal(error, status)) throw error;
    return undefined;
  }
}

export function readingAnAnswer<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    if (error.detail === NOT_LOCKSTEP) stop("not_lockstep", NOT_LOCKSTEP);
    return stop("bad_answer", `the server's answer is malformed: ${error.message}`);
  }
}

export function usingATicket<T>(use: () => T): T {
  try {
    return use();
  } catch (error) {
    // Not a syntax error's own words, which may quote the ticket.
    if (error instanceof SyntaxError) stop("bad_ticket", "the ticket cannot be used: it is not JSON");
    if (!(error instanceof RulesError)) throw error;
    if (error.pointer.startsWith("/transcript")) stop("bad_answer", `the game cannot be checked: ${error.message}`);
    return stop("bad_ticket", `the ticket cannot be used: ${error.message}`);
  }
}

export const sessionPath = (id: string, route = ""): string => `/v1/sessions/${encodeURIComponent(id)}${route}`;
