/** How dice move. A board only says where each die is; this makes it get there. */

import { useLayoutEffect, useRef } from "preact/hooks";

export const THROW_MS = 620;
const SLIDE = { duration: 380, easing: "cubic-bezier(.3, .8, .3, 1)" };

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

interface Place {
  x: number;
  y: number;
  width: number;
}

/**
 * Animates the elements with a `data-die` name inside the element that gets the ref. Whenever `beat` changes, those
 * marked `data-thrown` tumble in, and the others slide from wherever the die of that name last was.
 */
export function useDiceMotion(beat: string) {
  const tray = useRef<HTMLDivElement>(null);
  const last = useRef({ beat: "", places: new Map<string | undefined, Place>() });
  useLayoutEffect(() => {
    if (calm() || !tray.current) return;
    const dice = [...tray.current.querySelectorAll<HTMLElement>("[data-die]")];
    // Offsets, unlike bounding boxes, take no notice of an animation that is still running.
    const places = dice.map((die) => ({ x: die.offsetLeft, y: die.offsetTop, width: die.offsetWidth }));
    if (beat !== last.current.beat) {
      dice.forEach((die, index) => {
        const from = last.current.places.get(die.dataset.die);
        if (die.dataset.thrown === "true") tumble(die);
        else if (from) slide(die, from, places[index]);
      });
    }
    last.current = { beat, places: new Map(dice.map((die, index) => [die.dataset.die, places[index]])) };
  });
  return tray;
}

function tumble(die: HTMLElement): void {
  const about = (size: number) => (Math.random() - 0.5) * 2 * size;
  const [x, spin] = [about(110), 300 + about(140)];
  die.animate(
    [
      { transform: `translate(${x}px, 170px) rotate(${-spin}deg) scale(1.5)`, opacity: 0, easing: "ease-out" },
      { transform: `translate(${x / 9}px, -18px) rotate(24deg) scale(1.14)`, opacity: 1, offset: 0.55 },
      { transform: "translate(0, 4px) rotate(-9deg) scale(.97)", offset: 0.8, easing: "ease-out" },
      { transform: "none" },
    ],
    { duration: THROW_MS - 160, delay: Math.random() * 90, fill: "backwards" },
  );
}

function slide(die: HTMLElement, from: Place, to: Place): void {
  const grown = (from.width - to.width) / 2;
  const [x, y] = [from.x - to.x + grown, from.y - to.y + grown];
  if (!x && !y) return;
  die.animate(
    [{ transform: `translate(${x}px, ${y}px) scale(${from.width / to.width})` }, { transform: "none" }],
    SLIDE,
  );
}
