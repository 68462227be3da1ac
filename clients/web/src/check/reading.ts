/** Reading what people paste or drop. */

import { call, type Kept, type Transcript } from "dicewright";

const MOST_MEGABYTES = 64;

/** Something that cannot be checked at all. The message says why. */
export class Unreadable extends Error {}

/** A file's text, whether it was saved as UTF-8 or, as Windows shells do, as UTF-16. */
export async function textOf(file: File): Promise<string> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Unreadable(`it is over the limit of ${MOST_MEGABYTES} MB`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Unreadable("the browser could not open it; is it a folder?");
  });
  const [first, second] = new Uint8Array(buffer);
  // JSON begins with an ASCII character, so even without a byte-order mark a zero byte gives UTF-16 away.
  const encoding = first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(buffer);
  } catch {
    throw new Unreadable("it is not UTF-8 or UTF-16 text; save it again as UTF-8");
  }
}

/** Takes a transcript, an answer of /v1/replay, or a body for /v1/verify, which is what "Save the proof" writes. */
export function readDocument(given: string): { transcript: Transcript; kept: Kept } {
  // A transcript that was passed on in a chat may still have its code fence.
  const text = given.trim().startsWith("```") ? given.trim().replace(/^```\w*|```$/g, "") : given;
  // The engine's reader says where a slip is, and refuses what two readers could take differently, such as a key
  // given twice. Indenting can take a long transcript past its limit, and means nothing.
  const { code, detail } = JSON.parse(call("replay", text.length > 2 ** 23 ? text.replace(/^[ \t]+/gm, "") : text));
  if (code === "malformed_json" || code === "too_large") throw new Unreadable(detail.replace("the body is", "it is"));
  const document = JSON.parse(text.replace(/^\ufeff/, ""));
  const transcript = document?.transcript ?? document;
  if (typeof transcript?.game !== "string" || (!Array.isArray(transcript.moves) && (transcript.format ?? 1) === 1)) {
    throw new Unreadable('it is not a transcript, which is an object with a "game" and a list of "moves"');
  }
  // An answer of /v1/replay has a commitment too, but nobody kept that one.
  if (transcript === document || "state" in document) return { transcript, kept: {} };
  const { commitment, seat, player_seed, promise, seen } = document;
  return { transcript, kept: { commitment, seat, player_seed, promise, seen } };
}
