/**
 * A seat's duties at a lockstep table: which locks it may answer, with which share, and what each roll must be.
 *
 * Nobody can foresee a roll because the seat's share is secret until the move is fixed. So all rests on one rule: a
 * share is given to one lock, and that lock is kept first.
 */

import type { Lock, Move } from "../documents.js";
import { Fields } from "../fields.js";
import { commitment } from "../seeds.js";
import { NO_SHARE, nthShare, sharedDice } from "../shares.js";
import { chain, droppedAt } from "../transcripts.js";
import type { LockstepTicket } from "./documents.js";
import { alike, isAsSent } from "./facts.js";
import { wrongDie } from "./game-checks.js";
import { breach, readLock, shareOf } from "./locks.js";
import type { Referee } from "./referee.js";
import type { ShownMove, View } from "./views.js";

const TWO_LOCKS = "the server wants one of your shares for two different locks";

/**
 * To be stored under `name` unless something is there, in one atomic step, where every copy of the ticket looks.
 * `name` is a share's commitment. `text` is the lock that wants it, or is empty for a share that a throw has used.
 */
export type ShareClaim = [name: string, text: string];

export interface ShareRequest {
  move: number;
  share: string;
  next_commitment: string;
}

export type Repeat = ShareRequest | { moves_made: number; action: object };

/** It reads the `ticket`, and leaves changing it to the seat. `moveAt` gives a move as it was first shown. */
export class Lockstep {
  // By the number of moves made: their hash, and how many shares they used.
  private readonly hashes: string[];
  private readonly used = [0];
  private readonly byShare = new Map<string, Lock>();
  private readonly byMove = new Map<number, Lock>();
  private readonly unclaimed = new Set<string>();
  private asked?: Lock;
  private version = 0;

  constructor(
    private readonly ticket: LockstepTicket,
    private readonly moveAt: (number: number) => object | undefined,
    private readonly referee: Referee,
  ) {
    this.hashes = [ticket.commitment];
    for (const lock of ticket.locks) {
      this.byShare.set(this.mine(lock), lock);
      this.byMove.set(lock.move, lock);
    }
  }

  *lies(view: View): Generator<string> {
    yield* this.follow();
    const disagrees = (made: number) => `the server's lock and its turn after move ${made} do not agree`;
    const { moment, lock } = view;
    if (!!lock !== (moment.status === "playing" && moment.toMove === undefined)) yield disagrees(moment.movesMade);
    for (const { moment, lock, move } of view.updates) {
      const [isPlaying, hasTurn] = [moment.status === "playing", moment.toMove !== undefined];
      if ((lock && (hasTurn || !isPlaying)) || (move && isPlaying !== hasTurn)) yield disagrees(moment.movesMade);
      if (lock) yield* this.lockLies(lock, view);
      if (move) yield* this.rollLies(move, view);
    }
    if (lock) yield* this.lockLies(lock, view);
    if (moment.version >= this.version) {
      this.version = moment.version;
      this.asked = lock && this.mayAnswer(lock, view) ? lock : undefined;
    }
  }

  claims(): ShareClaim[] {
    const { asked } = this;
    const claims = [...this.unclaimed].map((name): ShareClaim => [name, ""]);
    if (asked && !this.byShare.has(this.mine(asked))) claims.push([this.mine(asked), JSON.stringify(asked)]);
    return claims;
  }

  /** Given the text that is `stored` under a claim's name: the lock to keep, and the lie that it shows. */
  claimed(name: string, stored: string): { lock?: Lock; lie?: string } {
    const lock = stored ? readLock(new Fields(parsed(stored)), undefined, this.ticket.table.players) : undefined;
    new Fields({}).require(!lock || this.mine(lock) === name, "commitments", "is another share's");
    this.unclaimed.delete(name);
    const asked = this.asked && this.mine(this.asked) === name ? this.asked : undefined;
    if (!lock) {
      if (asked) this.asked = undefined;
      return {};
    }
    const isNew = first(this.byShare, name, lock) === lock;
    const agrees = alike(first(this.byMove, lock.move, lock), lock) && alike(asked ?? lock, lock);
    return { lock: isNew ? lock : undefined, lie: agrees ? undefined : TWO_LOCKS };
  }

  /** The body that answers the lock, once that very lock is kept. */
  request(): ShareRequest | undefined {
    return this.answer(this.asked);
  }

