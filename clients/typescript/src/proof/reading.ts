/** The one reader of a proof. A kept value that cannot be what it claims to be is refused here, and accuses nobody. */

import { readAction } from "../actions.js";
import { type Lock, MOST_SEATS, MOVE_LIMIT, type Result } from "../documents.js";
import { Fields, isObject, type Members } from "../fields.js";
import type { Game } from "../game.js";
import { readPlayerSeeds, readSeed } from "../seeds.js";
import { readFormat } from "../setup.js";
import { type CheckedTranscript, readMove, readOptionalResult, readTranscript } from "../transcripts.js";
import type { SentMove } from "./documents.js";
import { alike, readSeats, type Seats } from "./facts.js";
import { readLock } from "./locks.js";
import { readEvent, readSeenAs, type ShownPosition, type Sighting } from "./sightings.js";
import { isDamaged, type Key, readKeys, readToken, type Token } from "./tokens.js";
import { readAnyGame, readUnknownGame, type UnknownGame } from "./unknown-games.js";

export const PROOF_FORMAT = 1;
/** What a player keeps, in the order that it comes. A ticket has these under the same names. */
export const KEPT = [
  ...["keys", "table", "commitment", "refused_joins", "picked_seat", "seat", "player_seed", "promise", "left"],
  ...["player_seeds", "sent", "locks", "seen", "positions", "resigned", "result", "receipt", "caught"],
];
export const MOST_ENTRIES = 5 * MOVE_LIMIT;
export const MOST_CAUGHT = 100;

const REPLAY = ["state", "to_move", "legal_moves", "rolls", "events", "result", "commitment", "transcript"];

/** The table as it was shown before the join. */
export interface Table {
  facts: Members;
  clock?: Members;
  seats: Seats;
}

/** A proof that is well-formed. */
export interface CheckedProof {
  transcript: CheckedTranscript;
  /** Present if this engine lacks the game's rules. */
  unknown?: UnknownGame;
  keys: Key[];
  /** Beside the proof, by whoever checks it. */
  keysGiven: boolean;
  /** Whether the document itself says what a player kept, as anybody's can. */
  isHearsay: boolean;
  table?: Table;
  commitment?: string;
  refusedJoins?: number;
  pickedSeat?: boolean;
  seat?: number;
  playerSeed?: string;
  promise?: Token;
  left?: boolean;
  playerSeeds: string[];
  sent?: SentMove[];
  locks: Lock[];
  seen?: Sighting[];
  /** The entries of `seen` that are not moves. */
  passedOver: number;
  positions?: ShownPosition[];
  resigned?: boolean;
  results: Result[];
  receipt?: Token;
  caught: string[];
}

/** `document` is a proof, a transcript or an answer of `replay`. `given` is more that the player kept. */
export function readProof(document: unknown, given: Fields): CheckedProof {
  const saved = new Fields(asProof(document));
  if (saved.has("format")) readFormat(saved);
  const names = Object.keys(given.document).filter((name) => given.has(name));
  const fields = new Fields({ ...saved.document });
  for (const name of names) fields.document[name] = given.get(name);
  if (fields.has("format")) readFormat(fields);
  fields.only(["format", "transcript", ...KEPT]);
  // Keys are the exception: whoever checks a stranger's file brings keys that they trust.
  const twice = names.filter((name) => saved.has(name) && !isRepeat(name, saved.get(name), given.get(name)));
  for (const name of twice) fields.require(name === "keys", name, "differs from the one in the proof; give only one");

  const transcript = readTranscript(fields.get("transcript"), readAnyGame);
  const { game } = transcript.setup;
  for (const name of ["player_seed", "sent", "locks", "left", "resigned"]) {
    const needs = name === "player_seed" ? "a player seed" : name;
    fields.require(fields.has("seat") || !fields.says(name), "seat", `is required with ${needs}`);
  }

  const kept = <T>(name: string, read: (fields: Fields, name: string) => T) =>
    fields.has(name) ? read(fields, name) : undefined;
  const flag = (name: string) => kept(name, () => fields.boolean(name));
  const updates = kept("seen", entries) ?? [];
  const moves = updates.filter((it) => ["move", "action", "rolls"].some((name) => it.says(name)));
  return {
    transcript,
    unknown: readUnknownGame(fields, transcript),
    keys: kept("keys", readKeys) ?? [],
    keysGiven: names.includes("keys"),
    isHearsay: KEPT.some((name) => name !== "keys" && !names.includes(name) && saved.says(name)),
    table: kept("table", readTable),
    commitment: kept("commitment", readCommitment),
    refusedJoins: kept("refused_joins", (_, name) => fields.integer(name, 0, 1000)),
    pickedSeat: flag("picked_seat"),
    seat: kept("seat", (_, name) => fields.integer(name, 0, MOST_SEATS - 1)),
    playerSeed: kept("player_seed", (_, name) => readSeed(fields, name)),
    promise: kept("promise", (_, name) => readKeptToken(fields, name, transcript.promise)),
    left: flag("left"),
    playerSeeds: readPlayerSeeds(fields, MOST_SEATS),
    sent: kept("sent", entries)?.map((it) => readSent(it, game)),
    locks: entries(fields, "locks").map((it) => readLock(it, game, game.players)),
    seen: kept("seen", () => moves.map((it) => readSighting(it, game))),
    passedOver: updates.length - moves.length,
    positions: kept("positions", entries)?.map(readPosition),
    resigned: flag("resigned"),
    results: [fields, ...updates].flatMap((it) => readOptionalResult(it) ?? []),
    receipt: kept("receipt", (_, name) => readKeptToken(fields, name, transcript.receipt)),
    caught: kept("caught", readCaught) ?? [],
  };
}

