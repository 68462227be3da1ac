/** The server's signatures: compact JWS with EdDSA. An entry point of its own, as it needs `BigInt`. */

import * as ed25519 from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import { isObject } from "./fields.js";
import type { Signed } from "./promises.js";
import { fromBase64url, fromBase64urlJson, toUtf8 } from "./text.js";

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

/** The `signed` that `verify` takes: whether a token is signed with one of these keys, whatever key it names. */
export function signedBy(keySet: KeySet): Signed {
  if (!Array.isArray(keySet?.keys)) throw new TypeError('signedBy takes a key set: {"keys": [...]}');
  ed25519.hashes.sha512 ??= sha512; // its own is asynchronous, and needs WebCrypto
  const keys = keySet.keys.filter(isEd25519);
  return (token) => headerOf(token)?.alg === "EdDSA" && keys.some((key) => holds(token, key.x));
}

/**
 * The key that a token carries in its header, if it has one. Anyone can sign with a key of their own,
 * so it says who signed only when compared with a key that you kept or got from the server.
 */
export function embeddedKey(token: string): PublicKey | undefined {
  const key = headerOf(token)?.jwk;
  return isEd25519(key) ? { kty: key.kty, crv: key.crv, x: key.x } : undefined;
}

function isEd25519(key: unknown): key is PublicKey & { x: string } {
  return isObject(key) && key.kty === "OKP" && key.crv === "Ed25519" && typeof key.x === "string";
}

function headerOf(token: string) {
  try {
    const parts = token.split(".");
    const header = parts.length === 3 && fromBase64urlJson(parts[0]);
    // `crit` names extensions that a reader must understand, and this one knows none.
    return isObject(header) && !("crit" in header) ? header : undefined;
  } catch {
    return undefined;
  }
}

function holds(token: string, x: string): boolean {
  const dot = token.lastIndexOf(".");
  const bytes = (text: string) => new Uint8Array(fromBase64url(text));
  try {
    return ed25519.verify(bytes(token.slice(dot + 1)), toUtf8(token.slice(0, dot)), bytes(x), { zip215: false });
  } catch {
    return false;
  }
}
