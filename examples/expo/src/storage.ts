/** What the phone keeps of each table, under its link: a ticket during the game, and a proof after it. */

import AsyncStorage from "@react-native-async-storage/async-storage";
import type { Verification } from "dicewright";
import type { Proof, Ticket } from "dicewright/client";

// Android holds 6 MB in all, and cannot read back an entry of 2 MB. The rest is room for the games in play to grow.
const FULL = 2_000_000;
const LARGEST_PROOF = 1_500_000;

// By the whole link, so that a ticket's token goes to no other server, and a mistyped invite bars nothing.
const ticketName = (link: string) => `ticket ${link}`;
const proofName = (link: string) => `proof ${link}`;
const KEPT_NAME = /^(?:ticket|proof) (.+)/;
const LAST_LINK = "last-link";
const LAST_SERVICE = "last-service";
const matchName = (url: string) => `last-match ${url}`;

export interface Finished {
  proof: Proof;
  checked: Verification;
}

/** With neither a ticket nor a proof, what was stored cannot be read. */
export interface Kept {
  link: string;
  ticket?: Ticket;
  finished?: Finished;
}

/** The table that the app was at when it was closed. */
export const lastLink = () => AsyncStorage.getItem(LAST_LINK);
export const rememberLink = (link: string) => AsyncStorage.setItem(LAST_LINK, link);
export const forgetLink = () => AsyncStorage.removeItem(LAST_LINK);

export const lastService = () => AsyncStorage.getItem(LAST_SERVICE);
export const rememberService = (url: string) => AsyncStorage.setItem(LAST_SERVICE, url);

/** The link of the last quick match at that service. */
export const lastMatch = (url: string) => AsyncStorage.getItem(matchName(url));

export async function rememberMatch(url: string, link: string): Promise<void> {
  await AsyncStorage.setItem(matchName(url), link);
  await rememberLink(link);
}

export const saveTicket = (link: string, ticket: Ticket) => write(ticketName(link), ticket);
export const deleteTicket = (link: string) => remove(link, [ticketName(link)]);
export const deleteGame = (link: string) => remove(link, [ticketName(link), proofName(link)]);

/** The ticket goes only once the proof is stored. */
export async function saveProof(link: string, finished: Finished): Promise<void> {
  if (JSON.stringify(finished).length > LARGEST_PROOF) {
    throw new Error("This proof is too large to keep here, so its ticket stays. Share the proof to keep it.");
  }
  await write(proofName(link), finished);
  await deleteTicket(link);
}

export async function keptAt(link: string): Promise<Kept> {
  return { link, ticket: await read(ticketName(link)), finished: await read(proofName(link)) };
}

export async function allKept(): Promise<Kept[]> {
  const links = new Set((await AsyncStorage.getAllKeys()).flatMap((name) => KEPT_NAME.exec(name)?.[1] ?? []));
  return Promise.all([...links].sort().map((link) => keptAt(link).catch(() => ({ link }))));
}

/** Only the player deletes a proof, so a full store refuses a new game and spares the old ones. */
export async function requireRoom(): Promise<void> {
  if (JSON.stringify(await allKept()).length >= FULL) {
    throw new Error("There is no room for another game. Delete some that are kept below, and join again.");
  }
}

async function read<T>(name: string): Promise<T | undefined> {
  const text = await AsyncStorage.getItem(name);
  return text ? JSON.parse(text) : undefined;
}

function write(name: string, document: object): Promise<void> {
  return AsyncStorage.setItem(name, JSON.stringify(document));
}

async function remove(link: string, names: string[]): Promise<void> {
  await AsyncStorage.multiRemove((await lastLink())?.trim() === link ? [LAST_LINK, ...names] : names);
}
