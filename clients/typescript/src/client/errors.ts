/** What can go wrong. Each error has a `code`, and each code of the service has a class. */

import type { Ticket } from "../proof/documents.js";
import type { Action, FieldError, NotationChoice, Problem } from "./documents.js";

/** Any error of this client. One that interrupts a join has the `ticket`, from which `resume` can go on. */
export class DicewrightError extends Error {
  /** The HTTP status, if there was an answer. */
  status?: number;
  /** The seconds that the answer asked to wait. */
  retryAfter?: number;
  /** What to quote to whoever runs the service. */
  requestId?: string;
  /** Not enumerable, so that logging the error does not log the token. */
  declare ticket?: Ticket;

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
    // From the code, because a minifier renames classes.
    this.name = code.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
    Object.defineProperty(this, "ticket", { writable: true });
  }
}

/** No answer came. The request may or may not have been carried out. */
export class Unreachable extends DicewrightError {
  constructor(message: string, code = "unreachable") {
    super(code, message);
  }
}

/** No answer came in time. */
export class TimedOut extends Unreachable {
  constructor(message: string) {
    super(message, "timed_out");
  }
}

/** An answer that is not the service's, such as a proxy's error page. */
export class BadAnswer extends DicewrightError {
  constructor(message: string) {
    super("bad_answer", message);
  }
}

/** A saved ticket that is damaged, or of a format that this client does not know. */
export class BadTicket extends DicewrightError {
  constructor(message: string) {
    super("bad_ticket", message);
  }
}

/** The server was caught out: its promise is false, or an answer breaks it or the rules. The ticket keeps that. */
export class Unfair extends DicewrightError {
  constructor(message: string) {
    super("unfair", message);
  }
}

/** Lockstep was asked for, and the table is an ordinary one. */
export class NotLockstep extends DicewrightError {
  constructor(message: string) {
    super("not_lockstep", message);
  }
}

/** A request that the service did not sign with one of those secrets, or not within five minutes of now. */
export class BadWebhook extends DicewrightError {
  constructor(message: string) {
    super("bad_webhook", message);
  }
}

/** A refusal by the service. A code that this client does not know comes as this class itself. */
export class ServiceError extends DicewrightError {
  readonly detail: string;
  readonly errors: FieldError[];

  constructor(readonly problem: Problem) {
    super(problem.code, `${problem.code}: ${problem.detail ?? ""}`);
    this.detail = problem.detail ?? "";
    this.errors = problem.errors ?? [];
  }
}

export class MalformedJson extends ServiceError {}
export class MalformedRequest extends ServiceError {}
export class Unauthorized extends ServiceError {}
export class NotFound extends ServiceError {}
export class MethodNotAllowed extends ServiceError {}
export class StaleMove extends ServiceError {
  readonly movesMade = this.problem.moves_made as number;
}
export class NotYourTurn extends ServiceError {}
export class MoveLocked extends ServiceError {}
export class NotStarted extends ServiceError {}
export class AlreadyStarted extends ServiceError {}
export class NotFinished extends ServiceError {}
export class TableFull extends ServiceError {}
export class SeatTaken extends ServiceError {}
export class SeatResigned extends ServiceError {}
export class SessionOver extends ServiceError {}
export class WrongCommitment extends ServiceError {}
export class SeedsChanged extends ServiceError {}
export class NoGamesLeft extends ServiceError {
  /** That of the user who has had all their games. */
  readonly seat = this.problem.seat as number;
}
export class BoardClosed extends ServiceError {}
export class BoardInUse extends ServiceError {}
export class TooManyBoards extends ServiceError {}
export class CannotReclaim extends ServiceError {}
export class SeekEnded extends ServiceError {}
export class AlreadyMatched extends ServiceError {}
export class SessionDamaged extends ServiceError {}
export class TooLarge extends ServiceError {}
export class InvalidRequest extends ServiceError {}
export class InvalidState extends ServiceError {}
export class UnsupportedFormat extends ServiceError {}
export class IllegalAction extends ServiceError {
  readonly legalMoves = this.problem.legal_moves as Action[];
}
export class GameOver extends ServiceError {}
export class MoreDiceNeeded extends ServiceError {
  readonly sides = this.problem.sides as number;
}
export class AmbiguousNotation extends ServiceError {
  readonly choices = this.problem.choices as NotationChoice[];
}
export class WrongShare extends ServiceError {}
export class IdempotencyKeyReused extends ServiceError {}
export class RateLimited extends ServiceError {}
export class InternalError extends ServiceError {}
export class StoreUnavailable extends ServiceError {}
export class Busy extends ServiceError {}
