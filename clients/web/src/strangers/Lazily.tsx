import type { ComponentChildren } from "preact";
import { useAnswer } from "../parts/lifetime";
import { Notice } from "../parts/Notice";

type Parts = typeof import("./lazy-parts");

/** Shows something from the script that only those who play strangers load. */
export function Lazily({ children }: { children(parts: Parts): ComponentChildren }) {
  const { answer, error } = useAnswer(() => import("./lazy-parts"), "once");
  if (answer) return children(answer);
  if (!error) return <p class="loading">Loading…</p>;
  // A browser does not ask twice for a module, and a newer server has it under another name.
  return (
    <Notice>
      This part of the page could not be loaded. Check your connection, and then{" "}
      <button type="button" class="chip" onClick={() => location.reload()}>
        Reload
      </button>
    </Notice>
  );
}
