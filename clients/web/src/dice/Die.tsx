import { COUNTER, PIPS, SHAPES } from "./shapes";

interface Props {
  sides?: number;
  /** A die at rest shows its highest face. */
  face?: number;
  /** What a screen reader says. Without it the die is decoration. */
  label?: string;
}

export function Die({ sides = 6, face = sides, label }: Props) {
  return (
    <svg class={`die d${sides}`} viewBox="0 0 100 100" role="img" aria-label={label} aria-hidden={!label}>
      {sides === 6 && PIPS[face] ? <Cube face={face} /> : <Polyhedron sides={sides} face={face} />}
    </svg>
  );
}

function Cube({ face }: { face: number }) {
  return (
    <>
      <rect class="edge" x="5" y="8" width="90" height="90" rx="20" />
      <rect class="body" x="5" y="2" width="90" height="88" rx="20" />
      <path class="gleam" d="M12 26q0-17 17-17h30" />
      {PIPS[face].map((cell) => (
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

function Polyhedron({ sides, face }: { sides: number; face: number }) {
  const { outline, facets, label } = SHAPES[sides] ?? COUNTER;
  return (
    <>
      <polygon class="body" points={outline} />
      {facets.map(([points, light]) => (
        <polygon key={points} points={points} fill={light > 0 ? "#fff" : "#000"} opacity={Math.abs(light) * 0.36} />
      ))}
      <text x="50" y={label[0]} dy=".35em" font-size={label[1]}>
        {face}
      </text>
    </>
  );
}
