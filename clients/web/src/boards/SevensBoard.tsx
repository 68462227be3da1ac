import type { GameEvent } from "dicewright";
import { Die } from "../dice/Die";
import { goalOf } from "../games";
import { count, sum } from "../words";
import { type BoardProps, eventOf, lastTurn, namer } from "./board";
import { takenUp, usePicks } from "./picks";
import { Tally, Tray } from "./Tray";

export function SevensBoard(board: BoardProps) {
  const { state, moves, offered, begun, landing, nameOfLast, play } = board;
  const { throws = 0, throw_limit = 0, dice = [] } = state.position;
  const { picked, toggle } = usePicks(state);
  const ended = eventOf(moves.at(-1), "turn_end");
  const { loose, pairs } = layOut(board);
  const sevens = pairs.filter(({ fresh }) => fresh).map(({ dice: [low] }) => ({ name: low.name, face: 7 }));
  const raised = begun ? takenUp(sevens, Array(begun.rethrow_pairs ?? 0).fill(7), picked) : picked;
  const canPutBack = offered.some((move) => move.rethrow_pairs);
  const throwAgain = () => play(picked.length ? { type: "throw", rethrow_pairs: picked.length } : { type: "throw" });

  return (
    <>
      <Tray board={board}>
        <Tally figure={moves.length ? sum(loose.map((die) => die.face)) : undefined}>
          {!moves.length && "Six dice, ready to throw"}
          {moves.length > 0 && !ended && `unpaired after throw ${throws} of ${throw_limit}`}
          {ended && (loose.length ? "scored by " : "and a clean table for ")}
          {ended && <bdi>{nameOfLast(ended.seat)}</bdi>}
        </Tally>
        <div class={`heap six ${moves.length && (landing || !ended) ? "" : "resting"}`}>
          {loose.map(({ name, face }) => (
            <span key={name} data-die={name} data-thrown={landing}>
              <Die face={face} label={String(face)} />
            </span>
          ))}
        </div>
        <div class="gutter pairs">
          <span class="caption">{canPutBack ? "Tap a pair to throw it too" : "Pairs that make 7"}</span>
          {pairs.map(({ dice: [low, high], fresh }) => (
            <button
              key={low.name}
              type="button"
              class="bare pair"
              disabled={!canPutBack || !fresh}
              aria-label={`Pair of ${low.face} and ${high.face}`}
              aria-pressed={raised.includes(low.name)}
              onClick={() => toggle(low.name)}
            >
              {[low, high].map(({ name, face }) => (
                <span key={name} data-die={name}>
                  <Die face={face} />
                </span>
              ))}
            </button>
          ))}
        </div>
      </Tray>
      <div class="controls">
        {!offered.length && board.children}
        {offered.length > 0 && (
          <>
            <p class="prompt">
              {throws
                ? `You have ${count(throw_limit - throws, "throw")} left. A low score is good.`
                : goalOf(state.game, state.options)}
            </p>
            <div class="moves">
              <button type="button" class="primary" data-first onClick={throwAgain}>
                Throw {throws ? dice.length + 2 * picked.length : 6} dice
              </button>
              {throws > 0 && (
                <button type="button" onClick={() => play({ type: "stop" })}>
                  Stop on {sum(dice)}
                </button>
              )}
            </div>
          </>
        )}
      </div>
    </>
  );
}

/** The turn's six dice: those still loose, and the pairs set aside. Only the last throw's pairs are `fresh`. */
function layOut({ moves, landing }: BoardProps) {
  const turn = lastTurn(moves).filter((move) => eventOf(move, "throw"));
  let paired: number[] = [];
  let older = 0;
  let loose = [1, 2, 3, 4, 5, 6];
  for (const move of turn) {
    const event = eventOf(move, "throw") as GameEvent;
    const inTheAir = landing && move === turn.at(-1);
    older = paired.length - 2 * (move.action?.rethrow_pairs ?? 0);
    paired = [...paired.slice(0, older), ...(inTheAir ? [] : (event.paired as number[]))];
    loose = (inTheAir ? event.thrown : event.dice) as number[];
  }
  const name = namer();
  const aside = paired.map((face) => ({ name: name(face), face }));
  const pairs = aside.flatMap((die, at) => (at % 2 ? [] : [{ dice: [die, aside[at + 1]], fresh: at >= older }]));
  return { pairs, loose: loose.map((face) => ({ name: name(face), face })) };
}
