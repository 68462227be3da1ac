/**
 * What a seat does with each answer: what it keeps, and what is a lie. It has no I/O, so a client only carries bytes.
 *
 * A lie comes back as a sentence, once, and stays in the ticket, so that the game's proof fails. An answer that is
 * malformed throws a `RulesError`, and changes nothing.
 */

import { ACTION_FIELDS } from "../actions.js";
import { keyOf } from "../dice.js";
import { RulesError } from "../errors.js";
import { Fields, type Members } from "../fields.js";
import { hides } from "../game.js";
import { distinct, range } from "../lists.js";
import { hashOf, inOrder } from "../transcripts.js";
import { hasFreeSeat } from "./case.js";
import type { LockstepTicket, SeatedTicket, SentMove } from "./documents.js";
import { alike, isAsSent } from "./facts.js";
import { firstWrongDie } from "./game-checks.js";
import { HiddenReferee } from "./hidden-referee.js";
import { Lockstep, type Repeat, type ShareClaim, type ShareRequest } from "./lockstep.js";
import { MOST_CAUGHT, readSent } from "./reading.js";
import { Referee } from "./referee.js";
import { isOnlyFor, withholds, without } from "./sightings.js";
import { type Telling, Tellings } from "./tellings.js";
import { copy, pick, saysHidden } from "./ticket.js";
import { isDamaged, readToken, type Token } from "./tokens.js";
import { liesIn, ownView } from "./view-lies.js";
import { announces, hasSeedOf, type Moment, readStreamed, readView, type ShownMove, type View } from "./views.js";

const WORDING = ["text", "named_text"];

/** What a view is the answer to: a move that was `sent`, or the player's having `resigned`. */
export interface Asked {
  sent?: SentMove;
  resigned?: boolean;
}

/** It fills the seated ticket that it is given. Save that whenever `changes` has gone up. */
export class Seat {
  changes = 0;
  readonly isLockstep: boolean;
  readonly isHidden: boolean;
  private movesShown = 0;
  private wasLiedTo: boolean;
  private readonly lockstep?: Lockstep;
  private readonly promise: Token;
  private readonly moments = new Map<number, Moment>();
  private readonly tellings: Tellings;
  private readonly referee: Referee;

  constructor(private readonly kept: SeatedTicket) {
    this.promise = readToken(kept.promise, "promise") as Token;
    this.tellings = new Tellings([...kept.seen, ...kept.positions]);
    const setup = pick<object>(this.promise.claims, ["game", "players", "options"]);
    const moveAt = (number: number) => this.tellings.move(number);
    this.isLockstep = !!kept.share_secret;
    this.isHidden = saysHidden(this.promise);
    this.referee = this.isHidden
      ? new HiddenReferee(setup, moveAt, kept, this.moments)
      : new Referee(setup, moveAt, this.isLockstep);
    if (this.isLockstep) this.lockstep = new Lockstep(kept as LockstepTicket, moveAt, this.referee);
    this.wasLiedTo = !!kept.caught?.length || this.tellings.disagree;
  }

  /** The ticket as it stands now. What is kept later does not change it. */
  get ticket(): SeatedTicket {
    const ticket: Members = { ...this.kept };
    Object.keys(ticket).forEach((name) => {
      const value = ticket[name];
      if (Array.isArray(value)) ticket[name] = value.concat(); // the only copy that Rhino makes in one go
    });
    return ticket as unknown as SeatedTicket;
  }

  /** Every update up to this one has been seen. */
  get version(): number {
    return this.kept.version;
  }

  get hasLeft(): boolean {
    return !!this.kept.left;
  }

  /** A seat that knows all that this one does, and goes on apart. */
  fork(): Seat {
    const other = new Seat(this.ticket);
    other.referee.waiting = [...this.referee.waiting];
    // Only the end can show one of those to be false.
    if (this.isHidden)
      for (const moment of Array.from(this.moments.values())) other.moments.set(moment.version, moment);
    return other;
  }

  /** Keep a move before it is posted, in case the answer is lost. A malformed one is the server's to refuse. */
  send(action: unknown, moves_made: unknown): SentMove | undefined {
    try {
      const sent = readSent(new Fields({ move: new Fields({ moves_made }).integer("moves_made") + 1, action }));
      this.add("sent", sent);
      return sent;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return undefined;
    }
  }

