/** Reading an action, and deciding whether it is legal. A game's own list of legal moves is the only judge. */

import { MOST_DICE } from "./dice.js";
import { type Action, type Numbers, present, same } from "./documents.js";
import { Fields, isObject, outOfRange, quote, unknown } from "./fields.js";
import { type Game, spell } from "./game.js";
import { distinct, isPart, sorted } from "./lists.js";
import { hash } from "./seeds.js";
import { wellFormed } from "./text.js";

// In the order that they are written after `type`, in documents and in the receipt's lines.
export const ACTION_FIELDS = [
  "faces",
  "rethrow_pairs",
  "boost",
  "die",
  "thrown",
  "choice",
  "numbers",
  "notation",
  "label",
] as const;
const NAMES = ["type", ...ACTION_FIELDS];
// Those that hold any text, with the most characters of each.
const TEXT_FIELDS = { notation: 200, label: 100 };
const MOST_NUMBERS = 8;
const NAME = /^[a-z0-9_-]{1,40}$/;
const NAME_FORM = "1 to 40 of a-z, 0-9, _ and -";
const isText = (name: string): name is keyof typeof TEXT_FIELDS => name in TEXT_FIELDS;

/**
 * A copy of the action in its shortest form. Throws `InvalidRequest` if it is malformed.
 * Some writers cannot leave a field out, so a blank one is dropped, unless it is a 0 or a list that the `game` may mean.
 */
export function readAction(document: unknown, pointer: string, game: Game | undefined): Action {
  const fields = new Fields(document, pointer);
  fields.only(NAMES);
  const action: Action = { type: fields.text("type") };
  for (const name of ACTION_FIELDS) {
    if (!fields.has(name)) continue;
    if (name === "faces" || name === "thrown") {
      action[name] = fields.integers(name, undefined, undefined, { most: MOST_DICE });
    } else if (name === "choice") {
      action[name] = fields.text(name);
      fields.require(!action[name] || NAME.test(action[name]), name, `must be ${NAME_FORM}`);
    } else if (name === "numbers") {
      const numbers = readNumbers(fields);
      const values = Object.values(numbers);
      if (values.some(Boolean) || (values.length && mayBeBlank(game, action.type, name))) action[name] = numbers;
      continue;
    } else if (isText(name)) {
      const text = fields.text(name);
      const most = TEXT_FIELDS[name];
      fields.require(Array.from(text).length <= most, name, `must have ${most} characters at most`);
      fields.require(text === wellFormed(text), name, "must have no lone surrogate");
      action[name] = text;
    } else {
      action[name] = fields.integer(name);
    }
    if (!fields.says(name) && !mayBeBlank(game, action.type, name)) delete action[name];
  }
  return action;
}

function readNumbers(action: Fields): Numbers {
  const numbers = action.object("numbers");
  const names = namesOf(numbers.document).filter((name) => numbers.has(name));
  action.require(
    names.length <= MOST_NUMBERS,
    "numbers",
    `must have ${MOST_NUMBERS} names at most, not ${names.length}`,
  );
  const isNamed = names.every((name) => NAME.test(name));
  action.require(isNamed, "numbers", `must have names that are ${NAME_FORM}`);
  // An assignment would lose the name `__proto__`.
  return Object.fromEntries(names.map((name) => [name, numbers.integer(name)]));
}

/** In Python's order. An object's own puts 9 before 10, and both before any word. */
export const namesOf = (numbers: object = {}): string[] => Object.keys(numbers).sort();

function mayBeBlank(game: Game | undefined, kind: string, name: keyof Action): boolean {
  if (name === "rethrow_pairs" || name === "choice" || isText(name) || name === game?._blankMeansNone) return false;
  return !game || game.actions().some(({ type, fields }) => type === kind && fields?.includes(name));
}

/** An action in a move's line. Free text stands there as its hash, so that it cannot pass for other words. */
export function actionWords(action: Action): string[] {
  const words = ACTION_FIELDS.filter((name) => name in action).map((name) => {
    const value = written(action[name]);
    return `${name}=${isText(name) ? hash(value) : value}`;
  });
  return [action.type, ...words];
}

/** Whether an action without `thrown` is one of the `legal` moves, but for its free text or its choice of a part. */
export function isLegal(game: Game, action: Action, legal: Action[]): boolean {
  const declared = game.actions().find(({ type }) => type === action.type);
  for (const free of declared?.freeText ?? []) {
    [action, ...legal] = [action, ...legal].map((move) => present({ ...move, [free]: undefined }));
  }
  const name = declared?.anyPart;
  const part = name && action[name];
  if (!name || !part?.length) return legal.some((move) => same(move, action));
  return legal.some((move) => move[name] && same({ ...action, [name]: move[name] }, move) && isPart(part, move[name]));
}

/** Why an action is not legal, as the name of a field and a reason. */
export function objection(game: Game, action: Action, legal: Action[]): [string, string] {
  const kind = action.type;
  let alike = legal.filter((move) => move.type === kind);
  const declared = game.actions().find(({ type }) => type === kind);
  if (!alike.length || !declared) {
    const kinds = distinct(legal.map((move) => move.type)).join(" or ");
    return ["type", `${quote(kind)} is not a legal move now; the seat may ${kinds}`];
  }
  const { fields = [], anyPart, freeText } = declared;
  const stray = ACTION_FIELDS.find((name) => name in action && !fields.includes(name));
  if (stray) return [stray, `${kind} takes no ${stray} in this game`];
  if (anyPart) return [anyPart, `must be one or more of ${spell(alike[0][anyPart] ?? [])}`];
  // The first field at which no legal move is left that agrees with the action.
  const listed = fields.filter((field) => !freeText?.includes(field));
  let name = listed[0];
  for (name of [...listed.filter((field) => field in action), ...listed]) {
    const agreeing = alike.filter((move) => same(move[name], action[name]));
    if (!agreeing.length) break;
    alike = agreeing;
  }
  return name === "numbers" ? objectionToNumbers(action, alike) : [name, oneOf(alike.map((move) => move[name]))];
}

/** It names the first number at which no legal move is left, since the moves are too many to list. */
function objectionToNumbers(action: Action, legal: Action[]): [string, string] {
  const names = distinct(legal.flatMap((move) => namesOf(move.numbers))).sort();
  let name = namesOf(action.numbers).find((given) => !names.includes(given));
  if (name) return [`numbers/${name}`, unknown("number", name, names)];
  // Every object seems to have a `constructor`.
  const numberIn = ({ numbers }: Action) => Object.entries(numbers ?? {}).find(([its]) => its === name)?.[1];
  for (name of names) {
    const agreeing = legal.filter((move) => numberIn(move) === numberIn(action));
    if (!agreeing.length) break;
    legal = agreeing;
  }
  const values = sorted(distinct(legal.map(numberIn)) as number[]); // any that is left out comes last
  const [low, high] = [values[0], values[values.length - 1]];
  const isRange = values.length > 2 && high - low === values.length - 1;
  return [`numbers/${name}`, isRange ? `${outOfRange(low, high)} now` : oneOf(values)];
}

const oneOf = (values: Action[keyof Action][]) =>
  `must be ${distinct(values.map((value) => written(value ?? "left out"))).join(" or ")} now`;

const written = (value: Action[keyof Action]): string =>
  `${isObject(value) ? namesOf(value).map((name) => `${name}:${value[name]}`) : value}`;
