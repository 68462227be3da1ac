import { NotFound, type View } from "dicewright/client";
import type { ComponentChildren } from "preact";
import { useScene } from "../browser/taps";
import { isTray } from "../games";
import { DeadEnd } from "../parts/DeadEnd";
import { Notice } from "../parts/Notice";
import { explain } from "../service";
import type { OnlineTable } from "./online-table";
import { savedSeats, seatBefore } from "./saved";
import { neverStarted } from "./views";

/** A screen about an online table, or why there can be none. */
export function AtTable({ table, children }: { table: OnlineTable; children(view: View): ComponentChildren }) {
  const [view, lost] = [table.view.value, table.lost.value];
  useScene(lost ?? view?.status === "waiting");
  if (lost instanceof NotFound) {
    const wasTray = isTray(savedSeats.get(table.key)?.game ?? "");
    return (
      <DeadEnd title="This table is gone" onward={wasTray ? { to: "tray", label: "Open a new tray" } : undefined}>
        It has expired, or the link is not whole. Open a new table, or ask for a new link.
      </DeadEnd>
    );
  }
  if (lost) return <DeadEnd title="This table cannot be shown">{explain(lost)}</DeadEnd>;
  if (view && neverStarted(view) && !table.player) return <Closed view={view} />;
  if (view) return children(view);
  return (
    <>
      <Notice>{table.trouble.value}</Notice>
      <p class="loading">Finding the table…</p>
    </>
  );
}

function Closed({ view }: { view: View }) {
  const before = seatBefore(view.id);
  const onward = before
    ? { to: `table/${before}`, label: "Back to the last game" }
    : { to: `new/${view.state.game}/online`, label: "Open a new table" };
  return (
    <DeadEnd title="No game was played" onward={onward}>
      {view.result?.reason === "cancelled"
        ? "The host closed the table before the start."
        : "The server closed the table before every seat was taken."}
    </DeadEnd>
  );
}
