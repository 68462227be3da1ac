import { type Description, describe, RulesError } from "dicewright";
import { Client, type Player, ServiceError, type Ticket, type View, verifyTicket } from "dicewright/client";
import { random } from "./random";
import { deleteTicket, type Finished, keptAt, requireRoom, saveProof, saveTicket } from "./storage";

// As the service's page writes them. A quick match has no invite link, so it is kept under its table's.
const LINK = /^(https?:\/\/[^#\s]+?)\/*#\/(?:join\/([\w-]+)\/([\w-]+)|table\/([\w-]+))$/;
const NO_INVITE = "That is not an invite link. One ends in #/join/TABLE/INVITE.";
// The invite is wrong, the table is gone, or it has no seat to give. After any other error the seat may be ours.
const REFUSALS = [401, 404, 409];

export const matchLink = (url: string, id: string) => `${url}/#/table/${id}`;

export function tableAt(link: string) {
  const found = LINK.exec(link);
  if (!found) throw new Error(NO_INVITE);
  const [, url, invited, invite, matched] = found;
  return { client: new Client(url, { random }), url, id: invited ?? matched, invite };
}

/** Takes a seat, or comes back to the one that this device already has at that table. */
export async function sit(link: string): Promise<Player> {
  const { client, id, invite } = tableAt(link);
  const { ticket, finished } = await keptAt(link);
  if (finished && !ticket) throw new Error("That game is over. Its proof is kept below.");
  if (!ticket && !invite) throw new Error(NO_INVITE);
  if (!ticket) await requireRoom();
  const save = (ticket: Ticket) => saveTicket(link, ticket);
  try {
    return await (ticket ? client.resume(ticket, { save }) : client.join(id, invite, { save }));
  } catch (error) {
    const refused = error instanceof ServiceError && REFUSALS.includes(error.status ?? 0);
    if (refused && (await keptAt(link)).ticket?.joining) await deleteTicket(link);
    throw error;
  }
}

/** How to draw the view. The service says so for a game that this app does not have. */
export async function descriptionOf(
  link: string,
  { state, result, hidden }: View,
  signal: AbortSignal,
): Promise<Description> {
  const revealed = Boolean(hidden && result); // even if the game was cut short
  try {
    return describe(state, undefined, { revealed });
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return tableAt(link).client.describe(state, undefined, { revealed, signal });
  }
}

/** Checks a game that has ended, and keeps its proof in place of its ticket. `show` gets it even if that fails. */
export async function finish(link: string, player: Player, show?: (finished: Finished) => void): Promise<void> {
  const proof = await player.proof();
  const finished = { proof, checked: verifyTicket(player.ticket, proof.transcript) };
  show?.(finished);
  await saveProof(link, finished);
}

/** For a table that the player has closed. The service keeps its transcript only for a time. */
export async function finishIfOver(link: string): Promise<void> {
  const { client, id } = tableAt(link);
  if ((await client.getSession(id)).status === "finished") await finish(link, await sit(link));
}
