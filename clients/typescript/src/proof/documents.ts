/** A proof and a ticket, as they are saved. Both are plain JSON. */

import type {
  Action,
  Drop,
  GameEvent,
  Given,
  Lock,
  Move,
  Options,
  Position,
  Result,
  Transcript,
} from "../documents.js";
import type { KeySet } from "./tokens.js";

/** A move as it was shown, with its number as `move`. A session's update will do. */
export type SeenMove = Partial<Move> & {
  move?: number;
  events?: Partial<GameEvent>[];
  to_move?: number;
  /** Whose view it was, while a game that hides went on. */
  seen_as?: string;
};

export interface SeenPosition {
  moves_made: number;
  position: Position;
  /** Whose view it was, in a game that hides. */
  seen_as?: string;
}

export interface SentMove {
  move: number;
  action: Action;
}

/** A table as a view showed it before the player drew a seed. The join must have named those seats' seeds. */
export interface SeenTable {
  game: string;
  players: number;
  options: Options;
  clock?: { seconds: number; on_timeout?: string };
  lockstep?: boolean;
  seats: { seat: number; taken: boolean; computer?: string; player_seed?: string }[];
}

/** What the player kept, under the names that a proof has. */
export interface Kept {
  /** The server's keys, from before the join. */
  keys?: KeySet;
  table?: SeenTable;
  commitment?: string;
  /** How often the join was refused with `seeds_changed` before it was taken. */
  refused_joins?: number;
  /** True if the join asked for its seat. */
  picked_seat?: boolean;
  seat?: number;
  player_seed?: string;
  promise?: string;
  /** True if the seat was given up before the start. */
  left?: boolean;
  /** Every seat's seed, as shown at the start. */
  player_seeds?: string[];
  /** The moves that the player sent, and that were not refused. */
  sent?: readonly SentMove[];
  /** At a lockstep table, each lock as it was before the player's share was sent. */
  locks?: readonly Lock[];
  /** Each move as it was shown; twice, if it was shown in two ways. */
  seen?: readonly SeenMove[];
  /** Likewise each position that a view showed during play. */
  positions?: readonly SeenPosition[];
  resigned?: boolean;
  result?: Result;
  receipt?: string;
  /** The lies that the player's client caught during play. */
  caught?: readonly string[];
}

/** The one document that every checker takes. It holds no token. */
export interface Proof extends Kept {
  format?: number;
  transcript: Given<Transcript>;
}

/** It holds the seat's token, so keep it as you would a password. */
export interface Ticket extends Kept {
  format: number;
  session: string;
  invite: string;
  name?: string;
  token?: string;
  /** Every update up to this one has been looked at. */
  version: number;
  /** Present until the join is answered. Until then, `seat` is the one asked for. */
  joining?: Joining;
  /** The caller gave the `player_seed`, so a join that is refused is sent again with the same one. */
  own_seed?: boolean;
  /** The seat was taken on another device, so its `player_seed` is only the server's word. */
  returned?: boolean;
  lockstep?: boolean;
  /** At a lockstep table, what the seat's shares come from. It is never sent, and is not in a proof. */
  share_secret?: string;
  drops?: Drop[];
  keys: { keys: { kty: string; crv: string; x: string; kid?: string; alg?: string; use?: string }[] };
  commitment: string;
  player_seed: string;
  seen: SeenMove[];
  positions: SeenPosition[];
}

export interface Joining {
  /** The idempotency key, with which the same join can be sent again. */
  key: string;
  /** The `game`, `players` and `options` that the promise must name. */
  table: Record<string, unknown>;
  /** The seats' seeds, if it is an app's table that was seen to be playing. The join can then only give a seat back. */
  playing?: string[];
}

/** A ticket whose join has been answered. */
export type SeatedTicket = Ticket & Required<Pick<Ticket, "seat" | "token" | "promise">>;

export type LockstepTicket = SeatedTicket & Required<Pick<Ticket, "table" | "share_secret" | "locks" | "drops">>;
