/** Reading an action, and deciding whether it is legal. A game's own list of legal moves is the only judge. */

import { MOST_DICE } from "./dice.js";
import { type Action, same } from "./documents.js";
import { Fields, quote } from "./fields.js";
import { type Game, spell } from "./game.js";
import { distinct, isPart } from "./lists.js";

// In the order that they are written after `type`, in documents and in the receipt's lines.
export const ACTION_FIELDS = ["faces", "rethrow_pairs", "boost", "die", "thrown"] as const;
const NAMES = ["type", ...ACTION_FIELDS];

/** A copy of the action in its shortest form. Throws `InvalidRequest` if it is malformed. */
export function readAction(document: unknown, pointer: string): Action {
  const fields = new Fields(document, pointer);
  fields.only(NAMES);
  const action: Action = { type: fields.text("type") };
  for (const name of ACTION_FIELDS) {
    if (!fields.has(name)) continue;
    if (name === "faces" || name === "thrown") {
      action[name] = fields.integers(name, undefined, undefined, { most: MOST_DICE });
    } else {
      action[name] = fields.integer(name);
    }
  }
  if (action.rethrow_pairs === 0) delete action.rethrow_pairs;
  return action;
}

/** Whether an action without `thrown` is one of the `legal` moves, or a part of one that has parts. */
export function isLegal(game: Game, action: Action, legal: Action[]): boolean {
  const name = game.actions().find((declared) => declared.type === action.type)?.anyPart;
  const part = name && action[name];
  if (!name || !part?.length) return legal.some((move) => same(move, action));
  return legal.some((move) => move[name] && same({ ...action, [name]: move[name] }, move) && isPart(part, move[name]));
}

/** Why an action is not legal, as the name of a field and a reason. */
export function objection(game: Game, action: Action, legal: Action[]): [string, string] {
  const kind = action.type;
  const alike = legal.filter((move) => move.type === kind);
  const declared = game.actions().find(({ type }) => type === kind);
  if (!alike.length || !declared) {
    const kinds = distinct(legal.map((move) => move.type)).join(" or ");
    return ["type", `${quote(kind)} is not a legal move now; the seat may ${kinds}`];
  }
  const { fields = [], anyPart } = declared;
  const stray = ACTION_FIELDS.find((name) => name in action && !fields.includes(name));
  if (stray) return [stray, `${kind} takes no ${stray} in this game`];
  if (anyPart) return [anyPart, `must be one or more of ${spell(alike[0][anyPart] ?? [])}`];
  const name = fields.find((field) => field in action) ?? fields[0];
  return [name, `must be ${distinct(alike.map((move) => move[name] ?? "left out")).join(" or ")} now`];
}
