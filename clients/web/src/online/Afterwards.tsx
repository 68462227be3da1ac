import type { View } from "dicewright/client";
import { AnotherGame } from "../strangers/AnotherGame";
import { me } from "../strangers/saved";
import type { OnlineTable } from "./online-table";
import { Rematch } from "./Rematch";
import { savedSeats } from "./saved";
import { TableVerdict } from "./TableVerdict";

/** The end of an online game: its verdict, and the way to another. */
export function Afterwards({ table, view }: { table: OnlineTable; view: View }) {
  const { id, key, player } = table;
  const [seat, own] = [savedSeats.get(key), me()];
  const queue = own && seat?.user === own.user ? seat.queue : undefined;
  const review = (
    <a class="button" href={`#/check/table/${player ? key : id}`}>
      Check and review
    </a>
  );
  return (
    <>
      <TableVerdict table={table} />
      {own && queue && <AnotherGame player={own} queue={queue} view={view} />}
      {/* A stranger who has moved on would never come to a rematch. */}
      {view.queue ? (
        <div class="moves">{review}</div>
      ) : (
        <Rematch table={table} id={view.rematch}>
          {review}
        </Rematch>
      )}
    </>
  );
}
