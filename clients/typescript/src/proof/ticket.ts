/**
 * A ticket: all that a player keeps, to come back to a seat and to prove the game.
 *
 * The order of a join matters: look at the table, then draw a fresh seed, then send the seed with what was seen.
 */

import { MOST_DICE } from "../dice.js";
import { MOST_SEATS } from "../documents.js";
import { InvalidRequest } from "../errors.js";
import { Fields, isObject, type Members } from "../fields.js";
import { readRoll } from "../secrets.js";
import { commitment, readSeed } from "../seeds.js";
import { nthShare } from "../shares.js";
import { readDrops, readMove } from "../transcripts.js";
import type { Joining, Proof, SeatedTicket, Ticket } from "./documents.js";
import { alike, changedSeats, FIXED, FREE, readSeats, seededComputer } from "./facts.js";
import { readLock } from "./locks.js";
import { KEPT, MOST_ENTRIES, PROOF_FORMAT, readCommitment, readSent, readTable } from "./reading.js";
import { readEvent, readSeenAs } from "./sightings.js";
import { MOST_KEYS, readKeys, readToken, signerOf, type Token } from "./tokens.js";

const TICKET_FORMAT = 1;
// A client that reads only the first format would take the seat up and never answer a lock.
const LOCKSTEP_TICKET_FORMAT = 2;
// One that reads only those two would take a face that was hidden for a false one, and accuse the house.
const HIDDEN_TICKET_FORMAT = 3;

// These prove something only if they were kept before the first roll.
const BEFORE_PLAY = ["table", "commitment", "player_seed", "promise"];

export const NOT_LOCKSTEP = "lockstep was asked for, and this table is an ordinary one";

/**
 * What a player wants of a join, with a fresh seed and a fresh idempotency `key`.
 * With `lockstep` it insists on such a table, and only there is its fresh `share_secret` kept.
 */
export type Wish = Pick<
  Ticket,
  | "session"
  | "invite"
  | "keys"
  | "player_seed"
  | "name"
  | "seat"
  | "refused_joins"
  | "own_seed"
  | "lockstep"
  | "share_secret"
> & {
  key: string;
  /** Of the join that was refused, if one was. */
  commitment?: string;
};

/**
 * The ticket for a join, given the `view` that came before its seed was drawn. A caller's own seed may be known to the
 * house already, and a repeat under its own key must send the same body. So without `namingSeeds` the people's seats
 * are kept as free, and the verdict says that their seeds may have come later.
 */
export function drawTicket({ key, ...wish }: Wish, view: unknown, namingSeeds = true): Ticket {
  const shown = new Fields(view);
  readKeys(new Fields(wish), "keys");
  const { game = null, players = null, options = null } = shown.object("state").document;
  const lockstep = shown.has("lockstep") && shown.boolean("lockstep");
  shown.require(lockstep || !wish.lockstep, "lockstep", NOT_LOCKSTEP);
  const setup = { game, players, options, ...(lockstep && { lockstep }) };
  const seats = shown.objects("seats", MOST_SEATS, (it) =>
    pick<Members>(it.document, ["seat", "taken", "computer", "player_seed"]),
  );
  const table = pick<Members>({ ...setup, clock: shown.document.clock, seats });
  readTable(new Fields({ table }), "table");
  if (!namingSeeds) table.seats = seats.map((it) => ("computer" in it ? it : { seat: it.seat, taken: false }));
  const picked_seat = (wish.seat ?? null) !== null || undefined;
  const kept = {
    picked_seat,
    // A seed that is sent again is known to the house, which must not get to commit anew.
    commitment: (wish.own_seed && wish.commitment) || readCommitment(shown, "commitment"),
    version: shown.integer("version", 0),
    table,
  };
  const isAnApps = shown.objects("seats", MOST_SEATS, (it) => it.has("user")).includes(true);
  const playing = isAnApps && !lockstep && shown.document.status === "playing" ? readSeats(shown).seeds : undefined;
  const records = { sent: [], seen: [], positions: [], joining: { key, table: setup, playing } };
  const ticket = { format: TICKET_FORMAT, ...wish, ...kept, ...records };
  if (!lockstep) return copy(pick({ ...ticket, lockstep: undefined, share_secret: undefined }));
  const isSecret = ![wish.player_seed, key].includes(readSeed(new Fields(wish), "share_secret"));
  new Fields(wish).require(isSecret, "share_secret", "must be fresh, and not something that the server is told");
  return copy(pick({ ...ticket, format: LOCKSTEP_TICKET_FORMAT, lockstep, locks: [], drops: [] }));
}

