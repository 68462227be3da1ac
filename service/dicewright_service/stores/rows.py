"""All that a store holds, as rows that mean the same in either kind. A backup is these, so they never change.

Each is a row of the SQLite table that its tag names, and `sqlite/schema.sql` says which module gives it meaning.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from msgspec import Struct


class _Row(Struct, array_like=True):
    pass


class Update(_Row, tag="updates"):
    session: str
    number: int
    body: bytes


class Answer(_Row, tag="answers"):
    session: str
    name: str
    revision: int | None
    value: bytes


class Outbox(_Row, tag="outbox"):
    session: str
    number: int
    owed: bytes  # the entry, by its column's name


class Session(_Row, tag="sessions"):
    id: str
    revision: int
    logged: int
    keep_until: float | None
    answers_until: float | None
    record: bytes


class LastWebhook(_Row, tag="last_webhooks"):
    app: str
    session: str
    number: int
    expires_at: float


class Webhook(_Row, tag="webhooks"):
    app: str
    session: str
    number: int
    body: bytes


class Queue(_Row, tag="queues"):
    app: str
    session: str
    due_at: float
    failures: int


class Listing(_Row, tag="listings"):
    app: str
    session: str
    version: int
    expires_at: float
    members: str


class Member(_Row, tag="members"):
    app: str
    member: str


class Forgotten(_Row, tag="forgotten"):
    app: str
    user: str
    at: float


class Board(_Row, tag="boards"):
    app: str
    name: str
    id: str
    definition: bytes


class Record(_Row, tag="records"):
    board: str
    user: str
    place: str | None
    record: bytes


class Transcript(_Row, tag="transcripts"):
    session: str
    board: str
    transcript: bytes


class Player(_Row, tag="players"):
    id: str
    due_at: float | None
    record: bytes


class Opener(_Row, tag="openers"):
    session: str
    caller: str


class Account(_Row, tag="accounts"):
    name: str
    expires_at: float


class Alarm(_Row, tag="alarms"):
    kind: str
    name: str
    at: float


class Reservation(_Row, tag="reservations"):
    name: str
    value: bytes
    expires_at: float | None


# In the order in which they are read.
Row = (
    Update
    | Answer
    | Outbox
    | Session
    | LastWebhook
    | Webhook
    | Queue
    | Listing
    | Member
    | Forgotten
    | Board
    | Record
    | Transcript
    | Player
    | Opener
    | Account
    | Alarm
    | Reservation
)


class RowStore(ABC):
    @abstractmethod
    def read(self) -> Iterator[Row]:
        """Of a store that may be in use. A row may come twice, and then the later stands.

        Each session is as of one instant, and follows its parts, which are in order. Lists, boards, players and
        webhooks are as of then or later, so whatever a session had for them is in its outbox, in them, or in both.
        """

    @abstractmethod
    def write(self, rows: Sequence[Row]) -> None:
        """In the order that `read` gave them."""

    @abstractmethod
    def is_empty(self) -> bool:
        """Whether it has no session, and nothing of an app's."""

    @abstractmethod
    def clear(self) -> None:
        """Remove all but the clock and the reservations."""
