import type { View } from "dicewright/client";
import { useTicks } from "../parts/lifetime";
import { duration, minutesAndSeconds } from "../words";
import type { OnlineTable } from "./online-table";
import { localTime } from "./server-time";
import { freeSeats } from "./views";

/** The time left for the move, if it has a limit. */
export function Clock({ table }: { table: OnlineTable }) {
  const { clock, move_deadline } = table.view.value ?? {};
  if (!clock || !move_deadline) return null;
  // With no answer at all, the fault may be this device's, and then the clock runs on.
  if (table.outage.value?.code === "store_unavailable") return <span class="quiet">Clock stopped</span>;
  return <Countdown deadline={localTime(move_deadline)} seconds={clock.seconds} />;
}

function Countdown({ deadline, seconds }: { deadline: number; seconds: number }) {
  useTicks();
  const left = Math.max(0, Math.min(seconds, Math.ceil((deadline - Date.now()) / 1000)));
  const minutes = Math.floor(left / 60);
  return (
    <span class={left <= 10 ? "clock short" : "clock"} role="timer" aria-label="Time left for this move">
      <i style={{ "--left": `${(100 * left) / seconds}%` }} />
      {minutes < 60 ? minutesAndSeconds(left) : `${Math.floor(minutes / 60)} h ${minutes % 60} min`}
    </span>
  );
}

export function LockstepWarning({ seconds }: { seconds: number }) {
  return (
    <p class="warning">
      <strong>This is a lockstep table: keep this page open, and stay online.</strong> Your browser takes part in every
      throw, so that nobody can know a roll in advance. If it is away for {duration(seconds)}, or you take longer than
      that over a move, you are out.
    </p>
  );
}

/** For someone who is about to play, and should not walk away. */
export function ClockWarning({ view }: { view: View }) {
  const { clock } = view;
  if (!clock) return null;
  if (view.lockstep) return <LockstepWarning seconds={clock.seconds} />;
  return (
    <p class="warning">
      <strong>This table has a clock: {duration(clock.seconds)} for each move.</strong> It starts as soon as the{" "}
      {freeSeats(view) === 1 ? "free" : "last"} seat is taken. If your time runs out,{" "}
      {clock.on_timeout === "resign" ? "you are out" : "a move is made for you"}.
    </p>
  );
}
