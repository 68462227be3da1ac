/**
 * Reading the transcript of a game whose rules this engine lacks.
 *
 * Only the rules know whether a 0 or an empty list in an action is a value, or was put there by a writer that cannot
 * leave a field out. So actions and options are compared without their blanks, and hashed as they were written.
 */

import { MOST_SEATS, MOVE_LIMIT, type Move } from "../documents.js";
import { Fields, isObject, type Members } from "../fields.js";
import type { Game } from "../game.js";
import { GAMES } from "../games/index.js";
import { readGame } from "../setup.js";
import { type CheckedTranscript, hashOf, readMove } from "../transcripts.js";
import { alike } from "./facts.js";
import { readToken } from "./tokens.js";

// No game gives these a blank value, so one that has it shows such a writer.
const NEVER_BLANK = ["rethrow_pairs", "thrown", "choice", "numbers"];

export interface UnknownGame {
  options: Members;
  /** As the server would have hashed them. */
  signedMoves: Move[];
}

/** The first of the `kept` options that is the transcript's but for blanks, or else the transcript's. */
export const optionsAmong = ({ options }: UnknownGame, kept: unknown[]): unknown =>
  kept.find((it) => isObject(it) && alike(filled(it), filled(options))) ?? options;

export function readAnyGame(fields: Fields): Game {
  if (GAMES.has(fields.text("game")) || !(fields.says("game") && fields.has("players"))) return readGame(fields);
  // It stands in for the game, of which only the number of players is known.
  const seats: Pick<Game, "players" | "actions"> = {
    players: fields.integer("players", 1, MOST_SEATS),
    actions: () => [],
  };
  return seats as Game;
}

export function readUnknownGame(proof: Fields, transcript: CheckedTranscript): UnknownGame | undefined {
  if (GAMES.has(transcript.setup.id)) return undefined;
  const fields = proof.object("transcript");
  const options = fields.has("options") ? fields.object("options").document : {};
  const written = fields.objects("moves", MOVE_LIMIT, (move) => move);
  const isPadded = (action: Fields) => NEVER_BLANK.some((name) => action.has(name) && !action.says(name));
  if (!written.some((move) => isPadded(move.object("action")))) {
    return { options, signedMoves: written.map((move) => readMove(move, undefined)) };
  }
  // If a blank was meant, the hashes differ with nobody at fault.
  const receipt = readToken(transcript.receipt, "receipt");
  const signed = receipt?.claims.moves_hash === hashOf(transcript.commitment ?? "", transcript.moves);
  const detail = "has blank fields, which only the game's rules can tell from values; give it as the server sent it";
  fields.require(signed || !(receipt || proof.says("locks")), "moves", detail);
  return { options, signedMoves: transcript.moves };
}

const filled = (options: Members): Members =>
  Object.fromEntries(Object.entries(options).filter(([name]) => new Fields(options).says(name)));
