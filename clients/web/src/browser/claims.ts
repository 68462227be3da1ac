/** Sharing something scarce between this browser's tabs. Web Locks would do, but plain http has none. */

import { type ReadonlySignal, signal } from "@preact/signals";

/** True while this is the tab, of all that claim `what`, that the user has last turned to. */
export function claim(what: string, closed: AbortSignal): ReadonlySignal<boolean> {
  const held = signal(false);
  const channel = new BroadcastChannel(`dicewright:${what}`);
  const tab = Math.random();
  const later = new Set<number>();
  let since = 0;

  function renew() {
    if (document.hidden) return;
    since = Date.now() + tab; // the fraction breaks a tie
    later.clear();
    channel.postMessage({ tab, since });
    held.value = true;
  }
  const withdraw = () => channel.postMessage({ tab, since: 0 });

  channel.onmessage = ({ data }) => {
    if (data.since > since) later.add(data.tab);
    else later.delete(data.tab);
    held.value = later.size === 0;
  };
  for (const sign of ["focus", "pointerdown", "pageshow", "visibilitychange"]) {
    addEventListener(sign, renew, { capture: true, signal: closed });
  }
  addEventListener("pagehide", withdraw, { signal: closed });
  closed.addEventListener("abort", () => {
    withdraw();
    channel.close();
  });
  renew();
  return held;
}
