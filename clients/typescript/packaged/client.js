// Written by `make npm-package`. Do not edit.
import { Stop, DEFAULT_PATIENCE, proofOf as proofOf$1, usingATicket, readTicket as readTicket$1, verifyOwn, LEAVING_SECONDS, Lobby, pick, sessionPath, Follower, Table, send, seekPath, Seeker } from './proof.js';
import { Multiplexer, freshSeed, objectIn, present, isObject, same, seedDefect } from './rules.js';
import { createParser } from 'eventsource-parser';

/** What can go wrong. Each error has a `code`, and each code of the service has a class. */
/** Any error of this client. One that interrupts a join has the `ticket`, from which `resume` can go on. */
class DicewrightError extends Error {
    constructor(code, message) {
        super(message);
        this.code = code;
        // From the code, because a minifier renames classes.
        this.name = code.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
        Object.defineProperty(this, "ticket", { writable: true });
    }
}
/** No answer came. The request may or may not have been carried out. */
class Unreachable extends DicewrightError {
    constructor(message, code = "unreachable") {
        super(code, message);
    }
}
/** No answer came in time. */
class TimedOut extends Unreachable {
    constructor(message) {
        super(message, "timed_out");
    }
}
/** An answer that is not the service's, such as a proxy's error page. */
class BadAnswer extends DicewrightError {
    constructor(message) {
        super("bad_answer", message);
    }
}
/** A saved ticket that is damaged, or of a format that this client does not know. */
class BadTicket extends DicewrightError {
    constructor(message) {
        super("bad_ticket", message);
    }
}
/** The server was caught out: its promise is false, or an answer breaks it or the rules. The ticket keeps that. */
class Unfair extends DicewrightError {
    constructor(message) {
        super("unfair", message);
    }
}
/** Lockstep was asked for, and the table is an ordinary one. */
class NotLockstep extends DicewrightError {
    constructor(message) {
        super("not_lockstep", message);
    }
}
/** A request that the service did not sign with one of those secrets, or not within five minutes of now. */
class BadWebhook extends DicewrightError {
    constructor(message) {
        super("bad_webhook", message);
    }
}
/** A refusal by the service. A code that this client does not know comes as this class itself. */
class ServiceError extends DicewrightError {
    constructor(problem) {
        super(problem.code, `${problem.code}: ${problem.detail ?? ""}`);
        this.problem = problem;
        this.detail = problem.detail ?? "";
        this.errors = problem.errors ?? [];
    }
}
class MalformedJson extends ServiceError {
}
class MalformedRequest extends ServiceError {
}
class Unauthorized extends ServiceError {
}
class NotFound extends ServiceError {
}
class MethodNotAllowed extends ServiceError {
}
class StaleMove extends ServiceError {
    constructor() {
        super(...arguments);
        this.movesMade = this.problem.moves_made;
    }
}
class NotYourTurn extends ServiceError {
}
class MoveLocked extends ServiceError {
}
class NotStarted extends ServiceError {
}
class AlreadyStarted extends ServiceError {
}
class NotFinished extends ServiceError {
}
class TableFull extends ServiceError {
}
class SeatTaken extends ServiceError {
}
class SeatResigned extends ServiceError {
}
class SessionOver extends ServiceError {
}
class WrongCommitment extends ServiceError {
}
class SeedsChanged extends ServiceError {
}
class NoGamesLeft extends ServiceError {
    constructor() {
        super(...arguments);
        /** That of the user who has had all their games. */
        this.seat = this.problem.seat;
    }
}
class BoardClosed extends ServiceError {
}
class BoardInUse extends ServiceError {
}
class TooManyBoards extends ServiceError {
}
class CannotReclaim extends ServiceError {
}
class SeekEnded extends ServiceError {
}
class AlreadyMatched extends ServiceError {
}
class SessionDamaged extends ServiceError {
}
class TooLarge extends ServiceError {
}
class InvalidRequest extends ServiceError {
}
class InvalidState extends ServiceError {
}
class UnsupportedFormat extends ServiceError {
}
class IllegalAction extends ServiceError {
    constructor() {
        super(...arguments);
        this.legalMoves = this.problem.legal_moves;
    }
}
class GameOver extends ServiceError {
}
class MoreDiceNeeded extends ServiceError {
    constructor() {
        super(...arguments);
        this.sides = this.problem.sides;
    }
}
class AmbiguousNotation extends ServiceError {
    constructor() {
        super(...arguments);
        this.choices = this.problem.choices;
    }
}
class WrongShare extends ServiceError {
}
class IdempotencyKeyReused extends ServiceError {
}
class RateLimited extends ServiceError {
}
class InternalError extends ServiceError {
}
class StoreUnavailable extends ServiceError {
}
class Busy extends ServiceError {
}

