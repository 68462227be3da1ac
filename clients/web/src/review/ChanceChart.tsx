import { colourOf } from "../table/table";

export interface Point {
  move: number;
  value: number;
}

interface Props {
  /** For each seat, the game's worth to it as the moves went by. */
  lines: Point[][];
  names: string[];
  /** Whether the values are chances, from 0 to 1, and not scores. */
  chances: boolean;
  /** How finely the values may be told. */
  precision?: number;
  /** Moves to ring, with the seat that made each. */
  marks: { move: number; seat: number }[];
}

export function ChanceChart({ lines, names, chances, precision = 0.01, marks }: Props) {
  const moves = Math.max(1, ...lines.map((line) => line.at(-1)?.move ?? 0));
  const top = chances ? 1 : 10 * Math.ceil(lines[0].reduce((most, { value }) => Math.max(most, value), 1) / 10);
  const x = (move: number) => (100 * move) / moves;
  const y = (value: number) => 100 - (100 * value) / top;
  const say = (value: number) => (chances ? `${Math.round(100 * value)}%` : value.toFixed(0));
  const told = (value: number) => say(Math.round(value / precision) * precision);
  // With two seats one line tells all: above it lies the other's share.
  const drawn = lines.length === 2 ? lines.slice(0, 1) : lines;
  const story = drawn.map((line, seat) => {
    if (!line.length) return "";
    const values = line.map(({ value }) => value);
    const [low, high] = [Math.min(...values), Math.max(...values)].map(told);
    return `${names[seat]}: from ${told(values[0])} to ${told(values[values.length - 1])}, lowest ${low}, highest ${high}.`;
  });
  return (
    <figure class="chance">
      <div class="scale" aria-hidden="true">
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{say(value)}</span>
        ))}
      </div>
      <div class={`plot ${lines.length === 2 ? `${colourOf(1)} shared` : ""}`}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={story.join(" ")}>
          {drawn.map((line, seat) => {
            const points = line.map(({ move, value }) => `${x(move).toFixed(2)},${y(value).toFixed(2)}`).join(" ");
            return (
              <g key={seat} class={colourOf(seat)}>
                {drawn.length === 1 && <polygon points={`0,100 ${points} 100,100`} />}
                <polyline points={points} />
              </g>
            );
          })}
          <line x1="0" x2="100" y1="50" y2="50" />
        </svg>
        {lines.length === 2 &&
          names.map((name, seat) => (
            <bdi key={seat} class={seat ? "whose above" : "whose below"} aria-hidden="true">
              {name}
            </bdi>
          ))}
        {marks.map(({ move, seat }) => {
          const value = (drawn[seat] ?? drawn[0]).find((point) => point.move === move)?.value ?? 0;
          return <i key={move} class={colourOf(seat)} style={{ left: `${x(move)}%`, top: `${y(value)}%` }} />;
        })}
      </div>
      <figcaption>
        <span>Start</span>
        <span class="legend">
          {lines.map((_, seat) => (
            <bdi key={seat} class={`name ${colourOf(seat)}`}>
              {names[seat]}
            </bdi>
          ))}
        </span>
        <span>Move {moves}</span>
      </figcaption>
    </figure>
  );
}
