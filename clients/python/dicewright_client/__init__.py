"""A client for the Dicewright service, which plays fair and checks that the server did.

    with Client("http://127.0.0.1:8000") as client:
        table = client.create_session("sevens", players=2, computers=[{"seat": 1}])
        player = client.join(table["id"], table["invite"], name="Ada")
        for view in player.turns():
            player.act(view["legal_moves"][0])
        print(player.verify()["verdict"])

The names in `__all__` are the public API. Whatever starts with an underscore may change.
"""

from . import documents
from ._client import Client
from ._errors import (
    AlreadyStarted,
    BadAnswer,
    BadTicket,
    Busy,
    DicewrightError,
    GameOver,
    IdempotencyKeyReused,
    IllegalAction,
    InternalError,
    InvalidRequest,
    InvalidState,
    MalformedJson,
    MalformedRequest,
    MethodNotAllowed,
    MoreDiceNeeded,
    NotFinished,
    NotFound,
    NotStarted,
    NotYourTurn,
    RateLimited,
    SeatResigned,
    SeatTaken,
    ServiceError,
    SessionOver,
    StaleMove,
    StoreUnavailable,
    TableFull,
    TimedOut,
    TooLarge,
    Unauthorized,
    Unfair,
    Unreachable,
    UnsupportedFormat,
    WrongCommitment,
)
from ._player import Player
from ._ticket import Ticket, verify_ticket

__all__ = [
    "AlreadyStarted",
    "BadAnswer",
    "BadTicket",
    "Busy",
    "Client",
    "DicewrightError",
    "GameOver",
    "IdempotencyKeyReused",
    "IllegalAction",
    "InternalError",
    "InvalidRequest",
    "InvalidState",
    "MalformedJson",
    "MalformedRequest",
    "MethodNotAllowed",
    "MoreDiceNeeded",
    "NotFinished",
    "NotFound",
    "NotStarted",
    "NotYourTurn",
    "Player",
    "RateLimited",
    "SeatResigned",
    "SeatTaken",
    "ServiceError",
    "SessionOver",
    "StaleMove",
    "StoreUnavailable",
    "TableFull",
    "Ticket",
    "TimedOut",
    "TooLarge",
    "Unauthorized",
    "Unfair",
    "Unreachable",
    "UnsupportedFormat",
    "WrongCommitment",
    "documents",
    "verify_ticket",
]
