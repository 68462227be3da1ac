/** Shows a game at a pace that people can follow, however fast its moves arrive. */

import { batch, signal } from "@preact/signals";
import type { Action, GameEvent, Result, Roll, State } from "dicewright";
import { calm, THROW_MS } from "../dice/motion";
import { sum } from "../words";

/** How long to let the last move be read before showing one that nobody here made. */
export const readingTime = () => (calm() ? 500 : 750);

// Anyone this far behind has been away, and wants the present.
const MOST_WAITING = 40;

/** One thing that happened: a move, or at an online table also a join, a resignation and so on. */
export interface Happening {
  move?: number;
  seat?: number;
  action?: Action;
  rolls: Roll[];
  events: GameEvent[];
  /** At a lockstep table, what the dice came from. */
  shares?: string[];
  rolled_at?: string;
}

const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The dice that a move opened: those of an event whose `cups` has each seat's faces. */
export function openedBy({ events }: Happening): { face: number; seat: number }[] | undefined {
  const opened = events.flatMap(({ cups }) =>
    listed(cups).flatMap((cup, seat) =>
      listed(cup).flatMap((face) => (typeof face === "number" ? { face, seat } : [])),
    ),
  );
  return opened.length ? opened : undefined;
}

/** How much longer a move stays on show, so that the dice that it opened can be counted. */
function countingTime(happening: Happening): number {
  const opened = openedBy(happening);
  return opened ? 3000 + 150 * opened.length : 0;
}

/** How the game stands. */
export interface Standing {
  state: State;
  to_move?: number;
  legal_moves: Action[];
  result?: Result;
  /** At an online table that has a winner: each seat's place. */
  standings?: number[];
}

interface Frame {
  happening: Happening;
  standing: Standing;
  /** Made on this device, so to be shown without delay. */
  ours: boolean;
}

export class Playback {
  readonly standing;
  readonly history;
  /** True while the last move's dice are in the air. */
  readonly landing = signal(false);
  /** True while there is more to show. */
  readonly behind = signal(false);

  private waiting: Frame[] = [];
  private timer?: number;
  private restedAt = 0;

  constructor(standing: Standing, history: Happening[]) {
    this.standing = signal(standing);
    this.history = signal(history);
  }

  add(frame: Frame): void {
    this.waiting.push(frame);
    if (document.hidden || this.waiting.length > MOST_WAITING) this.skip();
    else if (!this.behind.peek()) this.next();
  }

  /** About how long it will take to show all that is waiting. */
  get seconds(): number {
    const shown = this.waiting.map(({ happening }) => THROW_MS + readingTime() + countingTime(happening));
    return (Math.max(0, this.restedAt - performance.now()) + sum(shown)) / 1000;
  }

  /** Goes straight to the present. */
  skip(): void {
    const happenings = this.waiting.map((frame) => frame.happening);
    this.reset(this.waiting.at(-1)?.standing ?? this.standing.peek(), [...this.history.peek(), ...happenings]);
  }

  reset(standing: Standing, history: Happening[]): void {
    clearTimeout(this.timer);
    this.waiting = [];
    this.restedAt = Math.min(this.restedAt, performance.now());
    batch(() => {
      this.standing.value = standing;
      this.history.value = history;
      this.landing.value = this.behind.value = false;
    });
  }

  private next(): void {
    const [frame] = this.waiting;
    this.behind.value = Boolean(frame);
    if (!frame) return;
    const wait = frame.ours || !frame.happening.move ? 0 : this.restedAt + readingTime() - performance.now();
    if (wait > 0) this.timer = setTimeout(() => this.show(), wait);
    else this.show();
  }

  private show(): void {
    const { happening, standing } = this.waiting.shift() as Frame;
    const thrown = happening.rolls.length > 0 && !calm();
    const rest = () => {
      this.landing.value = false;
      // What is no move, such as a resignation, leaves the opened dice their time.
      this.restedAt = Math.max(happening.move ? 0 : this.restedAt, performance.now() + countingTime(happening));
      this.next();
    };
    batch(() => {
      this.standing.value = standing;
      this.history.value = [...this.history.peek(), happening];
      this.landing.value = thrown;
      if (thrown) this.timer = setTimeout(() => batch(rest), THROW_MS);
      else rest();
    });
  }
}
