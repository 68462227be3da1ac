/** Reading a session's views and updates. A seat keeps nothing from one that is malformed. */
import { type Lock, type Move, type Result, type Roll } from "../documents.js";
import { Fields, type Members } from "../fields.js";
import type { Game } from "../game.js";
import type { SeatedTicket } from "./documents.js";
import { type Seats } from "./facts.js";
/** How a table stood at one version. */
export interface Moment {
    version: number;
    movesMade: number;
    status: string;
    toMove?: number;
    result?: Result;
}
/** As a ticket keeps it. */
export type ShownMove = Move & {
    move: number;
};
export interface Update {
    moment: Moment;
    seat?: number;
    move?: ShownMove;
    rolls: Roll[];
    events: Members[];
    lock?: Lock;
}
export interface View {
    document: Members;
    state: Members;
    moment: Moment;
    updates: Update[];
    rolls: Roll[];
    events: Members[];
    seats: Seats;
    resigned: boolean[];
    /** The seats that have resigned. */
    out: number[];
    /** Wherever it has them; an update that the first release stored has none. */
    standings: unknown[];
    seed?: string;
    playerSeeds: string[];
    lock?: Lock;
    waitingFor: number[];
}
/** Whether the table has an event of that type. Those of a move are the game's, which may use any word. */
export declare const announces: ({ move, events }: Update, type: string) => boolean;
export declare const hasSeedOf: (ticket: SeatedTicket, { seats }: View) => boolean;
/** With the `game`, it refuses any move or position that a proof's reader would. */
export declare function readView(document: unknown, game: Game | undefined, lockstep: boolean): View;
/** Without the `game`, the action is kept as it came, since it may have fields that these rules do not. */
export declare function readShownMove(update: Fields, game: Game | undefined, lockstep: boolean): ShownMove | undefined;