export function readCommitment(fields: Fields, name: string): string {
  const text = unfolded(fields.text(name));
  fields.require(/^[0-9a-fA-F]{64}$/.test(text), name, "must be 64 hex digits; copy it again");
  return text.toLowerCase();
}

export function readTable(holder: Fields, name: string): Table {
  const fields = holder.object(name);
  fields.only(["game", "players", "options", "clock", "lockstep", "seats"]);
  const players = fields.integer("players", 1, MOST_SEATS);
  const facts: Members = { game: fields.text("game"), players };
  facts.options = fields.has("options") ? fields.object("options").document : {}; // Firebase drops a game's {}
  facts.lockstep = (fields.has("lockstep") && fields.boolean("lockstep")) || undefined;
  fields.list("seats", { length: players });
  return { facts, clock: fields.has("clock") ? fields.object("clock").document : undefined, seats: readSeats(fields) };
}

export function readSent(fields: Fields, game?: Game): SentMove {
  const move = fields.integer("move", 1, MOVE_LIMIT + 1);
  return { move, action: readAction(fields.get("action"), `${fields.pointer}/action`, game) };
}

export function readSighting(update: Fields, game: Game): Sighting {
  const [number, move, seenAs] = [update.integer("move", 1, MOVE_LIMIT), readMove(update, game), readSeenAs(update)];
  // An empty list may be a writer's blank, unless a seat noted whose view it was.
  const hasEvents = seenAs ? update.has("events") : update.says("events");
  const events = hasEvents ? entries(update, "events").map(readEvent) : undefined;
  return { number, move, events, toMove: update.has("to_move") ? update.integer("to_move") : undefined, seenAs };
}

export const readPosition = (fields: Fields): ShownPosition => ({
  made: fields.integer("moves_made", 0, MOVE_LIMIT),
  position: fields.object("position").document,
  seenAs: readSeenAs(fields),
});

export const entries = (fields: Fields, name: string): Fields[] => fields.objects(name, MOST_ENTRIES, (entry) => entry);

function asProof(document: unknown): unknown {
  if (!(isObject(document) && "transcript" in document)) return { transcript: document };
  // An answer of `replay` has a commitment and a result too, but nobody kept those.
  const replayed = "state" in document && Object.keys(document).every((name) => REPLAY.includes(name));
  return replayed ? { transcript: document.transcript } : document;
}

const unfolded = (text: string): string => text.replace(/[ \t\r\n\u00a0\u200b\ufeff]/g, "");

function isRepeat(name: string, one: unknown, other: unknown): boolean {
  if (["commitment", "promise", "receipt"].includes(name) && typeof one === "string" && typeof other === "string") {
    return unfolded(one).toLowerCase() === unfolded(other).toLowerCase();
  }
  return alike(one, other);
}

function readKeptToken(fields: Fields, kind: string, recorded?: string): Token {
  const text = unfolded(fields.text(kind));
  const token = readToken(text, kind) ?? fields.refuse(kind, `is not a ${kind}, or is cut short; copy it again`);
  // If the transcript has the very same, the damage is not the player's.
  fields.require(text === recorded || !isDamaged(token), kind, "does not match its own signature; copy it again");
  return token;
}

function readCaught(fields: Fields, name: string): string[] {
  return Array.from(fields.list(name, { most: MOST_CAUGHT }), (line, index) =>
    typeof line === "string" && /^[ -~]{1,200}$/.test(line)
      ? line
      : fields.refuse(`${name}/${index}`, "must be 1 to 200 printable ASCII characters"),
  );
}
