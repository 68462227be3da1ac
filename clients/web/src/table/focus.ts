import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * A move replaces the buttons, and the focus would be lost with the one that was pressed. This hands it to the
 * control marked `data-first` inside the element that gets the ref, unless the user has taken it elsewhere.
 */
export function useFocusOnMoves() {
  const area = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const adrift = !focused || focused.matches("body, h1, :disabled");
    if (adrift) area.current?.querySelector<HTMLElement>('[data-first="true"]')?.focus({ preventScroll: true });
  });
  return area;
}
