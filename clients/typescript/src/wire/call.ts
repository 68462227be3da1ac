/** A request's way through a route: JSON, schema, rules, JSON. */

import type { Randomness } from "../engine.js";
import { RulesError } from "../errors.js";
import { Fields, quote } from "../fields.js";
import { toUtf8 } from "../text.js";
import { MalformedJson, parse } from "./json-text.js";
import { problem, problemInBody } from "./problems.js";
import type { Route } from "./routes.js";

const SMALL_BODY = 64 * 1024;
const LARGE_BODY = 16 * 1024 * 1024;

export function answerCall(routes: Record<string, Route>, name: string, jsonText: string, host?: Randomness): string {
  if (typeof name !== "string" || typeof jsonText !== "string") {
    throw new TypeError("call takes a route's name and JSON, both as text");
  }
  return JSON.stringify(answer(routes, name, jsonText, host ?? {}));
}

function answer(routes: Record<string, Route>, name: string, jsonText: string, host: Randomness): object {
  const names = Object.keys(routes);
  if (!names.includes(name)) {
    return problem(404, "not_found", `there is no route ${quote(name)}; there are ${names.join(", ")}`);
  }
  const route = routes[name];
  const limit = route.takesLongBodies ? LARGE_BODY : SMALL_BODY;
  if (isOver(limit, jsonText)) {
    const figure = `${limit}`.replace(/\B(?=(\d{3})+$)/g, ",");
    return problem(413, "too_large", `the body is over this route's limit of ${figure} bytes`);
  }
  try {
    const body = new Fields(parse(jsonText, route.isTrusted));
    const errors = defects(route, body);
    return errors.length ? problemInBody(errors) : route.answer(body.document as never, host);
  } catch (error) {
    if (error instanceof RulesError) return problemInBody([error]);
    if (!(error instanceof MalformedJson)) throw error;
    return problem(400, "malformed_json", `the body is not usable JSON: ${error.cause}`);
  }
}

function isOver(limit: number, text: string): boolean {
  if (text.length > limit) return true;
  if (3 * text.length <= limit) return false;
  const wide = text.replace(/[^\x80-\uffff]+/g, "");
  return text.length - wide.length + toUtf8(wide).length > limit;
}

/** Unlike the rules, a schema goes on past the first wrong field. */
function defects({ schema, required }: Route, body: Fields): RulesError[] {
  const errors: RulesError[] = [];
  body.only(Object.keys(schema));
  for (const name in schema) {
    if (!(name in body.document || required.includes(name))) continue;
    try {
      if (body.has(name) || required.includes(name)) schema[name](body, name);
    } catch (error) {
      errors.push(error as RulesError);
    }
  }
  return errors;
}
