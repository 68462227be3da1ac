/** Promises and receipts as tokens: compact JWS (RFC 7515) under Ed25519 keys (RFC 8037), read strictly. */

import { type Fields, isObject, type Members } from "../fields.js";
import { fromBase64url, fromBase64urlJson, toUtf8 } from "../text.js";
import * as ed25519 from "./ed25519.js";

export const MOST_KEYS = 1000;
const MOST_TOKEN_LENGTH = 2 ** 16;
const MOST_DEPTH = 8;
// Each try takes milliseconds. Our own tokens carry their key, and need only one.
const MOST_TRIES = 4;
const MOST_REMEMBERED = 64;

/** A public key, as a JWK. Only Ed25519 keys count. */
export interface PublicKey {
  kty: string;
  crv?: string;
  x?: string;
  kid?: string;
}

/** A JWKS, as the service publishes it. */
export interface KeySet {
  keys: readonly PublicKey[];
}

/** A key is its `x`, which has only one spelling. */
export type Key = string;

export interface Jws {
  text: string;
  header: Members;
  signature: number[];
}

export interface Token extends Jws {
  claims: Members;
}

export function readJws(text: unknown): Jws | undefined {
  if (typeof text !== "string" || text.length > MOST_TOKEN_LENGTH) return undefined;
  try {
    const [head, payload, signature, ...more] = text.split(".");
    fromBase64url(payload);
    return more.length ? undefined : { text, header: objectIn(head), signature: fromBase64url(signature) };
  } catch {
    return undefined;
  }
}

// A proof often has one token twice, and a seat sees the same promise in every view.
const tokens = new Map<string, Token | undefined>();
const damages = new Map<string, boolean>();
const signatures = new Map<string, boolean>();

function remembered<T>(memory: Map<string, T>, name: string, find: () => T): T {
  if (memory.has(name)) return memory.get(name) as T;
  if (memory.size >= MOST_REMEMBERED) memory.clear();
  return memory.set(name, find()).get(name) as T;
}

/** A token of that `kind`, with its signature unchecked, or `undefined` if it is not one. Others share it. */
export function readToken(text: unknown, kind: string): Token | undefined {
  if (typeof text !== "string" || text.length > MOST_TOKEN_LENGTH) return undefined;
  const token = remembered(tokens, text, () => withClaims(readJws(text)));
  return token?.claims.kind === kind ? token : undefined;
}

function withClaims(jws?: Jws): Token | undefined {
  try {
    return jws && { ...jws, claims: objectIn(jws.text.split(".")[1]) };
  } catch {
    return undefined;
  }
}

/** The key that it carries. Anybody can put one there. */
export const carriedKey = ({ header }: Jws): Key | undefined => readKey(header.jwk);

export function isEddsa({ header, signature }: Jws): boolean {
  // `crit` names extensions that a reader must understand, and this one knows none.
  const plain = !("crit" in header) && (!("kid" in header) || typeof header.kid === "string");
  return plain && header.alg === "EdDSA" && signature.length === 64;
}

/** Whether it carries a key that did not sign it. */
export const isDamaged = (token: Jws): boolean =>
  remembered(damages, token.text, () => "jwk" in token.header && !signerOf(token, []));

/** The key that signed it: the one that it carries or, if it carries none, one of these. */
export function signerOf(token: Jws, keys: Key[]): Key | undefined {
  const tried = "jwk" in token.header ? [carriedKey(token)] : keys.slice(0, MOST_TRIES);
  return tried.find((key) => key && holds(token, key));
}

export function holds(token: Jws, key: Key): boolean {
  if (!isEddsa(token)) return false;
  const { text, signature } = token;
  return remembered(signatures, key + text, () =>
    ed25519.holds(signature, toUtf8(text.slice(0, text.lastIndexOf("."))), fromBase64url(key)),
  );
}

/** A JWK's key, if it is an Ed25519 key for signatures. */
export function readKey(jwk: unknown): Key | undefined {
  if (!isObject(jwk) || typeof jwk.x !== "string") return undefined;
  if (jwk.kty !== "OKP" || jwk.crv !== "Ed25519" || (jwk.use ?? "sig") !== "sig") return undefined;
  try {
    return fromBase64url(jwk.x).length === 32 ? jwk.x : undefined;
  } catch {
    return undefined;
  }
}

/** The keys of a JWKS, or one JWK. A set may hold keys of other kinds, but must have one of ours. */
export function readKeys(fields: Fields, name: string): Key[] {
  const given = fields.object(name);
  const listed = given.has("keys") ? given.list("keys", { most: MOST_KEYS }) : [given.document];
  const keys = listed.flatMap((jwk) => readKey(jwk) ?? []);
  const usable = keys.slice(0, MOST_TRIES).some((key) => ed25519.isKey(fromBase64url(key)));
  fields.require(usable, name, "holds no Ed25519 public key that can be used");
  return keys;
}

function objectIn(text: string): Members {
  const document = fromBase64urlJson(text);
  if (!isObject(document) || isDeep(document, MOST_DEPTH)) throw new SyntaxError("not a plain object");
  return document;
}

function isDeep(value: unknown, room: number): boolean {
  const inner = typeof value === "object" && value ? Object.values(value) : [];
  return inner.some((item) => !room || isDeep(item, room - 1));
}
