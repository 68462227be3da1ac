/**
 * The service's reader of JSON text. It refuses what two readers could take differently (duplicate keys, NaN,
 * lone surrogates), in the service's words. `JSON.parse` does neither.
 */

import { type Members, quote } from "../fields.js";
import { wellFormed } from "../text.js";

const MOST_DEPTH = 32;
const MOST_CONTAINERS = 1_200_000;
const MOST_DIGITS = 4300; // Python's limit for a whole number

const SPACE = /[ \t\n\r]*/y;
const PLAIN = /[ !#-[\]-\uffff]*/y;
const ESCAPE = /\\(["\\/bfnrt]|u[\da-fA-F]{4})/y;
const SCALAR = /true|false|null|NaN|-?Infinity|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;

/** `cause` says why, and repeats no value. */
export class MalformedJson {
  constructor(readonly cause: string) {}
}

export function parse(json: string): unknown {
  const text = json.replace(/^\ufeff/, "");
  let at = 0;

  function take(pattern: RegExp): string {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0] ?? "";
    at += found.length;
    return found;
  }

  function skip(mark: string): boolean {
    if (text[at] <= " ") take(SPACE);
    if (text[at] !== mark) return false;
    at++;
    return true;
  }

  function refuse(cause: string): never {
    throw new MalformedJson(explain(text, at, cause));
  }

  function expect(mark: string): void {
    if (!skip(mark)) refuse(`expecting '${mark}' delimiter`);
  }

  function string(): string {
    const start = at - 1;
    do take(PLAIN);
    while (text[at] === "\\" && take(ESCAPE));
    if (text[at] === "\\" && text[at + 1] === "u") {
      at++;
      refuse("invalid \\uxxxx escape");
    }
    if (text[at] === "\\" && at + 1 < text.length) refuse("invalid \\escape");
    if (text[at] < " ") refuse("invalid control character");
    if (text[at++] !== '"') {
      at = start;
      refuse("unterminated string");
    }
    const found: string = JSON.parse(text.slice(start, at));
    if (wellFormed(found) !== found)
      throw new MalformedJson("some text holds a lone surrogate, which is half a character");
    return found;
  }

  function scalar(): unknown {
    const word = take(SCALAR) || refuse("expecting value");
    if (/[NI]/.test(word)) throw new MalformedJson(`${word} is not a JSON number`);
    const found = JSON.parse(word);
    if (Math.abs(found) !== Infinity) return found;
    if (/[.eE]/.test(word) || word.replace("-", "").length > MOST_DIGITS)
      throw new MalformedJson("a number is too large");
    return Number.MAX_VALUE; // as whole, and as far out of any range
  }

  function each(close: string, read: () => void): void {
    if (skip(close)) return;
    for (read(); !skip(close); read()) expect(",");
  }

  function value(depth: number): unknown {
    if (depth > MOST_DEPTH) throw new MalformedJson(`lists and objects are nested more than ${MOST_DEPTH} deep`);
    if (skip('"')) return string();
    if (skip("[")) {
      const items: unknown[] = [];
      each("]", () => items.push(value(depth + 1)));
      return items;
    }
    if (!skip("{")) return scalar();
    const members: Members = Object.create(null); // so that `__proto__` is a key like any other
    let twice: string | undefined;
    each("}", () => {
      const name = skip('"') ? string() : refuse("expecting property name enclosed in double quotes");
      expect(":");
      if (name in members) twice ??= name;
      members[name] = value(depth + 1);
    });
    if (twice !== undefined) throw new MalformedJson(`the key ${quote(twice)} appears twice in one object`);
    return members;
  }

  if (!text.trim()) throw new MalformedJson("it is empty");
  if (text.length > MOST_CONTAINERS && text.replace(/[^[{]+/g, "").length > MOST_CONTAINERS) {
    throw new MalformedJson("there are more than 1,200,000 lists and objects");
  }
  const document = value(0);
  take(SPACE);
  return at < text.length ? refuse("extra data") : document;
}

function explain(text: string, at: number, cause: string): string {
  const here = text.charAt(at);
  const before = text.slice(0, at);
  if (!here) cause = "it ends too soon";
  else if ("'\u2018\u2019\u201c\u201d".includes(here)) cause = "JSON needs straight double quotes";
  else if ("/#".includes(here)) cause = "JSON has no comments";
  else if ("]}".includes(here) && before.trim().endsWith(",")) cause = "JSON allows no comma before a closing bracket";
  const lines = before.split("\n");
  return `${cause}, at line ${lines.length}, column ${Array.from(lines[lines.length - 1]).length + 1}`;
}
