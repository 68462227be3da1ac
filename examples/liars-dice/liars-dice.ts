/** Liar's Dice in TypeScript. It is dicewright_liars_dice.py again, and vectors.json holds the two together. */

import {
  type Action,
  type ActionType,
  type Dice,
  event,
  Game,
  type GameEvent,
  type Picture,
  type PositionFields,
  register,
} from "dicewright";

const WILD = 1;
const FACES = [2, 3, 4, 5, 6];
const NAMES = ["two", "three", "four", "five", "six"];

/** A count and a face, or nothing from a seat that has not bid. */
type Bid = number[];

export type LiarsDicePosition = {
  seat: number;
  /** How many dice each seat has left. */
  scores: number[];
  /** From the shake to the call. The cups then lie open until the next shake. */
  covered: boolean;
  cups: number[][];
  /** Each seat's last of the round. */
  bids: Bid[];
};

type Odds = {
  /** For each count, in how many ways at least so many dice show a face. Every way has 0. */
  ways: number[];
  /** The highest count that is true four times in five. */
  safe: number;
};

class LiarsDice extends Game<LiarsDicePosition, { dice: number }> {
  static id = "liars-dice";
  static seats = [2, 2, 6] as const;
  static options = { dice: [5, 1, 5] } as const;
  override readonly lowWins = false;

  actions(): ActionType[] {
    return [{ type: "shake" }, { type: "bid", fields: ["numbers"] }, { type: "call" }];
  }

  start(): LiarsDicePosition {
    const scores = new Array(this.players).fill(this.options.dice);
    return { seat: 0, scores, covered: false, cups: scores.map(() => []), bids: scores.map(() => []) };
  }

  legalMoves(position: LiarsDicePosition): Action[] {
    if (!position.covered) return [{ type: "shake" }];
    const standing = standingBid(position);
    const bids = upTo(sum(position.scores)).flatMap((count) => (count ? FACES.map((face) => [count, face]) : []));
    const raises = bids.filter((said) => rank(said) > rank(standing)).map(bid);
    return standing.length ? [...raises, { type: "call" }] : raises;
  }

  apply(position: LiarsDicePosition, action: Action, dice: Dice, events: GameEvent[]): LiarsDicePosition {
    if (action.type === "shake") return this.shake(position, dice, events);
    if (!action.numbers) return this.call(position, events);
    const { seat } = position;
    const { count, face } = action.numbers;
    events.push(event("bid", seat, `bids ${spoken([count, face])}`, { count, face }));
    const bids = position.bids.map((said, other) => (other === seat ? [count, face] : said));
    return { ...position, seat: nextIn(position.scores, seat + 1), bids };
  }

  shake(position: LiarsDicePosition, dice: Dice, events: GameEvent[]): LiarsDicePosition {
    events.push(event("shake", position.seat, "shakes the cups"));
    const cups = position.scores.map((left, seat) => {
      const cup = sorted(dice.throwMany(left, 6, { seenBy: [seat] }));
      if (left) events.push(event("cup", seat, `has ${cup.join(" ")}`, { dice: cup, seenBy: [seat] }));
      return cup;
    });
    return { ...position, covered: true, cups, bids: cups.map(() => []) };
  }

  call(position: LiarsDicePosition, events: GameEvent[]): LiarsDicePosition {
    const { cups } = position;
    const standing = standingBid(position);
    const [count, face] = standing;
    const found = showing(cups.flat(), face);
    const loser = found >= count ? position.seat : position.bids.indexOf(standing);
    const scores = position.scores.map((left, seat) => (seat === loser ? left - 1 : left));
    const shown = cups.flatMap((cup, seat) => (cup.length ? `Seat ${seat} has ${cup.join(" ")}` : []));
    const text = `calls ${spoken(standing)}, and finds ${found}: ${shown.join(", ")}`;
    events.push(event("call", position.seat, text, { count, face, found, cups }));
    events.push(
      event("die_lost", loser, `loses a die${scores[loser] ? "" : ", and is out"}`, { total: scores[loser] }),
    );
    return { ...position, seat: nextIn(scores, loser), scores, covered: false };
  }

  winners({ scores }: LiarsDicePosition): number[] | undefined {
    const stillIn = scores.flatMap((left, seat) => (left ? [seat] : []));
    return stillIn.length === 1 ? stillIn : undefined;
  }

  scores(position: LiarsDicePosition): number[] {
    return position.scores;
  }

  override seenBy(position: LiarsDicePosition, seat: number | undefined): LiarsDicePosition {
    if (!position.covered) return position;
    return { ...position, cups: position.cups.map((cup, holder) => (holder === seat ? cup : cup.map(() => 0))) };
  }

