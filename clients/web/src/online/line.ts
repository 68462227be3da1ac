/**
 * When a tab listens to its table. A hidden one only looks now and then, unless its seat is needed for each throw:
 * where the socket is blocked, listening fills one of the six connections that a browser has for all its tabs.
 */

import { sleep } from "../browser/sleep";

const REST_SECONDS = { needed: 0.5, inView: 2, hidden: 20 };
// A timer of more than 24 days fires at once.
const LONGEST_ALARM_MS = 86_400_000;

export class Line {
  private connection = new AbortController();
  private alarm?: number;

  constructor(
    closed: AbortSignal,
    private readonly isNeeded: () => boolean,
  ) {
    const drop = () => this.drop();
    // After a phone's sleep or a change of network, a dead connection can look alive for a long time.
    document.addEventListener("visibilitychange", drop, { signal: closed });
    addEventListener("online", drop, { signal: closed });
    addEventListener("offline", drop, { signal: closed });
    closed.addEventListener("abort", drop);
  }

  get staysOpen(): boolean {
    return this.isNeeded() || !document.hidden;
  }

  /** The signal for the next connection. It aborts when it is time for another. */
  open(): AbortSignal {
    this.connection = new AbortController();
    return this.connection.signal;
  }

  drop(): void {
    clearTimeout(this.alarm);
    this.connection.abort();
  }

  /** News is due by that time, if by any. Should none come, the table is looked at afresh. */
  expectBy(time?: number): void {
    clearTimeout(this.alarm);
    if (!time || !this.staysOpen) return;
    const left = Math.min(Math.max(time - Date.now(), 0), LONGEST_ALARM_MS);
    this.alarm = setTimeout(() => this.drop(), left + 1000 * REST_SECONDS.inView);
  }

  /** The pause between two connections. */
  rest(): Promise<void> {
    const tab = this.isNeeded() ? "needed" : document.hidden ? "hidden" : "inView";
    return sleep(REST_SECONDS[tab], this.connection.signal);
  }
}
