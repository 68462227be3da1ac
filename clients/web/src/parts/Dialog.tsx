import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** Slides in from the side, and is as tall as the window. */
  drawer?: boolean;
  close(): void;
  children: ComponentChildren;
}

/** A native modal dialog, which brings its own focus trap and Escape key. It is open for as long as it is rendered. */
export function Dialog({ title, drawer, close, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={drawer ? "drawer" : ""} aria-labelledby={id} onClose={close} {...{ closedby: "any" }}>
      <header>
        <h2 id={id}>{title}</h2>
        <button type="button" class="chip" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      {children}
    </dialog>
  );
}
