import type { GameEvent } from "dicewright";
import { spell } from "../words";
import { colourOf, defaultName, type Happening, type Player } from "./table";

const MOST_LINES = 150;
const NOTABLE = ["turn_end", "record", "strike", "critical", "fumble", "game_over", "resigned", "timeout"];

/** Newest first. A screen reader hears each line as it is added. */
export function Commentary({ history, players }: { history: Happening[]; players: Player[] }) {
  const first = Math.max(0, history.length - MOST_LINES);
  // Before the start a seat can change hands.
  const nameThen = (seat: number, when: number) => {
    if (!history[when].events.some(({ type }) => type === "joined" || type === "left")) return players[seat]?.name;
    const joins = history.slice(0, when + 1).flatMap(({ events }) => events.filter((event) => event.type === "joined"));
    return String(joins.filter((event) => event.seat === seat).at(-1)?.name ?? defaultName(seat));
  };
  const lines = history.slice(first).map((happening, at) => (
    <li key={first + at} class={colourOf(happening.seat ?? happening.events[0]?.seat ?? 0)}>
      {happening.events.map((event, index) => (
        <Sentence key={index} event={event} nameAt={(seat) => nameThen(seat, first + at)} />
      ))}
    </li>
  ));
  return (
    <section class="commentary panel">
      <h2>Commentary</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div role="log" aria-label="Commentary" tabIndex={0}>
        <ol>{lines.reverse()}</ol>
        {!lines.length && <p class="quiet">The table is set. Nobody has thrown yet.</p>}
      </div>
    </section>
  );
}

/** The rules say "Seat 0". People have names, which are only ever text. */
function Sentence({ event, nameAt }: { event: GameEvent; nameAt(seat: number): string }) {
  const text = event.text.replace(/\b[1-6]( [1-6]){10,}\b/g, (faces) => `(${spell(faces.split(" ").map(Number))})`);

  return (
    <span class={NOTABLE.includes(event.type) ? "notable" : ""}>
      {text.split(/\bSeat (\d+)/).map((part, at) => (at % 2 ? <bdi key={at}>{nameAt(Number(part))}</bdi> : part))}{" "}
    </span>
  );
}
