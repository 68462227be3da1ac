/** Asking the server about a player, and clearing one from this browser. */

import { type NewPlayer, NotFound, type PlayerProfile, Unauthorized } from "dicewright/client";
import { makeRoomForShares } from "../online/given-shares";
import { savedSeats, savedTables } from "../online/saved";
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

/** The token, and every seat that was taken with it. */
export async function removeFromDevice({ user }: NewPlayer): Promise<void> {
  for (const { id, data } of savedSeats.all().filter(({ data }) => data.user === user)) {
    savedSeats.remove(id);
    savedTables.remove(data.ticket.session);
  }
  await makeRoomForShares().catch(() => undefined); // where none can be kept, there are none
  dropPlayer(user);
}

export async function erase(player: NewPlayer): Promise<void> {
  try {
    await service.deletePlayer(player.token);
  } catch (error) {
    if (!(error instanceof Unauthorized)) throw error; // else it is gone already
  }
  await removeFromDevice(player);
}
