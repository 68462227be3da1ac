import { useEffect, useMemo, useState } from "preact/hooks";

/** Makes something once for a component, with a signal that aborts when the component goes. */
export function useLifetime<T>(make: (closed: AbortSignal) => T): T {
  const [controller] = useState(() => new AbortController());
  useEffect(() => () => controller.abort(), [controller]);
  return useMemo(() => make(controller.signal), [controller]);
}

/** The outcome of `ask`, which runs again whenever `about` changes. Both fields are absent while it runs. */
export function useAnswer<T>(ask: () => Promise<T>, about: unknown): { answer?: T; error?: unknown } {
  const [outcome, setOutcome] = useState<{ about: unknown; answer?: T; error?: unknown }>();
  useEffect(() => {
    let wanted = true;
    ask().then(
      (answer) => wanted && setOutcome({ about, answer }),
      (error) => wanted && setOutcome({ about, error }),
    );
    return () => {
      wanted = false;
    };
  }, [about]);
  return outcome && outcome.about === about ? outcome : {};
}
