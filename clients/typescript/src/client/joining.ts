/** Taking a seat in the fair order: the commitment first, and only then a fresh seed of one's own. */

import { present } from "../documents.js";
import type { KeySet, View } from "./documents.js";
import { BadAnswer, DicewrightError, Unfair } from "./errors.js";
import { readView } from "./follower.js";
import { type CallOptions, type Link, sessionPath } from "./link.js";
import { Player, type Save } from "./player.js";
import { FORMAT, type Joining, promiseDefect, type Ticket } from "./ticket.js";

export interface ResumeOptions extends CallOptions {
  /** Gets the ticket before the join is sent and whenever it changes, so that `resume` can always go on. */
  save?: Save;
}

export interface JoinOptions extends ResumeOptions {
  name?: string;
  seat?: number;
}

export async function drawTicket(link: Link, id: string, invite: string, keys: KeySet, options: JoinOptions) {
  if (!Array.isArray(keys.keys)) throw new BadAnswer("the server's keys are not a key set");
  const { commitment, version, state } = readView(await link.get(sessionPath(id), { signal: options.signal }));
  return present({
    format: FORMAT,
    session: id,
    invite,
    name: options.name ?? undefined,
    seat: options.seat ?? undefined,
    commitment,
    player_seed: link.fresh(),
    keys,
    version,
    seen: [],
    positions: [],
    joining: { key: link.fresh(), table: { game: state.game, players: state.players, options: state.options } },
  });
}

/** Send the ticket's join. Sending it again, even after a restart, gets the same seat. */
export async function sitDown(link: Link, ticket: Ticket, joining: Joining, options: ResumeOptions): Promise<Player> {
  try {
    const { session, invite, name, seat: wanted, player_seed, commitment } = ticket;
    // The token stays out of the view, which an app may well log or pass on.
    const { seat, token, ...answer } = await link.post<View & { seat: number; token: string }>(
      sessionPath(session, "/seats"),
      { invite, name, seat: wanted, player_seed, commitment },
      { key: joining.key, signal: options.signal },
    );
    const view = readView(answer);
    if (!(Number.isInteger(seat) && seat >= 0 && typeof token === "string" && typeof view.promise === "string")) {
      throw new BadAnswer("the answer to a join has no seat, token or promise");
    }

    const version = view.version - view.updates.length;
    const seated = present({ ...ticket, joining: undefined, seat, token, promise: view.promise, version });
    const defect = promiseDefect(seated, joining, wanted);
    // Not saved: what is saved stays unanswered, so that resuming it is refused in the same way.
    if (defect) throw Object.assign(new Unfair(`the server's promise ${defect}`), { ticket: seated });
    return await Player.seated(link, seated, options, view);
  } catch (error) {
    if (error instanceof DicewrightError) error.ticket ??= ticket;
    throw error;
  }
}