/** The ticket for a seat that was reclaimed. All that it knows of the table is the `answer`, so its proof begins late. */
export function returningTicket(session: string, keys: Ticket["keys"], answer: unknown): Ticket {
  const shown = new Fields(answer);
  shown.require(!shown.document.lockstep, "lockstep", "a lockstep seat cannot be reclaimed");
  // No seat that is taken has that seed, so `takeSeat` will know that this device did not choose it.
  const ticket = drawTicket({ session, keys, invite: "", key: "", player_seed: FREE }, answer);
  return { ...ticket, joining: { ...(ticket.joining as Joining), playing: readSeats(shown).seeds } };
}

/** The body of a ticket's join. It is the same every time, as its idempotency key demands. */
export function joinRequest(ticket: Ticket): object {
  const { seeds, computers } = readSeats(new Fields(ticket.table ?? {}));
  const sawAPerson = seeds.some((seed, seat) => seed !== FREE && computers[seat] === undefined);
  const player_seeds = sawAPerson ? seeds : undefined;
  const share_commitment = ticket.share_secret && commitment(nthShare(ticket.share_secret, 1));
  const own = pick<object>(ticket, ["invite", "name", "seat", "player_seed", "commitment"]);
  return pick({ ...own, share_commitment, player_seeds });
}

/** What a join's answer makes of a ticket, and what is false in its promise, if anything. */
export function takeSeat(ticket: Ticket, answer: unknown): { ticket: SeatedTicket; lie?: string } {
  const fields = new Fields(answer);
  const seat = fields.integer("seat", 0, MOST_SEATS - 1);
  const granted = { seat, token: fields.text("token"), promise: fields.text("promise") };
  const version = fields.integer("version", 0) - fields.list("updates", {}).length;
  const seated = pick<SeatedTicket>({ ...ticket, ...granted, version, joining: undefined });
  const seeds = ticket.joining?.playing ?? [];
  // It came back to a seat, from another device.
  if (seat < seeds.length && seeds[seat] !== ticket.player_seed) {
    Object.assign(seated, { player_seed: seeds[seat], returned: true, version: 0 });
  }
  if (saysHidden(readToken(seated.promise, "promise"))) seated.format = HIDDEN_TICKET_FORMAT;
  const defect = promiseDefect(seated, ticket.joining?.table ?? {}, ticket.seat);
  return { ticket: seated, lie: defect && `the server's promise ${defect}` };
}

export const saysHidden = (promise?: Token): boolean => promise?.claims.hidden === true;

/** A copy of a saved ticket. Fields that this version does not know are kept. */
export function readTicket(document: unknown): Ticket {
  if (!isObject(document))
    throw new InvalidRequest("a ticket is a JSON object; if you saved it as text, parse that first");
  const fields = new Fields(pick(copy(document)));
  const found = fields.integer("format");
  if (![TICKET_FORMAT, LOCKSTEP_TICKET_FORMAT, HIDDEN_TICKET_FORMAT].includes(found)) {
    throw new InvalidRequest(`it has format ${found}, and this client reads only 1 to 3`);
  }
  for (const name of ["session", "invite", "commitment", "player_seed"]) fields.text(name);
  fields.integer("version", 0);
  fields.require(fields.object("keys").list("keys", { most: MOST_KEYS }).length, "keys", "must list the server's keys");
  if (fields.has("table")) readTable(fields, "table");
  Object.assign(fields.document, readRecords(fields));
  if (found === LOCKSTEP_TICKET_FORMAT || fields.has("share_secret"))
    Object.assign(fields.document, readLockstep(fields));
  if (found === HIDDEN_TICKET_FORMAT) Object.assign(fields.document, readHidden(fields));
  if (fields.has("joining")) {
    fields.object("joining").text("key");
    fields.object("joining").object("table");
  } else {
    fields.integer("seat", 0);
    fields.text("token");
    fields.require(readToken(fields.text("promise"), "promise"), "promise", "is not a promise");
  }
  return fields.document as unknown as Ticket;
}

