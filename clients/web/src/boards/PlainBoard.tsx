import type { Action, Description } from "dicewright";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useScene } from "../browser/taps";
import { Die } from "../dice/Die";
import { gameOf } from "../games";
import { describe, title } from "../words";
import { type BoardProps, namer } from "./board";
import { usePicks } from "./picks";
import { ScoreCard } from "./ScoreCard";
import { Tray } from "./Tray";

const keyOf = (action: Action) => JSON.stringify(Object.entries(action).sort());

/** A board for any game at all, drawn from the game's own description: dice, a score card, and the other moves. */
export function PlainBoard(board: BoardProps) {
  const { state, described, players, play } = board;
  const { labels = [], notes = [] } = described.description ?? {};
  const { rows = [], scores } = described.known ?? {};
  const offered = described.awaited ? [] : board.offered;
  const { picked, toggle } = usePicks(state);
  const box = usePicks(state);
  const kindOf = (move: Action) => gameOf(state.game)?.actions.find(({ type }) => type === move.type);
  const hasParts = (move: Action) => Boolean(move.faces && kindOf(move)?.any_part);
  const labelOf = (move: Action) => labels.find(({ action }) => keyOf(action) === keyOf(move))?.label ?? describe(move);
  const dice = layOut(board, offered.find(hasParts)?.faces);
  const faces = dice.filter((die) => picked.includes(die.name)).map((die) => die.face);
  const onCard = described.failed ? [] : rows.flatMap(({ action }) => action ?? []);
  const chosen = offered.length ? onCard.find((action) => box.picked.includes(keyOf(action))) : undefined;
  const buttons = offered.filter((move) => !onCard.some((action) => keyOf(action) === keyOf(move)));
  // The scores alone are on the scoreboard already.
  const hasCard = onCard.length > 0 || rows.some(({ cells }) => rows.length > 1 || `${cells}` !== `${scores}`);
  const controls = useRef<HTMLDivElement>(null);
  useScene(offered.length > 0);
  useScene(Boolean(chosen), controls);
  const pickDie = (name: string) => {
    box.pick([]);
    toggle(name);
  };

  return (
    <>
      <Tray board={board} beat={`${described.made ?? state.moves_made}`} low={hasCard}>
        <div class={`heap ${dice.length > 15 ? "large" : ""}`}>
          {dice.map(({ name, sides, face, pickable, thrown }) => {
            const die = <Die sides={sides} face={face} label={sides === 6 ? `${face}` : `${face} on the d${sides}`} />;
            const marks = { "data-die": name, "data-thrown": thrown };
            return pickable && offered.length ? (
              <button
                key={name}
                type="button"
                class="bare"
                aria-pressed={picked.includes(name)}
                onClick={() => pickDie(name)}
                {...marks}
              >
                {die}
              </button>
            ) : (
              <span key={name} {...marks}>
                {die}
              </span>
            );
          })}
        </div>
        <ul class="gutter figures">
          {notes.map((note, at) => (
            <li key={at}>{title(note)}</li>
          ))}
        </ul>
      </Tray>
      {hasCard && (
        <ScoreCard
          {...{ rows, players, labelOf, chosen }}
          outdated={described.failed}
          chooser={offered.length && onCard.length ? state.position.seat : undefined}
          choose={(action) => box.pick([keyOf(action)])}
          first={buttons.length ? undefined : onCard[0]}
        />
      )}
      <div class="controls" ref={controls}>
        {!offered.length && board.children}
        {offered.length < board.offered.length && <p class="waiting">Asking the server how the game stands…</p>}
        {chosen && (
          <Confirm key={keyOf(chosen)} label={labelOf(chosen)} yes={() => play(chosen)} no={() => box.pick([])} />
        )}
        {!chosen && offered.length > buttons.length && (
          <p class="prompt">{buttons.length ? "Or choose a box on the card." : "Choose a box on the card."}</p>
        )}
        {!chosen && (
          <div class="moves">
            {buttons.map((move, at) => {
              const part = hasParts(move) ? { ...move, faces } : undefined;
              const unpicked = part && !faces.length;
              return (
                <button
                  key={at}
                  type="button"
                  class={at ? "" : "primary"}
                  data-first={!at}
                  aria-disabled={unpicked}
                  title={kindOf(move)?.description}
                  onClick={() => unpicked || play(part ?? move)}
                >
                  {unpicked
                    ? `Tap dice to ${describe({ ...move, faces: undefined }).toLowerCase()}`
                    : part
                      ? describe(part)
                      : labelOf(move)}
                </button>
              );
            })}
          </div>
        )}
      </div>
    </>
  );
}

/** A box that is filled stays filled, so a tap on the card only chooses it. */
function Confirm({ label, yes, no }: { label: string; yes(): void; no(): void }) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus({ preventScroll: true }), []);
  return (
    <div class="moves confirm">
      <button type="button" class="primary" ref={button} onClick={yes}>
        Confirm: {label}
      </button>
      <button type="button" onClick={no}>
        Cancel
      </button>
    </div>
  );
}

/** The dice in play or, where the game shows none, those of the last move that had any. */
function layOut({ described: { description, made = Infinity }, moves }: BoardProps, whole: number[] = []) {
  const shown = moves.filter(({ move = 0 }) => move <= made);
  const rolls = shown.filter((move) => move.rolls.length).at(-1)?.rolls ?? [];
  const inPlay: Description["dice"] = description?.dice ?? whole.map((face) => ({ face, pickable: true }));
  const left = shown.at(-1)?.events.find((event) => Array.isArray(event.dice))?.dice as number[] | undefined;
  const resting = left && !shown.at(-1)?.rolls.length ? left.map((face) => ({ face, sides: undefined })) : rolls;
  const dice = inPlay.length ? inPlay : resting.map((die) => ({ ...die, pickable: false }));
  const fresh = shown.at(-1)?.rolls.map((roll) => roll.face) ?? [];
  const name = namer();
  return dice.map(({ face, sides, pickable }, at) => ({
    name: name(face),
    face,
    sides: sides ?? Math.max(face, (rolls.find((roll) => roll.face === face) ?? rolls[0])?.sides ?? 6),
    pickable,
    // Of the dice that show a face, the last are the ones just thrown.
    thrown: dice.slice(at).filter((die) => die.face === face).length <= fresh.filter((it) => it === face).length,
  }));
}
