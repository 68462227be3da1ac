"""A method for each route that takes a player's token, and the quick match that is made of them."""

from collections.abc import Callable

from . import documents as d
from ._driver.lobby import Sitting
from ._driver.player import SeatDriver
from ._driver.seeker import Seeker, SeekStatus, Sought, seek_path
from ._driver.steps import Request, Store, Task, present
from ._methods import call, matching
from ._proofs import read_ticket
from ._quick_match import Cancel, Limit, QuickMatch
from ._routes import Claimed, Document, Routes, Save, Seat
from ._ticket import Ticket
from ._ticket_file import TicketFile

ME = "/v1/players/me"


class PlayerRoutes(Routes[Seat, Claimed]):
    @call
    def create_player(
        self, name: str | None = None, *, app: str | None = None, user: str | None = None
    ) -> Task[d.NewPlayer]:
        """Make a guest of that `app`, or of the service's own. With an app's key, make a token for its `user`.

        Keep the `token` as you would a password: it is the player, and is never shown again.
        """
        return self._post("/v1/players", present(name=name, app=app, user=user))

    @call
    def get_player(self, token: str) -> Task[d.PlayerProfile]:
        return self._get(ME, token=token)

    @call
    def rename_player(self, token: str, name: str) -> Task[d.PlayerProfile]:
        return self._send(Request("PATCH", ME, {"name": name}, token))

    @call
    def delete_player(self, token: str) -> Task[None]:
        """Erase the player. The token stops working."""
        yield from self._send(Request("DELETE", ME, token=token))

    @call
    def list_player_sessions(
        self, token: str, *, status: str | None = None, limit: int | None = None, cursor: str | None = None
    ) -> Task[d.SessionPage]:
        """One page of the player's tables, newest first."""
        return self._get(f"{ME}/sessions", token=token, status=status, limit=limit, cursor=cursor)

    @call
    def list_queues(self, app: str | None = None) -> Task[list[d.Queue]]:
        listed: d.QueueList = yield from self._get("/v1/queues", app=app)
        return listed["queues"]

    @call
    def seek(self, token: str, queue: str, *, wait: int | None = None) -> Task[d.Seek]:
        """One request for a match, which may `wait` some seconds for it. `quick_match` does all the rest too."""
        return self._query("PUT", seek_path(queue), token=token, wait=wait)

    @call
    def leave_queue(self, token: str, queue: str) -> Task[None]:
        yield from self._send(Request("DELETE", seek_path(queue), token=token))

    @matching
    def quick_match(
        self,
        token: str,
        queue: str,
        *,
        save: Save | None = None,
        ticket: Document | None = None,
        lockstep: bool = False,
        claim: Callable[[str, str], Claimed] | None = None,
        on_status: Callable[[SeekStatus], object] | None = None,
        give_up_after: float | None = None,
        cancel: Cancel | None = None,
    ) -> QuickMatch[Seat]:
        """Wait in a queue for as long as it takes, and join fairly. The player's game has started.

        `save`, `lockstep` and `claim` are as for `join`. If the last `ticket` has a seat at a table that still waits or
        runs, that is taken up instead. A `TicketFile` gives its own. `on_status` hears "waiting" and "matched".

        After `give_up_after` seconds, or once the event `cancel` is set, it leaves the queue and raises `NoMatch`. If
        the game had started by then, you get the player after all. An interrupt or a cancelled task leaves the queue
        too, and the next call takes up a game that had started.
        """
        saved = read_ticket(ticket) if ticket is not None else save.load() if isinstance(save, TicketFile) else None

        def join(patience: float, wanted: Document, last: Ticket | None, sitting: Sitting) -> Task[SeatDriver]:
            return self._lobby.join(patience, wanted, Store(save, claim), last, sitting)

        seeker = Seeker(self._link, Sought(token, queue, lockstep, self._keys), join, self._unsettled)
        return QuickMatch(seeker, seeker.find(self._link.patience, saved), Limit(give_up_after, cancel), on_status)

    @call
    def reclaim(self, id: str, token: str, *, save: Save | None = None) -> Task[Seat]:
        """Take a seat over from a lost device, by the player's token. Its proof begins here: at best, `consistent`.

        A lockstep seat raises `CannotReclaim`, since its secret stayed behind.
        """
        return self._seat((yield from self._lobby.reclaim(self._link.patience, id, token, Store(save), self._keys)))
