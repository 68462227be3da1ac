/** How a game that does not say is shown. */

import { namesOf } from "./actions.js";
import type { Action, Position } from "./documents.js";
import type { Game, Picture, Row } from "./game.js";

/** An action in words: "Score full house", or "Throw, rethrow pairs 1". */
export function plainLabel(action: Action): string {
  let label =
    spaced(action.type) +
    (action.notation ? ` ${action.notation}` : "") +
    (action.choice ? ` ${spaced(action.choice)}` : "");
  for (const name of ["faces", "rethrow_pairs", "boost", "die"] as const) {
    if (name in action) label += `${name === "faces" ? "" : `, ${spaced(name)}`} ${spell(action[name])}`;
  }
  for (const name of namesOf(action.numbers)) label += `, ${spaced(name)} ${action.numbers?.[name]}`;
  return label.charAt(0).toUpperCase() + label.slice(1);
}

/** A field that always has a value for each seat is a row, and the other figures are notes. */
export function plainPicture(game: Game, position: Position): Picture {
  const start = game.start();
  const picture = { dice: [] as number[], rows: [] as Row[], notes: [] as string[] };
  const isBySeat = (value: unknown): value is unknown[] => Array.isArray(value) && value.length === game.players;
  for (const name of Object.keys(start) as (keyof Position)[]) {
    const value = position[name];
    if (name === "dice" && position.dice?.every?.(Number.isInteger)) picture.dice = position.dice;
    else if (isBySeat(value) && isBySeat(start[name])) {
      picture.rows.push({ name: name === "scores" ? "score" : spaced(name), cells: value.map(spell) });
    } else if (name !== "seat" && value !== false && spell(value)) {
      picture.notes.push(value === true ? spaced(name) : `${spaced(name)} ${spell(value)}`);
    }
  }
  return picture;
}

const spaced = (name: string) => name.replace(/[_-]/g, " ");

function spell(value: unknown): string {
  if (Array.isArray(value)) return value.map(spell).join(" ");
  return typeof value === "boolean" ? (value ? "yes" : "no") : `${value ?? ""}`;
}
