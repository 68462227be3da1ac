/** Opening tables, and taking and giving up seats. Whatever takes a seat returns the key that it is saved under. */

import type { Options } from "dicewright";
import {
  NotFound,
  type OpenedSession,
  type Player,
  ServiceError,
  type Ticket,
  Unfair,
  type View,
} from "dicewright/client";
import { askToKeep } from "../browser/storage";
import { service } from "../service";
import { clockOf, type Plan, type Seat } from "../setup/plan";
import { defaultName } from "../table/table";
import { visible } from "../words";
import { claimAt, makeRoomForShares } from "./given-shares";
import { amendSeat, noteView, type SavedSeat, savedSeats, saveTicket } from "./saved";

const MOST_FINISHED = 30;
const LONGEST_NAME = 40;
const RESIGNING_MS = 5000;

type About = Pick<SavedSeat, "game" | "name" | "hostToken" | "shared">;

export async function openTable(game: string, seats: Seat[], plan: Plan): Promise<string> {
  const { options, lockstep } = plan;
  if (lockstep) await makeRoomForShares(); // or a table would be opened at which we cannot sit
  const table = await create(game, seats, { options, clock: clockOf(plan), lockstep: lockstep || undefined });
  return sitAtNew(table, { name: seats[0].name }, lockstep);
}

/** Opens a table whose people are all at this device, and seats them in order. */
export async function openRoundDevice(game: string, seats: Seat[], options: Options): Promise<string> {
  const { id, invite, host_token: hostToken } = await create(game, seats, { options });
  const people = seats.filter(({ computer }) => !computer);
  const keys: string[] = [];
  try {
    for (const { name } of people) {
      const key = await sitDown(id, invite, { game, name, hostToken, shared: people.length > 1 || undefined });
      keys.push(key);
      if (savedSeats.get(key)?.ticket.joining) await catchUp(key);
    }
  } catch (error) {
    // Nobody else is invited, so a table that is short of a seat would wait for ever.
    for (const key of keys) savedSeats.remove(key);
    if (hostToken) service.cancelSession(id, hostToken).catch(() => undefined);
    throw error;
  }
  return keys[0];
}

function create(game: string, seats: Seat[], rest: Partial<Parameters<typeof service.createSession>[0]>) {
  const computers = seats.flatMap(({ computer }, seat) => (computer ? [{ seat, level: computer }] : []));
  return service.createSession({ game, players: seats.length, computers, ...rest });
}

/** Brings the ticket of a seat that is not on show up to date. A lie that it finds is kept in the ticket. */
export async function catchUp(key: string): Promise<void> {
  const ticket = savedSeats.get(key)?.ticket;
  if (!ticket) return;
  try {
    const player = await service.resume(ticket, { save: (newer: Ticket) => saveTicket(key, newer, false) });
    noteView(key, player.ticket, player.view);
    await player.close();
  } catch (error) {
    if (!(error instanceof Unfair)) throw error;
  }
}

export async function takeRematch(key: string): Promise<string> {
  const seat = savedSeats.get(key);
  if (!seat?.ticket.token) return key;
  // The server says which table it is, since the last one may have been closed.
  const table = await service.rematch(seat.ticket.session, seat.ticket.token, { rotate: true });
  if (seat.next && savedSeats.get(seat.next)?.ticket.session === table.id) return seat.next;
  const next = await sitAtNew(table, { name: nameAgain(seat, table) }, seat.ticket.lockstep);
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

function sitAtNew(
  { id, invite, host_token, state }: OpenedSession,
  who: Pick<About, "name">,
  lockstep?: boolean,
): Promise<string> {
  return sitDown(id, invite, { ...who, game: state.game, hostToken: host_token }, lockstep);
}

/**
 * The client joins in the fair order: it reads the server's commitment, and only then draws a seed of our own.
 * A player who was told that the table is in `lockstep` gets that, or no seat.
 */
export async function sitDown(id: string, invite: string, about: About, lockstep?: boolean): Promise<string> {
  const name = visible(about.name);
  await makeRoomForSeat(lockstep);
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

/** Throws if a lockstep seat's shares cannot be kept here. */
export async function makeRoomForSeat(lockstep?: boolean): Promise<void> {
  savedSeats.trim(MOST_FINISHED, ({ over }) => over);
  askToKeep();
  if (lockstep) await makeRoomForShares();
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

/** Spares the others the wait for a seat that is about to be forgotten. If it fails, the table's clock does the same. */
export async function resignSeat(key: string): Promise<void> {
  const seat = savedSeats.get(key);
  if (!seat || seat.over) return;
  const signal = AbortSignal.timeout(RESIGNING_MS);
  const save = (ticket: Ticket) => saveTicket(key, ticket, false);
  const player = await service
    .resume(seat.ticket, { save, claim: claimAt(seat.ticket.session), signal })
    .catch(() => undefined);
  if (player?.view.status === "playing") await player.resign({ signal }).catch(() => undefined);
  await player?.close();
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