  /** The highest bid that is safe or, if none is, whichever of a raise and a call is likelier to be right. */
  suggest(position: LiarsDicePosition): Action {
    if (!position.covered) return { type: "shake" };
    const standing = standingBid(position);
    const [count = 1, face = 1] = standing;
    const boldest = highest(FACES.map((named) => [oddsOf(position, named).safe, named]));
    if (rank(boldest) > rank([count, face])) return bid(boldest);
    const waysOf = ([least, named]: Bid) => oddsOf(position, named).ways[least];
    const cheapest = FACES.map((named) => [named <= face ? count + 1 : count, named]);
    const raises = cheapest.filter(([least]) => least <= sum(position.scores));
    const ways = Math.max(-1, ...raises.map(waysOf));
    if (standing.length && waysOf([0, face]) - waysOf(standing) > ways) return { type: "call" };
    return bid(highest(raises.filter((said) => waysOf(said) === ways)));
  }

  override labelOf(_: LiarsDicePosition, { type, numbers }: Action): string {
    if (numbers) return `Bid ${spoken([numbers.count, numbers.face])}`;
    return type === "shake" ? "Shake" : "Call";
  }

  override pictureOf(position: LiarsDicePosition): Picture {
    const { scores, covered, cups, bids } = position;
    const holders = cups.flatMap((cup, seat) => cup.map(() => seat));
    const rows = [
      { name: "Dice", cells: scores },
      { name: "Bid", cells: bids.map((said) => (said.length ? spoken(said) : undefined)) },
    ];
    const notes = covered ? [`${sum(scores)} dice in play, with 1s wild`] : [];
    const standing = standingBid(position);
    if (covered && standing.length) notes.unshift(`The bid is ${spoken(standing)}`);
    return { dice: cups.flat(), sides: 6, holders, rows, notes };
  }

  read(fields: PositionFields): LiarsDicePosition {
    const { players } = this;
    const { dice } = this.options;
    const seat = fields.integer("seat", 0, players - 1);
    const covered = fields.boolean("covered");
    const scores = fields.integers("scores", 0, dice, { length: players });
    fields.require(scores[seat], "seat", "must be a seat that has dice");
    const cups = fields.rows("cups", fields.isPartial && covered ? 0 : 1, 6, { length: players, most: dice });
    const bids = fields.rows("bids", 1, 30, { length: players, most: 2 });
    cups.forEach((cup, holder) => {
      const said = bids[holder];
      fields.require(`${cup}` === `${sorted(cup)}`, `cups/${holder}`, "must be in ascending order");
      fields.require(cup.length === scores[holder] || !covered, `cups/${holder}`, "must hold the seat's dice");
      const isBid = cup.length && said[0] <= cups.flat().length && FACES.includes(said[1]);
      fields.require(!said.length || isBid, `bids/${holder}`, "must be a count of the dice, and a face");
    });
    const position = { seat, scores, covered, cups, bids };
    if (covered) {
      fields.require(scores.filter(Boolean).length > 1, "covered", "must be false once one seat is left");
      const isRaised = rank(bids[seat]) < rank(standingBid(position));
      fields.require(!bids[seat].length || isRaised, "seat", "cannot be the seat that bid last");
    }
    return position;
  }
}

export const liarsDice = register(LiarsDice);

const bid = ([count, face]: Bid): Action => ({ type: "bid", numbers: { count, face } });

/** Higher for a higher bid. */
const rank = ([count = 0, face = 0]: Bid) => 10 * count + face;

const highest = (bids: Bid[]) => bids.reduce((top, said) => (rank(said) > rank(top) ? said : top));

const standingBid = (position: LiarsDicePosition) => highest(position.bids);

/** That seat if it has dice, or else the next one that has. */
function nextIn(scores: number[], first: number): number {
  const seat = first % scores.length;
  return scores[seat] ? seat : nextIn(scores, seat + 1);
}

const showing = (faces: number[], face: number) => faces.filter((it) => it === face || it === WILD).length;

/** As the mover sees them. A seat that last named this face is believed to hold one. */
function oddsOf({ seat, scores, cups, bids }: LiarsDicePosition, face: number): Odds {
  const believed = bids.filter((said, other) => other !== seat && said[1] === face).length;
  const inPlay = sum(scores);
  return oddsWith(showing(cups[seat], face) + believed, inPlay - cups[seat].length - believed, inPlay);
}

const workedOut = new Map<string, Odds>();

/** An unknown die matches in one way of three. Whole numbers give every engine the same move. */
function oddsWith(known: number, unknown: number, inPlay: number): Odds {
  const key = `${known} ${unknown} ${inPlay}`;
  let odds = workedOut.get(key);
  if (!odds) {
    let ways = upTo(inPlay).map((count) => Number(count <= known));
    for (let die = 0; die < inPlay; die++) {
      const fewer = ways;
      ways = fewer.map((these, count) => (die < unknown ? fewer[Math.max(0, count - 1)] : these) + 2 * these);
    }
    odds = { ways, safe: ways.filter((its) => 5 * its >= 4 * ways[0]).length - 1 };
    workedOut.set(key, odds);
  }
  return odds;
}

const upTo = (last: number) => Array.from({ length: last + 1 }, (_, count) => count);
const spoken = ([count, face]: Bid) => `${count} ${NAMES[face - 2]}${count === 1 ? "" : face === 6 ? "es" : "s"}`;
const sorted = (faces: number[]) => [...faces].sort((one, other) => one - other);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
