/** Locks: reading one, and holding a move to it. A seat does so as each roll comes, and the checks do so afterwards. */

import { readAction } from "../actions.js";
import { type Lock, MOST_SEATS, MOVE_LIMIT, type Move } from "../documents.js";
import type { Fields } from "../fields.js";
import type { Game } from "../game.js";
import { commitment } from "../seeds.js";
import { NO_SHARE } from "../shares.js";
import { alike } from "./facts.js";

/** Without its `waiting_for`, which is no part of it. */
export function readLock(fields: Fields, game: Game | undefined, players: number): Lock {
  const hash = (name: string, value = fields.get(name)) =>
    typeof value === "string" && /^[0-9a-f]{64}$/.test(value)
      ? value
      : fields.refuse(name, "must be 64 lower-case hex digits");
  const commitments = fields.list("commitments", { length: players });
  return {
    move: fields.integer("move", 1, MOVE_LIMIT),
    seat: fields.integer("seat", 0, MOST_SEATS - 1),
    action: readAction(fields.get("action"), `${fields.pointer}/action`, game),
    moves_hash: hash("moves_hash"),
    house_commitment: hash("house_commitment"),
    commitments: Array.from(commitments, (it, seat) =>
      it === NO_SHARE ? it : hash(`commitments/${seat}`, it ?? null),
    ),
  };
}

/** How a move departs from its lock, in words that follow "move 3". Only a `dropped` seat's share may be missing. */
export function breach(lock: Lock, move: Move, dropped: number[]): string | undefined {
  const { house_share = "", shares = [] } = move;
  if (move.seat !== lock.seat || !alike(move.action, lock.action)) return "is not the action that was locked";
  if (shares.length !== lock.commitments.length) return "does not have one share for each seat";
  if (commitment(house_share) !== lock.house_commitment) return "has another share for the house than its lock";
  for (let seat = 0; seat < shares.length; seat++) {
    const [share, due] = [shares[seat], lock.commitments[seat]];
    if (share === NO_SHARE && due !== NO_SHARE) {
      if (shares.length <= 2 || !dropped.includes(seat))
        return `lacks the share of seat ${seat}, which was not dropped`;
    } else if (due !== (share === NO_SHARE ? NO_SHARE : commitment(share))) {
      return `has another share for seat ${seat} than its lock`;
    }
  }
  return undefined;
}

export const shareOf = (move: Move, seat: number): string => move.shares?.[seat] ?? NO_SHARE;
