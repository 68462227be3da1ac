/** Asking the server about a player, and clearing one from this browser. */

import { type NewPlayer, NotFound, type PlayerProfile, Unauthorized } from "dicewright/client";
import { makeRoomForShares } from "../online/given-shares";
import { savedSeats, savedTables } from "../online/saved";
import { resignSeat } from "../online/sitting";
import { explain, service } from "../service";
import { dropPlayer, noteName } from "./saved";

/** As `explain`, for a request about a player and not a table. */
export const explainForPlayer = (error: unknown) =>
  error instanceof NotFound ? "This server has switched its guest profiles off." : explain(error);

export async function profileOf({ token }: NewPlayer): Promise<PlayerProfile> {
  const profile = await service.getPlayer(token);
  noteName(profile);
  return profile;
}

const seatsOf = (user: string) => savedSeats.all().filter(({ data }) => data.user === user);

const resignGames = (user: string) => Promise.all(seatsOf(user).map(({ id }) => resignSeat(id)));

/** The token, and every seat that was taken with it. */
async function forget(user: string): Promise<void> {
  for (const { id, data } of seatsOf(user)) {
    savedSeats.remove(id);
    savedTables.remove(data.ticket.session);
  }
  await makeRoomForShares().catch(() => undefined); // where none can be kept, there are none
  dropPlayer(user);
}

export async function removeFromDevice({ user }: NewPlayer): Promise<void> {
  await resignGames(user);
  await forget(user);
}

export async function erase({ user, token }: NewPlayer): Promise<void> {
  await resignGames(user);
  try {
    await service.deletePlayer(token);
  } catch (error) {
    if (!(error instanceof Unauthorized)) throw error; // else it is gone already
  }
  await forget(user);
}
