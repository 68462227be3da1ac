import { useState } from "preact/hooks";

/** The dice that a player has picked up. Every move puts them down again. */
export function usePicks(move: number) {
  const [picks, setPicks] = useState({ move, names: [] as string[] });
  const picked = picks.move === move ? picks.names : [];
  const pick = (names: string[]) => setPicks({ move, names });
  const toggle = (name: string) =>
    pick(picked.includes(name) ? picked.filter((old) => old !== name) : [...picked, name]);
  return { picked, pick, toggle };
}
