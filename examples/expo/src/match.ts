import { Client, type Player, type QuickMatchOptions, type Ticket, type View } from "dicewright/client";
import { guestToken, keptToken } from "./guest";
import { random } from "./random";
import { matchLink, tableAt } from "./seat";
import {
  deleteTicket,
  keptAt,
  lastMatch,
  rememberLink,
  rememberMatch,
  rememberService,
  requireRoom,
  saveTicket,
} from "./storage";

const QUEUE = "pool-race";

export interface Seated {
  link: string;
  player: Player;
}

/** A seat at a game that has started. If the last match is still running, it is that one. */
export async function findMatch(
  typed: string,
  signal: AbortSignal,
  onStatus: NonNullable<QuickMatchOptions["onStatus"]>,
): Promise<Seated> {
  const url = typed.trim().replace(/\/+$/, "");
  if (!/^https?:\/\/[^#\s]+$/.test(url)) throw new Error("Give the service's address, such as https://dice.example.");
  const client = new Client(url, { random });
  const last = await lastMatch(url);
  const ticket = last ? (await keptAt(last)).ticket : undefined;
  if (!ticket) await requireRoom();
  const token = await guestToken(client, url, signal);
  await rememberService(url);

  let joined: string | undefined;
  async function save(ticket: Ticket) {
    const link = matchLink(url, ticket.session);
    await saveTicket(link, ticket);
    if (link === joined || link === last) return;
    joined = link;
    await rememberMatch(url, link);
  }
  const player = await client.quickMatch(token, QUEUE, {
    lockstep: true,
    ticket,
    save,
    signal,
    onStatus(status) {
      // Somebody did not come, so that table never started. A ticket that stays is listed, and can be deleted there.
      if (status === "waiting" && joined) deleteTicket(joined).catch(() => {});
      onStatus(status);
    },
  });
  const link = matchLink(url, player.id);
  await rememberLink(link);
  return { link, player };
}

/** What a queue's game that has ended did to the guest's rating. */
export async function ratingAfter(link: string, { id, queue, board }: View, signal: AbortSignal): Promise<string> {
  const { client, url } = tableAt(link);
  const token = await keptToken(url);
  const rated = token && queue && board ? (await client.getPlayer(token, { signal })).ratings[queue] : undefined;
  if (!rated) return "This game does not count for your rating.";
  const { rating, change = 0, provisional, session } = rated;
  const moved = session === id ? ` (${change < 0 ? "−" : "+"}${Math.abs(change)})` : "";
  return `Your rating is ${rating}${moved}${provisional ? ", and is still provisional" : ""}.`;
}
