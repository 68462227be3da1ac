import type { View } from "dicewright/client";
import { go, HOME } from "../browser/address";
import { familyOf, goalOf, nameOf } from "../games";
import { Heading } from "../parts/Heading";
import { Notice } from "../parts/Notice";
import { count } from "../words";
import { Chairs } from "./Chairs";
import { ClockWarning } from "./Clock";
import { Links } from "./Links";
import type { OnlineTable } from "./online-table";
import { savedTables, seatBefore, seatsAt } from "./saved";
import { freeSeats } from "./views";

export function Lobby({ table, view }: { table: OnlineTable; view: View }) {
  const { player, id } = table;
  async function leave() {
    const before = seatBefore(id);
    if (await table.leave()) go(before ? `table/${before}` : "");
  }
  return (
    <div class={`narrow ${familyOf(view.state.game)}`}>
      <Heading above={nameOf(view.state.game)}>{`Waiting for ${count(freeSeats(view), "more player")}`}</Heading>
      <p class="lead">{goalOf(view.state.game, view.state.options)}</p>
      <Chairs table={table} view={view} />
      <Notice>{table.trouble.value}</Notice>
      {!player && !seatsAt(id).length && savedTables.get(id)?.invite && (
        <a class="button primary" href={`#/join/${id}`}>
          Take a seat
        </a>
      )}
      <section class="panel">
        <h2>The game starts when every seat is taken</h2>
        {/* The invite to a reserved seat is its player's own, and no link to pass on. */}
        <Links id={id} invite={player && !view.seats[player.seat].user ? player.ticket.invite : undefined} />
        {/^https?:\/\/(localhost|127\.|\[::1\])/.test(HOME) && (
          <p class="quiet">
            These links work only on this computer. For other devices, start the server with <code>--host 0.0.0.0</code>{" "}
            and open this page by its network address.
          </p>
        )}
        <details>
          <summary>The server has already committed to its seed</summary>
          <p>This browser keeps the commitment, and checks every roll against it when the game ends.</p>
          <code>{view.commitment}</code>
        </details>
      </section>
      {player && <ClockWarning view={view} />}
      {player && (
        <button type="button" aria-disabled={table.sending.value} onClick={leave}>
          {table.hostToken ? "Close the table" : "Leave the table"}
        </button>
      )}
    </div>
  );
}
