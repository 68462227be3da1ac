import { useMemo } from "preact/hooks";
import { path } from "../browser/address";
import { claim } from "../browser/claims";
import { useScene } from "../browser/taps";
import { isTray, nameOf } from "../games";
import { useLifetime } from "../parts/lifetime";
import { Clock } from "./Clock";
import { OnlineTable } from "./online-table";
import { mustStayAwake, StayAwake } from "./StayAwake";
import { savedSeats } from "./saved";

/** Gives the shares of the lockstep seats that are not on show, in the tab that the user last turned to. */
export function Elsewhere() {
  const isOurs = useLifetime((closed) => claim("shares", closed)).value;
  // A new seat comes with a new screen, or from another tab.
  const keys = useMemo(() => (isOurs ? neededSeats() : []), [path.value, isOurs]);
  const away = keys.filter((key) => savedSeats.has(key) && path.value.join("/") !== `table/${key}`);
  return (
    <>
      {away.map((key) => (
        <Unattended key={key} seat={key} />
      ))}
    </>
  );
}

/** A tray throws only when its owner asks. */
function neededSeats(): string[] {
  return savedSeats
    .all()
    .flatMap(({ id, data }) => (data.ticket.lockstep && !data.over && !isTray(data.game) ? id : []));
}

/** Shares are given without the player, but moves are not, so this keeps the way back in sight. */
function Unattended({ seat }: { seat: string }) {
  const [id] = seat.split("/");
  const table = useLifetime((closed) => new OnlineTable(id, seat, closed, true));
  const view = table.isPlaying && table.view.value;
  // A screen about the same table has its own way to the seat.
  const reminds = view && path.value[1] !== id;
  useScene(Boolean(reminds));
  if (!view) return null;
  const myTurn = table.player?.myTurn;
  const news = view.status === "waiting" ? "is waiting for players" : myTurn ? "is waiting for your move" : "goes on";
  return (
    <>
      {reminds && (
        <section class={`warning row reminder ${myTurn ? "pinned" : ""}`} aria-label="Lockstep game">
          <span role="status">
            <strong>
              Your game of {nameOf(view.state.game)} {news}.
            </strong>{" "}
            {table.trouble.value || (!myTurn && "Keep this page open: it takes part in every throw.")}
          </span>
          <Clock table={table} />
          <a class="button primary" href={`#/table/${seat}`}>
            Back to the table
          </a>
        </section>
      )}
      {path.value[0] !== "table" && mustStayAwake(view) && <StayAwake />}
    </>
  );
}
