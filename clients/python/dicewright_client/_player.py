"""A seat at a table, and the record of all that was shown there."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, Literal

from ._errors import BadAnswer, Unfair
from ._follower import Follower, read_view
from ._link import Link, fresh_key, present, session_path
from ._ticket import Ticket, verify_ticket
from .documents import State, Update, Verification, View

Save = Callable[[Ticket], object]


class Player:
    """Comes from `Client.join` or `Client.resume`. One thread may watch while another acts."""

    #: The latest view that this player has had.
    view: View

    def __init__(self, link: Link, ticket: Ticket, save: Save | None) -> None:
        self.id = ticket["session"]
        self.seat = ticket["seat"]
        self._link = link
        self._ticket = ticket
        self._save = save
        self._lock = threading.RLock()
        self._tellings: dict[object, list[Any]] = {}
        for telling in (*ticket["seen"], *ticket["positions"]):
            self._tellings_of(telling).append(telling)

    def __repr__(self) -> str:
        return f"<Player at seat {self.seat} of {self.id}>"

    @property
    def ticket(self) -> Ticket:
        """What to save, as it stands now."""
        with self._lock:
            return {**self._ticket, "seen": [*self._ticket["seen"]], "positions": [*self._ticket["positions"]]}

    @property
    def my_turn(self) -> bool:
        return self.view.get("to_move") == self.seat and not self._resigned

    def refresh(self) -> View:
        """Look at the table. The view's `updates` are those that the ticket had not seen."""
        after = self._ticket["version"]
        return self._saw_view(read_view(self._link.get(session_path(self.id), after=after), after))

    def act(self, action: Mapping[str, Any], *, moves_made: int | None = None) -> View:
        """Make a move in the position of `view`, or in the one after `moves_made` moves."""
        made = self.view["state"]["moves_made"] if moves_made is None else moves_made
        view = self._post("/actions", {"action": action, "moves_made": made})
        if not view["updates"]:
            raise BadAnswer("the answer to a move does not have the move")
        shortest = {name: value for name, value in action.items() if (name, value) != ("rethrow_pairs", 0)}
        shortest = present(**{name: list(v) if isinstance(v, tuple) else v for name, v in shortest.items()})
        # What was asked for is evidence too: the server must not record another action.
        asked = {"move": made + 1, "seat": self.seat, "action": shortest, "rolls": view["updates"][0]["rolls"]}
        return self._saw_view(view, asked)

    def resign(self) -> View:
        """With two seats the other wins. With more, the computer plays this one out."""
        return self._saw_view(self._post("/resign"))

    def leave(self) -> View:
        """Give the seat up before the start. The ticket is then of no more use."""
        return self._saw_view(self._post("/leave"))

    def turns(self, *, patience: float = math.inf) -> Iterator[View]:
        """The view whenever this seat is to move, until the game ends. If you do not move, it comes again."""
        while self.view["status"] != "finished":
            if self.my_turn:
                view = self.view
                yield view
                if self.view is view:
                    self.refresh()
            else:
                after = min(self._ticket["version"], self.view["version"])
                next(self._follower(after, True, False, patience).polled(), None)

    def watch(
        self, *, after: int = 0, poll: bool = False, until_rematch: bool = False, patience: float = math.inf
    ) -> Iterator[View]:
        """As `Client.watch`, while keeping `view` and the ticket up to date."""
        return self._follower(after, poll, until_rematch, patience).views()

    def verify(self) -> Verification:
        """Fetch the transcript, and check it here against the ticket. A fair game that has ended is `verified`."""
        # The ticket first: a move that is seen meanwhile might not be in the transcript yet.
        return verify_ticket(self.ticket, self._link.get(session_path(self.id, "/transcript")))

    @property
    def _resigned(self) -> bool:
        return any(seat["seat"] == self.seat and seat.get("resigned") for seat in self.view["seats"])

    def _post(self, route: str, body: Mapping[str, Any] | None = None) -> View:
        path = session_path(self.id, route)
        return read_view(self._link.post(path, body, token=self._ticket["token"], key=fresh_key()))

    def _follower(self, after: int, poll: bool, until_rematch: bool, patience: float) -> Follower:
        return Follower(
            self._link,
            self.id,
            after,
            poll=poll,
            until_rematch=until_rematch,
            patience=patience,
            saw_view=self._saw_view,
            saw_update=lambda update: self._record([update]),
        )

    def _saw_view(self, view: View, *more: Mapping[str, Any]) -> View:
        # A view shows its last update's dice a second time.
        again = [{**update, "rolls": view.get("rolls")} for update in view["updates"][-1:]]
        with self._lock:
            if not hasattr(self, "view") or view["version"] >= self.view["version"]:
                self.view = view
            # An early ending clears the dice away, so only a running game's position must follow from the moves.
            self._record(view["updates"], [*again, *more], view["state"] if view["status"] == "playing" else None)
        return view

    def _record(
        self, updates: list[Update], more: Iterable[Mapping[str, Any]] = (), state: State | None = None
    ) -> None:
        with self._lock:
            ticket = self._ticket
            before = ticket["version"], len(ticket["seen"]), len(ticket["positions"])
            for update in updates:
                if update["version"] == ticket["version"] + 1:
                    ticket["version"] += 1
            moves = (_move_of(shown) for shown in (*updates, *more) if shown.get("move") is not None)
            retold = [f"move {move['move']}" for move in moves if self._contradicts("seen", move)]
            if state and self._contradicts("positions", {name: state[name] for name in ("moves_made", "position")}):
                retold.append(f"the position after move {state['moves_made']}")
            if self._save and before != (ticket["version"], len(ticket["seen"]), len(ticket["positions"])):
                self._save(self.ticket)
            if retold:
                error = Unfair(f"the server has told {retold[0]} in two different ways")
                error.ticket = self.ticket
                raise error

    def _contradicts(self, record: Literal["seen", "positions"], telling: Any) -> bool:
        """Keep this telling of a move or a position if it is new, and say whether there was another."""
        tellings = self._tellings_of(telling)
        if telling in tellings:
            return False
        tellings.append(deepcopy(telling))
        self._ticket[record].append(tellings[-1])
        return len(tellings) > 1

    def _tellings_of(self, telling: Mapping[str, Any]) -> list[Any]:
        return self._tellings.setdefault((telling.get("move"), telling.get("moves_made")), [])


def _move_of(shown: Mapping[str, Any]) -> dict[str, Any]:
    fields = {name: shown.get(name) for name in ("move", "seat", "action", "rolls")}
    return present(**fields, auto=shown.get("auto") or None)
