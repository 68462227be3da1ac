/** The service that this page came from. */

import { signal } from "@preact/signals";
import { RulesError, type State } from "dicewright";
import {
  type Advice,
  BadAnswer,
  Client,
  type ClientOptions,
  DicewrightError,
  type Exchange,
  ServiceError,
  TimedOut,
  Unauthorized,
} from "dicewright/client";
import { HOME } from "./browser/address";
import { apiKey } from "./browser/preferences";
import { sleep } from "./browser/sleep";
import { CannotSave } from "./browser/storage";
import { Unreadable } from "./check/reading";
import { games } from "./games";
import { isUp, passed, willPass } from "./outage";
import { count, spoken, title } from "./words";

/** Someone is waiting for every call, so a failure is soon told, and not retried for long. */
const connect = (options?: ClientOptions) => new Client(HOME, { patience: 6, apiKey: apiKey.get(), ...options });

const listeners = new Set<(exchange: Exchange) => void>();

/** One client for every table, so that they share its socket. */
export const service = connect({
  onExchange(exchange) {
    for (const listener of listeners) listener(exchange);
  },
});
export const hasty = connect({ patience: 0 });
/** For a page that is closing: its request goes on without it. */
export const parting = connect({ patience: 0, fetch: (url, init) => fetch(url, { ...init, keepalive: true }) });

/** Tells of each attempt at a request about that table, until `closed`. */
export function overhear(session: string, hear: (exchange: Exchange) => void, closed: AbortSignal): void {
  const listener = (exchange: Exchange) => exchange.url.includes(`/v1/sessions/${session}`) && hear(exchange);
  listeners.add(listener);
  closed.addEventListener("abort", () => listeners.delete(listener));
}

export const needsKey = signal(false);
/** True until the server has first answered, or failed to. It may have games that this page does not know. */
export const listing = signal(true);

void listGames();

/** After an outage the games are asked for again. */
async function listGames(tries = 1): Promise<void> {
  try {
    games.value = await hasty.listGames();
  } catch (error) {
    needsKey.value = error instanceof Unauthorized;
    if (willPass(error)) void passed(error, undefined, tries).then(() => listGames(tries + 1));
  }
  listing.value = false;
}

/** Set while the service leaves requests for advice unanswered, so that nobody waits for it twice. */
let hung: TimedOut | undefined;

/** The seed stays here: advice never depends on it. */
export async function advise({ seed: _, ...state }: State): Promise<Advice> {
  if (hung) throw hung;
  const settled = new AbortController();
  const { signal } = settled;
  try {
    return await Promise.race([hasty.advice(state, { signal }), silence(signal)]);
  } catch (error) {
    if (error instanceof TimedOut && !hung) void outwait(error, state);
    throw error;
  } finally {
    settled.abort();
  }
}

/** Advice can take long to work out, so a slow answer is given up early only if the service says nothing at all. */
async function silence(settled: AbortSignal): Promise<never> {
  await sleep(1, settled);
  if (settled.aborted || (await isUp())) return new Promise(() => {});
  throw new TimedOut("the service does not answer");
}

async function outwait(error: TimedOut, state: State): Promise<void> {
  hung = error;
  for (let tries = 1; hung; tries++) {
    await passed(error, undefined, tries);
    const outcome = await hasty.advice(state).catch((failure) => failure);
    if (!(outcome instanceof TimedOut)) hung = undefined;
  }
}

const ADVICE: Record<string, string> = {
  not_found: "The server does not know this table. It may have expired. Open a new one.",
  table_full: "Every seat at this table is taken. You can still watch.",
  session_over: "The game at this table is over. You can still look at it.",
  already_started: "The game has just begun, so the table stays as it is.",
  stale_move: "The game had moved on, so your move was not made. Look at the table again, then choose.",
  not_your_turn: "It is not your turn, so your move was not made. Wait for the others.",
  move_locked: "Your move is already chosen, and its dice are about to be thrown.",
  seat_resigned: "You are out of this game, and the computer is playing your seat. You can watch it finish.",
  rate_limited: "The server has had too many requests from here. Wait a moment and try again.",
  unauthorized: "The server does not allow that from here. Your seat may have been given up, or it serves only apps.",
  internal_error: "Something went wrong on the server. Wait a moment and try again.",
  busy: "The server is busy. Wait a moment and try again.",
  store_unavailable: "The server cannot reach its tables just now. Wait a moment and try again.",
};

const CANNOT_SAVE =
  "At a lockstep table this browser must save each throw first, and its storage is full or switched off. Make room, or allow this site to store data.";

/** What happened and what to do about it, for a player. */
export function explain(error: unknown): string {
  if (error instanceof Unreadable) return `The game cannot be checked: ${error.message}.`;
  if (error instanceof CannotSave) return CANNOT_SAVE;
  if (error instanceof RulesError) return `That was refused: ${fault(error)}.`;
  if (error instanceof Unauthorized && needsKey.value)
    return "This server needs an API key. Enter it at the top of the page.";
  if (error instanceof ServiceError) return refusal(error);
  if (!(error instanceof DicewrightError)) throw error;
  if (error.code === "bad_ticket") return "What this browser kept of your seat is damaged. Start a new game.";
  if (error.code === "not_lockstep") return "This was to be a lockstep table and is not one, so no seat was taken.";
  if (error.code === "unfair") return `Do not trust this table: ${spoken(error.message)}.`;
  if (isServersFault(error)) return "The server is not working just now. Wait a moment and try again.";
  return "The server cannot be reached. Check your connection and try again.";
}

/** For a table that goes on trying by itself. With no answer at all, the page cannot tell whose fault it is. */
export function explainOutage(error: DicewrightError): string {
  const kept = "The game is kept on the server, and this page keeps trying.";
  if (error instanceof ServiceError || isServersFault(error)) return `${explain(error).split(". ")[0]}. ${kept}`;
  return `The connection is lost. ${kept}`;
}

/** A proxy has answered in its place. */
const isServersFault = (error: DicewrightError) => error instanceof BadAnswer && (error.status ?? 0) >= 500;

function refusal({ code, detail, errors, retryAfter = 0 }: ServiceError): string {
  const said = ADVICE[code] ?? `The server refused that: ${fault(errors[0] ?? { detail })}.`;
  return retryAfter > 60 ? said.replace("a moment", count(Math.ceil(retryAfter / 60), "minute")) : said;
}

/** `/options/dice` and "must be 1 to 100" are "the dice must be 1 to 100". */
function fault({ pointer = "", detail }: { pointer?: string; detail: string }): string {
  const field = pointer.match(/([a-z_]+)[/\d]*$/)?.[1];
  return spoken(field && /^(must|is|has) /.test(detail) ? `the ${title(field).toLowerCase()} ${detail}` : detail);
}
