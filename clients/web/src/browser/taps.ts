/**
 * A tap acts only on what the player has had time to see. So for a moment whatever has just changed takes no taps
 * (`[data-settling]` in controls.css), and nor does a button that was just tapped. Keys are not held back.
 */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

// Longer than the gap in a double tap, and shorter than it takes to look and choose.
const SETTLE_MS = 450;
// How far a finger strays between the halves of a double tap.
const SLIP_PX = 16;

/** For a button that people tap several times on purpose: its `data-repeats` is the least gap, in milliseconds. */
export const REPEATS = { freely: 0, quickly: 180, steadily: 250 };

const timers = new WeakMap<Element, number>();

/** Keeps taps off all that an element holds, for a moment. */
export function settle(element: Element = document.body, ms = SETTLE_MS): void {
  clearTimeout(timers.get(element));
  element.setAttribute("data-settling", "");
  timers.set(
    element,
    setTimeout(() => element.removeAttribute("data-settling"), ms),
  );
}

/** Settles the whole page, or only a `part`, whenever `scene` changes. It names what a tap would now mean. */
export function useScene(scene: unknown, part?: RefObject<Element | null>): void {
  const shown = useRef(scene);
  useLayoutEffect(() => {
    const element = part ? part.current : document.body;
    if (element && shown.current !== scene) settle(element);
    shown.current = scene;
  });
}

interface Tap {
  control: HTMLElement;
  x: number;
  y: number;
  at: number;
}

const gapOf = ({ dataset }: HTMLElement) => Number(dataset.repeats ?? SETTLE_MS);

/** Whether `tap` is the second half of a double tap, on the same button or just over its edge. */
function echoes(last: Tap, tap: Tap): boolean {
  if (tap.control === last.control) return tap.at - last.at < gapOf(tap.control);
  const slipped = last.control.isConnected && Math.hypot(tap.x - last.x, tap.y - last.y) < SLIP_PX;
  return slipped && tap.at - last.at < SETTLE_MS;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function guardTaps(): void {
  let last: Tap | undefined;
  // The button must catch the second tap and drop it. If it let the tap pass, a phone would give it to a neighbour.
  addEventListener(
    "click",
    (event) => {
      const control = (event.target as Element).closest<HTMLElement>("button, summary");
      if (!control || !event.detail) return; // a key's click has no detail
      const tap = { control, x: event.clientX, y: event.clientY, at: event.timeStamp };
      if (last && echoes(last, tap)) return drop(event);
      last = tap;
      settle(control, gapOf(control));
    },
    { capture: true },
  );
  // A key that is held down would press each button as it gets the focus.
  addEventListener(
    "keydown",
    (event) => {
      const pressing = (event.target as Element).matches("button, a") && /^(Enter|\d)$/.test(event.key);
      if (pressing && event.repeat) drop(event);
    },
    { capture: true },
  );
}
