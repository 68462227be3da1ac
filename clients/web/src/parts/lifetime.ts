import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { passed, willPass } from "../outage";

/** Makes something for a component, anew whenever `about` changes, with a signal that aborts when it is done with. */
export function useLifetime<T>(make: (closed: AbortSignal) => T, about?: unknown): T {
  const controller = useMemo(() => new AbortController(), [about]);
  useLayoutEffect(() => () => controller.abort(), [controller]);
  return useMemo(() => make(controller.signal), [controller]);
}

/** Draws a component that shows the time again and again. */
export function useTicks(): void {
  const [, tick] = useState({});
  useEffect(() => {
    const timer = setInterval(() => tick({}), 250);
    return () => clearInterval(timer);
  }, []);
}

/**
 * The outcome of `ask`, which runs again whenever `about` changes. Both fields are absent while it runs.
 * After an outage it asks again by itself.
 */
export function useAnswer<T>(ask: () => Promise<T>, about: unknown): { answer?: T; error?: unknown } {
  const [outcome, setOutcome] = useState<{ about: unknown; answer?: T; error?: unknown }>();
  useEffect(() => {
    const wanted = new AbortController();
    const { signal } = wanted;
    async function run(tries: number): Promise<void> {
      try {
        const answer = await ask();
        if (!signal.aborted) setOutcome({ about, answer });
      } catch (error) {
        if (!signal.aborted) setOutcome({ about, error });
        if (willPass(error) && (await passed(error, signal, tries))) void run(tries + 1);
      }
    }
    void run(1);
    return () => wanted.abort();
  }, [about]);
  return outcome && outcome.about === about ? outcome : {};
}
