/** Figures and moves in words. */

import type { Action } from "dicewright";

export const sum = (numbers: number[]) => numbers.reduce((total, next) => total + next, 0);

export const count = (amount: number, one: string, many = `${one}s`) => `${amount} ${amount === 1 ? one : many}`;

const ORDINALS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };

export const ordinal = (place: number) =>
  place + ORDINALS[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];

/** `finish_round` is "Finish round". */
export const title = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** An option and its value: "Finish round: on". */
export const setting = (name: string, value: unknown) =>
  `${title(name)}: ${typeof value === "boolean" ? (value ? "on" : "off") : value}`;

/** A line that the API wrote for programmers, for a player: `finish_round` is “Finish round”, and no backticks. */
export function spoken(text: string): string {
  return text
    .replace(
      /`([^`]*)`|\b[a-z]+(?:_[a-z]+)+\b/g,
      (name, quoted) => `“${/^\w+_\w+$/.test(quoted ?? name) ? title(quoted ?? name) : quoted}”`,
    )
    .replace(/\b([Ss])eat (\d+)\b/g, (_, initial, seat) => `${initial === "S" ? "P" : "p"}layer ${Number(seat) + 1}`);
}

/** A stranger's text, without controls or the marks that turn text around, which also break out of a `bdi`. */
export const tamed = (text: string) => text.replace(/\p{Cc}/gu, " ").replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

const UNSEEN = /[\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffc\u{1d159}]/gu;

/** The text without its spaces, and without all else that is drawn as nothing. */
export const inkOf = (text: string) => text.replace(UNSEEN, "");

/** A name or a label, trimmed. One with nothing visible in it is none. */
export const visible = (text = "") => (inkOf(text) ? text.trim() : "");

const FACES = ["", "one", "two", "three", "four", "five", "six"];

/** A long row of a d6's faces is told as counts: "12 twos, 9 threes". */
export function spell(faces: number[]): string {
  if (faces.length <= 10 || faces.some((face) => !FACES[face])) return faces.join(" ");
  const kinds = [...new Set(faces)].sort((one, other) => one - other);
  const times = (face: number) => faces.filter((other) => other === face).length;
  return kinds.map((face) => count(times(face), FACES[face], face === 6 ? "sixes" : undefined)).join(", ");
}

export function describe({ choice, numbers, ...action }: Action): string {
  const figures = Object.entries(numbers ?? {}).map(([name, value]) => `${name.replaceAll("-", " ")} ${value}`);
  if (figures.length) return `${describe({ ...action, choice })}: ${figures.sort().join(", ")}`;
  const { faces, rethrow_pairs, boost, die } = action;
  const type = choice ? `${action.type} ${choice.replaceAll("-", " ")}` : action.type;
  if (faces) return `${title(type)} ${spell(faces)}`;
  if (rethrow_pairs) return `${title(type)} with ${count(rethrow_pairs, "pair")} put back`;
  if (boost) return `${title(type)} with the d${boost}`;
  if (die) return type === "damage" ? `Damage with the d${die}` : `${title(type)} the d${die}`;
  return title(type);
}

/** 75 is "1:15". */
export const minutesAndSeconds = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export const dateAndTime = (time: number | string) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function duration(seconds: number): string {
  if (seconds % 3600 === 0) return count(seconds / 3600, "hour");
  return seconds % 60 === 0 ? count(seconds / 60, "minute") : count(seconds, "second");
}
