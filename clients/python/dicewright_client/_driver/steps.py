"""A task is a generator. It yields each step that only a runner can take, and gets the outcome, or an error thrown in.

Several tasks may share a player. A runner lets only one of them go on at a time, and passes the turn at any step but
`Save` and `Claim`. If either of those fails, it drops the task.
"""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar
from urllib.parse import quote

from .._errors import DicewrightError, ServiceError
from .._ticket import Ticket

T = TypeVar("T")


class Store(NamedTuple):
    """The app's own functions for one seat. Only a runner calls them."""

    save: Callable[[Ticket], object] | None = None
    claim: Callable[[str, str], object] | None = None


class Follow(NamedTuple):
    """What the caller has of a table. News is a later version, or another `outlook`."""

    after: int
    outlook: str


@dataclass(slots=True)
class Request:
    """Make one attempt, and give the answer's document."""

    method: str
    #: With its query.
    path: str
    body: Mapping[str, Any] | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)
    #: The idempotency key, for every attempt.
    key: str | None = field(default=None, repr=False)
    #: The seconds for which the service may hold a long-poll.
    wait: int | None = None
    #: With this, a socket may answer the long-poll from its follow of the table. HTTP takes no notice.
    follow: Follow | None = None


@dataclass(slots=True)
class Listen:
    """Give the events that the stream's next chunk completes, or `None` for a 204. Open this path if none is open."""

    path: str
    token: str | None = field(default=None, repr=False)


class HangUp(NamedTuple):
    """Close the stream."""


class Pause(NamedTuple):
    seconds: float


class Save(NamedTuple):
    function: Callable[[Ticket], object]
    ticket: Ticket


class Claim(NamedTuple):
    """Store the text under that name unless one is there, and give what is there afterwards."""

    function: Callable[[str, str], object] | None
    name: str
    text: str


class Tell(NamedTuple):
    """Hand this to the app, which is iterating."""

    value: Any


class Done(NamedTuple):
    """No step, but the task's result."""

    value: Any


class ServerEvent(NamedTuple):
    name: str | None
    data: str


Wait: TypeAlias = Request | Listen | HangUp | Pause
Step: TypeAlias = Wait | Save | Claim | Tell
Task: TypeAlias = Generator[Step, Any, T]


class Host(Protocol):
    """What a task may ask of its runner without waiting."""

    #: The seconds after which a silent connection is taken for dead.
    silence: float

    def now(self) -> float:
        """In seconds, from any start."""

    def chance(self) -> float:
        """From 0 to 1, for jitter."""

    def fresh(self) -> str:
        """64 secret hex digits."""

    def can_stream(self) -> bool:
        """Whether a stream is the best way to follow a table just now. It is not while a socket is usable."""


def go_on(task: Task[Any], outcome: object) -> Step | Done:
    try:
        return task.throw(outcome) if isinstance(outcome, DicewrightError) else task.send(outcome)
    except StopIteration as end:
        return Done(end.value)


def unless(status: int, request: Task[T]) -> Task[T | None]:
    """What the request gives, unless the service refuses it with this status."""
    try:
        return (yield from request)
    except ServiceError as error:
        if error.status != status:
            raise
        return None


def session_path(id: str, route: str = "") -> str:
    return f"/v1/sessions/{quote(id, safe='')}{route}"


def segment(what: str, text: str) -> str:
    """A name as one part of a path. Bare dots would lead out of it."""
    if not text:
        raise ValueError(f"the {what} must not be empty")
    return quote(text, safe="") if text.strip(".") else text.replace(".", "%2E")


def present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
