import type { View } from "dicewright/client";
import { useState } from "preact/hooks";
import { useScene } from "../browser/taps";
import { isTray } from "../games";
import { Afterwards } from "../online/Afterwards";
import { AtTable } from "../online/AtTable";
import { Clock } from "../online/Clock";
import { Links } from "../online/Links";
import { Lobby } from "../online/Lobby";
import { OwnSeats } from "../online/OwnSeats";
import { OnlineTable } from "../online/online-table";
import { mustStayAwake, StayAwake } from "../online/StayAwake";
import { seatsAt } from "../online/saved";
import { Throwing } from "../online/Throwing";
import { Dialog } from "../parts/Dialog";
import { useLifetime } from "../parts/lifetime";
import { Notice } from "../parts/Notice";
import { TableView } from "../table/TableView";
import { TrayTable } from "../tray/TrayTable";

export function OnlineGame({ id, slot }: { id: string; slot?: string }) {
  const table = useLifetime((closed) => new OnlineTable(id, `${id}/${slot}`, closed));
  return (
    <AtTable table={table}>
      {(view) => (
        <>
          {!table.player && <Onlooker id={id} wantedSeat={Boolean(slot)} />}
          {table.isPlaying && mustStayAwake(view) && <StayAwake />}
          <Stage table={table} view={view} />
        </>
      )}
    </AtTable>
  );
}

/** Someone who is only watching may have a seat here all the same, or may have looked for one. */
function Onlooker({ id, wantedSeat }: { id: string; wantedSeat: boolean }) {
  const isSeated = seatsAt(id).length > 0;
  useScene(isSeated);
  if (!isSeated) return <Notice>{wantedSeat && "This browser has no seat here, so you are watching."}</Notice>;
  return (
    <p class="warning row reminder pinned">
      <span>You have a seat at this table.</span>
      <OwnSeats id={id} />
    </p>
  );
}

function Stage(props: { table: OnlineTable; view: View }) {
  if (props.view.status === "waiting") return <Lobby {...props} />;
  return isTray(props.view.state.game) ? <TrayTable table={props.table} /> : <Game {...props} />;
}

function Game({ table, view }: { table: OnlineTable; view: View }) {
  const [open, setOpen] = useState<"share" | "resign">();
  const { player, isPlaying: playing } = table;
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
      {!player && <span class="quiet">You are watching</span>}
      <Clock table={table} />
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
        afterwards={<Afterwards table={table} view={view} />}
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
