import type { NewPlayer, SessionPage } from "dicewright/client";
import { useEffect, useState } from "preact/hooks";
import { nameOf } from "../games";
import { seatsAt } from "../online/saved";
import { freeSeats, namesAt } from "../online/views";
import { useAttempt } from "../parts/attempt";
import { ComputerMark } from "../parts/ComputerMark";
import { Notice } from "../parts/Notice";
import { service } from "../service";
import { dateAndTime } from "../words";

const PAGE = 10;

type Table = SessionPage["sessions"][number];

/** The server's pages can be short, and hold tables whose game has not begun, or never did. */
async function withMore(token: string, { sessions, next_cursor }: SessionPage): Promise<SessionPage> {
  const found = [...sessions];
  let cursor = next_cursor;
  do {
    const page = await service.listPlayerSessions(token, { limit: PAGE, cursor });
    found.push(...page.sessions.filter((table) => !freeSeats(table)));
    cursor = page.next_cursor;
  } while (cursor && found.length < sessions.length + PAGE);
  return { sessions: found, next_cursor: cursor };
}

export function PastGames({ player }: { player: NewPlayer }) {
  const [list, setList] = useState<SessionPage>();
  const { attempt, busy, trouble } = useAttempt();
  const more = () => void attempt(() => withMore(player.token, list ?? { sessions: [] }), setList);
  useEffect(more, []);
  return (
    <section class="panel" aria-label="Games">
      <h2>Games</h2>
      {list?.sessions.length === 0 && <p class="quiet">The server has no game of yours.</p>}
      {list && list.sessions.length > 0 && (
        <ol class="entries">
          {list.sessions.map((table) => (
            <Row key={table.id} table={table} user={player.user} />
          ))}
        </ol>
      )}
      <Notice>{trouble.text.value}</Notice>
      {(list ? list.next_cursor : trouble.text.value) && (
        <button type="button" aria-disabled={busy} onClick={more}>
          {list ? "Show more" : "Try again"}
        </button>
      )}
    </section>
  );
}

function Row({ table, user }: { table: Table; user: string }) {
  const { id, game, seats, board, result, standings, created_at } = table;
  const names = namesAt(table);
  const own = seats.findIndex((seat) => seat.user === user);
  const rivals = seats
    .filter(({ seat }) => seat !== own)
    .map(({ seat, computer }, at) => [
      at > 0 && ", ",
      computer ? <ComputerMark key={seat} level={computer} /> : <bdi key={seat}>{names[seat]}</bdi>,
    ]);
  const key = seatsAt(id).find(({ data }) => data.ticket.seat === own)?.id;
  const [verb, to] = result
    ? ["Review", `check/table/${key ?? id}`]
    : key
      ? ["Play on", `table/${key}`]
      : ["Watch", `watch/${id}`];
  const date = dateAndTime(created_at);
  return (
    <li>
      <span class="who">
        <span>
          {nameOf(game)}, against {rivals}
        </span>
        <small>
          {date} · {board && (standings || !result) ? "rated" : "not rated"}
        </small>
      </span>
      <span>{result && outcomeOf(own, standings)}</span>
      <a class="chip" href={`#/${to}`} aria-label={`${verb}: ${nameOf(game)}, ${date}`}>
        {verb}
      </a>
    </li>
  );
}

function outcomeOf(seat: number, standings?: number[]): string {
  if (!standings) return "No winner";
  if (standings[seat] !== 1) return "Lost";
  return standings.filter((place) => place === 1).length > 1 ? "Tied" : "Won";
}
