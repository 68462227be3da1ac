/** Checking games on the page, which unlike the single file has saved games and a server to ask. */

import { replay, type Verification } from "dicewright";
import { DicewrightError, type Ticket, verifyTicket } from "dicewright/client";
import { embeddedKey } from "dicewright/signatures";
import { gameOf, isBuiltIn } from "../games";
import { savedGames } from "../local/saved";
import { savedSeats, savedTables } from "../online/saved";
import { explain, gamesListed, service } from "../service";
import { defaultName } from "../table/table";
import { type Case, examine } from "./examine";
import type { Findings } from "./Report";
import { Unreadable } from "./reading";

const BY_SERVER = "This browser does not know this game’s rules, so the verdict is the server’s own word.";
const TODAYS_KEY = "The signatures were checked with the key that this server publishes today.";
const ON_DEVICE = "This game ran on your own device, so there was no house to distrust and no commitment to keep.";

export async function judge(given: Case): Promise<Findings> {
  const { transcript, kept } = given;
  if (!isBuiltIn(transcript.game)) await gamesListed;
  if (!isBuiltIn(transcript.game) && gameOf(transcript.game)) {
    const found = await service.verify(transcript, kept).catch((error) => {
      throw error instanceof DicewrightError ? new Unreadable(explain(error).replace(/\.$/, "")) : error;
    });
    return { ...given, found: found as Verification, notes: [BY_SERVER] };
  }
  const todays = given.keys || kept.promise ? undefined : await keysThatSigned(transcript.promise);
  return { ...given, found: examine({ ...given, keys: given.keys ?? todays }), notes: todays ? [TODAYS_KEY] : [] };
}

/** This server's keys, unless the promise comes from another server. */
async function keysThatSigned(promise: unknown) {
  const named = typeof promise === "string" ? embeddedKey(promise) : undefined;
  const published = named && (await service.getKeys().catch(() => undefined));
  return published?.keys.some((key) => key.x === named?.x) ? published : undefined;
}

/** An online game, against what this browser kept: a player's ticket, or the commitment that a watcher saw. */
export async function judgeTable(id: string, key: string): Promise<Findings> {
  // What was kept comes first: a move that is seen meanwhile might not be in the transcript yet.
  const ticket = savedSeats.get(key)?.ticket;
  const { commitment, seat, player_seed, promise, seen }: Partial<Ticket> = ticket ?? savedTables.get(id) ?? {};
  const [transcript, { seats }] = await Promise.all([service.getTranscript(id), service.getSession(id)]);
  const given = { transcript, kept: { commitment, seat, player_seed, promise, seen } };
  const names = seats.map(({ name }, at) => name ?? defaultName(at));
  if (ticket && isBuiltIn(transcript.game))
    return { ...given, found: verifyTicket(ticket, transcript), notes: [], names };
  return { ...(await judge(given)), names };
}

export async function judgeGame(id: string): Promise<Findings> {
  const saved = savedGames.get(id);
  if (!saved) throw new Unreadable("this browser has no copy of the game");
  const findings = await judge({ transcript: replay(saved.setup, saved.actions).transcript, kept: {} });
  return { ...findings, notes: [ON_DEVICE], names: saved.players.map(({ name }) => name) };
}
