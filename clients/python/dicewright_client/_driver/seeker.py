"""From a player's token and a queue's name to a seat at a game that has started."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, cast

from .._errors import BadAnswer, BadTicket, DicewrightError, ServiceError, Unreachable
from .._ticket import Ticket
from ..documents import KeySet, View
from .follower import POLL_SECONDS
from .lobby import Sitting
from .player import SeatDriver
from .retries import Backoff, for_a_throw, send
from .steps import Host, Request, Task, Tell, present, segment, session_path
from .table import whole
from .view_shape import has

#: A runner drops `leave` or `give_up` after this long, since whoever cancels will not wait for a dead connection.
LEAVING_SECONDS = 3

SeekStatus: TypeAlias = Literal["waiting", "matched"]
#: `Lobby.join`, with the store for that table.
Join: TypeAlias = Callable[[float, Mapping[str, Any], Ticket | None, Sitting], Task[SeatDriver]]


@dataclass(slots=True)
class Sought:
    #: The player's.
    token: str = field(repr=False)
    queue: str
    lockstep: bool = False
    keys: KeySet | None = None


def seek_path(queue: str) -> str:
    return f"/v1/queues/{segment('queue', queue)}/seek"


class Seeker:
    """One quick match. However `find` ends without a seat, its runner goes on to `leave` or `give_up`."""

    def __init__(self, host: Host, sought: Sought, join: Join, unsettled: dict[str, Ticket]) -> None:
        """`unsettled` is the client's. By a player's token, it has the ticket of a quick match that was cut short."""
        self._host = host
        self._sought = sought
        self._path = seek_path(sought.queue)
        self._join = join
        self._unsettled = unsettled
        self._sitting = Sitting()
        self._may_be_in_queue = False
        self._status: SeekStatus | None = None

    def find(self, patience: float, saved: Ticket | None) -> Task[SeatDriver]:
        """Tells each new status. A live seat that the `saved` ticket has, or that the last call left, comes first."""
        try:
            player = (
                (yield from self._take_up(patience, saved))
                or (yield from self._take_up(patience, self._unsettled.get(self._sought.token)))
                or (yield from self._meet(patience))
            )
        except DicewrightError as error:
            error.ticket = error.ticket or self._ticket
            # The service is out of reach, or has refused: any seek or match that is left may be another device's.
            if isinstance(error, Unreachable) or error.status:
                self._may_be_in_queue = False
            raise
        self._unsettled.pop(self._sought.token, None)
        return player

    def leave(self) -> Task[None]:
        """Leave the queue, which ends a table that has not started. It never fails."""
        if ticket := self._ticket:
            self._unsettled[self._sought.token] = ticket
        if self._may_be_in_queue:
            with suppress(DicewrightError):
                yield from send(self._host, Request("DELETE", self._path, token=self._sought.token), LEAVING_SECONDS)

    def give_up(self) -> Task[SeatDriver | None]:
        """As `leave`, but it gives the seat if the game had started by then."""
        yield from self.leave()
        with suppress(DicewrightError):
            # A look first, since to resume a join that never arrived would take the seat.
            if (ticket := self._ticket) and _has_started((yield from self._look(LEAVING_SECONDS, ticket["session"]))):
                player = yield from self._join_at(LEAVING_SECONDS, ticket, ticket)
                self._unsettled.pop(self._sought.token, None)
                return player
        return None

    @property
    def _ticket(self) -> Ticket | None:
        return cast(Ticket, self._sitting.player.kept.ticket) if self._sitting.player else self._sitting.ticket

    def _take_up(self, patience: float, ticket: Ticket | None) -> Task[SeatDriver | None]:
        if not ticket or "result" in ticket or ticket.get("left"):
            return None
        # As an onlooker, so that nothing about a table that is over can stand in the way.
        table = yield from self._look(patience, ticket["session"])
        if not table or table["status"] == "finished":
            return None
        if table.get("queue") != self._sought.queue:
            refusal = BadTicket("the ticket's table is not over, and is not this queue's; resume it, or save elsewhere")
            refusal.ticket = ticket
            raise refusal
        self._may_be_in_queue, self._sitting = True, Sitting(ticket)
        try:
            return (yield from self._sit(patience, ticket, ticket))
        except ServiceError as error:
            if self._sitting.player or error.status not in (401, 409):
                raise
        self._sitting = Sitting()  # its join took no seat, and another device's has
        return None

    def _meet(self, first_patience: float) -> Task[SeatDriver]:
        patience = for_a_throw(first_patience)
        seconds = max(1, int(min(POLL_SECONDS, self._host.silence)))
        # A short first patience makes a wrong address an error, and not an endless wait.
        match = yield from self._seek(patience if self._may_be_in_queue else first_patience)
        dead, backoff = None, None
        while True:
            if match and match["session"] != dead:
                if player := (yield from self._sit(patience, match)):
                    return player
                dead = match["session"]
            yield from self._tell("waiting")
            began = self._host.now()
            match = yield from self._seek(patience, seconds)
            if (match and match["session"] != dead) or self._host.now() - began > seconds / 2:
                backoff = None
            else:
                backoff = backoff or Backoff(self._host, patience, None)
                yield from backoff.pause_or_raise(Unreachable("the service keeps ending long-polls early"))

    def _seek(self, patience: float, wait: int | None = None) -> Task[Mapping[str, Any] | None]:
        """After a failure it does not wait, and so keeps the place of a caller who may hold no more long-polls."""
        at_once = Request("PUT", self._path, token=self._sought.token)
        request = Request("PUT", f"{self._path}?wait={wait}", token=at_once.token, wait=wait) if wait else at_once
        self._may_be_in_queue = True
        seek: Mapping[str, Any] = yield from send(self._host, request, patience, instead=at_once)
        if seek.get("status") == "waiting":
            return None
        if seek.get("status") != "matched" or not has(seek, {"session": str, "invite": str}):
            raise BadAnswer("the answer to a seek is malformed")
        return seek

    def _sit(self, patience: float, match: Mapping[str, Any], saved: Ticket | None = None) -> Task[SeatDriver | None]:
        """The seat once its game has started. `None` means that it never will, and only then is it safe to seek."""
        lasting = for_a_throw(patience)
        yield from self._tell("matched")
        try:
            player = self._sitting.player = yield from self._join_at(lasting, match, saved)
            while player.latest["status"] == "waiting":
                yield from player.wait_for_news(lasting)
            if _has_started(player.latest):
                return player
        except ServiceError as error:
            if error.status != 404 and error.code != "session_over":
                raise
        self._sitting = Sitting()
        return None

    def _join_at(self, patience: float, match: Mapping[str, Any], saved: Ticket | None) -> Task[SeatDriver]:
        wishes = present(lockstep=self._sought.lockstep, keys=self._sought.keys)
        wanted = {"session": match["session"], "invite": match["invite"], **wishes}
        return self._join(patience, wanted, saved, self._sitting)

    def _look(self, patience: float, session: str) -> Task[View | None]:
        """`None` if the table has gone. Where a key is needed for all but an app's tables, that is a 401."""
        try:
            return whole((yield from send(self._host, Request("GET", session_path(session)), patience)))
        except ServiceError as error:
            if error.status not in (401, 404) and error.code != "session_damaged":
                raise
            return None

    def _tell(self, status: SeekStatus) -> Task[None]:
        if status != self._status:
            self._status = status
            yield Tell(status)


def _has_started(table: View | None) -> bool:
    """The last join starts a game, so a table that was abandoned before that has a free seat."""
    return table is not None and all(seat.get("taken") for seat in table["seats"])