  /** Or the server could refuse a move, wait for another, and then record whichever suits it. */
  refused(sent: SentMove): void {
    this.set({ sent: this.kept.sent?.filter((other) => other !== sent) });
  }

  /** A streamed update, which a player's app gets only as a part of the next view. */
  hear(update: unknown): string | undefined {
    const { move, events } = readStreamed(new Fields(update), this.referee.game, this.isLockstep, this.isHidden);
    if (!move) return undefined;
    // A stream does not say whose view it is, and shows everything once the game is over.
    const seenAs = ownView(this.kept);
    const isWhole = !(withholds(move) || isOnlyFor(seenAs, [...move.rolls, ...events]));
    return this.keep("seen", this.telling(move, copy(events), isWhole ? undefined : seenAs));
  }

  see(answer: unknown, { sent, resigned }: Asked = {}): string | undefined {
    const view = this.read(answer);
    new Fields({}).require(view.updates.length || !sent, "updates", "must have the move that was sent");
    this.follow(view);
    const moves = view.updates.flatMap(({ move, events }) => (move ? this.telling(move, events, view.seenAs) : []));
    const found: string[] = [];
    if (sent) {
      const { lock, move, rolls, events } = view.updates[0];
      const mine = { ...sent, seat: this.kept.seat };
      if (lock && !isAsSent(lock, mine)) found.push("the server has locked another action than the one that you sent");
      if (!lock && !isAsSent(move, mine)) moves.push(this.telling({ ...mine, rolls }, events, view.seenAs));
    }
    const retold = moves.map((move) => this.keep("seen", move));
    const { moves_made, position } = view.state;
    const shown = pick<Telling>({ moves_made, position, seen_as: view.seenAs });
    if (view.moment.status === "playing") retold.push(this.keep("positions", shown));
    if (resigned) this.set({ resigned });
    this.keepFirsts(view);

    found.push(...liesIn(view, this.kept, this.promise, this.moments));
    if (this.hasLeft && (sent || resigned)) found.push("the server let you play a seat that it had shown as given up");
    const { game } = this.referee;
    if (game && hides(game) !== this.isHidden) {
      found.push("the server's promise and the rules differ on whether dice are hidden");
    }
    const lockstep = this.hasLeft ? undefined : this.lockstep;
    const all = [...found, ...this.referee.lies(view), ...(lockstep?.lies(view) ?? []), ...this.wholeGameLies(view)];
    // What was told in two ways is in the ticket already, and the other lies then only follow from it.
    return retold.find(Boolean) ?? this.note(all);
  }

  /** What a lockstep seat must have stored before it answers a lock. Report each outcome to `claimed`. */
  claims(): ShareClaim[] {
    return this.lockstep && !this.wasLiedTo ? this.lockstep.claims() : [];
  }

  /** `stored` is the text that the store has under a claim's name, after the attempt. */
  claimed(name: string, stored: string): string | undefined {
    const { lock, lie } = this.lockstep?.claimed(name, stored) ?? {};
    if (lock) this.add("locks", lock);
    return this.note(lie ? [lie] : []);
  }

  /** The body that answers the lock, if the seat is waited for and may. Save the ticket before sending it. */
  share(): ShareRequest | undefined {
    return this.wasLiedTo ? undefined : this.lockstep?.request();
  }

  /** For a lockstep table that has lost updates: the body of a share or an action that it asks for again. */
  repeat(answer: unknown): Repeat | undefined {
    const view = this.read(answer);
    return this.wasLiedTo ? undefined : this.lockstep?.repeat(view);
  }

  private read(answer: unknown): View {
    return readView(answer, this.referee.game, this.isLockstep, this.isHidden);
  }

  /** In a game that hides, the events cannot be checked until the end, so their figures are kept too. */
  private telling(move: ShownMove, events: Members[], seenAs?: string): Telling {
    if (!this.isHidden) return move;
    return pick({ ...move, events: events.map((event) => without(event, WORDING)), seen_as: seenAs });
  }

