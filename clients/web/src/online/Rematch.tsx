import type { ComponentChildren } from "preact";
import { go } from "../browser/address";
import { useScene } from "../browser/taps";
import { useAttempt } from "../parts/attempt";
import { useLifetime } from "../parts/lifetime";
import { Notice } from "../parts/Notice";
import { OnlineTable } from "./online-table";
import { savedSeats, seatsAt } from "./saved";
import { takeRematch } from "./sitting";

const NEWS: Record<string, string> = {
  closed: "The last rematch was called off.",
  waiting: "A rematch is open.",
  playing: "The rematch has begun.",
  finished: "The rematch has been played.",
};

interface Props {
  table: OnlineTable;
  /** The latest rematch, if one was ever opened. */
  id?: string;
  /** More to do, beside the rematch. */
  children: ComponentChildren;
}

/** Offers a rematch, as it stands now: the old table does not say if it has been closed since. */
export function Rematch({ table, id, children }: Props) {
  const next = useLifetime((closed) => (id ? new OnlineTable(id, "", closed) : undefined), id);
  const { attempt, busy, trouble } = useAttempt();
  const view = next?.view.value;
  const calledOff = next?.lost.value || ["cancelled", "abandoned"].includes(view?.result?.reason ?? "");
  const stage = calledOff ? "closed" : (view?.status ?? "none");
  const begun = stage === "playing" || stage === "finished";
  const seat = id && table.player && seatsAt(id).find((held) => held.id === savedSeats.get(table.key)?.next);
  useScene(stage);

  const take = () =>
    attempt(
      () => takeRematch(table.key),
      (key) => go(`table/${key}`),
    );
  const offer = () => {
    if (seat && stage !== "closed") return <Link to={`table/${seat.id}`}>Go to the rematch</Link>;
    if (begun || (stage === "waiting" && !table.player)) return <Link to={`watch/${id}`}>Watch the rematch</Link>;
    return (
      table.player && (
        <button type="button" class="primary" aria-disabled={busy} onClick={take}>
          {stage === "waiting" && !busy ? "Join the rematch" : "Rematch"}
        </button>
      )
    );
  };
  return (
    <>
      <p role="status">{!busy && NEWS[stage]}</p>
      <Notice>{trouble.text.value}</Notice>
      <div class="moves">
        {offer()}
        {children}
      </div>
    </>
  );
}

function Link({ to, children }: { to: string; children: string }) {
  return (
    <a class="button primary" href={`#/${to}`}>
      {children}
    </a>
  );
}
