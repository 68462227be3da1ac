/** A setup: the game, its options and its dice. It is the part of a state and a transcript that never changes. */

import { type Key, keyOf } from "./dice.js";
import { FORMAT, type FullSetup, MOST_SEATS, type Options, present } from "./documents.js";
import { UnsupportedFormat } from "./errors.js";
import type { Fields } from "./fields.js";
import type { Game, Ruleset } from "./game.js";
import { BUILT_IN, GAMES } from "./games/index.js";
import { readPlayerSeeds, readSeed } from "./seeds.js";

export const SETUP_FIELDS = ["game", "players", "options", "seed", "player_seeds", "table_dice"];
const OPTIONS = BUILT_IN.flatMap((ruleset) => Object.keys(ruleset.options ?? {}));

export interface CheckedSetup {
  readonly id: string;
  readonly game: Game;
  readonly seed?: string;
  readonly playerSeeds: string[];
  readonly tableDice: boolean;
  readonly key?: Key;
}

export function seeded(setup: CheckedSetup, seed: string): CheckedSetup {
  return { ...setup, seed, key: keyOf(seed, setup.playerSeeds) };
}

/** The setup's part of a state or transcript. */
export function writeSetup({ id, game, seed, playerSeeds, tableDice }: CheckedSetup): FullSetup {
  const document = {
    game: id,
    players: game.players,
    options: { ...game.options },
    seed,
    player_seeds: playerSeeds.slice(),
    table_dice: tableDice,
  };
  return seed ? document : present(document);
}

/** An empty seed is none in a document that was `stored`. In a new game it may be a slip, and is refused. */
export function readSetup(fields: Fields, stored = false, gameIn = readGame): CheckedSetup {
  const game = gameIn(fields);
  const id = fields.text("game");
  const seed = fields.has("seed") && !(stored && fields.get("seed") === "") ? readSeed(fields, "seed") : undefined;
  const playerSeeds = readPlayerSeeds(fields, MOST_SEATS);
  if (playerSeeds.length && playerSeeds.length !== game.players) {
    fields.refuse("player_seeds", `must be empty, or one for each seat: ${game.players}`);
  }
  const tableDice = fields.has("table_dice") && fields.boolean("table_dice");
  if (tableDice && (seed || playerSeeds.length)) {
    fields.refuse(seed ? "seed" : "player_seeds", "must be left out with table dice");
  }
  return { id, game, seed, playerSeeds, tableDice, key: seed ? keyOf(seed, playerSeeds) : undefined };
}

/** Comes before all else, since another format may have other fields. */
export function readFormat(fields: Fields, newest = FORMAT): number {
  const found = fields.integer("format");
  if (found < 1 || found > newest) {
    const known = newest > 1 ? `formats 1 to ${newest}` : "format 1";
    throw new UnsupportedFormat(`this engine reads ${known}, not ${found}`, `${fields.pointer}/format`);
  }
  return found;
}

export function readGame(fields: Fields): Game {
  const ruleset = GAMES.get(fields.text("game", Array.from(GAMES.keys()))) as Ruleset;
  const [seats, fewest, most] = ruleset.seats;
  const players = fields.has("players") ? fields.integer("players", fewest, most) : seats;
  const { options = {} } = ruleset;
  const names = Object.keys(options) as (keyof Options)[];
  const given = fields.has("options") ? fields.object("options") : undefined;
  given?.only(names, "option", OPTIONS);
  const chosen: Record<string, number | boolean | undefined> = {};
  for (const name of names) {
    const option = options[name];
    if (typeof option === "object")
      chosen[name] = given?.has(name) ? given.integer(name, option[1], option[2]) : option[0];
    else chosen[name] = given?.has(name) ? given.boolean(name) : option;
  }
  return new ruleset(players, chosen as Required<Options>);
}
