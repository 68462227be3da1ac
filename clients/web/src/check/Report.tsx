import type { Verification } from "dicewright";
import type { ComponentChildren } from "preact";

import { nameOf } from "../games";
import { count } from "../words";
import type { Case } from "./examine";
import { Moves } from "./Moves";
import { Verdict } from "./Verdict";

export interface Findings extends Case {
  found: Verification;
  /** What the reader should know about how it was checked. */
  notes: string[];
  /** A transcript has no names, but a game from this browser does. */
  names?: string[];
}

export const namesIn = ({ transcript, names }: Findings) =>
  names ?? Array.from({ length: transcript.players ?? 8 }, (_, seat) => `Seat ${seat}`);

export function Report({ findings, children }: { findings: Findings; children?: ComponentChildren }) {
  const { transcript, found, notes } = findings;

  const showBadMove = () => document.querySelector<HTMLElement>(".move-list .bad button")?.focus();
  return (
    <>
      <section class="panel" aria-label="Verdict" tabIndex={-1}>
        <h2>
          {nameOf(transcript.game)} <small>{count(transcript.moves.length, "move")}</small>
        </h2>
        <Verdict found={found} />
        {found.first_bad_move && (
          <p>
            <button type="button" onClick={showBadMove}>
              Go to move {found.first_bad_move}, the first bad one
            </button>
          </p>
        )}
        {notes.map((note) => (
          <p key={note} class="quiet">
            {note}
          </p>
        ))}
      </section>
      {children}
      <Moves transcript={transcript} names={namesIn(findings)} firstBad={found.first_bad_move} />
    </>
  );
}