/** The proof of a game. It lists what it takes from the ticket, so it can hold no token and no invite. */
export function proofOf(ticket: Ticket, transcript: Proof["transcript"]): Proof {
  const names = KEPT.filter((name) => !(ticket.returned && BEFORE_PLAY.includes(name)));
  return { format: PROOF_FORMAT, transcript, ...pick<object>(ticket, names) };
}

export const copy = <T>(document: T): T => JSON.parse(JSON.stringify(document));

/** Those of a document's fields that have a value. */
export function pick<T = never>(document: object, names = Object.keys(document)): T {
  const fields = new Fields(document);
  return Object.fromEntries(names.filter((name) => fields.has(name)).map((name) => [name, fields.get(name)])) as T;
}

/** With the empty lists that some stores drop. A ticket that has its `table` has always had `sent`. */
function readRecords(fields: Fields): Members {
  const seen = fields.objects("seen", MOST_ENTRIES, (move) => ({
    ...move.document,
    move: move.integer("move", 1),
    rolls: move.list("rolls", {}),
  }));
  fields.objects("positions", MOST_ENTRIES, (shown) => {
    shown.integer("moves_made", 0);
    shown.object("position");
  });
  for (const name of ["sent", "caught"]) fields.list(name, {});
  return {
    seen,
    positions: fields.list("positions", {}),
    ...(fields.has("table") && { sent: fields.list("sent", {}) }),
  };
}

function readLockstep(fields: Fields): Partial<Ticket> {
  readSeed(fields, "share_secret");
  const players = fields.object("table").integer("players");
  if (fields.has("seat")) fields.integer("seat", 0, players - 1);
  fields.objects("sent", MOST_ENTRIES, (sent) => readSent(sent));
  return {
    locks: fields.objects("locks", MOST_ENTRIES, (lock) => readLock(lock, undefined, players)),
    seen: fields.objects("seen", MOST_ENTRIES, (move) => ({
      move: move.integer("move"),
      ...readMove(move, undefined),
    })),
    drops: readDrops(fields),
  };
}

/** With each `seen_by` and `seen_as` in its usual form. */
function readHidden(fields: Fields): Members {
  const tidied = (told: Fields, more?: object) => pick({ ...told.document, seen_as: readSeenAs(told), ...more });
  return {
    seen: fields.objects("seen", MOST_ENTRIES, (move) =>
      tidied(move, {
        rolls: move.objects("rolls", MOST_DICE, readRoll),
        events: move.objects("events", MOST_ENTRIES, readEvent),
      }),
    ),
    positions: fields.objects("positions", MOST_ENTRIES, (shown) => tidied(shown)),
  };
}

function promiseDefect(ticket: SeatedTicket, setup: Members, wantedSeat?: number): string | undefined {
  const { seat } = ticket;
  const token = readToken(ticket.promise, "promise");
  const keys = readKeys(new Fields(ticket), "keys");
  if (!token || !keys.includes(signerOf(token, keys) ?? "")) return "is not signed with its key";
  const { claims } = token;
  // Whether it hides is first told here. Each view is held to that, and so are the rules.
  const facts: Members = { ...ticket, ...setup, hidden: saysHidden(token) || undefined };
  if (facts.hidden && facts.lockstep) return "hides dice at a lockstep table, whose shares give every die away";
  if ((wantedSeat ?? seat) !== seat) return "is for another seat";
  const name = Object.keys(FIXED).find((name) => !alike(claims[name], facts[name]));
  if (name) return `does not have this table's ${name}`;
  const seeds = claims.player_seeds;
  const fits = Array.isArray(seeds) && seeds.length === setup.players;
  if (claims.seat !== seat || !fits || seeds[seat] !== ticket.player_seed) {
    return `does not have your seed at seat ${seat}`;
  }
  if (typeof claims.deadline !== "number") return "has no deadline";
  return ticket.table && tableDefect(ticket, claims, seeds);
}

function tableDefect(ticket: Ticket, claims: Members, seeds: unknown[]): string | undefined {
  const { clock, seats } = readTable(new Fields(ticket), "table");
  if ("clock" in claims && !alike(claims.clock, clock)) return "does not have this table's clock";
  const seat = seededComputer(seats, seeds);
  if (seat !== undefined) return `gives a seed to the computer at seat ${seat}`;
  const changed = changedSeats(seats.seeds, seeds);
  return changed.length ? `has changed the seed of seat ${changed[0]}` : undefined;
}
