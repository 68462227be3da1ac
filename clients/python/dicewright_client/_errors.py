"""What can go wrong. Each error has a `code`, and each code of the service has a class."""

from typing import ClassVar

from ._ticket import Ticket
from .documents import Action, FieldError, NotationChoice, Problem


class DicewrightError(Exception):
    """Any error of this client. One that interrupts a join has the `ticket`, from which `resume` can go on."""

    code: str
    #: The HTTP status, if there was an answer.
    status: int | None = None
    #: The seconds that the answer asked to wait.
    retry_after: float | None = None
    #: What to quote to whoever runs the service.
    request_id: str | None = None
    ticket: Ticket | None = None


class Unreachable(DicewrightError):
    """No answer came. The request may or may not have been carried out."""

    code = "unreachable"


class TimedOut(Unreachable):
    """No answer came in time."""

    code = "timed_out"


class BadAnswer(DicewrightError):
    """An answer that is not the service's, such as a proxy's error page."""

    code = "bad_answer"


class BadTicket(DicewrightError):
    """A saved ticket that is damaged, or of a format that this client does not know."""

    code = "bad_ticket"


class Unfair(DicewrightError):
    """The server was caught out: its promise is false, or an answer breaks it or the rules. The ticket keeps that."""

    code = "unfair"


class NotLockstep(DicewrightError):
    """Lockstep was asked for, and the table is an ordinary one."""

    code = "not_lockstep"


class NoMatch(DicewrightError):
    """A quick match was cancelled, or reached its time limit, before a game had started."""

    code = "no_match"


class BadWebhook(DicewrightError):
    """A request that the service did not sign with one of those secrets, or not within five minutes of now."""

    code = "bad_webhook"


class PlayerClosed(RuntimeError):
    """A fault of the app's, and so no `DicewrightError`."""

    def __str__(self) -> str:
        return "the player is closed"


class ServiceError(DicewrightError):
    """A refusal by the service. A code that this client does not know comes as this class itself."""

    _by_code: ClassVar[dict[str, type["ServiceError"]]] = {}

    def __init_subclass__(cls) -> None:
        cls._by_code.setdefault(getattr(cls, "code", ""), cls)

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
        self.code = problem["code"]
        self.detail = problem.get("detail", "")
        self.errors: list[FieldError] = problem.get("errors", [])

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


def refusal(problem: Problem) -> ServiceError:
    return ServiceError._by_code.get(problem["code"], ServiceError)(problem)


class MalformedJson(ServiceError):
    code = "malformed_json"


class MalformedRequest(ServiceError):
    code = "malformed_request"


class Unauthorized(ServiceError):
    code = "unauthorized"


class NotFound(ServiceError):
    code = "not_found"


class MethodNotAllowed(ServiceError):
    code = "method_not_allowed"


class StaleMove(ServiceError):
    code = "stale_move"

    @property
    def moves_made(self) -> int:
        return self.problem["moves_made"]


class NotYourTurn(ServiceError):
    code = "not_your_turn"


class MoveLocked(ServiceError):
    code = "move_locked"


class NotStarted(ServiceError):
    code = "not_started"


class AlreadyStarted(ServiceError):
    code = "already_started"


class NotFinished(ServiceError):
    code = "not_finished"


class TableFull(ServiceError):
    code = "table_full"


class SeatTaken(ServiceError):
    code = "seat_taken"


class SeatResigned(ServiceError):
    code = "seat_resigned"


class SessionOver(ServiceError):
    code = "session_over"


class WrongCommitment(ServiceError):
    code = "wrong_commitment"


class SeedsChanged(ServiceError):
    code = "seeds_changed"


class NoGamesLeft(ServiceError):
    code = "no_games_left"

    @property
    def seat(self) -> int:
        """That of the user who has had all their games."""
        return self.problem["seat"]


class BoardClosed(ServiceError):
    code = "board_closed"


class BoardInUse(ServiceError):
    code = "board_in_use"


class TooManyBoards(ServiceError):
    code = "too_many_boards"


class CannotReclaim(ServiceError):
    code = "cannot_reclaim"


class SeekEnded(ServiceError):
    code = "seek_ended"


class AlreadyMatched(ServiceError):
    code = "already_matched"


class SessionDamaged(ServiceError):
    code = "session_damaged"


class TooLarge(ServiceError):
    code = "too_large"


class InvalidRequest(ServiceError):
    code = "invalid_request"


class InvalidState(ServiceError):
    code = "invalid_state"


class UnsupportedFormat(ServiceError):
    code = "unsupported_format"


class IllegalAction(ServiceError):
    code = "illegal_action"

    @property
    def legal_moves(self) -> list[Action]:
        return self.problem["legal_moves"]


class GameOver(ServiceError):
    code = "game_over"


class MoreDiceNeeded(ServiceError):
    code = "more_dice_needed"

    @property
    def sides(self) -> int:
        return self.problem["sides"]


class AmbiguousNotation(ServiceError):
    code = "ambiguous_notation"

    @property
    def choices(self) -> list[NotationChoice]:
        return self.problem["choices"]


class WrongShare(ServiceError):
    code = "wrong_share"


class IdempotencyKeyReused(ServiceError):
    code = "idempotency_key_reused"


class RateLimited(ServiceError):
    code = "rate_limited"


class InternalError(ServiceError):
    code = "internal_error"


class StoreUnavailable(ServiceError):
    code = "store_unavailable"


class Busy(ServiceError):
    code = "busy"
