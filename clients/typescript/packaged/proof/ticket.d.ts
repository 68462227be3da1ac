/**
 * A ticket: all that a player keeps, to come back to a seat and to prove the game.
 *
 * The order of a join matters: look at the table, then draw a fresh seed, then send the seed with what was seen.
 */
import type { Proof, SeatedTicket, Ticket } from "./documents.js";
export declare const NOT_LOCKSTEP = "lockstep was asked for, and this table is an ordinary one";
/**
 * What a player wants of a join, with a fresh seed and a fresh idempotency `key`.
 * With `lockstep` it insists on such a table, and only there is its fresh `share_secret` kept.
 */
export type Wish = Pick<Ticket, "session" | "invite" | "keys" | "player_seed" | "name" | "seat" | "refused_joins" | "own_seed" | "lockstep" | "share_secret"> & {
    key: string;
    /** Of the join that was refused, if one was. */
    commitment?: string;
};
/**
 * The ticket for a join, given the `view` that came before its seed was drawn. A caller's own seed may be known to the
 * house already, and a repeat under its own key must send the same body. So without `namingSeeds` the people's seats
 * are kept as free, and the verdict says that their seeds may have come later.
 */
export declare function drawTicket({ key, ...wish }: Wish, view: unknown, namingSeeds?: boolean): Ticket;
/** The body of a ticket's join. It is the same every time, as its idempotency key demands. */
export declare function joinRequest(ticket: Ticket): object;
/** What a join's answer makes of a ticket, and what is false in its promise, if anything. */
export declare function takeSeat(ticket: Ticket, answer: unknown): {
    ticket: SeatedTicket;
    lie?: string;
};
/** A copy of a saved ticket. Fields that this version does not know are kept. */
export declare function readTicket(document: unknown): Ticket;
/** The proof of a game. It lists what it takes from the ticket, so it can hold no token and no invite. */
export declare function proofOf(ticket: Ticket, transcript: Proof["transcript"]): Proof;
export declare const copy: <T>(document: T) => T;
/** Those of a document's fields that have a value. */
export declare function pick<T = never>(document: object, names?: string[]): T;
