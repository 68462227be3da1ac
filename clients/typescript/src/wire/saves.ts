/** A ticket grows with its game. So a runner that can add to what it has stored is given only what is new. */

import type { Members } from "../fields.js";
import type { Ticket } from "../proof/documents.js";

/** The saves of one player. */
export class Saves {
  /** What the store surely has. */
  private stored?: Ticket;
  private storing?: Ticket;

  /** The step that stores the ticket. Once it is over, or shows a lie, it is always saved whole. */
  step(ticket: Ticket, takesChanges: boolean): object {
    const change = takesChanges && this.stored && !(ticket.result || ticket.caught) && changeOf(this.stored, ticket);
    this.stored = undefined;
    this.storing = ticket;
    return change ? { change: JSON.stringify(change) } : { save: JSON.stringify(ticket) };
  }

  done(ticket: Ticket): void {
    if (this.storing === ticket) this.stored = ticket;
  }
}

/** The new `version`, and the new end of each list, unless anything else differs. */
function changeOf(before: object, after: object): Members | undefined {
  const names = Object.keys(after);
  if (Object.keys(before).join() !== names.join()) return undefined;
  const change: Members = {};
  for (let at = 0; at < names.length; at++) {
    const name = names[at];
    const was = (before as Members)[name];
    const is = (after as Members)[name];
    if (was === is) continue;
    if (name === "version") change[name] = is;
    // A seat never alters an entry or puts one between others, so the last one's place shows if any has gone.
    else if (!(Array.isArray(was) && Array.isArray(is) && was[was.length - 1] === is[was.length - 1])) return undefined;
    else if (is.length > was.length) change[name] = is.slice(was.length);
  }
  return change;
}
