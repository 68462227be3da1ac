"""A client for the Dicewright service, which plays fair and checks that the server did.

    with Client("http://127.0.0.1:8000") as client:
        table = client.create_session("sevens", players=2, computers=[{"seat": 1}])
        player = client.join(table["id"], table["invite"], name="Ada")
        for view in player.turns():
            player.act(view["legal_moves"][0])
        print(player.verify()["verdict"])

`AsyncClient` has the same methods, for asyncio.
The names in `__all__` are the public API. Whatever starts with an underscore may change.
"""

from . import documents
from ._apps import AppClient, AsyncAppClient
from ._client import AsyncClient, Client
from ._errors import (
    AlreadyStarted,
    AmbiguousNotation,
    BadAnswer,
    BadTicket,
    BadWebhook,
    BoardClosed,
    BoardInUse,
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
    MoveLocked,
    NoGamesLeft,
    NotFinished,
    NotFound,
    NotLockstep,
    NotStarted,
    NotYourTurn,
    RateLimited,
    SeatResigned,
    SeatTaken,
    SeedsChanged,
    ServiceError,
    SessionDamaged,
    SessionOver,
    StaleMove,
    StoreUnavailable,
    TableFull,
    TimedOut,
    TooLarge,
    TooManyBoards,
    Unauthorized,
    Unfair,
    Unreachable,
    UnsupportedFormat,
    WrongCommitment,
    WrongShare,
)
from ._player import AsyncPlayer, Player
from ._proofs import proof_of, verify_ticket
from ._ticket import Ticket
from ._ticket_file import TicketFile
from ._webhooks import verify_webhook

__all__ = [
    "AlreadyStarted",
    "AmbiguousNotation",
    "AppClient",
    "AsyncAppClient",
    "AsyncClient",
    "AsyncPlayer",
    "BadAnswer",
    "BadTicket",
    "BadWebhook",
    "BoardClosed",
    "BoardInUse",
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
    "MoveLocked",
    "NoGamesLeft",
    "NotFinished",
    "NotFound",
    "NotLockstep",
    "NotStarted",
    "NotYourTurn",
    "Player",
    "RateLimited",
    "SeatResigned",
    "SeatTaken",
    "SeedsChanged",
    "ServiceError",
    "SessionDamaged",
    "SessionOver",
    "StaleMove",
    "StoreUnavailable",
    "TableFull",
    "Ticket",
    "TicketFile",
    "TimedOut",
    "TooLarge",
    "TooManyBoards",
    "Unauthorized",
    "Unfair",
    "Unreachable",
    "UnsupportedFormat",
    "WrongCommitment",
    "WrongShare",
    "documents",
    "proof_of",
    "verify_ticket",
    "verify_webhook",
]