/** Server-sent events from bytes, with neither `EventSource` nor `TextDecoder`. */
/** Returns a function from a chunk to the events that it completes. */
function eventReader() {
    const events = [];
    const parser = createParser({
        onEvent: ({ event, data }) => events.push({ name: event === "message" ? undefined : event, data: fromUtf8(data) }),
    });
    return (chunk) => {
        // A character for each byte, since a chunk may end inside a letter. Only a whole event is read as UTF-8.
        parser.feed(Array.from(chunk, (byte) => String.fromCharCode(byte)).join(""));
        return events.splice(0);
    };
}
function fromUtf8(bytes) {
    try {
        return decodeURIComponent(bytes.replace(/[%\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`));
    }
    catch {
        throw new BadAnswer("the stream is not UTF-8");
    }
}

/** From a problem's code to its class. */
const BY_CODE = new Map([
    ["malformed_json", MalformedJson],
    ["malformed_request", MalformedRequest],
    ["unauthorized", Unauthorized],
    ["not_found", NotFound],
    ["method_not_allowed", MethodNotAllowed],
    ["stale_move", StaleMove],
    ["not_your_turn", NotYourTurn],
    ["move_locked", MoveLocked],
    ["not_started", NotStarted],
    ["already_started", AlreadyStarted],
    ["not_finished", NotFinished],
    ["table_full", TableFull],
    ["seat_taken", SeatTaken],
    ["seat_resigned", SeatResigned],
    ["session_over", SessionOver],
    ["wrong_commitment", WrongCommitment],
    ["seeds_changed", SeedsChanged],
    ["no_games_left", NoGamesLeft],
    ["board_closed", BoardClosed],
    ["board_in_use", BoardInUse],
    ["too_many_boards", TooManyBoards],
    ["cannot_reclaim", CannotReclaim],
    ["seek_ended", SeekEnded],
    ["already_matched", AlreadyMatched],
    ["session_damaged", SessionDamaged],
    ["too_large", TooLarge],
    ["invalid_request", InvalidRequest],
    ["invalid_state", InvalidState],
    ["unsupported_format", UnsupportedFormat],
    ["illegal_action", IllegalAction],
    ["game_over", GameOver],
    ["more_dice_needed", MoreDiceNeeded],
    ["ambiguous_notation", AmbiguousNotation],
    ["wrong_share", WrongShare],
    ["idempotency_key_reused", IdempotencyKeyReused],
    ["rate_limited", RateLimited],
    ["internal_error", InternalError],
    ["store_unavailable", StoreUnavailable],
    ["busy", Busy],
]);
function refusal(problem) {
    return new (BY_CODE.get(problem.code) ?? ServiceError)(problem);
}
const OWN = new Map([
    ["unreachable", Unreachable],
    ["bad_ticket", BadTicket],
    ["unfair", Unfair],
    ["not_lockstep", NotLockstep],
]);
/** What the app gets for whatever ended a task. */
function publicError(error) {
    if (!(error instanceof Stop))
        return error;
    const { problem, cause, ticket } = error;
    return Object.assign(cause ?? new (OWN.get(problem.code) ?? BadAnswer)(problem.detail), { ticket });
}

/** What a socket needs to know of the web page that it is in, if it is in one. */
/** Older browsers take no path as a socket's address. */
const absolute = (url) => /^http/i.test(url) ? url : new URL(url, globalThis.document?.baseURI ?? location.href).href;
/** Tells when the page is shown or hidden, or its network is back, until the function that it returns is called. */
function whenWoken(listener) {
    const page = globalThis.document?.defaultView;
    const events = ["visibilitychange", "online"];
    for (const event of events)
        page?.addEventListener(event, listener);
    return () => {
        for (const event of events)
            page?.removeEventListener(event, listener);
    };
}

/** A program in Node, Deno or Bun ends once it has nothing to wait for, and an idle socket must not count. */
// Not imported, so that a bundler for a page or a phone finds nothing of Node's here.
const { process, Deno } = globalThis;
const CHANNEL = "undici:client:sendHeaders";
const endsWhenIdle = () => !!(process?.versions?.node || Deno);
/**
 * Node's `WebSocket` has no `unref`, but a documented diagnostics channel names the connection of each request.
 * This unrefs those for that path and tells `done`, until the function that it returns is called.
 */
function unrefNextSocket(path, done) {
    // Bun has that channel too, with a stand-in for the connection.
    const channels = Deno || process?.versions?.bun ? undefined : process?.getBuiltinModule?.("node:diagnostics_channel");
    const listener = ({ request, socket }) => {
        if (!(request?.path?.endsWith(path) && socket?.unref))
            return; // to throw here would end the process
        socket.unref();
        done();
    };
    channels?.subscribe(CHANNEL, listener);
    return () => channels?.unsubscribe(CHANNEL, listener);
}

/** Time-outs, cancelling and pauses. They lean on nothing but `setTimeout`, since React Native has little more. */
// A longer timer would ring at once.
const LONGEST_TIMER = 2 ** 31 - 1;
const now = () => Date.now() / 1000;
let [latest, setBack] = [0, 0];
/** As `now`, but to set the device's clock back puts off no time-out. */
function steadyNow() {
    const time = now();
    setBack += Math.max(0, latest - time);
    latest = time;
    return time + setBack;
}
function throwIfAborted(signal) {
    if (signal?.aborted)
        throw abortReason(signal);
}
function abortReason(signal) {
    return signal.reason ?? Object.assign(new Error("The operation was aborted"), { name: "AbortError" });
}
/** What `work` gives, unless the signal or the end of `seconds` comes first. Then it is what `late` gives or throws. */
function race(work, seconds, signal, late) {
    return new Promise((resolve, reject) => {
        const settle = (outcome) => {
            clearTimeout(timer);
            signal?.removeEventListener("abort", abort);
            try {
                resolve(outcome());
            }
            catch (error) {
                reject(error);
            }
        };
        const fail = (error) => settle(() => raise(error));
        const abort = () => fail(signal && abortReason(signal));
        const timer = setTimeout(() => settle(late), Math.min(seconds * 1000, LONGEST_TIMER));
        work.then((value) => settle(() => value), fail);
        signal?.addEventListener("abort", abort);
        if (signal?.aborted)
            abort();
    });
}
function raise(error) {
    throw error;
}
/** Waits for the network. It races a timer, because not every `fetch` heeds its signal. */
function within(work, what, seconds, signal) {
    const tried = new Promise((resolve) => resolve(work())).catch((cause) => {
        const why = cause?.cause?.message || cause?.message || cause;
        throw Object.assign(unreachable(what, why), { cause });
    });
    return race(tried, seconds, signal, () => raise(timedOut(what, seconds)));
}
const unreachable = (what, why) => new Unreachable(`${what} did not get through: ${why}`);
const timedOut = (what, seconds) => new TimedOut(`${what} was not answered within ${seconds} seconds`);
function sleep(seconds, signal) {
    return race(new Promise(() => { }), seconds, signal, () => { });
}
/** Aborts when either does. The caller must `release` it. */
function either(one, other) {
    if (!(one && other))
        return { signal: one ?? other, release() { } };
    const both = new AbortController();
    const abort = () => both.abort();
    for (const signal of [one, other])
        signal.addEventListener("abort", abort);
    if (one.aborted || other.aborted)
        abort();
    return {
        signal: both.signal,
        release() {
            for (const signal of [one, other])
                signal.removeEventListener("abort", abort);
        },
    };
}
function controller() {
    return typeof AbortController === "function" ? new AbortController() : undefined;
}

/** Carries the multiplexer's messages by the platform's `WebSocket`. It decides nothing about tables. */
const PATH = "/v1/socket";
const OPEN = 1;
// Where an open socket would keep a program from ending, it is closed this long after its last call.
const LAST_CALL_MS = 250;
// A phone that wakes may hold a socket that died unnoticed. No call has this id, and a live socket answers it in time.
const PROBE = JSON.stringify({ id: 0, unfollow: "nothing" });
const PROBE_MS = 2000;
const shared = new WeakMap();
/**
 * Clients with the same settings share one, as they share the connections of `fetch`. Otherwise a backend that makes a
 * client for each request would open as many sockets, and use up its caller's streams.
 */
function socketFor(url, timeout, apiKey) {
    if (typeof WebSocket !== "function")
        return undefined;
    const sockets = shared.get(WebSocket) ?? new Map();
    const name = JSON.stringify([url, timeout, apiKey]);
    const socket = sockets.get(name) ?? new Socket(WebSocket, url, timeout, apiKey);
    shared.set(WebSocket, sockets.set(name, socket));
    return socket;
}
class Socket {
    constructor(platform, url, timeout, apiKey) {
        this.platform = platform;
        this.url = url;
        /** Each with what stops listening to it. */
        this.sockets = new Map();
        this.calls = 0;
        this.holdsProcess = endsWhenIdle();
        this.multiplexer = new Multiplexer({ now: steadyNow }, this, Math.min(timeout, LONGEST_TIMER / 2000), apiKey);
    }
    get isUsable() {
        return this.multiplexer.isUsable;
    }
    ask(request, signal) {
        return new Promise((resolve, reject) => {
            const call = (outcome) => {
                signal?.removeEventListener("abort", abort);
                if (!--this.calls)
                    this.rest();
                resolve(outcome);
            };
            const abort = () => {
                reject(signal && abortReason(signal));
                this.multiplexer.forget(call);
                call(undefined);
            };
            // It is the timer that keeps a process alive while a call is out.
            this.calls++;
            this.timer?.ref?.();
            clearTimeout(this.closing);
            signal?.addEventListener("abort", abort);
            this.multiplexer.ask(call, request);
        });
    }
    open(number) {
        const { multiplexer } = this;
        const stopLooking = unrefNextSocket(PATH, () => (this.holdsProcess = false));
        let socket;
        try {
            socket = new this.platform(absolute(this.url + PATH).replace(/^http/i, "ws"));
        }
        catch {
            // As some browsers refuse what a page's security policy forbids.
            stopLooking();
            Promise.resolve().then(() => multiplexer.lost(number));
            return;
        }
        let probing;
        const endProbe = () => {
            clearTimeout(probing);
            probing = undefined;
        };
        const stopProbing = whenWoken(() => {
            if (socket.readyState !== OPEN)
                return;
            probing ?? (probing = setTimeout(() => multiplexer.lost(number), PROBE_MS));
            this.send(number, PROBE);
        });
        socket.onopen = () => {
            stopLooking();
            multiplexer.opened(number);
        };
        socket.onmessage = ({ data }) => {
            endProbe();
            multiplexer.heard(number, data);
        };
        socket.onerror = socket.onclose = () => multiplexer.lost(number);
        this.sockets.set(number, { socket, endings: [stopLooking, stopProbing, endProbe] });
    }
    send(number, text) {
        const socket = this.sockets.get(number)?.socket;
        try {
            if (socket?.readyState === OPEN)
                socket.send(text);
        }
        catch {
            Promise.resolve().then(() => this.multiplexer.lost(number));
        }
    }
    close(number) {
        const found = this.sockets.get(number);
        if (!found)
            return;
        this.sockets.delete(number);
        const { socket, endings } = found;
        for (const end of endings)
            end();
        socket.onopen = socket.onmessage = socket.onerror = socket.onclose = () => { };
        try {
            socket.close();
        }
        catch {
            // It is of no more use either way.
        }
    }
    wake(seconds) {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.multiplexer.tick(), Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER));
        if (!this.calls)
            this.timer.unref?.();
    }
    answer(call, message) {
        call(message);
    }
    fail(call, code) {
        call(code);
    }
    divert(call) {
        call(undefined);
    }
    rest() {
        this.timer?.unref?.();
        if (!this.holdsProcess)
            return;
        this.closing = setTimeout(() => {
            for (const number of [...this.sockets.keys()])
                this.multiplexer.lost(number);
            clearTimeout(this.timer);
            this.multiplexer.tick();
        }, LAST_CALL_MS);
        this.closing.unref?.();
    }
}

/** Single attempts at a request: time-outs, and turning what comes back into a document or an error. */
function withQuery(path, query = {}) {
    const pairs = Object.entries(present(query)).map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
    return pairs.length ? `${path}?${pairs.join("&")}` : path;
}
/** A name that can be one part of a path. `fetch` would take `.` and `..` as steps, however they were escaped. */
function pathName(what, text) {
    if (!text || text === "." || text === "..")
        throw new TypeError(`the ${what} must not be empty, "." or ".."`);
    return text;
}
const segment = (what, text) => encodeURIComponent(pathName(what, text));
// How Android and iOS say that the app may not use plain http. No later attempt would fare better.
const HTTP_FORBIDDEN = /CLEARTEXT communication to \S+ not permitted|App Transport Security/;
const isHopeless = (error) => error instanceof Unreachable && HTTP_FORBIDDEN.test(error.message);
class Link {
    constructor(url, options) {
        this.options = options;
        /** Whether the last answer could have been read bit by bit. If not, asking for a stream would just hang. */
        this.streams = false;
        this.now = now;
        this.chance = () => Math.random();
        this.canStream = () => this.streams && !this.socket?.isUsable;
        this.timeout = options.timeout ?? 15;
        this.patience = options.patience ?? DEFAULT_PATIENCE;
        this.silence = options.silence ?? 40;
        if (!/^(https?:\/\/|\/|\.|$)/i.test(url)) {
            throw new TypeError("the service's URL must start with http:// or https://, or in a page be a path");
        }
        if (!(this.timeout > 0 && this.silence > 0 && this.patience >= 0)) {
            throw new TypeError("timeout and silence must be seconds above 0, and patience 0 or more");
        }
        if (!options.fetch && typeof fetch !== "function")
            throw new TypeError("this platform has no fetch: give `fetch`");
        if (options.apiKey)
            headerValue("the API key", options.apiKey);
        this.url = url.replace(/\/+$/, "");
        if (!options.fetch)
            this.socket = socketFor(this.url, this.timeout, options.apiKey);
    }
    /** 64 random hex digits, for a player seed or an idempotency key. */
    fresh() {
        if (!this.options.random && !globalThis.crypto?.getRandomValues) {
            throw new TypeError("this platform has no random source: give the client `random`, and never `Math.random`");
        }
        return freshSeed(this.options.random);
    }
    keyOrFresh(key) {
        if (key === undefined || key === null)
            return this.fresh();
        if (typeof key !== "string" || !key)
            throw new TypeError("the idempotency key must be text, and must not be empty");
        return headerValue("the idempotency key", key);
    }
    /** The answer's document. */
    async attempt(request, signal) {
        const [sent, began] = [this.sent(request), now()];
        const outcome = this.socket && (await this.socket.ask(request, signal));
        return outcome ? this.fromSocket(request, outcome, sent, began) : this.byHttp(request, sent, began, signal);
    }
    fromSocket(request, outcome, sent, began) {
        if (typeof outcome === "string") {
            const [what, seconds] = [named(request), this.timeout + (request.wait ?? 0)];
            const error = outcome === "timed_out" ? timedOut(what, seconds) : unreachable(what, "the socket was closed");
            this.report(sent, began, { error, socket: true });
            throw error;
        }
        const { status, body, request_id, retry_after } = outcome;
        const isGood = status >= 200 && status < 300 && isObject(body);
        const answer = isGood && !this.options.onExchange ? "" : typeof body === "string" ? body : JSON.stringify(body ?? "");
        const error = isGood ? undefined : errorOf(named(request), status, answer, request_id, retry_after);
        this.report(sent, began, { status, answer, error, socket: true });
        if (error)
            throw error;
        return body;
    }
    async byHttp(request, sent, began, signal) {
        throwIfAborted(signal);
        const [what, hangUp] = [named(request), controller()];
        const whole = async () => {
            const answer = await this.fetch(sent, hangUp);
            return [answer, await answer.text()];
        };
        const [answer, text] = await within(whole, what, this.timeout + (request.wait ?? 0), signal).catch((error) => {
            hangUp?.abort();
            throwIfAborted(signal);
            if (isHopeless(error))
                error.message += " (use https://, or allow plain http in the app's build settings)";
            this.report(sent, began, { error });
            throw error;
        });
        this.streams = typeof answer.body?.getReader === "function";
        const document = answer.status >= 200 && answer.status < 300 ? objectIn(text) : undefined;
        const error = document ? undefined : httpError(what, answer, text);
        this.report(sent, began, { status: answer.status, answer: text, error });
        if (!document)
            throw error;
        return document;
    }
    /** The events of each chunk of one connection to a stream. It ends without an error only for a 204. */
    async *stream(path, token, signal) {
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
            if (answer.status === 204)
                return;
            const [reader, eventsIn] = [answer.body?.getReader(), eventReader()];
            while (reader) {
                const { value } = await within(() => reader.read(), what, this.silence, signal);
                if (!value)
                    break;
                yield eventsIn(value);
            }
        }
        catch (error) {
            throwIfAborted(signal);
            this.report(sent, began, { status: error.status, error: error });
            throw error;
        }
        finally {
            signal?.removeEventListener("abort", abort);
            abort();
        }
        throw new Unreachable("the stream keeps closing");
    }
    sent({ method, path, body, token, key }) {
        const headers = present({
            "Content-Type": body && "application/json",
            "X-API-Key": this.options.apiKey || undefined,
            Authorization: token ? `Bearer ${headerValue("the token", token)}` : undefined,
            "Idempotency-Key": key,
        });
        return present({ method, url: this.url + path, headers, body: JSON.stringify(body) });
    }
    fetch({ url, ...request }, hangUp) {
        // Called bare, as a browser demands. A redirect would carry the API key elsewhere.
        const send = this.options.fetch ?? fetch;
        return send(url, { ...request, signal: hangUp?.signal, redirect: "manual" });
    }
    report(request, began, outcome) {
        this.options.onExchange?.(present({ ...request, ...outcome, seconds: now() - began }));
    }
}
const named = ({ method, path }) => `${method} ${path.split("?")[0]}`;
function headerValue(what, text) {
    // Left to `fetch`, this would look like a broken connection, and the message would repeat the secret.
    if (/[^ -~]|^ | $/.test(text)) {
        throw new TypeError(`${what} must be printable ASCII, with no line break and no space around it`);
    }
    return text;
}
const httpError = (what, { status, headers }, text) => errorOf(what, status, text, headers.get("X-Request-ID"), headers.get("Retry-After"));
function errorOf(what, status, text, requestId, retryAfter) {
    const problem = objectIn(text);
    const error = typeof problem?.code === "string"
        ? refusal(problem)
        : new BadAnswer(`${what} got a ${status} that is not the service's JSON: ${JSON.stringify(text.slice(0, 120))}`);
    const wait = String(retryAfter ?? "");
    const seconds = /^-?[\d.]+$/.test(wait) ? Number(wait) : Date.parse(wait) / 1000 - now();
    error.status = status;
    error.requestId = typeof requestId === "string" ? requestId : undefined;
    error.retryAfter = Number.isFinite(seconds) ? Math.max(0, seconds) : undefined;
    return error;
}

/** From a ticket to a proof and its verdict. The rules do the work; this gives their refusals the client's classes. */
const readTicket = (document) => reading(() => readTicket$1(document));
/** The one document to save or share, which every checker takes. It holds no token. */
function proofOf(ticket, transcript) {
    const kept = readTicket(ticket);
    if (kept.joining)
        throw new BadTicket("the ticket's join was never answered; resume it first");
    return { ...proofOf$1(kept, transcript), transcript };
}
/** Check a transcript against all that a ticket holds, with no network. */
function verifyTicket(ticket, transcript) {
    return reading(() => verifyOwn(proofOf(ticket, transcript), now()));
}
function reading(read) {
    try {
        return usingATicket(read);
    }
    catch (error) {
        throw publicError(error);
    }
}

/** A seat at a table: the driver's tasks, as promises. */
/** Comes from `Client.join`, `resume`, `quickMatch` or `reclaim`. */
class Player {
    /** @internal */
    constructor(driver, runner) {
        this.driver = driver;
        this.runner = runner;
        this.id = driver.id;
        this.seat = driver.seat;
        // Not enumerable, so that logging a player logs neither the token nor the API key.
        const hidden = { enumerable: false };
        Object.defineProperties(this, { driver: hidden, runner: hidden });
    }
    /** The latest view that this player has had. */
    get view() {
        return this.driver.latest;
    }
    /** What to save, as it stands now. */
    get ticket() {
        return this.driver.kept.ticket;
    }
    get myTurn() {
        return this.driver.myTurn;
    }
    /** Look at the table. The view's `updates` are those that the ticket had not seen. */
    refresh({ signal } = {}) {
        return this.run(this.driver.refresh(this.patience), signal);
    }
    /**
     * Make a move in the position of `view`, or in the one after `movesMade` moves.
     * At a lockstep table the dice fall once everybody has answered, and this waits for that unless `wait` is false.
     * With your own `idempotencyKey`, give `movesMade` too, or a repeat would be another request.
     */
    async act(action, { movesMade, wait = true, signal, idempotencyKey } = {}) {
        const move = { action, moves_made: movesMade ?? this.view.state.moves_made };
        return this.run(this.driver.act(this.patience, move, this.key(idempotencyKey), wait), signal);
    }
    /** With two seats the other wins. With more, the computer plays this one out. */
    async resign({ idempotencyKey, signal } = {}) {
        return this.run(this.driver.resign(this.patience, this.key(idempotencyKey)), signal);
    }
    /** Give the seat up before the start. The ticket is then of no more use, and is saved for the last time. */
    async leave({ idempotencyKey, signal } = {}) {
        return this.run(this.driver.leave(this.patience, this.key(idempotencyKey)), signal);
    }
    /** The view whenever this seat is to move, until the game ends. If you do not move, it comes again. */
    turns(options = {}) {
        return this.runner.iterate(this.driver.turns(options.patience), options.signal);
    }
    /** As `Client.watch`, while keeping `view` and the ticket up to date. */
    watch(options = {}) {
        return this.runner.iterate(this.driver.watch(options), options.signal);
    }
    /** Fetch the transcript, and add all that the ticket kept. Save this: every checker takes it. */
    async proof({ signal } = {}) {
        return proofOf(...(await this.evidence(signal)));
    }
    /** Check the proof here, trusting nobody. A fair game that has ended is `verified`. */
    async verify({ signal } = {}) {
        return verifyTicket(...(await this.evidence(signal)));
    }
    /** Hang up, and save no more. `turns` and `watch` end, and other calls throw. The seat stays yours, for `resume`. */
    close() {
        return this.runner.close();
    }
    get patience() {
        return this.runner.link.patience;
    }
    key(own) {
        return this.runner.link.keyOrFresh(own);
    }
    evidence(signal) {
        return this.run(this.driver.evidence(this.patience), signal);
    }
    /** The driver knows less of each document than the spec does. */
    run(task, signal) {
        return this.runner.run(task, signal);
    }
}

/** Runs a quick match, and leaves the queue however that is cut short. */
async function runQuickMatch(runner, seeker, saved, { signal, onStatus }) {
    throwIfAborted(signal);
    try {
        const task = seeker.find(runner.link.patience, saved);
        return await runner.run(task, signal, ({ status }) => onStatus?.(status));
    }
    catch (error) {
        if (signal?.aborted) {
            const started = await briefly(runner, seeker.giveUp());
            if (started)
                return started;
        }
        else {
            await briefly(runner, seeker.leave());
        }
        throw error;
    }
}
async function briefly(runner, task) {
    const limit = controller();
    const timer = setTimeout(() => limit?.abort(), LEAVING_SECONDS * 1000);
    try {
        return await runner.run(task, limit?.signal);
    }
    catch {
        return undefined; // the caller has the first error to throw
    }
    finally {
        clearTimeout(timer);
    }
}

/** The record of which lock each lockstep share went to, for an app that brings none of its own. */
// Only recent claims matter: by the time that one is forgotten, its throw has been seen.
const MOST_KEPT = 10000;
const claims = new Map();
function claimInThisProcess(name, text) {
    const stored = claims.get(name) ?? text;
    claims.set(name, stored);
    if (claims.size > MOST_KEPT)
        claims.delete(claims.keys().next().value);
    return stored;
}

/** Carries out the driver's steps with promises. It decides nothing. */
/** The tasks of one player, or one task of a client's. */
class Runner {
    constructor(link, store = {}) {
        this.link = link;
        this.store = store;
        this.turn = Promise.resolve();
        this.hangUps = new Set();
    }
    async run(task, signal, hear) {
        const steps = this.carryOut(task, signal);
        try {
            for (;;) {
                const next = await steps.next();
                if (next.done)
                    return next.value;
                hear?.(next.value);
            }
        }
        finally {
            await steps.return(undefined);
        }
    }
    /** All that the task tells. Closing ends it quietly. */
    async *iterate(task, signal) {
        if (this.closed)
            throw this.closed;
        try {
            yield* this.carryOut(task, signal);
        }
        catch (error) {
            if (!this.closed || error !== this.closed)
                throw error;
        }
    }
    /** Ends once no save is under way. None begins after that. */
    async close() {
        this.closed ?? (this.closed = new Error("the player is closed"));
        for (const hangUp of this.hangUps)
            hangUp.abort();
        await this.turn;
    }
    async *carryOut(task, callers) {
        const hangUp = controller();
        if (hangUp)
            this.hangUps.add(hangUp);
        const { signal, release } = either(callers, hangUp?.signal);
        let stream;
        const take = async (step) => {
            throwIfAborted(signal);
            if ("request" in step)
                return this.link.attempt(step.request, signal);
            if ("pause" in step)
                return sleep(step.pause, signal);
            if ("listen" in step) {
                stream ?? (stream = this.link.stream(step.listen, step.token, signal));
                return (await stream.next()).value;
            }
            await stream?.return();
            stream = undefined;
            return undefined;
        };
        const failed = (error) => {
            if (this.closed)
                throw this.closed;
            // Not by the joined signal's reason, which some platforms drop.
            throwIfAborted(callers);
            return stopFor(error);
        };
        try {
            for (let outcome;;) {
                const next = await this.advance(task, outcome);
                if (next.done)
                    return next.value;
                outcome = "tell" in next.value ? yield next.value.tell : await take(next.value).catch(failed);
            }
        }
        catch (error) {
            throw publicError(error);
        }
        finally {
            await stream?.return();
            release();
            if (hangUp)
                this.hangUps.delete(hangUp);
        }
    }
    /** To the next step that is not the store's. One task does so at a time, so no ticket overwrites a newer one. */
    advance(task, outcome) {
        const { save, claim = claimInThisProcess } = this.store;
        const advanced = this.turn.then(async () => {
            if (this.closed)
                throw this.closed;
            for (let next = outcome instanceof Stop ? task.throw(outcome) : task.next(outcome);;) {
                if (next.done)
                    return next;
                if ("save" in next.value) {
                    await save?.(next.value.save);
                    next = task.next();
                }
                else if ("claim" in next.value) {
                    const stored = await claim(next.value.claim, next.value.text);
                    if (typeof stored !== "string")
                        throw new TypeError("`claim` must return the text that is stored under the name");
                    next = task.next(stored);
                }
                else {
                    return next;
                }
            }
        });
        this.turn = advanced.catch(() => { });
        return advanced;
    }
}
function stopFor(error) {
    if (!(error instanceof DicewrightError))
        throw error;
    const { code, status, retryAfter } = error;
    const problem = { code, status: error instanceof ServiceError ? status : undefined };
    return new Stop(problem, { status, retry_after: retryAfter, hopeless: isHopeless(error) }, error);
}

/** A method for each route that takes no player's token. The last argument of each may hold an `AbortSignal`. */
const LONGEST_PAGE = 100;
const publicBoardPath = (app, board) => `/v1/apps/${segment("app", app)}/boards/${segment("board", board)}`;
class Routes {
    /** In a page, `url` may be a path, or "" for the page's own origin. */
    constructor(url = "http://127.0.0.1:8000", options = {}) {
        this.link = new Link(url, options);
        this.lobby = new Lobby(this.link);
        this.keys = options.keys;
    }
    async listGames(options) {
        return (await this.get("/v1/games", options)).games;
    }
    getGame(id, options) {
        return this.get(`/v1/games/${encodeURIComponent(id)}`, options);
    }
    /** Start a stateless game. With no seed, the service draws one. */
    start(setup, options) {
        return this.post("/v1/start", setup, options);
    }
    step(state, action, options) {
        return this.post("/v1/step", { state, action }, options);
    }
    /** The state as a step, with no rolls or events. */
    legalMoves(state, options) {
        return this.post("/v1/legal-moves", { state }, options);
    }
    /** The step as that seat sees it, or else a watcher. It has no seed, so it is safe to send to them. */
    observe(step, seat, options) {
        return this.post("/v1/observe", { step, seat }, options);
    }
    /**
     * Labels, dice and a table of scores for the state, or for where some recorded moves led from it.
     * A whole state of a running game is shown as the seat to move sees it, unless its secrets are `revealed`.
     */
    describe(state, moves, { revealed, signal } = {}) {
        return this.post("/v1/describe", { state, moves, revealed: revealed || undefined }, { signal });
    }
    replay(setup, actions, options) {
        return this.post("/v1/replay", { ...setup, actions }, options);
    }
    rolls(request, options) {
        return this.post("/v1/rolls", request, options);
    }
    /** A typed roll as actions for a tray. Throws `AmbiguousNotation` if it needs a `dialect`. */
    notation(text, { dialect, ...options } = {}) {
        return this.post("/v1/notation", { text, dialect }, options);
    }
    /** The service's own opinion of a proof or a transcript. A player should use `Player.verify` instead. */
    async verify(game, { signal, ...kept } = {}) {
        const proof = "transcript" in game ? game : { transcript: game };
        const given = pick(kept);
        const twice = Object.keys(given).find((name) => !same(proof[name] ?? given[name], given[name]));
        if (twice)
            throw new TypeError(`${twice} differs from the one in the proof; give only one`);
        return this.post("/v1/verify", { ...proof, ...given }, { signal });
    }
    advice(state, options) {
        return this.post("/v1/advice", { state }, options);
    }
    review(given, options) {
        return this.post("/v1/review", Array.isArray(given) ? { transcripts: given } : given, options);
    }
    getKeys(options) {
        return this.get("/.well-known/jwks.json", options);
    }
    /** Asks once, with no retry. */
    health(options) {
        return this.get("/healthz", { ...options, patience: 0 });
    }
    /** Asks once, with no retry. */
    ready(options) {
        return this.get("/readyz", { ...options, patience: 0 });
    }
    /** Open a table. The host takes no seat by this, and joins with the invite like anybody else. */
    async createSession(table, options) {
        const key = this.link.keyOrFresh(options?.idempotencyKey);
        return this.run(this.lobby.open(this.link.patience, table, key), options);
    }
    async cancelSession(id, hostToken, options) {
        const call = { ...options, token: hostToken, key: this.link.keyOrFresh(options?.idempotencyKey) };
        return this.post(sessionPath(id, "/cancel"), undefined, call);
    }
    /**
     * Open a finished table's rematch, or get its invite. The host's token will do, and so will a ticket's.
     * With `rotate`, everybody moves on by one seat, unless another player has already opened it without.
     */
    async rematch(id, token, { rotate, ...options } = {}) {
        return this.run(this.lobby.rematch(this.link.patience, id, token, rotate), options);
    }
    getSession(id, { after, wait, token, signal } = {}) {
        return this.get(sessionPath(id), { query: { after, wait }, token, signal });
    }
    getTranscript(id, options) {
        return this.get(sessionPath(id, "/transcript"), options);
    }
    /** One page of an app's public leaderboard. */
    async getPublicBoard(app, board, { signal, ...query } = {}) {
        return this.get(publicBoardPath(app, board), { query, signal });
    }
    /** Every entry, the best first. */
    publicBoardEntries(app, board, options) {
        return this.items(publicBoardPath(app, board), "entries", options);
    }
    /** Take a seat, with a fresh seed of your own and a checked promise. */
    async join(id, invite, options = {}) {
        const { name, seat, lockstep, ticket, save, signal } = options;
        const wanted = { session: id, invite, name, seat, lockstep, keys: this.keys, ...this.ownValues(options) };
        const runner = new Runner(this.link, options);
        const task = this.lobby.join(this.link.patience, wanted, save, ticket ? readTicket(ticket) : undefined);
        return new Player(await runner.run(task, signal), runner);
    }
    /** Come back to a seat. The player's `view` has the updates that were missed. */
    async resume(ticket, options = {}) {
        const runner = new Runner(this.link, options);
        const task = this.lobby.resume(this.link.patience, readTicket(ticket), options.save);
        return new Player(await runner.run(task, options.signal), runner);
    }
    /**
     * The table's view at once, and again whenever it changes, until the game ends.
     * Between them, the views' `updates` have every update since version `after`, once and in order.
     */
    watch(id, options = {}) {
        return this.follow("views", id, { token: options.token }, options);
    }
    /** As `watch`, but the bare updates, which spares a request for each. */
    updates(id, options = {}) {
        return this.follow("updates", id, { token: options.token }, options);
    }
    /** @internal */
    follow(what, id, viewer, options) {
        const follower = new Follower(new Table(this.link, id, viewer), options);
        return new Runner(this.link).iterate(follower[what](this.link.patience), options.signal);
    }
    /** @internal */
    get(path, call) {
        return this.send("GET", path, undefined, call);
    }
    /** @internal */
    post(path, body, call) {
        return this.send("POST", path, body, call);
    }
    /** @internal */
    async send(method, path, body, call = {}) {
        const { query, token, key, patience = this.link.patience } = call;
        const request = { method, path: withQuery(path, query), body, token, key, wait: query?.wait };
        return this.run(send(this.link, request, patience), call);
    }
    /** @internal That field's items from every page. A page is asked for only when the last is used up. */
    async *items(path, field, call = {}) {
        let cursor;
        do {
            const query = { ...call.query, limit: LONGEST_PAGE, cursor };
            const page = await this.get(path, { ...call, query });
            yield* page[field];
            cursor = page.next_cursor;
        } while (cursor);
    }
    run(task, options) {
        return new Runner(this.link).run(task, options?.signal);
    }
    /** What the caller brings to a join, in place of fresh values. */
    ownValues({ playerSeed, idempotencyKey }) {
        const hasKey = (idempotencyKey ?? null) !== null;
        if (playerSeed === undefined || playerSeed === null) {
            if (!hasKey)
                return {};
            throw new TypeError("a join with your own idempotency key needs your own player seed, to be the same each time");
        }
        const defect = seedDefect(playerSeed);
        if (defect)
            throw new TypeError(`the player seed ${defect}`);
        return { player_seed: playerSeed, key: hasKey ? this.link.keyOrFresh(idempotencyKey) : undefined };
    }
}

/** The client. To the other routes it adds those of a player, and the quick match that is made of them. */
const ME = "/v1/players/me";
// Not a field, so that logging a client logs no player's token.
const unsettledOf = new WeakMap();
class Client extends Routes {
    /** Make a guest. Keep the `token` as you would a password: it is the player, and is never shown again. */
    createPlayer({ signal, ...body } = {}) {
        return this.post("/v1/players", body, { signal });
    }
    getPlayer(token, options) {
        return this.get(ME, { ...options, token });
    }
    renamePlayer(token, name, options) {
        return this.send("PATCH", ME, { name }, { ...options, token });
    }
    /** Erase the player. The token stops working. */
    async deletePlayer(token, options) {
        await this.send("DELETE", ME, undefined, { ...options, token });
    }
    /** One page of the player's tables, newest first. */
    listPlayerSessions(token, { signal, ...query } = {}) {
        return this.get(`${ME}/sessions`, { query, token, signal });
    }
    async listQueues({ app, signal } = {}) {
        return (await this.get("/v1/queues", { query: { app }, signal })).queues;
    }
    /** One request for a match, which may `wait` some seconds for it. `quickMatch` does all the rest too. */
    async seek(token, queue, { wait, signal } = {}) {
        return this.send("PUT", seekPath(pathName("queue", queue)), undefined, { query: { wait }, token, signal });
    }
    async leaveQueue(token, queue, options) {
        await this.send("DELETE", seekPath(pathName("queue", queue)), undefined, { ...options, token });
    }
    /**
     * Wait in a queue for as long as it takes, and join fairly. The player's game has started.
     * An abort leaves the queue, and then throws. If the game had started by then, you get the player after all.
     */
    async quickMatch(token, queue, options = {}) {
        const { lockstep, ticket, save } = options;
        const sought = { token, queue: pathName("queue", queue), lockstep, keys: this.keys };
        const join = (patience, wanted, saved, sitting) => this.lobby.join(patience, wanted, save, saved, sitting);
        const unsettled = unsettledOf.get(this) ?? new Map();
        unsettledOf.set(this, unsettled);
        const [seeker, runner] = [new Seeker(this.link, sought, join, unsettled), new Runner(this.link, options)];
        return new Player(await runQuickMatch(runner, seeker, ticket ? readTicket(ticket) : undefined, options), runner);
    }
    /**
     * Take a seat over from a lost device, by the player's token. Its proof begins here, so at best it is `consistent`.
     * A lockstep seat throws `CannotReclaim`, since its secret stayed behind.
     */
    async reclaim(id, token, options = {}) {
        const runner = new Runner(this.link, options);
        const task = this.lobby.reclaim(this.link.patience, id, token, options.save, this.keys);
        return new Player(await runner.run(task, options.signal), runner);
    }
}

/** The client of an app: a method for each route that takes an app's key. */
const boardPath = (board) => `/v1/boards/${segment("board", board)}`;
/**
 * A `Client` whose `apiKey` is an app's. It belongs on a backend, and never in a phone or a page.
 * Where one chat message may reach you twice, make each call's `idempotencyKey` from that message and a secret.
 */
class AppClient extends Client {
    /** Take a seat for a user who has no device. Its moves are then the app's word. */
    joinFor(id, user, options = {}) {
        return this.change(id, "/seats", { user, name: options.name, seat: options.seat }, options);
    }
    actFor(id, user, action, options) {
        return this.change(id, "/actions", { user, action, moves_made: options.movesMade }, options);
    }
    resignFor(id, user, options) {
        return this.change(id, "/resign", { user }, options);
    }
    /** The view of a seat that was taken by `joinFor`. It may hold that seat's secrets: show it to nobody else. */
    getSessionFor(id, user, { after, wait, signal } = {}) {
        return this.get(sessionPath(id), { query: { user, after, wait }, signal });
    }
    /** As `watch`, with the views of `getSessionFor`. */
    watchFor(id, user, options = {}) {
        return this.follow("views", id, { user }, options);
    }
    /** End a table at any stage, as `abandoned`. */
    abortSession(id, options) {
        return this.change(id, "/abort", undefined, options);
    }
    /** A new invite for a user who has lost their device. The old invite and token stop working. */
    reinvite(id, user, options) {
        return this.change(id, "/invites", { user }, options);
    }
    /** Open a finished table's rematch, or find it. The answer has all its `invites`. */
    openRematch(id, options) {
        return this.rematch(id, "", options);
    }
    /** One page of the app's tables, newest first. It may be short even when there are more. */
    listSessions({ signal, ...query } = {}) {
        return this.get("/v1/sessions", { query, signal });
    }
    /** All those tables, newest first. */
    sessions({ signal, ...query } = {}) {
        return this.items("/v1/sessions", "sessions", { query, signal });
    }
    /** Make a leaderboard, or change one. It is safe to repeat. */
    async putBoard(board, setup, options) {
        return this.send("PUT", boardPath(board), setup, options);
    }
    async listBoards(options) {
        return (await this.get("/v1/boards", options)).boards;
    }
    /** One page of a leaderboard. Its `next_cursor` leads down the board, and its `previous_cursor` up. */
    async getBoard(board, { signal, ...query } = {}) {
        return this.get(boardPath(board), { query, signal });
    }
    /** Every entry, the best first. */
    boardEntries(board, options) {
        return this.items(boardPath(board), "entries", options);
    }
    async deleteBoard(board, options) {
        await this.send("DELETE", boardPath(board), undefined, options);
    }
    /** Take a user off every board and list of the app. */
    async deleteUser(user, options) {
        await this.send("DELETE", `/v1/users/${segment("user", user)}`, undefined, options);
    }
    getWebhookStatus(options) {
        return this.get("/v1/webhooks", options);
    }
    /** Have webhooks sent again, after the receiver answered 410 or asked for a pause. */
    resumeWebhooks(options) {
        return this.post("/v1/webhooks/resume", undefined, options);
    }
    async change(id, route, body, options) {
        const call = { signal: options?.signal, key: this.link.keyOrFresh(options?.idempotencyKey) };
        return this.post(sessionPath(id, route), body, call);
    }
}

export { AlreadyMatched, AlreadyStarted, AmbiguousNotation, AppClient, BadAnswer, BadTicket, BadWebhook, BoardClosed, BoardInUse, Busy, CannotReclaim, Client, DicewrightError, GameOver, IdempotencyKeyReused, IllegalAction, InternalError, InvalidRequest, InvalidState, MalformedJson, MalformedRequest, MethodNotAllowed, MoreDiceNeeded, MoveLocked, NoGamesLeft, NotFinished, NotFound, NotLockstep, NotStarted, NotYourTurn, RateLimited, SeatResigned, SeatTaken, SeedsChanged, SeekEnded, ServiceError, SessionDamaged, SessionOver, StaleMove, StoreUnavailable, TableFull, TimedOut, TooLarge, TooManyBoards, Unauthorized, Unfair, Unreachable, UnsupportedFormat, WrongCommitment, WrongShare, proofOf, verifyTicket };
