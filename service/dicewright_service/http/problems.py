"""Every error that the service answers, as an RFC 9457 problem document."""

from typing import Any, NamedTuple

MEDIA_TYPE = "application/problem+json"


class Kind(NamedTuple):
    status: int
    meaning: str


KINDS = {
    "malformed_json": Kind(400, "The body is not JSON, or has duplicate keys, NaN, lone surrogates or deep nesting."),
    "malformed_request": Kind(400, "The request is not valid HTTP, or its line or headers are too long."),
    "unauthorized": Kind(401, "The token, invite or API key is missing, wrong, or not one that may do this."),
    "not_found": Kind(404, "There is no such route, game, session, board, app or queue."),
    "method_not_allowed": Kind(405, "The route does not take this method."),
    "stale_move": Kind(409, "The game has moved on since `moves_made`, or a share is not for the locked move."),
    "not_your_turn": Kind(409, "Another seat is to move."),
    "move_locked": Kind(409, "The next move is already chosen, and waits for its shares."),
    "not_started": Kind(409, "The table is still waiting for players."),
    "already_started": Kind(409, "The game has begun."),
    "not_finished": Kind(409, "The game is still going on."),
    "table_full": Kind(409, "Every seat is taken."),
    "seat_taken": Kind(409, "That seat is taken, though others are free."),
    "seat_resigned": Kind(409, "The seat has resigned, and the computer is playing it out."),
    "session_over": Kind(409, "The session has ended."),
    "wrong_commitment": Kind(409, "The commitment that the player saw is not this session's."),
    "seeds_changed": Kind(409, "A seat no longer has the seed that the player saw there."),
    "no_games_left": Kind(409, "A user has had all the games that the board allows; `seat` says which user."),
    "board_closed": Kind(409, "The board's `closes_at` has passed."),
    "board_in_use": Kind(409, "The board has a game, so its set-up cannot change."),
    "too_many_boards": Kind(409, "The app has as many boards as it may."),
    "already_matched": Kind(409, "The player has a match in another queue, `queue`, that has not started."),
    "seek_ended": Kind(409, "While this request waited, another left the queue or moved the player to another."),
    "cannot_reclaim": Kind(409, "The seat is at a lockstep table, or is one that the app plays."),
    "session_damaged": Kind(410, "The store has lost a part of the session, so it can be neither shown nor played."),
    "too_large": Kind(413, "The body, or the work that it asks for, is over the route's limit."),
    "invalid_request": Kind(422, "A field, parameter or header is missing, unknown or wrong."),
    "invalid_state": Kind(422, "The state is malformed, or its position breaks the game's invariants."),
    "unsupported_format": Kind(422, "The state or transcript is in a format that this service does not know."),
    "illegal_action": Kind(422, "The position does not allow the action; `legal_moves` lists what it does."),
    "game_over": Kind(422, "The game has ended."),
    "more_dice_needed": Kind(422, "On table dice, `thrown` is too short; the next die has `sides` sides."),
    "ambiguous_notation": Kind(422, "Dice tools read the text differently; `choices` has each reading."),
    "wrong_share": Kind(422, "The share is not the one that the seat committed to."),
    "idempotency_key_reused": Kind(422, "The `Idempotency-Key` was first used with another body."),
    "rate_limited": Kind(429, "The caller is over a limit. Try again after `Retry-After` seconds."),
    "internal_error": Kind(500, "A fault in the service."),
    "store_unavailable": Kind(503, "The session store is down or slow. Try again after `Retry-After` seconds."),
    "busy": Kind(503, "The service has too much work waiting. Try again after `Retry-After` seconds."),
}

TITLES = {
    400: "Bad Request",
    401: "Unauthorized",
    404: "Not Found",
    405: "Method Not Allowed",
    409: "Conflict",
    410: "Gone",
    413: "Content Too Large",
    422: "Unprocessable Content",
    429: "Too Many Requests",
    500: "Internal Server Error",
    503: "Service Unavailable",
}


class Problem(Exception):
    """A refusal. `members` are further members of its document, and `headers` go with the answer."""

    def __init__(self, code: str, detail: str, headers: dict[str, str] | None = None, **members: Any) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status = KINDS[code].status
        self.members = members
        self.headers = headers or {}
        if self.status in (429, 503):
            self.headers.setdefault("Retry-After", "1")
        if self.status == 401:
            self.headers.setdefault("WWW-Authenticate", "Bearer")

    @classmethod
    def in_body(cls, code: str, errors: list[tuple[str, str]], **members: Any) -> "Problem":
        """A problem with fields of the body, each given as a JSON pointer and what is wrong there."""
        pointer, detail = errors[0]
        listed = [{"pointer": pointer, "detail": detail} for pointer, detail in errors]
        return cls(code, f"{pointer}: {detail}" if pointer else detail, errors=listed, **members)

    def to_dict(self) -> dict[str, Any]:
        head = {"type": "about:blank", "title": TITLES[self.status], "status": self.status}
        return {**head, "code": self.code, "detail": self.detail, **self.members}