  /** The share or the action that the seat has given once already, if the table waits for it again. */
  repeat({ lock, waitingFor, moment: { movesMade, toMove } }: View): Repeat | undefined {
    const { seat } = this.ticket;
    if (lock) return lock.move <= this.used.length && waitingFor.includes(seat) ? this.answer(lock) : undefined;
    const taken = this.byMove.get(movesMade + 1) ?? (this.moveAt(movesMade + 1) as ShownMove | undefined);
    return taken && toMove === seat && this.wasSent(taken)
      ? { moves_made: movesMade, action: taken.action }
      : undefined;
  }

  private answer(lock?: Lock): ShareRequest | undefined {
    if (!lock || !alike(this.byShare.get(this.mine(lock)), lock)) return undefined;
    const number = this.used[lock.move - 1] + 1;
    return { move: lock.move, share: this.share(number), next_commitment: commitment(this.share(number + 1)) };
  }

  private mine(lock: Lock): string {
    return lock.commitments[this.ticket.seat] ?? "";
  }

  private share(number: number): string {
    return nthShare(this.ticket.share_secret, number);
  }

  private *follow(): Generator<string> {
    const { hashes, used } = this;
    for (let number = hashes.length; this.moveAt(number); number++) {
      const move = this.moveAt(number) as Move;
      const share = shareOf(move, this.ticket.seat);
      hashes.push(chain(hashes[number - 1], number, move));
      used.push(used[number - 1] + Number(share !== NO_SHARE));
      if (share === NO_SHARE) continue;
      if (share !== this.share(used[number])) {
        yield `the server's move ${number} has a share for your seat that is not yours`;
      } else if (!this.byShare.has(commitment(share))) {
        // Another tab or process gave it, and knows to which lock.
        this.unclaimed.add(commitment(share));
      }
    }
  }

  /** An action that this ticket did not send is no lie, since a seat can be played from two devices. */
  private mayAnswer(lock: Lock, view: View): boolean {
    const { seat } = this.ticket;
    if (lock.move !== this.hashes.length || !view.waitingFor.includes(seat) || this.mine(lock) === NO_SHARE)
      return false;
    return lock.seat !== seat || this.wasSent(lock);
  }

  private wasSent(move: Lock | ShownMove): boolean {
    const { seat, sent = [] } = this.ticket;
    // From the end, where it nearly always is.
    for (let at = sent.length - 1; at >= 0; at--) {
      if (sent[at].move === move.move && isAsSent(move, { ...sent[at], seat })) return true;
    }
    return false;
  }

  private *lockLies(lock: Lock, view: View): Generator<string> {
    const number = lock.move;
    const mine = this.mine(lock);
    const its = `the server's lock of move ${number}`;
    if (!alike(this.byShare.get(mine) ?? lock, lock)) yield TWO_LOCKS;
    if (!alike(first(this.byMove, number, lock), lock)) {
      yield `the server has locked move ${number} in two different ways`;
    }
    if (!fitsTheSeats(lock.commitments, view)) yield `${its} does not have one commitment for each person who is in`;
    if (number > this.hashes.length) return; // the look that brings the missing moves brings this lock again
    if (lock.moves_hash !== this.hashes[number - 1]) yield `${its} does not follow the moves that it showed`;
    if (mine !== NO_SHARE && mine !== commitment(this.share(this.used[number - 1] + 1))) {
      yield `${its} does not have your commitment`;
    }
    if (!this.referee.allows(lock)) yield `${its} breaks the rules`;
  }

  private *rollLies(move: ShownMove, view: View): Generator<string> {
    const { move: number, rolls, house_share = "", shares } = move;
    // A drop may be announced in an update that the ticket has yet to see.
    const dropped = this.ticket.version >= view.moment.version ? droppedAt(this.ticket.drops, number) : view.out;
    const lock = this.byMove.get(number);
    const words = lock && breach(lock, move, dropped);
    if (words) yield `the server's move ${number} ${words}`;
    if (!(rolls.length || shares)) return;
    if (!(rolls.length && shares && fitsTheSeats(shares, view))) {
      yield `the server's move ${number} does not have one share for each person who is in`;
    } else if (wrongDie(sharedDice(house_share, shares, number), number, move)) {
      yield `the server's shares do not give the dice of move ${number}`;
    }
  }
}

/** Whether shares or commitments come from no computer, and from every person but those who are out. */
function fitsTheSeats(given: string[], { seats: { computers }, out }: View): boolean {
  const fits = (it: string, seat: number) =>
    it === NO_SHARE
      ? computers[seat] !== undefined || (given.length > 2 && out.includes(seat))
      : computers[seat] === undefined;
  return given.length === computers.length && given.every(fits);
}

/** Keeps a lock unless the key has one, and gives the one that it has. */
function first<Key>(locks: Map<Key, Lock>, key: Key, lock: Lock): Lock | undefined {
  return (locks.has(key) ? locks : locks.set(key, lock)).get(key);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
