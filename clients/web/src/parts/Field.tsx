import type { ComponentChildren } from "preact";

/** A labelled input. */
export function Field({ label, about, children }: { label: string; about?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
      {about && <small>{about}</small>}
    </label>
  );
}
