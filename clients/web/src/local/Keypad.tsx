import { type Action, MoreDiceNeeded, type State, step } from "dicewright";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { REPEATS, useScene } from "../browser/taps";
import { Die } from "../dice/Die";
import type { LocalTable } from "./local-table";

interface Props {
  table: LocalTable;
  action: Action;
  /** The way to undo, which has to be in reach of the keys. */
  children: ComponentChildren;
}

/** Where people with real dice tap in what they threw. */
export function Keypad({ table, action, children }: Props) {
  const keypad = useRef<HTMLFieldSetElement>(null);
  const thrown = action.thrown ?? [];
  const dice = diceOf(table.playback.standing.value.state, action);
  const sides = dice[thrown.length];
  useScene(sides);
  useEffect(() => {
    keypad.current?.scrollIntoView({ block: "nearest" });
  }, [sides]);
  const enter = (face: number) => table.play({ ...action, thrown: [...thrown, face] });
  const type = ({ key, ctrlKey, metaKey }: KeyboardEvent) => {
    const face = key === "0" ? 10 : Number(key);
    if (key === "Backspace") table.undo();
    else if (sides <= 10 && face >= 1 && face <= sides && !ctrlKey && !metaKey) enter(face);
  };
  return (
    <fieldset class="keypad" ref={keypad} onKeyDown={type}>
      <legend aria-live="polite">
        {dice.length > 1 ? `Die ${thrown.length + 1} of ${dice.length}: what` : "What"} does the d{sides} show?
        {sides === 10 && <small> A 0 is the 10.</small>}
      </legend>
      <div class="entered">
        {dice.map((size, index) => (
          <span key={index} class={index < thrown.length ? "" : "ghost"}>
            <Die sides={size} face={thrown[index]} label={thrown[index]?.toString()} />
          </span>
        ))}
        {children}
      </div>
      <div class={`keys keys-${sides}`}>
        {Array.from({ length: sides }, (_, index) => index + 1).map((face) => (
          <button
            key={face}
            type="button"
            class="bare"
            data-first={face === 1}
            data-repeats={REPEATS.quickly}
            onClick={() => enter(face)}
          >
            <Die sides={sides} face={face} label={String(face)} />
          </button>
        ))}
      </div>
    </fieldset>
  );
}

/** The sides of all the dice that a move will throw, as far as can be told. The engine names them one at a time. */
function diceOf(state: State, action: Action): number[] {
  const thrown = [...(action.thrown ?? [])];
  for (;;) {
    try {
      return step(state, { ...action, thrown }).rolls.map((roll) => roll.sides);
    } catch (error) {
      if (!(error instanceof MoreDiceNeeded)) throw error;
      thrown.push(2); // every die has one, and it never calls for a further die
    }
  }
}
