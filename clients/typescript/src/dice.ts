/** Sources of dice. A game is handed one for each move, and never knows which. */

import { HMAC } from "@stablelib/hmac";
import { SHA256 } from "@stablelib/sha256";
import { MOST_SEATS, MOVE_LIMIT, type Move, type Roll } from "./documents.js";
import { IllegalAction, MoreDiceNeeded } from "./errors.js";
import { MAY_HIDE } from "./features.js";
import { Fields } from "./fields.js";
import { range } from "./lists.js";
import { type Audience, marksFor } from "./secrets.js";
import { commitment, diceKey, readPlayerSeeds, readSeed } from "./seeds.js";
import { toHex, toUtf8 } from "./text.js";

export const MOST_DICE = 1000;

/** The dice of one move. `rolls` records what has been thrown, in order. */
export abstract class Dice {
  readonly rolls: Roll[] = [];

  protected abstract nextFace(sides: number): number;

  /** Throw one die of 2 to 256 sides, and return its face. With `seenBy`, only those seats see it. */
  throw(sides: number, audience?: Audience): number {
    const roll = { sides, face: this.nextFace(sides) };
    this.rolls.push(MAY_HIDE && audience !== undefined ? { ...roll, ...marksFor(audience) } : roll);
    return roll.face;
  }

  throwMany(count: number, sides: number, audience?: Audience): number[] {
    const faces: number[] = [];
    while (faces.length < count) faces.push(this.throw(sides, audience));
    return faces;
  }

  /** The numbers 0 to n-1 in a fair order, for n up to 256. Nobody sees its rolls; `seenBy: null` is everybody. */
  shuffle(n: number, audience?: Audience): number[] {
    if (!(n >= 0 && n <= 256)) throw new RangeError(`a shuffle takes 0 to 256 things, not ${n}`);
    const order = range(n);
    if (audience?.seenBy === undefined) audience = { ...audience, seenBy: [] };
    for (let place = n - 1; place > 0; place--) {
      const other = this.throw(place + 1, audience) - 1;
      [order[place], order[other]] = [order[other], order[place]];
    }
    return order;
  }
}

/** A game's seeds, hashed. */
export interface Key {
  /** The seed and the player seeds, a line each. */
  readonly seeds: string;
  readonly commitment: string;
  readonly bytes: Uint8Array;
  /** The HMAC of a text, under `bytes`. */
  mac(text: string): Uint8Array;
}

let lastKey: Key | undefined;

/** A state is plain JSON and cannot carry its key, so the last one is kept: making it costs more than a move. */
export function keyOf(seed: string, playerSeeds: string[]): Key {
  const seeds = playerSeeds.reduce((all, next) => `${all}\n${next}`, seed);
  if (lastKey?.seeds !== seeds) {
    const bytes = diceKey(seeds);
    const hmac = new HMAC(SHA256, bytes);
    lastKey = { seeds, commitment: commitment(seed), bytes, mac: (text) => hmac.reset().update(toUtf8(text)).digest() };
  }
  return lastKey;
}

/** Dice read from the move's own stream: HMAC(key, "move:0"), HMAC(key, "move:1"), and so on. */
export class SeededDice extends Dice {
  readonly blocks: Uint8Array[] = [];
  taken = 0;

  constructor(
    private readonly key: Key,
    private readonly move: number,
  ) {
    super();
  }

  protected nextFace(sides: number): number {
    const fair = 256 - (256 % sides); // the bytes from here up would favour the low faces
    let byte = this.nextByte();
    while (byte >= fair) byte = this.nextByte();
    return (byte % sides) + 1;
  }

  private nextByte(): number {
    const block = this.taken >> 5;
    if (block === this.blocks.length) this.blocks.push(this.key.mac(`${this.move}:${block}`));
    return this.blocks[block][this.taken++ % 32];
  }
}

/** Faces that somebody read off real dice. */
export class TableDice extends Dice {
  constructor(private readonly thrown: number[]) {
    super();
  }

  protected nextFace(sides: number): number {
    const index = this.rolls.length;
    if (index === this.thrown.length) {
      throw new MoreDiceNeeded(`throw a d${sides} and add its face, as die ${index + 1}`, "/thrown", sides);
    }
    const face = faceMarked(this.thrown[index], sides);
    if (face < 1 || face > sides) {
      // A tens die is not read here, since its 10 is a 1 and could not be told from a d10's own.
      const advice = sides === 10 && /^[2-9]0$/.test(`${face}`) ? "; give a tens die's first digit" : "";
      throw new IllegalAction(`a d${sides} cannot show ${face}${advice}`, `/thrown/${index}`);
    }
    return face;
  }
}

/** A real d10 has 0 for its 10, and percentile dice show 00 and 0 for 100. */
function faceMarked(mark: number, sides: number): number {
  return mark === 0 && (sides === 10 || sides === 100) ? sides : mark;
}

/** Whether a move on table dice has as `thrown` just the faces that it records. */
export function listsItsRolls({ action: { thrown = [] }, rolls }: Move): boolean {
  return thrown.length === rolls.length && rolls.every(({ sides, face }, at) => faceMarked(thrown[at], sides) === face);
}

export interface RollsRequest {
  seed: string;
  player_seeds?: string[];
  /** The first move is 1. */
  move: number;
  sides: number[];
}

export interface Working {
  rolls: Roll[];
  commitment: string;
  key: string;
  blocks: string[];
  bytes: number[];
  /** Which of `bytes` were passed over, counting from 0. */
  skipped: number[];
}

/** The dice of one move, with the working: the key, the HMAC blocks, and what became of each byte. */
export function rolls(request: RollsRequest): Working {
  const fields = new Fields(request);
  fields.only(["seed", "player_seeds", "move", "sides"]);
  const key = keyOf(readSeed(fields, "seed"), readPlayerSeeds(fields, MOST_SEATS));
  const dice = new SeededDice(key, fields.integer("move", 1, MOVE_LIMIT));
  const skipped: number[] = [];
  for (const die of fields.integers("sides", 2, 256, { most: MOST_DICE })) {
    let at = dice.taken;
    dice.throw(die);
    while (at < dice.taken - 1) skipped.push(at++);
  }
  return {
    rolls: dice.rolls,
    commitment: key.commitment,
    key: toHex(key.bytes),
    blocks: dice.blocks.map(toHex),
    bytes: dice.blocks.flatMap((block) => Array.from(block)).slice(0, dice.taken),
    skipped,
  };
}
