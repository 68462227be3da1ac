/** Carries the multiplexer's messages by the platform's `WebSocket`. It decides nothing about tables. */

import { type Failure, Multiplexer, type Port, type Reply } from "../driver/multiplexer.js";
import type { Request } from "../driver/steps.js";
import { absolute, whenWoken } from "./page.js";
import { endsWhenIdle, type Timer, unrefNextSocket } from "./process.js";
import { abortReason, LONGEST_TIMER, steadyNow } from "./waiting.js";

/** Nothing means that the request must go by HTTP. */
type Outcome = Reply | Failure | undefined;
type Call = (outcome: Outcome) => void;

const PATH = "/v1/socket";
const OPEN = 1;
// Where an open socket would keep a program from ending, it is closed this long after its last call.
const LAST_CALL_MS = 250;

// A phone that wakes may hold a socket that died unnoticed. No call has this id, and a live socket answers it in time.
const PROBE = JSON.stringify({ id: 0, unfollow: "nothing" });
const PROBE_MS = 2000;

const shared = new WeakMap<object, Map<string, Socket>>();

/**
 * Clients with the same settings share one, as they share the connections of `fetch`. Otherwise a backend that makes a
 * client for each request would open as many sockets, and use up its caller's streams.
 */
export function socketFor(url: string, timeout: number, apiKey?: string): Socket | undefined {
  if (typeof WebSocket !== "function") return undefined;
  const sockets = shared.get(WebSocket) ?? new Map<string, Socket>();
  const name = JSON.stringify([url, timeout, apiKey]);
  const socket = sockets.get(name) ?? new Socket(WebSocket, url, timeout, apiKey);
  shared.set(WebSocket, sockets.set(name, socket));
  return socket;
}

export class Socket implements Port<Call> {
  private readonly multiplexer: Multiplexer<Call>;
  /** Each with what stops listening to it. */
  private readonly sockets = new Map<number, { socket: WebSocket; endings: (() => void)[] }>();
  private calls = 0;
  private timer?: Timer;
  private closing?: Timer;
  private holdsProcess = endsWhenIdle();

  constructor(
    private readonly platform: typeof WebSocket,
    private readonly url: string,
    timeout: number,
    apiKey?: string,
  ) {
    this.multiplexer = new Multiplexer({ now: steadyNow }, this, Math.min(timeout, LONGEST_TIMER / 2000), apiKey);
  }

  get isUsable(): boolean {
    return this.multiplexer.isUsable;
  }

  ask(request: Request, signal?: AbortSignal): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      const call: Call = (outcome) => {
        signal?.removeEventListener("abort", abort);
        if (!--this.calls) this.rest();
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

  open(number: number): void {
    const { multiplexer } = this;
    const stopLooking = unrefNextSocket(PATH, () => (this.holdsProcess = false));
    let socket: WebSocket;
    try {
      socket = new this.platform(absolute(this.url + PATH).replace(/^http/i, "ws"));
    } catch {
      // As some browsers refuse what a page's security policy forbids.
      stopLooking();
      Promise.resolve().then(() => multiplexer.lost(number));
      return;
    }
    let probing: Timer | undefined;
    const endProbe = () => {
      clearTimeout(probing);
      probing = undefined;
    };
    const stopProbing = whenWoken(() => {
      if (socket.readyState !== OPEN) return;
      probing ??= setTimeout(() => multiplexer.lost(number), PROBE_MS);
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

  send(number: number, text: string): void {
    const socket = this.sockets.get(number)?.socket;
    try {
      if (socket?.readyState === OPEN) socket.send(text);
    } catch {
      Promise.resolve().then(() => this.multiplexer.lost(number));
    }
  }

  close(number: number): void {
    const found = this.sockets.get(number);
    if (!found) return;
    this.sockets.delete(number);
    const { socket, endings } = found;
    for (const end of endings) end();
    socket.onopen = socket.onmessage = socket.onerror = socket.onclose = () => {};
    try {
      socket.close();
    } catch {
      // It is of no more use either way.
    }
  }

  wake(seconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.multiplexer.tick(), Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER));
    if (!this.calls) this.timer.unref?.();
  }

  answer(call: Call, message: Reply): void {
    call(message);
  }

  fail(call: Call, code: Failure): void {
    call(code);
  }

  divert(call: Call): void {
    call(undefined);
  }

  private rest(): void {
    this.timer?.unref?.();
    if (!this.holdsProcess) return;
    this.closing = setTimeout(() => {
      for (const number of [...this.sockets.keys()]) this.multiplexer.lost(number);
      clearTimeout(this.timer);
      this.multiplexer.tick();
    }, LAST_CALL_MS);
    this.closing.unref?.();
  }
}
