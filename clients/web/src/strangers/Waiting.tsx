import type { NewPlayer, Queue } from "dicewright/client";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { go, replace } from "../browser/address";
import { useScene } from "../browser/taps";
import { keepAwake } from "../browser/wake-lock";
import { Die } from "../dice/Die";
import { useLifetime, useTicks } from "../parts/lifetime";
import { count, minutesAndSeconds } from "../words";
import { Search } from "./search";

interface Props {
  player: NewPlayer;
  queue: Queue;
  failed(error: unknown): void;
}

/** The player is in the queue for as long as this is shown. */
export function Waiting({ player, queue, failed }: Props) {
  const [search, closed] = useLifetime((closed) => [new Search(player, queue, closed), closed] as const);
  useLifetime(keepAwake);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus({ preventScroll: true }), []); // the button that led here has gone
  useLayoutEffect(() => {
    function end(seat?: string) {
      if (!closed.aborted) replace(seat ? `table/${seat}` : "");
      // The game began before the player could leave, and its clock is running.
      else if (seat) go(`table/${seat}`);
    }
    search.outcome.then(end, failed);
  }, []);
  const status = search.status.value;
  useScene(search.wasStoodUp.value);
  return (
    <>
      <section class="chairs felt searching" aria-label="In the queue" tabIndex={-1} ref={panel}>
        <div class="row" aria-hidden="true">
          <span class="seat-0">
            <Die face={5} />
          </span>
          <span class={status === "matched" ? "seat-1" : "seat-1 ghost"}>
            <Die face={2} />
          </span>
        </div>
        <p role="status">{newsOf(search)}</p>
        <Stopwatch search={search} computerAfter={status === "waiting" ? queue.computer_after : undefined} />
      </section>
      <button type="button" aria-disabled={status === "leaving"} onClick={() => search.cancel()}>
        Cancel
      </button>
    </>
  );
}

function newsOf({ status, wasStoodUp }: Search): string {
  if (status.value === "leaving") return "Leaving the queue…";
  if (status.value === "matched") return "Found a game. Waiting for everybody to sit down…";
  if (!wasStoodUp.value) return "Looking for a stranger…";
  return "The other player did not come, so that game is off. You have kept your place. Looking again…";
}

function Stopwatch({ search, computerAfter }: { search: Search; computerAfter?: number }) {
  useTicks();
  const waited = Math.floor((Date.now() - search.began) / 1000);
  const left = computerAfter === undefined ? undefined : computerAfter - waited;
  return (
    <>
      <strong role="timer" aria-label="Time waited">
        {minutesAndSeconds(waited)}
      </strong>
      <small>
        {left !== undefined &&
          (left > 0
            ? `If nobody comes, a computer steps in after ${count(left, "more second")}.`
            : "A computer is about to step in.")}
      </small>
    </>
  );
}
