import { useEffect, useState } from "preact/hooks";

interface Props {
  /** When the time is up, by this device's clock. */
  deadline: number;
  seconds: number;
}

export function Clock({ deadline, seconds }: Props) {
  const [, tick] = useState({});
  useEffect(() => {
    const timer = setInterval(() => tick({}), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.min(seconds, Math.ceil((deadline - Date.now()) / 1000)));
  const minutes = Math.floor(left / 60);
  return (
    <span class={left <= 10 ? "clock short" : "clock"} role="timer" aria-label="Time left for this move">
      <i style={{ "--left": `${(100 * left) / seconds}%` }} />
      {minutes < 60
        ? `${minutes}:${String(left % 60).padStart(2, "0")}`
        : `${Math.floor(minutes / 60)} h ${minutes % 60} min`}
    </span>
  );
}
