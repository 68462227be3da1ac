import { NotFound, type View } from "dicewright/client";
import { useState } from "preact/hooks";
import { Afterwards } from "../online/Afterwards";
import { Clock } from "../online/Clock";
import { Links } from "../online/Links";
import { Lobby } from "../online/Lobby";
import { OnlineTable } from "../online/online-table";
import { DeadEnd, Expired } from "../parts/DeadEnd";
import { Dialog } from "../parts/Dialog";
import { useLifetime } from "../parts/lifetime";
import { explain } from "../service";
import { TableView } from "../table/TableView";

export function OnlineGame({ id, slot }: { id: string; slot?: string }) {
  const table = useLifetime((closed) => new OnlineTable(id, `${id}/${slot}`, closed));
  const [view, lost] = [table.view.value, table.lost.value];
  if (lost instanceof NotFound) return <Expired />;
  if (lost) return <DeadEnd title="No seat at this table">{explain(lost)}</DeadEnd>;
  return (
    <>
      <div role="alert">
        {!table.connected.value && (
          <p class="notice">
            The connection is lost. The game is kept on the server, and this page keeps trying. Check your network.
          </p>
        )}
      </div>
      {view && slot && !table.player && <p class="notice">This browser has no seat here, so you are watching.</p>}
      {!view && <p class="loading">Finding the table…</p>}
      {view && (view.status === "waiting" ? <Lobby table={table} view={view} /> : <Game table={table} view={view} />)}
    </>
  );
}

function Game({ table, view }: { table: OnlineTable; view: View }) {
  const [open, setOpen] = useState<"share" | "resign">();
  const { player } = table;
  const { clock, move_deadline, seats } = view;
  const close = () => setOpen(undefined);
  const tools = (
    <>
      <button type="button" class="chip" onClick={() => setOpen("share")}>
        Share
      </button>
      {player && !view.result && !seats[player.seat].resigned && (
        <button type="button" class="chip" onClick={() => setOpen("resign")}>
          Resign
        </button>
      )}
    </>
  );
  const aside = (
    <>
      {!player && <span class="quiet">You are watching</span>}
      {clock && move_deadline && <Clock deadline={Date.parse(move_deadline) - table.skew} seconds={clock.seconds} />}
    </>
  );
  const resign = () => {
    close();
    table.resign();
  };
  return (
    <>
      <TableView table={table} tools={tools} aside={aside} afterwards={<Afterwards table={table} view={view} />} />
      {open === "share" && (
        <Dialog title="Let others watch" close={close}>
          <Links id={table.id} />
        </Dialog>
      )}
      {open === "resign" && (
        <Dialog title="Resign this game?" close={close}>
          <p>
            {seats.length > 2 ? "The computer will play your seat to the end." : "The game ends at once, and you lose."}
          </p>
          <button type="button" class="primary" onClick={resign}>
            Yes, resign
          </button>
        </Dialog>
      )}
    </>
  );
}
