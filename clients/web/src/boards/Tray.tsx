import type { ComponentChildren } from "preact";
import { useDiceMotion } from "../dice/motion";
import type { BoardProps } from "./board";

/** The felt that a game's dice are thrown on. */
export function Tray({ board, children }: { board: BoardProps; children: ComponentChildren }) {
  const tray = useDiceMotion(`${board.state.moves_made} ${board.landing}`);
  return (
    <div class={board.landing ? "tray felt landing" : "tray felt"} ref={tray}>
      {children}
    </div>
  );
}

/** The big figure at the top of a tray. */
export function Tally({ figure, children }: { figure?: number; children: ComponentChildren }) {
  return (
    <p class="tally">
      {figure !== undefined && <strong>{figure}</strong>} <span>{children}</span>
    </p>
  );
}
