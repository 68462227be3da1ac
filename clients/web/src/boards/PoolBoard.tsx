import { useState } from "preact/hooks";
import { Die } from "../dice/Die";
import { goalOf } from "../games";
import { count, sum } from "../words";
import { type BoardProps, eventOf, namer } from "./board";
import { takenUp, usePicks } from "./picks";
import { Tally, Tray } from "./Tray";

interface PoolDie {
  name: string;
  face: number;
  thrown: boolean;
}

export function PoolBoard(board: BoardProps) {
  const { state, moves, offered, begun, landing, nameOfLast, play } = board;
  const size = state.options.dice ?? 0;
  const { picked, pick, toggle } = usePicks(state);
  const [focused, setFocused] = useState(0);
  const last = moves.at(-1);
  const ended = eventOf(last, "turn_end");
  const { pool, lost } = layOut(board);
  const choosing = offered.some((move) => move.type === "reroll");
  const faces = pool.filter((die) => picked.includes(die.name)).map((die) => die.face);
  const raised = begun ? takenUp(pool, begun.faces ?? [], picked) : picked;
  const worth = sum(pool.map((die) => die.face));

  // A heap of dice is one tab stop, and the arrow keys move inside it.
  const arrows = (event: KeyboardEvent) => {
    const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -size, End: size };
    if (!(event.key in steps)) return;
    event.preventDefault();
    const dice = (event.currentTarget as HTMLElement).querySelectorAll("button");
    dice[Math.max(0, Math.min(dice.length - 1, focused + steps[event.key as keyof typeof steps]))]?.focus();
  };

  return (
    <>
      <Tray board={board}>
        <Tally figure={last && worth}>
          {!last && `${count(size, "die", "dice")}, ready to roll`}
          {last && !ended && "in the pool"}
          {ended && (pool.length ? "banked by " : "and no dice left for ")}
          {ended && <bdi>{nameOfLast(ended.seat)}</bdi>}
        </Tally>
        <div
          class={`heap ${size > 40 ? "huge" : size > 15 ? "large" : ""} ${last && (landing || !ended) ? "" : "resting"}`}
          role="toolbar"
          aria-label="The pool"
          onKeyDown={arrows}
        >
          {pool.map(({ name, face, thrown }, index) => (
            <button
              key={name}
              type="button"
              class="bare"
              data-die={name}
              data-thrown={thrown}
              disabled={!choosing}
              aria-pressed={raised.includes(name)}
              tabIndex={index === Math.min(focused, pool.length - 1) ? 0 : -1}
              onFocus={() => setFocused(index)}
              onClick={() => toggle(name)}
            >
              <Die face={face} label={String(face)} />
            </button>
          ))}
        </div>
        <div class="gutter">
          <span class="caption">{lost.length ? `${lost.length} lost` : "1s end up here"}</span>
          {lost.map((name) => (
            <span key={name} class="lost" data-die={name}>
              <Die face={1} />
            </span>
          ))}
        </div>
      </Tray>
      <div class="controls">
        {!offered.length && board.children}
        {offered[0]?.type === "roll" && <p class="prompt">{goalOf(state.game, state.options)}</p>}
        {offered[0]?.type === "roll" && (
          <div class="moves">
            <button type="button" class="primary" data-first onClick={() => play({ type: "roll" })}>
              Roll {count(size, "die", "dice")}
            </button>
          </div>
        )}
        {choosing && (
          <>
            <Shortcuts pool={pool} picked={picked} pick={pick} />
            <div class="moves">
              <button
                type="button"
                class="primary"
                aria-disabled={!faces.length}
                onClick={() => faces.length && play({ type: "reroll", faces })}
              >
                {faces.length ? `Reroll ${count(faces.length, "die", "dice")}` : "Tap dice to reroll"}
              </button>
              <button type="button" onClick={() => play({ type: "bank" })}>
                Bank {worth}
              </button>
            </div>
          </>
        )}
      </div>
    </>
  );
}

function Shortcuts({ pool, picked, pick }: { pool: PoolDie[]; picked: string[]; pick(names: string[]): void }) {
  const below = (face: number) => pool.filter((die) => die.face < face);
  const shortcuts = {
    Lowest: pool.slice(0, 1),
    "2s": below(3),
    "All below 4": below(4),
    "Below 5": below(5),
    All: pool,
  };
  return (
    <fieldset class="shortcuts" aria-label="Pick dice">
      {Object.entries(shortcuts).map(([label, dice]) => {
        const chosen =
          dice.length > 0 && dice.length === picked.length && dice.every((die) => picked.includes(die.name));
        return (
          <button
            key={label}
            type="button"
            class="chip"
            data-first={label === "All below 4"}
            aria-disabled={!dice.length}
            aria-pressed={chosen}
            onClick={() => dice.length && pick(chosen ? [] : dice.map((die) => die.name))}
          >
            {label}
          </button>
        );
      })}
    </fieldset>
  );
}

/** Thrown dice land after those that were kept. Then the 1s leave, and the rest fall into order. */
function layOut({ state, moves, landing }: BoardProps): { pool: PoolDie[]; lost: string[] } {
  const size = state.options.dice ?? 0;
  const last = moves.at(-1);
  const left = (last?.events.find((event) => event.dice)?.dice ?? Array(size).fill(6)) as number[];
  const thrown = landing && last ? last.rolls.map((roll) => roll.face) : [];
  const kept = [...left];
  for (const face of thrown) if (face > 1) kept.splice(kept.lastIndexOf(face), 1);
  const name = namer();
  const lost = Array.from({ length: size - kept.length - thrown.length }, () => name(1));
  const pool = [...kept, ...thrown].map((face, index) => ({ name: name(face), face, thrown: index >= kept.length }));
  return { pool, lost };
}
