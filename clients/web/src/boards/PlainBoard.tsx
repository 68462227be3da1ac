import type { Action } from "dicewright";
import { Die } from "../dice/Die";
import { gameOf } from "../games";
import { describe, title } from "../words";
import type { BoardProps } from "./board";
import { usePicks } from "./picks";
import { Tray } from "./Tray";

/** A board for any game at all: the last dice, the position's figures, and a button for each legal move. */
export function PlainBoard(board: BoardProps) {
  const { state, moves, offered, landing, play } = board;
  const { picked, toggle } = usePicks(state.moves_made);
  const rolls = moves.filter((move) => move.rolls.length).at(-1)?.rolls ?? [];
  const figures = Object.entries(state.position).filter(([name]) => name !== "seat" && name !== "scores");
  const kindOf = (move: Action) => gameOf(state.game)?.actions.find(({ type }) => type === move.type);
  const divisible = offered.find((move) => move.faces && kindOf(move)?.any_part === "faces");
  const part = divisible?.faces?.filter((_, at) => picked.includes(String(at))) ?? [];
  const choices = offered.map((move) => (move === divisible && part.length ? { ...move, faces: part } : move));
  return (
    <>
      <Tray board={board}>
        <div class="heap">
          {rolls.map(({ sides, face }, at) => (
            <span key={at} data-die={at} data-thrown={landing}>
              <Die sides={sides} face={face} label={`${face} on the d${sides}`} />
            </span>
          ))}
        </div>
        <dl class="gutter figures">
          {figures.map(([name, value]) => (
            <div key={name}>
              <dt>{title(name)}</dt>
              <dd>{typeof value === "string" ? value : JSON.stringify(value)}</dd>
            </div>
          ))}
        </dl>
      </Tray>
      <div class="controls">
        {!offered.length && board.children}
        {divisible && (
          <fieldset class="shortcuts" aria-label="Pick dice">
            {divisible.faces?.map((face, at) => (
              <button
                key={at}
                type="button"
                class="chip"
                aria-pressed={picked.includes(`${at}`)}
                onClick={() => toggle(`${at}`)}
              >
                {face}
              </button>
            ))}
          </fieldset>
        )}
        <div class="moves">
          {choices.map((move, at) => (
            <button
              key={at}
              type="button"
              class={at ? "" : "primary"}
              data-first={!at}
              title={kindOf(move)?.description}
              onClick={() => play(move)}
            >
              {describe(move)}
            </button>
          ))}
        </div>
      </div>
    </>
  );
}
