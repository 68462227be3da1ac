/** A setup: the game, its options and its dice. It is the part of a state and a transcript that never changes. */

import { type Key, keyOf, MOST_SEATS } from "./dice.js";
import { FORMAT, type FullSetup, type Options, present } from "./documents.js";
import { UnsupportedFormat } from "./errors.js";
import type { Fields } from "./fields.js";
import type { Game, Ruleset } from "./game.js";
import { BUILT_IN } from "./games/index.js";
import { readPlayerSeeds, readSeed } from "./seeds.js";

export const SETUP_FIELDS = ["game", "players", "options", "seed", "player_seeds", "table_dice"];
const IDS = BUILT_IN.map((ruleset) => ruleset.id);

export interface CheckedSetup {
  readonly id: string;
  readonly game: Game;
  readonly seed?: string;
  readonly playerSeeds: string[];
  readonly tableDice: boolean;
  readonly key?: Key;
}

export function withSeed(setup: CheckedSetup, seed: string): CheckedSetup {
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

export function readSetup(fields: Fields): CheckedSetup {
  const id = fields.text("game", IDS);
  const game = readGame(fields, BUILT_IN[IDS.indexOf(id)]);
  const seed = fields.has("seed") ? readSeed(fields, "seed") : undefined;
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
export function readFormat(fields: Fields): void {
  const found = fields.integer("format");
  if (found !== FORMAT) {
    throw new UnsupportedFormat(`this engine reads format ${FORMAT}, not ${found}`, `${fields.pointer}/format`);
  }
}

function readGame(fields: Fields, ruleset: Ruleset): Game {
  const [seats, fewest, most] = ruleset.seats;
  const players = fields.has("players") ? fields.integer("players", fewest, most) : seats;
  const names = Object.keys(ruleset.options) as (keyof Options)[];
  const given = fields.has("options") ? fields.object("options") : undefined;
  given?.only(names, "option");
  const chosen: Record<string, number | boolean | undefined> = {};
  for (const name of names) {
    const option = ruleset.options[name];
    if (typeof option === "object")
      chosen[name] = given?.has(name) ? given.integer(name, option[1], option[2]) : option[0];
    else chosen[name] = given?.has(name) ? given.boolean(name) : option;
  }
  return new ruleset(players, chosen as Required<Options>);
}
