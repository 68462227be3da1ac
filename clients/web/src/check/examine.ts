/** Checking a game in this browser, with the embedded engine. */

import { type Kept, RulesError, type Transcript, type Verification, verify } from "dicewright";
import { embeddedKey, type KeySet, signedBy } from "dicewright/signatures";
import { Unreadable } from "./reading";

export interface Case {
  transcript: Transcript;
  kept: Kept;
  /** The server's keys, from a source that the player trusts. */
  keys?: KeySet;
}

const NAMES: Record<string, string> = {
  "/commitment": "the commitment",
  "/seat": "your seat",
  "/player_seed": "your seed",
  "/promise": "the promise",
};

export function examine({ transcript, kept, keys }: Case): Verification {
  const carried = !keys && typeof kept.promise === "string" ? embeddedKey(kept.promise) : undefined;
  const keySet = carried ? { keys: [carried] } : keys;
  try {
    const found = verify(transcript, { ...kept, signed: keySet && signedBy(keySet), now: Date.now() / 1000 });
    if (carried && found.verdict !== "failed") {
      found.not_proved.push(
        "That the signer was the server: the key used is the one inside the promise that you kept.",
      );
    }
    return found;
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    throw new Unreadable(`${NAMES[error.pointer] ?? `${error.pointer.replace("/transcript", "")}:`} ${error.detail}`);
  }
}

/** A key set as /.well-known/jwks.json serves it, or one key of it. */
export function readKeys(text: string): KeySet {
  try {
    const found = JSON.parse(text);
    const keys = found.keys ?? [found];
    if (keys.some((key: { crv?: string }) => key.crv === "Ed25519")) return { keys };
  } catch {
    // Refused below, like any other text that holds no key.
  }
  throw new Unreadable("the server’s key is not as /.well-known/jwks.json serves it");
}
