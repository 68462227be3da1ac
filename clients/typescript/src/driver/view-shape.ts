/** What a client relies on in a session's view, before any seat has checked it. */

import { isObject, type Members } from "../fields.js";

/** Why the answer is no view whose updates run from `after` to its version, if it is not. */
export function viewDefect(answer: object, after?: number): string | undefined {
  const { status, commitment, state, seats, updates } = answer as Members;
  const { version } = answer as { version: number };
  const shaped = typeof status === "string" && typeof commitment === "string" && Number.isInteger(version);
  const stated = isObject(state) && Number.isInteger(state.moves_made) && isObject(state.position);
  if (!(shaped && stated && Array.isArray(seats) && Array.isArray(updates) && updates.every(isUpdate))) {
    return "the answer is not a view of a session";
  }
  const first = after ?? version - updates.length;
  if (version !== first + updates.length || updates.some((update, at) => update.version !== first + at + 1)) {
    return `the answer does not have every update from version ${first} to ${version}`;
  }
  return undefined;
}

/** What can change in a view with no update: its deadline, and the seats that its lock waits for. */
export function outlook(view: object): string {
  const { lock, move_deadline } = view as Members;
  const seats = isObject(lock) && Array.isArray(lock.waiting_for) ? lock.waiting_for : [];
  return `${move_deadline || ""} ${seats.join(",")}`;
}

export function isUpdate<Update extends { version: number }>(update: unknown): update is Update {
  if (!isObject(update) || !Number.isInteger(update.version) || typeof update.status !== "string") return false;
  if (!(Array.isArray(update.rolls) && Array.isArray(update.events))) return false;
  // Dice with no move's number would be shown to a player, and never be checked.
  return Number.isInteger(update.move) || !(update.rolls.length || "action" in update || "move" in update);
}

export function objectIn(text: string): Members | undefined {
  try {
    const document = JSON.parse(text);
    return isObject(document) ? document : undefined;
  } catch {
    return undefined;
  }
}
