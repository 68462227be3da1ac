"""What sessions refuse. A field that is wrong raises the rules' own `InvalidRequest`."""


class Refused(Exception):
    """A request that the table cannot grant. `code` is the stable name of the reason, and `figures` go with it."""

    def __init__(self, code: str, detail: str, **figures: object) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.figures = figures


class NoSuchSession(Refused):
    def __init__(self) -> None:
        super().__init__("not_found", "there is no such session, or it ended so long ago that it is no longer kept")


class NoSeat(Refused):
    """Not `unauthorized`, which would tell a client that the player's token is void."""

    def __init__(self) -> None:
        super().__init__("not_found", "this player has no seat at that table")


class Damaged(Refused):
    def __init__(self) -> None:
        super().__init__(
            "session_damaged", "the store has lost a part of this session, so it cannot be shown or played"
        )


class NoRoom(Refused):
    """A cap stands in the way of a new table, a seat or a move. It is worth trying again after `seconds`."""

    def __init__(self, code: str, detail: str, seconds: int = 60) -> None:
        super().__init__(code, detail)
        self.seconds = seconds
