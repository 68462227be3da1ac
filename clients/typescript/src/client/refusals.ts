/** From a problem's code to its class. */

import { Stop } from "../driver/steps.js";
import type { Problem } from "./documents.js";
import * as errors from "./errors.js";

const BY_CODE = new Map<string, typeof errors.ServiceError>([
  ["malformed_json", errors.MalformedJson],
  ["malformed_request", errors.MalformedRequest],
  ["unauthorized", errors.Unauthorized],
  ["not_found", errors.NotFound],
  ["method_not_allowed", errors.MethodNotAllowed],
  ["stale_move", errors.StaleMove],
  ["not_your_turn", errors.NotYourTurn],
  ["move_locked", errors.MoveLocked],
  ["not_started", errors.NotStarted],
  ["already_started", errors.AlreadyStarted],
  ["not_finished", errors.NotFinished],
  ["table_full", errors.TableFull],
  ["seat_taken", errors.SeatTaken],
  ["seat_resigned", errors.SeatResigned],
  ["session_over", errors.SessionOver],
  ["wrong_commitment", errors.WrongCommitment],
  ["seeds_changed", errors.SeedsChanged],
  ["no_games_left", errors.NoGamesLeft],
  ["board_closed", errors.BoardClosed],
  ["board_in_use", errors.BoardInUse],
  ["too_many_boards", errors.TooManyBoards],
  ["cannot_reclaim", errors.CannotReclaim],
  ["seek_ended", errors.SeekEnded],
  ["already_matched", errors.AlreadyMatched],
  ["session_damaged", errors.SessionDamaged],
  ["too_large", errors.TooLarge],
  ["invalid_request", errors.InvalidRequest],
  ["invalid_state", errors.InvalidState],
  ["unsupported_format", errors.UnsupportedFormat],
  ["illegal_action", errors.IllegalAction],
  ["game_over", errors.GameOver],
  ["more_dice_needed", errors.MoreDiceNeeded],
  ["ambiguous_notation", errors.AmbiguousNotation],
  ["wrong_share", errors.WrongShare],
  ["idempotency_key_reused", errors.IdempotencyKeyReused],
  ["rate_limited", errors.RateLimited],
  ["internal_error", errors.InternalError],
  ["store_unavailable", errors.StoreUnavailable],
  ["busy", errors.Busy],
]);

export function refusal(problem: Problem): errors.ServiceError {
  return new (BY_CODE.get(problem.code) ?? errors.ServiceError)(problem);
}

const OWN = new Map<unknown, new (message: string) => errors.DicewrightError>([
  ["unreachable", errors.Unreachable],
  ["bad_ticket", errors.BadTicket],
  ["unfair", errors.Unfair],
  ["not_lockstep", errors.NotLockstep],
]);

/** What the app gets for whatever ended a task. */
export function publicError(error: unknown): unknown {
  if (!(error instanceof Stop)) return error;
  const { problem, cause, ticket } = error;
  return Object.assign(cause ?? new (OWN.get(problem.code) ?? errors.BadAnswer)(problem.detail as string), { ticket });
}
