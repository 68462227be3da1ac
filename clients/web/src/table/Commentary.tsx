import type { GameEvent } from "dicewright";
import { describe, spell, visible } from "../words";
import { colourOf, defaultName, type Happening, type Player, standIn } from "./table";

const MOST_LINES = 150;
const NOTABLE = ["turn_end", "record", "strike", "critical", "fumble", "game_over", "resigned", "timeout", "dropped"];

interface Props {
  history: Happening[];
  players: Player[];
  /** Whether the rolls that have shares were checked. */
  checked?: boolean;
}

/** Newest first. A screen reader hears each line as it is added. */
export function Commentary({ history, players, checked }: Props) {
  const first = Math.max(0, history.length - MOST_LINES);
  const lines = history.slice(first).map((happening, at) => (
    <li key={first + at} class={colourOf(happening.seat ?? happening.events[0]?.seat ?? 0)}>
      <Line history={history} at={first + at} players={players} />
      {checked && happening.shares && (
        <small class="checked" title="This browser has worked these dice out again, from the shares that were locked.">
          checked
        </small>
      )}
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

/**
 * One happening in words. A table's events also come as `named_text`, but the page has names for seats that the table
 * has none for, and sets each name apart from the text round it.
 */
export function Line({ history, at, players }: { history: Happening[]; at: number; players: Player[] }) {
  const nameAt = (seat: number) => nameThen(history, at, seat, players[seat]);
  return <Told happening={history[at]} nameAt={nameAt} />;
}

/** A move whose events are all another seat's secrets is told by its action. */
export function Told({ happening, nameAt }: { happening: Happening; nameAt(seat: number): string }) {
  const { events, action, seat = 0 } = happening;
  if (!events.length && action) return [<bdi key="name">{nameAt(seat)}</bdi>, `: ${describe(action)}.`];
  return events.map((event, index) => <Sentence key={index} event={event} nameAt={nameAt} />);
}

/** Who had the seat at that point. It can change hands before the start, and pass to the computer after it. */
export function nameThen(history: Happening[], at: number, seat: number, player?: Player): string {
  const own = (type: string) => (happening: Happening) =>
    happening.events.find((event) => event.type === type && event.seat === seat);
  if (!player) return defaultName(seat);
  // A stand-in only makes moves. All else, such as a change of name, is still the player's.
  if (player.resigned && history[at]?.move && history.slice(0, at).some(own("resigned"))) return standIn(player.name);
  const gone = !history[at].move && history.slice(at).some(own("left"));
  if (!gone) return player.name;
  const joins = history.slice(0, at + 1).flatMap((happening) => own("joined")(happening) ?? []);
  return visible(String(joins.at(-1)?.name ?? "")) || defaultName(seat);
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
