import type { View } from "dicewright/client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../parts/Dialog";
import { isRated, Stakes } from "../strangers/Stakes";
import { TableView } from "../table/TableView";
import { Clock } from "./Clock";
import { Links } from "./Links";
import type { OnlineTable } from "./online-table";
import { Throwing } from "./Throwing";

interface Props {
  table: OnlineTable;
  view: View;
  /** Takes the place of the moves. */
  instead?: ComponentChildren;
  afterwards: ComponentChildren;
}

/** The playing screen of a table on the server. */
export function Game({ table, view, instead, afterwards }: Props) {
  const [open, setOpen] = useState<"share" | "resign">();
  const playing = table.isPlaying;
  const close = () => setOpen(undefined);
  const tools = (
    <>
      <button type="button" class="chip" onClick={() => setOpen("share")}>
        Share
      </button>
      {playing && (
        <button type="button" class="chip" onClick={() => setOpen("resign")}>
          Resign
        </button>
      )}
    </>
  );
  const aside = (
    <>
      {view.lockstep && !view.result && <span class="quiet">Lockstep</span>}
      {!table.players.value.some(({ here }) => here) && <span class="quiet">You are watching</span>}
      <Clock table={table} />
      <Stakes view={view} />
    </>
  );
  const resign = () => {
    close();
    table.resign();
  };
  return (
    <>
      <TableView
        table={table}
        tools={tools}
        aside={aside}
        throwing={view.lock && <Throwing view={view} players={table.players.value} />}
        instead={instead}
        afterwards={afterwards}
        isRated={isRated(view)}
      />
      {open === "share" && (
        <Dialog title="Let others watch" close={close}>
          <Links id={table.id} />
        </Dialog>
      )}
      {open === "resign" && playing && (
        <Dialog title="Resign this game?" close={close}>
          <p>{costOfResigning(view)}</p>
          <button type="button" class="primary" onClick={resign}>
            Yes, resign
          </button>
        </Dialog>
      )}
    </>
  );
}

function costOfResigning({ seats, lockstep }: View): string {
  if (seats.length <= 2) return "The game ends at once, and you lose.";
  const people = seats.filter(({ computer, resigned }) => !computer && !resigned);
  if (lockstep && people.length === 1) return "No other person is left, so the game ends at once with no winner.";
  return "You come last, and the computer plays your seat to the end.";
}
