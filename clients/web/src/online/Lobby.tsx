import type { View } from "dicewright/client";
import { go, HOME } from "../browser/address";
import { familyOf, goalOf, nameOf } from "../games";
import { Heading } from "../parts/Heading";
import { count } from "../words";
import { Chairs } from "./Chairs";
import { Links } from "./Links";
import type { OnlineTable } from "./online-table";

export function Lobby({ table, view }: { table: OnlineTable; view: View }) {
  const { player, id } = table;
  const free = view.seats.filter((seat) => !seat.taken).length;
  return (
    <div class={`narrow ${familyOf(view.state.game)}`}>
      <Heading above={nameOf(view.state.game)}>{`Waiting for ${count(free, "more player")}`}</Heading>
      <p class="lead">{goalOf(view.state.game, view.state.options)}</p>
      <Chairs view={view} mine={player?.seat} />
      <div role="alert">{table.trouble.value && <p class="notice">{table.trouble.value}</p>}</div>
      <section class="panel">
        <h2>The game starts when every seat is taken</h2>
        <Links id={id} invite={player?.ticket.invite} />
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
      {player && (
        <button type="button" onClick={async () => (await table.leave()) && go("")}>
          {table.hostToken ? "Close the table" : "Leave the table"}
        </button>
      )}
    </div>
  );
}