  private keep(record: "seen" | "positions", telling: Telling): string | undefined {
    if (this.tellings.has(telling)) return undefined;
    const lie = this.tellings.add(telling);
    this.add(record, telling);
    if (lie) this.wasLiedTo = true;
    // A checker may find nothing wrong with either, as with a watcher's view.
    if (lie && this.isHidden) this.note([lie]);
    return lie;
  }

  /** What is told once and for all is kept as it was first told. */
  private keepFirsts(view: View): void {
    const { kept, moments } = this;
    for (const { moment } of [...view.updates, view])
      if (!moments.has(moment.version)) moments.set(moment.version, moment);
    const { status, result } = view.moment;
    const receipt = result && readToken(view.document.receipt, "receipt");
    const firsts = {
      player_seeds: status !== "waiting" && view.playerSeeds.length && view.playerSeeds,
      result,
      receipt: receipt && !isDamaged(receipt) && view.document.receipt,
    };
    for (const [name, value] of Object.entries(firsts)) if (value && !(name in kept)) this.set({ [name]: copy(value) });
    for (const update of this.lockstep ? view.updates : []) {
      const drop = { move: update.moment.movesMade + 1, seat: update.seat };
      const isDrop = update.seat !== undefined && announces(update, "dropped");
      if (isDrop && !kept.drops?.some((known) => alike(known, drop))) this.add("drops", drop);
    }
  }

  private follow(view: View): void {
    const { kept } = this;
    const { updates, moment } = view;
    if (hasFreeSeat(this.promise) && !(kept.player_seeds || kept.seen.length || kept.left)) {
      const news = updates.filter((it) => it.moment.version > kept.version && it.seat === kept.seat);
      const left = news.some((update) => announces(update, "left"));
      // A ticket with no `table` is from a client that kept no note of leaving.
      if (left || !(kept.table || hasSeedOf(kept, view))) this.set({ left: true });
    }
    if (updates.length && updates[0].moment.version - 1 <= kept.version && kept.version < moment.version) {
      this.set({ version: moment.version });
    }
  }

  /** Once the ticket has every update, it has the whole game: at the end, enough to check without a transcript. */
  private *wholeGameLies({ moment, seed, playerSeeds, document }: View): Generator<string> {
    if (this.version < moment.version) return;
    while (this.tellings.move(this.movesShown + 1)) this.movesShown++;
    const receipt = readToken(document.receipt, "receipt");
    if (this.movesShown < moment.movesMade) {
      yield `the server has not shown move ${this.movesShown + 1}`;
    } else if (seed && moment.result && receipt) {
      const shown = range(this.movesShown).map((at) => this.tellings.move(at + 1) as ShownMove);
      const wrong = firstWrongDie(keyOf(seed, playerSeeds), shown);
      if (wrong) yield `the server's seed does not give the dice of move ${wrong.move}`;
      const moves = shown.map((move) => this.referee.whole(move));
      // A move cannot be written down with a field that this engine has never heard of, or with a hidden roll.
      const known: string[] = ["type", ...ACTION_FIELDS];
      const isLegible =
        moves.every(({ action }) => Object.keys(action).every((name) => known.includes(name))) &&
        !(this.isHidden && moves.some(withholds));
      const signed = receipt.claims.moves_hash === hashOf(this.kept.commitment, moves);
      if (!(receipt.claims.moves === moves.length && (signed || !isLegible))) {
        yield "the server's receipt is not for the moves that it showed";
      }
      if (this.lockstep && !alike(receipt.claims.drops, inOrder(this.kept.drops ?? []))) {
        yield "the server's receipt is not for the drops that it announced";
      }
    }
  }

  private note(lies: string[]): string | undefined {
    const { caught = [] } = this.kept;
    if (lies.length) this.wasLiedTo = true;
    const fresh = distinct(lies).filter((lie) => !caught.includes(lie));
    if (fresh.length && caught.length < MOST_CAUGHT) this.set({ caught: [...caught, ...fresh].slice(0, MOST_CAUGHT) });
    return fresh[0];
  }

  private set(fields: Partial<SeatedTicket>): void {
    Object.assign(this.kept, fields);
    this.changes++;
  }

  private add(record: "sent" | "seen" | "positions" | "locks" | "drops", entry: object): void {
    this.kept[record] ??= [];
    (this.kept[record] as object[]).push(entry);
    this.changes++;
  }
}
