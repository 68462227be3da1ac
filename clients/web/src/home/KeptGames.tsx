import { useEffect } from "preact/hooks";
import { mayBeCleared } from "../browser/storage";
import { useScene } from "../browser/taps";
import { familyOf, isTray, nameOf } from "../games";
import { savedGames, summaryOf } from "../local/saved";
import { savedSeats } from "../online/saved";
import { forgetSeat, refreshSeats } from "../online/sitting";
import type { Summary } from "../table/summary";
import { count, dateAndTime } from "../words";

interface Kept {
  to: string;
  game: string;
  saved: number;
  over: boolean;
  summary?: Summary;
  /** For an online game: who this browser is there. */
  online?: { seat?: number; name: string };
  forget(): void;
}

function allKept(): Kept[] {
  const local = savedGames.all().map(({ id, saved, data }): Kept => {
    const forget = () => savedGames.remove(id);
    return { to: `game/${id}`, game: data.setup.game, saved, over: data.over, summary: summaryOf(data), forget };
  });
  const seats = savedSeats.all();
  const online = seats.flatMap(({ id, saved, data: { game, name, over, ticket, summary, shared } }): Kept[] => {
    const kept = { to: `table/${id}`, game, saved, over, summary };
    if (!shared) return [{ ...kept, online: { seat: ticket.seat, name }, forget: () => forgetSeat(id) }];
    // The seats that pass this device round are one game.
    const keys = seats.flatMap((seat) => (seat.data.ticket.session === ticket.session ? seat.id : []));
    return id === keys[0] ? [{ ...kept, to: `watch/${ticket.session}`, forget: () => keys.forEach(forgetSeat) }] : [];
  });
  return [...local, ...online].sort((one, other) => other.saved - one.saved);
}

/** The games that this browser has kept, those still running first. */
export function KeptGames() {
  useEffect(() => void refreshSeats(), []);
  const all = allKept();
  const [running, finished] = [all.filter((game) => !game.over), all.filter((game) => game.over)];
  useScene(all.map(({ to, over }) => `${to} ${over}`).join());
  if (!all.length) return null;
  return (
    <section class="kept" aria-label="Your games">
      {running.length > 0 && [<h2 key="heading">Carry on</h2>, <List key="list" games={running} />]}
      {finished.length > 0 && (
        <details>
          <summary>{count(finished.length, "finished game")}</summary>
          <List games={finished} />
        </details>
      )}
      {mayBeCleared.value && running.length > 0 && (
        <p class="quiet">Games are kept only in this browser, which may clear them if you stay away for a week.</p>
      )}
    </section>
  );
}

function List({ games }: { games: Kept[] }) {
  return (
    <ul>
      {games.map((kept) => (
        <Entry key={kept.to} {...kept} />
      ))}
    </ul>
  );
}

function Entry(kept: Kept) {
  const { to, game, saved, over, summary, online, forget } = kept;
  const date = saved ? dateAndTime(saved) : "";
  const warning = online
    ? "Forget this seat? It cannot be had back, and you will not be able to play on."
    : "Forget this unfinished game? You will not be able to go back to it.";
  return (
    <li class={familyOf(game)}>
      <a href={`#/${to}`}>
        <strong>{nameOf(game)}</strong>{" "}
        {summary && !summary.waiting && !isTray(game) && (
          <span>
            {summary.names.map((name, seat) => [
              seat > 0 && " · ",
              <bdi key={seat}>{name}</bdi>,
              summary.scores[seat] !== undefined && `\u00a0${summary.scores[seat]}`,
            ])}
          </span>
        )}{" "}
        <small>
          {online && !isTray(game) && ["Online, as ", <bdi key="name">{online.name}</bdi>, summary && " · "]}
          <bdi>{progressOf(kept)}</bdi>
        </small>{" "}
        <small>{date}</small>
      </a>
      <button
        type="button"
        class="chip"
        aria-label={`Forget ${nameOf(game)}, ${date}`}
        onClick={() => (over || confirm(warning)) && forget()}
      >
        Forget
      </button>
    </li>
  );
}

function progressOf({ game, summary, online, over }: Kept): string {
  if (!summary) return "";
  const { names, moves, toMove, winners, waiting } = summary;
  if (isTray(game) && (winners || !over)) return winners ? "Ended" : count(moves, "roll");
  if (winners) return `${winners.map((seat) => names[seat]).join(" and ") || "Nobody"} won`;
  if (over) return "The table is gone";
  if (waiting) return `Waiting for ${count(waiting, "more player")}`;
  return online && toMove === online.seat ? "Your turn" : count(moves, "move");
}
