/** Opening tables, and taking and giving up seats. Whatever takes a seat returns the key that it is saved under. */

import { NotFound, type OpenedSession, type Player, ServiceError, type Ticket, type View } from "dicewright/client";
import { askToKeep } from "../browser/storage";
import { service } from "../service";
import { clockOf, type Plan, type Seat } from "../setup/plan";
import { defaultName } from "../table/table";
import { visible } from "../words";
import { claimAt, makeRoomForShares } from "./given-shares";
import { amendSeat, noteView, type SavedSeat, savedSeats } from "./saved";

const MOST_FINISHED = 30;
const LONGEST_NAME = 40;

type About = Pick<SavedSeat, "game" | "name" | "hostToken">;

export async function openTable(game: string, seats: Seat[], plan: Plan): Promise<string> {
  const { options, lockstep } = plan;
  if (lockstep) await makeRoomForShares(); // or a table would be opened at which we cannot sit
  const table = await service.createSession({
    game,
    players: seats.length,
    options,
    clock: clockOf(plan),
    lockstep: lockstep || undefined,
    computers: seats.flatMap(({ computer }, seat) => (computer ? [{ seat, level: computer }] : [])),
  });
  return sitAtNew(table, seats[0].name, lockstep);
}

export async function takeRematch(key: string): Promise<string> {
  const seat = savedSeats.get(key);
  if (!seat?.ticket.token) return key;
  // The server says which table it is, since the last one may have been closed.
  const table = await service.rematch(seat.ticket.session, seat.ticket.token, { rotate: true });
  if (seat.next && savedSeats.get(seat.next)?.ticket.session === table.id) return seat.next;
  const next = await sitAtNew(table, nameAgain(seat, table), seat.ticket.lockstep);
  amendSeat(key, seat.ticket, { next });
  return next;
}

/**
 * A name that the page gave goes by the seat, and in a rematch everybody has another seat. So it is made the player's
 * own, unless an app names its users.
 */
function nameAgain({ name, ticket }: SavedSeat, { seats }: OpenedSession): string {
  return seats.some(({ user }) => user) || name.length > LONGEST_NAME ? (ticket.name ?? "") : name;
}

function sitAtNew({ id, invite, host_token, state }: OpenedSession, name: string, lockstep?: boolean): Promise<string> {
  return sitDown(id, invite, { game: state.game, name, hostToken: host_token }, lockstep);
}

/**
 * The client joins in the fair order: it reads the server's commitment, and only then draws a seed of our own.
 * A player who was told that the table is in `lockstep` gets that, or no seat.
 */
export async function sitDown(id: string, invite: string, about: About, lockstep?: boolean): Promise<string> {
  const name = visible(about.name);
  savedSeats.trim(MOST_FINISHED, ({ over }) => over);
  askToKeep();
  if (lockstep) await makeRoomForShares();
  let key = "";
  const save = (ticket: Ticket) => {
    key ||= freeKey(id);
    savedSeats.put(key, { ...about, ticket, name: name || defaultName(ticket.seat ?? 0), over: false });
  };
  try {
    await service.join(id, invite, { name: name || undefined, save, lockstep, claim: claimAt(id) });
  } catch (error) {
    // With no answer the seat may well be ours, and the table's screen finds out from the saved ticket.
    if (key && !(error instanceof ServiceError)) return key;
    savedSeats.remove(key);
    throw error;
  }
  return key;
}

/** Before the start: the host closes the table, and anyone else frees their seat. */
export function giveUp(player: Player, hostToken?: string): Promise<View> {
  return hostToken ? service.cancelSession(player.id, hostToken) : player.leave();
}

/** A seat at a table that has yet to start is given up too, if the server can be reached. */
export function forgetSeat(key: string): void {
  const seat = savedSeats.get(key);
  savedSeats.remove(key);
  if (!seat?.summary?.waiting || seat.over) return;
  service
    .resume(seat.ticket, { claim: claimAt(seat.ticket.session) })
    .then((player) => giveUp(player, seat.hostToken))
    .catch(() => undefined);
}

/** Looks at the tables of the seats that were still in play, one at a time. */
export async function refreshSeats(): Promise<void> {
  for (const { id, data } of savedSeats.all().filter(({ data }) => !data.over && data.ticket.token)) {
    try {
      noteView(id, data.ticket, await service.getSession(data.ticket.session));
    } catch (error) {
      if (!(error instanceof NotFound)) return;
      amendSeat(id, data.ticket, { over: true });
    }
  }
}

function freeKey(id: string): string {
  let slot = 1;
  while (savedSeats.get(`${id}/${slot}`)) slot++;
  return `${id}/${slot}`;
}
