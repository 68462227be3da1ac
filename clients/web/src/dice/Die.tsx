import { COUNTER, PIPS, SHAPES } from "./shapes";

interface Props {
  sides?: number;
  /** A die at rest shows its highest face. */
  face?: number;
  /** Whether it lies face down. */
  hidden?: boolean;
  /** What a screen reader says. Without it the die is decoration. */
  label?: string;
}

export function Die({ sides = 6, face = sides, hidden, label }: Props) {
  const shown = hidden ? undefined : face;
  return (
    <svg
      class={`die d${sides} ${hidden ? "down" : ""}`}
      viewBox="0 0 100 100"
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {sides === 6 && PIPS[face] ? <Cube face={shown} /> : <Polyhedron sides={sides} face={shown} />}
    </svg>
  );
}

function Cube({ face }: { face?: number }) {
  return (
    <>
      <rect class="edge" x="5" y="8" width="90" height="90" rx="20" />
      <rect class="body" x="5" y="2" width="90" height="88" rx="20" />
      <path class="gleam" d="M12 26q0-17 17-17h30" />
      {face === undefined && <Figure y={47} size={58} />}
      {PIPS[face ?? 0].map((cell) => (
        <circle
          key={cell}
          class={face === 1 ? "pip ace" : "pip"}
          cx={27 + 23 * (cell % 3)}
          cy={24 + 22.5 * Math.floor(cell / 3)}
          r={face === 1 ? 14 : 8.4}
        />
      ))}
    </>
  );
}

function Polyhedron({ sides, face }: { sides: number; face?: number }) {
  const { outline, facets, label } = SHAPES[sides] ?? COUNTER;
  return (
    <>
      <polygon class="body" points={outline} />
      {facets.map(([points, light]) => (
        <polygon key={points} points={points} fill={light > 0 ? "#fff" : "#000"} opacity={Math.abs(light) * 0.36} />
      ))}
      <Figure face={face} y={label[0]} size={label[1]} />
    </>
  );
}

function Figure({ face, y, size }: { face?: number; y: number; size: number }) {
  return (
    <text x="50" y={y} dy=".35em" font-size={size}>
      {face ?? "?"}
    </text>
  );
}
