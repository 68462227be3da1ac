/** Opening tables and taking seats. Each function returns the key of a saved seat. */

import { type OpenedSession, ServiceError, type Ticket } from "dicewright/client";
import { service } from "../service";
import type { Plan } from "../setup/plan";
import { defaultName } from "../table/table";
import { type SavedSeat, savedSeats } from "./saved";

const MOST_FINISHED = 30;

type About = Pick<SavedSeat, "game" | "name" | "hostToken">;

export async function openTable(game: string, { seats, options, seconds, onTimeout }: Plan): Promise<string> {
  const table = await service.createSession({
    game,
    players: seats.length,
    options,
    clock: seconds ? { seconds, on_timeout: onTimeout } : undefined,
    computers: seats.flatMap(({ computer }, seat) => (computer ? [{ seat, level: computer }] : [])),
  });
  return sitAtNew(table, seats[0].name.trim());
}

export async function takeRematch(key: string): Promise<string> {
  const seat = savedSeats.get(key);
  if (!seat?.ticket.token) return key;
  if (seat.next && savedSeats.get(seat.next)) return seat.next;
  const next = await sitAtNew(await service.rematch(seat.ticket.session, seat.ticket.token), seat.ticket.name ?? "");
  savedSeats.put(key, { ...(savedSeats.get(key) ?? seat), next });
  return next;
}

function sitAtNew({ id, invite, host_token, state }: OpenedSession, name: string): Promise<string> {
  return sitDown(id, invite, { game: state.game, name, hostToken: host_token });
}

/** The client joins in the fair order: it reads the server's commitment, and only then draws a seed of our own. */
export async function sitDown(id: string, invite: string, about: About): Promise<string> {
  const { name } = about;
  savedSeats.trim(MOST_FINISHED, ({ over }) => over);
  let key = "";
  const save = (ticket: Ticket) => {
    key ||= freeKey(id);
    savedSeats.put(key, { ...about, ticket, name: name || defaultName(ticket.seat ?? 0), over: false });
  };
  try {
    await service.join(id, invite, { name: name || undefined, save });
  } catch (error) {
    // With no answer the seat may well be ours, and the table's screen finds out from the saved ticket.
    if (key && !(error instanceof ServiceError)) return key;
    savedSeats.remove(key);
    throw error;
  }
  return key;
}

function freeKey(id: string): string {
  let slot = 1;
  while (savedSeats.get(`${id}/${slot}`)) slot++;
  return `${id}/${slot}`;
}
