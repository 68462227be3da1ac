import type { State } from "dicewright";
import { ComputerMark } from "../parts/ComputerMark";
import { count, ordinal } from "../words";
import { colourOf, type Player, placesOf, type Standing, scoresOf } from "./table";

interface Props {
  standing: Standing;
  players: Player[];
  /** Where the page cannot work them out. */
  scores?: number[];
}

export function Scoreboard({ standing, players, scores = scoresOf(standing) }: Props) {
  const { state, to_move } = standing;
  const { position, options } = state;
  const places = placesOf(standing, players);
  const full = options.target ?? (position.damage_dice ? 6 : Math.max(position.record ?? Math.max(...scores), 1));
  const alone = players.length > 1 && players.filter((player) => player.here).length === 1;
  return (
    <ol class={`scoreboard seats-${Math.min(players.length, 5)}`} aria-label="Scores">
      {players.map((player, seat) => {
        const tags = [
          player.computer ? <ComputerMark level={player.computer} /> : alone && player.here && "you",
          player.exit,
          standing.result ? places && placeOf(places, seat) : roleOf(state, seat),
        ];
        return (
          <li key={seat} class={colourOf(seat)} aria-current={seat === to_move}>
            <bdi class="name">{player.name}</bdi>
            <span class="score">{scores[seat]}</span>
            <span class="tags">{tags.filter(Boolean).map((tag, at) => [at > 0 && " · ", tag])}</span>
            <span class="track">
              <span style={{ width: `${Math.min(100, (100 * (scores[seat] ?? 0)) / full)}%` }} />
            </span>
          </li>
        );
      })}
    </ol>
  );
}

function placeOf(places: number[], seat: number): string | false {
  if (places[seat] === 1) return "winner";
  const isShared = places.some((place, other) => place === places[seat] && other !== seat);
  return places.length > 2 && `${isShared ? "joint " : ""}${ordinal(places[seat])}`;
}

function roleOf({ position: { leader, holder, misses, record }, options }: State, seat: number): string | false {
  if (holder === seat) return "holds the record";
  if (misses?.[seat]) return misses[seat] === options.attempts ? "out" : count(misses[seat], "miss", "misses");
  if (record) return `must beat ${record}`;
  return leader === seat && "throws first";
}
