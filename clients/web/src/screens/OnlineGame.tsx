import type { View } from "dicewright/client";
import { useScene } from "../browser/taps";
import { isTray } from "../games";
import { Afterwards } from "../online/Afterwards";
import { AtTable } from "../online/AtTable";
import { Game } from "../online/Game";
import { Lobby } from "../online/Lobby";
import { OwnSeats } from "../online/OwnSeats";
import { OnlineTable } from "../online/online-table";
import { RoundDevice } from "../online/RoundDevice";
import { mustStayAwake, StayAwake } from "../online/StayAwake";
import { seatsAt } from "../online/saved";
import { useLifetime } from "../parts/lifetime";
import { Notice } from "../parts/Notice";
import { TrayTable } from "../tray/TrayTable";

export function OnlineGame({ id, slot }: { id: string; slot?: string }) {
  // Whatever the address, since one that names a seat must not show its secrets to whoever has the device.
  const isShared = useLifetime(() => seatsAt(id).some(({ data }) => data.shared));
  return isShared ? <RoundDevice id={id} /> : <OneSeat id={id} slot={slot} />;
}

function OneSeat({ id, slot }: { id: string; slot?: string }) {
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
  if (isTray(props.view.state.game)) return <TrayTable table={props.table} />;
  return <Game {...props} afterwards={<Afterwards {...props} />} />;
}
