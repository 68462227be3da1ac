import type { Action, Description } from "dicewright";
import { useId, useState } from "preact/hooks";
import { REPEATS } from "../browser/taps";
import { describe, title } from "../words";
import { keyOf } from "./actions";

/** Moves that differ only in their numbers. */
export interface Range {
  key: string;
  label: string;
  names: string[];
  moves: Action[];
}

/** Groups the moves that have numbers. The description, where there is one, names each group and orders its numbers. */
export function rangesOf(moves: Action[], pickers: Description["pickers"] = []): Range[] {
  const ranges = new Map<string, Range>();
  for (const move of moves) {
    const { numbers, ...action } = move;
    if (!numbers) continue;
    const own = Object.keys(numbers).sort();
    const key = `${keyOf(action)} ${own}`;
    const picker = pickers.find(
      (it) => keyOf(it.action) === keyOf(action) && `${it.numbers.map(({ name }) => name).sort()}` === `${own}`,
    );
    const names = picker?.numbers.map(({ name }) => name) ?? own;
    const range = ranges.get(key) ?? { key, label: picker?.label ?? describe(action), names, moves: [] };
    range.moves.push(move);
    ranges.set(key, range);
  }
  return [...ranges.values()];
}

type Numbers = Record<string, number>;

/** Each number offers what is legal with those before it, and takes the value wished for or else its lowest. */
function narrow({ names, moves }: Range, wishes: Numbers) {
  let left = moves;
  const dials = names.map((name) => {
    const valueIn = (move: Action) => (move.numbers as Numbers)[name];
    const values = [...new Set(left.map(valueIn))].sort((one, other) => one - other);
    const value = values.includes(wishes[name]) ? wishes[name] : values[0];
    left = left.filter((move) => valueIn(move) === value);
    return { name, values, value };
  });
  return { dials, move: left[0] };
}

interface Props {
  range: Range;
  /** Whether it is the first thing on offer. */
  first: boolean;
  labelOf(move: Action): string;
  play(move: Action): void;
}

/** A dial for each number, and the button that makes the move. */
export function Picker({ range, first, labelOf, play }: Props) {
  const [wishes, setWishes] = useState<Numbers>({});
  const { dials, move } = narrow(range, wishes);
  const shown = Object.fromEntries(dials.map(({ name, value }) => [name, value]));
  return (
    <>
      <fieldset class="picker" aria-label={range.label}>
        {dials.map((dial, at) => (
          <Dial
            key={dial.name}
            {...dial}
            first={first && !at}
            set={(value) => setWishes({ ...shown, [dial.name]: value })}
          />
        ))}
        {/* One dial can move another, which a screen reader would not otherwise hear. */}
        <span class="unseen" aria-live="polite">
          {Object.keys(wishes).length > 0 && labelOf(move)}
        </span>
      </fieldset>
      <button type="button" class={first ? "primary" : ""} onClick={() => play(move)}>
        {labelOf(move)}
      </button>
    </>
  );
}

interface DialProps {
  name: string;
  values: number[];
  value: number;
  first: boolean;
  set(value: number): void;
}

function Dial({ name, values, value, first, set }: DialProps) {
  const id = useId();
  const words = title(name.replaceAll("-", " "));
  // These are for a thumb. The list has the arrow keys, so Tab passes them by.
  const nudge = (by: number, verb: string, sign: string) => {
    const next = values[values.indexOf(value) + by];
    return (
      <button
        type="button"
        tabIndex={-1}
        aria-label={`${verb} ${words.toLowerCase()}`}
        aria-disabled={next === undefined}
        data-repeats={REPEATS.freely}
        onClick={() => next === undefined || set(next)}
      >
        {sign}
      </button>
    );
  };
  return (
    <div class="dial">
      <label for={id}>{words}</label>
      {nudge(-1, "Lower", "−")}
      <select id={id} value={value} data-first={first} onChange={(event) => set(Number(event.currentTarget.value))}>
        {values.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
      {nudge(1, "Raise", "+")}
    </div>
  );
}
