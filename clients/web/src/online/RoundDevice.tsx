import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { go } from "../browser/address";
import { judgeSeats } from "../check/judging";
import { HandOver } from "../local/HandOver";
import { useAttempt } from "../parts/attempt";
import { useLifetime } from "../parts/lifetime";
import { Notice } from "../parts/Notice";
import { type Happening, openedBy } from "../table/playback";
import type { Level } from "../table/table";
import { AtTable } from "./AtTable";
import { Game } from "./Game";
import { OnlineTable } from "./online-table";
import { sharedSeatsAt } from "./saved";
import { openRoundDevice } from "./sitting";
import { TableVerdict } from "./TableVerdict";

/**
 * A game with secrets, played by several people at one device. The screen is a watcher's until somebody takes the
 * device, and that seat's until another person is to move or the cups are opened, when everybody looks. Who has it is
 * never saved, so a reload asks again.
 */
export function RoundDevice({ id }: { id: string }) {
  const keys = useLifetime(() => sharedSeatsAt(id));
  const [held, setHeld] = useState<{ seat: number; since: number }>();
  const holder = held?.seat;
  const open = useLifetime((closed) => new OnlineTable(id, "", closed));
  const own = useLifetime(
    (closed) => (holder === undefined ? undefined : new OnlineTable(id, keys[holder], closed)),
    holder,
  );
  const table = own && (own.view.value || own.lost.value) ? own : open;
  const next = awaitedAt(table);
  // The watcher's table has the same news a moment later, and would else ask for the wrong person.
  const isLevel = (open.view.value?.version ?? 0) >= (table.view.value?.version ?? 0);
  const passes = table === own && next !== undefined && next !== holder && isLevel;
  const isShownRound =
    held &&
    own?.view.value?.status === "playing" &&
    own.playback.history.value.some((it) => openedSince(held.since, it));
  useLayoutEffect(() => {
    if (!(passes || isShownRound)) return;
    if (!isShownRound) open.playback.skip();
    setHeld(undefined);
  }, [passes, isShownRound]);

  let instead: ComponentChildren;
  if (next !== undefined && table === open && holder === undefined) {
    const take = () => setHeld({ seat: next, since: open.view.value?.state.moves_made ?? 0 });
    instead = <HandOver seat={next} name={table.players.value[next].name} take={take} />;
  } else if (next !== undefined && next !== table.player?.seat) {
    instead = <p class="waiting">{table.trouble.value || own?.trouble.value || "One moment…"}</p>;
  }
  return (
    <AtTable table={table}>
      {(view) => (
        // With a key of its own, nothing that was drawn for one seat is left for the next.
        <Game key={table.key} {...{ table, view, instead }} afterwards={<Afterwards table={table} keys={keys} />} />
      )}
    </AtTable>
  );
}

function openedSince(move: number, happening: Happening): boolean {
  return (happening.move ?? 0) > move && Boolean(openedBy(happening));
}

/** The person who is to move, once all that came before has been shown. */
function awaitedAt(table: OnlineTable): number | undefined {
  if (!table.view.value || table.playback.behind.value) return undefined;
  const { to_move } = table.playback.standing.value;
  const player = to_move === undefined ? undefined : table.players.value[to_move];
  return player?.here && !player.resigned ? to_move : undefined;
}

function Afterwards({ table, keys }: { table: OnlineTable; keys: Record<number, string> }) {
  const { attempt, busy, trouble } = useAttempt();
  const players = table.players.value;
  const { game, options } = table.playback.standing.value.state;
  const seats = players.map(({ name, here, computer }) => ({ name, computer: here ? undefined : (computer as Level) }));
  const again = () =>
    attempt(
      () => openRoundDevice(game, seats, options),
      (key) => go(`table/${key}`),
    );
  return (
    <>
      <TableVerdict table={table} judge={() => judgeSeats(table.id, Object.values(keys))} />
      <Notice>{trouble.text.value}</Notice>
      <div class="moves">
        <button type="button" class="primary" aria-disabled={busy} onClick={again}>
          Play again
        </button>
        {Object.entries(keys).map(([seat, key]) => (
          <a key={key} class="button" href={`#/check/table/${key}`}>
            <span>
              Check as <bdi>{players[Number(seat)].name}</bdi>
            </span>
          </a>
        ))}
      </div>
    </>
  );
}
