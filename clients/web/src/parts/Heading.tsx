import { useEffect, useRef } from "preact/hooks";

let firstScreen = true;

/** A screen's heading. It names the tab, and on a change of screen takes the focus, so that screen readers say it. */
export function Heading({ children: text, above }: { children: string; above?: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${text} · Dicewright`;
  }, [text]);
  useEffect(() => {
    if (!firstScreen && !document.activeElement?.closest("main")) heading.current?.focus({ preventScroll: true });
    firstScreen = false;
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {above && <small>{above} </small>}
      {text}
    </h1>
  );
}
