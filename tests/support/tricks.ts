/** dicewright_tricks.py again, so that a shuffle, and rolls that nobody sees, run in both engines. */

import {
  type Action,
  type ActionType,
  type Dice,
  event,
  Game,
  type GameEvent,
  type PositionFields,
  register,
} from "dicewright";

const CARDS = 12;
const HAND = 2;

type Position = { seat: number; deck: number[]; hands: number[][]; trick: number[]; scores: number[] };

class Tricks extends Game<Position, Record<string, never>> {
  static id = "tricks";
  static seats = [2, 2, 4] as const;
  override readonly lowWins = false;

  actions(): ActionType[] {
    return [{ type: "deal" }, { type: "play", fields: ["numbers"] }];
  }

  start(): Position {
    const scores = new Array(this.players).fill(0);
    return { seat: 0, deck: [], hands: scores.map(() => []), trick: [], scores };
  }

  legalMoves({ hands, seat }: Position): Action[] {
    return hands[seat].length ? hands[seat].map(play) : [{ type: "deal" }];
  }

  apply(position: Position, { numbers }: Action, dice: Dice, events: GameEvent[]): Position {
    const { seat } = position;
    if (!numbers) {
      events.push(event("deal", seat, "shuffles and deals"));
      let dealt = { ...position, deck: dice.shuffle(CARDS).map((place) => place + 1) };
      for (let other = 0; other < this.players; other++) dealt = draw(dealt, other, HAND, events);
      return dealt;
    }
    const { card } = numbers;
    events.push(event("play", seat, `plays the ${card}`, { card }));
    const hands = position.hands.map((hand) => hand.filter((held) => held !== card));
    const trick = [...position.trick, card];
    const after = draw({ ...position, hands, trick }, seat, 1, events);
    if (trick.length < this.players) return { ...after, seat: (seat + 1) % this.players };
    const taker = (seat + 1 + trick.indexOf(Math.max(...trick))) % this.players;
    events.push(event("trick", taker, "takes the trick"));
    const scores = after.scores.map((score, other) => score + Number(other === taker));
    return { ...after, seat: taker, trick: [], scores };
  }

  winners({ scores }: Position): number[] | undefined {
    if (sum(scores) < CARDS / this.players) return undefined;
    return scores.flatMap((score, seat) => (score === Math.max(...scores) ? [seat] : []));
  }

  scores(position: Position): number[] {
    return position.scores;
  }

  override seenBy(position: Position, seat: number | undefined): Position {
    const hands = position.hands.map((hand, holder) => (holder === seat ? hand : hand.map(() => 0)));
    return { ...position, deck: position.deck.map(() => 0), hands };
  }

  suggest({ hands, seat, trick }: Position): Action {
    if (!hands[seat].length) return { type: "deal" };
    const higher = hands[seat].filter((card) => card > Math.max(0, ...trick));
    return play(Math.min(...(higher.length ? higher : hands[seat])));
  }

  read(fields: PositionFields): Position {
    const { players } = this;
    const seat = fields.integer("seat", 0, players - 1);
    const low = fields.isPartial ? 0 : 1;
    const deck = fields.integers("deck", low, CARDS, { most: CARDS });
    const hands = fields.rows("hands", low, CARDS, { length: players, most: HAND });
    const trick = fields.integers("trick", 1, CARDS, { most: players - 1 });
    const scores = fields.integers("scores", 0, CARDS / players, { length: players });
    const cards = [...deck, ...trick, ...hands.flat()];
    const known = cards.filter(Boolean);
    fields.require(new Set(known).size === known.length, "hands", "must not repeat a card");
    const left = CARDS - players * sum(scores);
    fields.require(cards.length === left || (left === CARDS && !cards.length), "deck", "must hold the other cards");
    const toPlay = (holder: number) => left / players - Number((players + seat - 1 - holder) % players < trick.length);
    const isDealt = hands.every((hand, holder) => hand.length === Math.min(HAND, toPlay(holder)));
    fields.require(isDealt || !cards.length, "hands", "must be full while the deck lasts");
    return { seat, deck, hands, trick, scores };
  }
}

export const tricks = register(Tricks);

function draw(position: Position, seat: number, count: number, events: GameEvent[]): Position {
  const drawn = position.deck.slice(0, count);
  if (!drawn.length) return position;
  events.push(event("draw", seat, `draws ${drawn.join(" ")}`, { cards: drawn, seenBy: [seat] }));
  const hand = [...position.hands[seat], ...drawn].sort((one, other) => one - other);
  const hands = position.hands.map((old, holder) => (holder === seat ? hand : old));
  return { ...position, deck: position.deck.slice(count), hands };
}

const play = (card: number): Action => ({ type: "play", numbers: { card } });
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
