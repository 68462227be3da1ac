import type { Action } from "dicewright";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useScene } from "../browser/taps";
import { Die } from "../dice/Die";
import { gameOf } from "../games";
import { Told } from "../table/Commentary";
import { openedBy } from "../table/playback";
import { describe, title } from "../words";
import { keyOf } from "./actions";
import type { BoardProps } from "./board";
import { Cups } from "./Cups";
import { type LaidDie, layOut } from "./layout";
import { Picker, rangesOf } from "./Picker";
import { usePicks } from "./picks";
import { ScoreCard } from "./ScoreCard";
import { Tray } from "./Tray";

/** A board for any game at all, drawn from the game's own description: dice, a score card, and the other moves. */
export function PlainBoard(board: BoardProps) {
  const { state, described, moves, players, play } = board;
  const { labels = [], notes = [], pickers } = described.description ?? {};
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
  const offCard = offered.filter((move) => !onCard.some((action) => keyOf(action) === keyOf(move)));
  const ranges = rangesOf(
    offCard.filter((move) => !hasParts(move)),
    pickers,
  );
  const buttons = offCard.filter((move) => !move.numbers || hasParts(move));
  // The scores alone are on the scoreboard already.
  const hasCard = onCard.length > 0 || rows.some(({ cells }) => rows.length > 1 || `${cells}` !== `${scores}`);
  const last = moves.at(-1);
  // The card would else contradict the opened cups, for as long as they are on show.
  const isStale = described.lag !== undefined && last && openedBy(last);
  const card = isStale ? rows.map((row) => ({ ...row, cells: row.cells.map(() => "") })) : rows;
  const controls = useRef<HTMLDivElement>(null);
  useScene(offered.length > 0);
  useScene(Boolean(chosen), controls);
  const pickDie = (name: string) => {
    box.pick([]);
    toggle(name);
  };
  const draw = ({ name, sides, face, hidden, pickable, thrown }: LaidDie) => {
    const label = sides === 6 ? `${face}` : `${face} on the d${sides}`;
    const die = <Die sides={sides} face={face} hidden={hidden} label={hidden ? undefined : label} />;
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
  };

  return (
    <>
      <Tray board={board} beat={`${described.made ?? state.moves_made}`} low={hasCard}>
        <Cups dice={dice} players={players} mover={board.mover} draw={draw} />
        <ul class="gutter figures">
          {last && (described.lag !== undefined || openedBy(last)) ? (
            <li class="told">
              <Told happening={last} nameAt={board.nameOfLast} />
            </li>
          ) : (
            notes.map((note, at) => <li key={at}>{title(note)}</li>)
          )}
        </ul>
      </Tray>
      {hasCard && (
        <ScoreCard
          {...{ rows: card, players, labelOf, chosen }}
          outdated={described.failed}
          chooser={offered.length && onCard.length ? state.position.seat : undefined}
          choose={(action) => box.pick([keyOf(action)])}
          first={offCard.length ? undefined : onCard[0]}
        />
      )}
      <div class="controls" ref={controls}>
        {!offered.length && board.children}
        {offered.length < board.offered.length && <p class="waiting">Asking the server how the game stands…</p>}
        {chosen && (
          <Confirm key={keyOf(chosen)} label={labelOf(chosen)} yes={() => play(chosen)} no={() => box.pick([])} />
        )}
        {!chosen && offered.length > offCard.length && (
          <p class="prompt">{offCard.length ? "Or choose a box on the card." : "Choose a box on the card."}</p>
        )}
        {!chosen && (
          <div class="moves">
            {ranges.map((range, at) => (
              <Picker key={`${state.moves_made} ${range.key}`} first={!at} {...{ range, labelOf, play }} />
            ))}
            {buttons.map((move, at) => {
              const first = !at && !ranges.length;
              const part = hasParts(move) ? { ...move, faces } : undefined;
              const unpicked = part && !faces.length;
              return (
                <button
                  key={at}
                  type="button"
                  class={first ? "primary" : ""}
                  data-first={first}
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
