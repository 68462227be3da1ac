/** Reading untrusted JSON values, with a pointer to whatever is wrong. */

import { InvalidRequest, type RulesError } from "./errors.js";
import { wellFormed } from "./text.js";

const SAFE = Number.MAX_SAFE_INTEGER;

export type Members = Record<string, unknown>;
type Refusal = new (detail: string, pointer: string) => RulesError;

/** The members of one JSON object. Each method returns a checked value or throws the reader's error. */
export class Fields {
  readonly document: Members;
  /** Whether these are of a position as one seat sees it, in which a hidden face is 0. */
  isPartial = false;

  constructor(
    document: unknown,
    readonly pointer = "",
    readonly error: Refusal = InvalidRequest,
  ) {
    if (!isObject(document)) throw new error(mismatch("an object", document), pointer);
    this.document = document;
  }

  /** A member that is `null` counts as left out. */
  has(name: string): boolean {
    return (this.document[name] ?? null) !== null;
  }

  /** Blame a member; `name` may go deeper, as in `dice/2`. */
  refuse(name: string, detail: string): never {
    throw new this.error(detail, `${this.pointer}/${name}`);
  }

  require(holds: unknown, name: string, detail: string): void {
    if (!holds) this.refuse(name, detail);
  }

  integer(name: string, low = -SAFE, high = SAFE): number {
    const value = this.document[name];
    return within(value, low, high) ? value + 0 : this.checked(this.get(name), name, low, high);
  }

  integers(name: string, low = -SAFE, high = SAFE, size: Size = {}): number[] {
    return this.allChecked(this.list(name, size), name, low, high);
  }

  /** `length` lists of at most `most` integers each. */
  rows(name: string, low: number, high: number, { length, most }: Required<Size>): number[][] {
    const given = this.document[name];
    const places = Array.from({ length }, (_, index) => `${index}`);
    // Firebase drops an empty row, and hands the others back by their numbers.
    const numbered = isObject(given) && Object.keys(given).every((place) => places.includes(place));
    const rows = numbered ? places.map((place) => given[place]) : this.sized(given, name, { most: length });
    return places.map((place, index) =>
      this.allChecked(this.sized(rows[index], `${name}/${place}`, { most }), `${name}/${place}`, low, high),
    );
  }

  boolean(name: string): boolean {
    const value = this.get(name);
    return typeof value === "boolean" ? value : this.refuse(name, mismatch("true or false", value));
  }

  text(name: string, choices?: readonly string[]): string {
    const value = this.get(name);
    if (typeof value !== "string") this.refuse(name, mismatch("text", value));
    if (choices && !choices.includes(value)) this.refuse(name, unknown(name, value, choices));
    return value;
  }

  optionalText(name: string): string | undefined {
    return this.has(name) ? this.text(name) : undefined;
  }

  /** Whether a member is there and is not the blank that Unity writes for one that it cannot leave out. */
  says(name: string): boolean {
    return !!this.document[name] && !isEmpty(this.document[name]);
  }

  /** Refuse any other member, unless it is one of `blanks` and is blank. */
  only(names: readonly string[], kind = "field", blanks: readonly string[] = []): void {
    const stranger = Object.keys(this.document).find(
      (name) => !names.includes(name) && this.has(name) && (this.says(name) || !blanks.includes(name)),
    );
    if (stranger !== undefined) this.refuse(pointerStep(stranger), unknown(kind, stranger, names));
  }

  get(name: string): unknown {
    return this.document[name] ?? this.refuse(name, "is required");
  }

  object(name: string): Fields {
    const value = this.get(name);
    return new Fields(isEmpty(value) ? {} : value, `${this.pointer}/${name}`, this.error);
  }

  objects<T>(name: string, most: number, read: (item: Fields) => T): T[] {
    return Array.from(this.list(name, { most }), (item, index) =>
      read(new Fields(item, `${this.pointer}/${name}/${index}`, this.error)),
    );
  }

  /** A list that is left out is empty, since Firebase and Go drop those. */
  list(name: string, size: Size): unknown[] {
    return this.sized(size.length ? this.get(name) : this.document[name], name, size);
  }

  private sized(given: unknown, name: string, { length, most = SAFE }: Size): unknown[] {
    const value = !Array.isArray(given) && isEmpty(given) ? [] : (given ?? []);
    if (!Array.isArray(value)) this.refuse(name, mismatch("a list", value));
    const found = value.length;
    if (length !== undefined && found !== length) this.refuse(name, `must have length ${length}, not ${found}`);
    if (found > most) this.refuse(name, `must have length ${most} at most, not ${found}`);
    return value;
  }

  private allChecked(values: unknown[], name: string, low: number, high: number): number[] {
    const numbers: number[] = [];
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      numbers.push(within(value, low, high) ? value + 0 : this.checked(value, `${name}/${index}`, low, high));
    }
    return numbers;
  }

  private checked(value: unknown, name: string, low: number, high: number): number {
    if (within(value, low, high)) return value + 0; // -0 is 0
    this.refuse(name, Number.isInteger(value) ? outOfRange(low, high) : mismatch("a whole number", value));
  }
}

interface Size {
  length?: number;
  most?: number;
}

function within(value: unknown, low: number, high: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && low <= value && value <= high;
}

export function isObject(value: unknown): value is Members {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An empty list and an empty object stand for each other, since Lua and PHP cannot tell them apart. */
function isEmpty(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Object.keys(value).length;
}

export function mismatch(wanted: string, value: unknown): string {
  return `must be ${wanted}, not ${describe(value)}`;
}

// Values are described and never repeated: one might be a seed, and errors end up in logs.
function describe(value: unknown): string {
  if (typeof value === "number") return Number.isInteger(value) ? "a number" : "a fraction";
  if (typeof value === "string") return "text";
  if (Array.isArray(value)) return value.length ? "a list" : "an empty list";
  if (isObject(value)) return Object.keys(value).length ? "an object" : "an empty object";
  return typeof value === "boolean" || value === null ? `${value}` : typeof value;
}

export function outOfRange(low: number, high: number): string {
  return low === high ? `must be ${low}` : `must be from ${low} to ${high}`;
}

/** A member's name as one step of a JSON pointer. */
function pointerStep(name: string): string {
  return wellFormed(name).replace(/~/g, "~0").replace(/\//g, "~1");
}

/** A user's text, short and safe for any terminal. */
export function quote(text: string): string {
  return `"${shorten(text)}"`;
}

// Python counts characters, where JavaScript counts the halves of an emoji.
function shorten(text: string): string {
  return text
    .slice(0, 80)
    .replace(/[\ud800-\udbff][\udc00-\udfff]|[^ -~]/g, "?")
    .slice(0, 40);
}

export function unknown(kind: string, name: string, names: readonly string[]): string {
  const distances = names.map((known) => distance(shorten(name).toLowerCase(), known));
  const nearest = names[distances.indexOf(Math.min(...distances))];
  return `unknown ${kind} ${quote(name)}; ${names.length ? `the nearest is "${nearest}"` : "there are none"}`;
}

/** Insertions and deletions between two names, so that `pool` is nearer to `pool-race` than to `sevens`. */
function distance(given: string, known: string): number {
  let row = Array.from({ length: known.length + 1 }, (_, j) => j);
  for (let i = 0; i < given.length; i++) {
    const above = row;
    row = [i + 1];
    for (let j = 0; j < known.length; j++) {
      row.push(given[i] === known[j] ? above[j] : Math.min(above[j + 1], row[j]) + 1);
    }
  }
  return row[known.length];
}
