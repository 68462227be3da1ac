import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { settle } from "../browser/taps";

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
  useLayoutEffect(() => {
    dialog.current?.showModal();
    settle();
    return () => settle();
  }, []);
  // A tap outside closes it, but not the second half of the double tap that opened it. WebKit has no `closedby`.
  const pressed = ({ target, clientX: x, clientY: y }: MouseEvent) => {
    const element = dialog.current as HTMLDialogElement;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const outside = target === element && (x < left || x > right || y < top || y > bottom);
    if (outside && !element.closest("[data-settling]")) element.close();
  };
  return (
    <dialog ref={dialog} class={drawer ? "drawer" : ""} aria-labelledby={id} onClose={close} onMouseDown={pressed}>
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
