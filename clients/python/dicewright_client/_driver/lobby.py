"""Opening a table, and taking a seat in the fair order: a look at the table, and only then a seed of one's own."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

from dicewright.host import NOT_LOCKSTEP, draw_ticket, join_request, returning_ticket, take_seat

from .._errors import DicewrightError, NotLockstep, SeedsChanged, ServiceError
from .._proofs import read_ticket, reading_an_answer
from .._ticket import Ticket
from ..documents import KeySet
from .keeper import take_over, unfair
from .player import SeatDriver
from .retries import for_a_throw, send
from .steps import Host, Request, Save, Store, Task, session_path

# Each refusal lets the house turn down one set of dice, so they are few, and the proof counts them.
MOST_REFUSALS = 5
MOST_REMEMBERED = 1000


@dataclass(slots=True, repr=False)
class Sitting:
    """How far a join has got, for a caller who may drop its task and must not lose the seat by that."""

    ticket: Ticket | None = None
    player: SeatDriver | None = None


class Lobby:
    """What one client remembers from table to table."""

    def __init__(self, host: Host) -> None:
        self._host = host
        # So that a table which was opened as a lockstep one, or is the rematch of one, is never joined as another.
        self._lockstep_tables: deque[str] = deque(maxlen=MOST_REMEMBERED)

    def open(self, patience: float, table: Mapping[str, Any], key: str) -> Task[Any]:
        opened = yield from send(self._host, Request("POST", "/v1/sessions", table, key=key), patience)
        return self._opened(opened, table.get("lockstep"))

    def rematch(self, patience: float, id: str, token: str, rotate: bool) -> Task[Any]:
        request = Request("POST", session_path(id, "/rematch"), {"rotate": rotate} if rotate else None, token)
        return self._opened((yield from send(self._host, request, patience)), id in self._lockstep_tables)

    def join(
        self,
        patience: float,
        wanted: Mapping[str, Any],
        store: Store,
        saved: Ticket | None,
        sitting: Sitting | None = None,
    ) -> Task[SeatDriver]:
        """A `player_seed` that is wanted is the caller's own, and so is a `key`, which needs one.

        A `saved` ticket for the table is taken up instead, or the new one would overwrite the only key to its seat.
        """
        id, sitting = wanted["session"], sitting or Sitting()
        lockstep = wanted.get("lockstep") or id in self._lockstep_tables
        take_over(store, id)
        if saved and saved["session"] == id and not saved.get("left"):
            _insist(lockstep, saved)
            try:
                player = yield from self.resume(patience, saved, store, sitting)
                if not player.kept.has_left:
                    return player
            except ServiceError as error:
                if not ("joining" in saved and error.status in (401, 409, 422)):  # else that join took no seat
                    raise
        keys = yield from self._keys(patience, wanted.get("keys"))
        wish = {**wanted, "keys": keys, "lockstep": lockstep} | ({"own_seed": True} if "player_seed" in wanted else {})
        # A repeat must send the very same body, whoever has sat down since.
        drawn = yield from self._look_and_draw(patience, wish, store, naming_seeds="key" not in wanted)
        return (yield from self._sit_down(patience, drawn, store, sitting))

    def resume(self, patience: float, ticket: Ticket, store: Store, sitting: Sitting | None = None) -> Task[SeatDriver]:
        """Come back to a ticket's seat. If its join was never answered, that is sent again, and gets the same seat."""
        sitting = sitting or Sitting()
        if "joining" in ticket:
            player = yield from self._sit_down(patience, ticket, store, sitting)
        else:
            player = sitting.player = SeatDriver(self._host, ticket, store)
        yield from player.refresh(patience)
        yield from player.keeper.save()
        self._opened(player.latest, player.gives_shares)
        return player

    def reclaim(self, patience: float, id: str, token: str, store: Store, pinned: KeySet | None) -> Task[SeatDriver]:
        """Take a seat over from another device, by the player's `token`. A lost answer is mended by asking again."""
        take_over(store, id)
        keys = yield from self._keys(patience, pinned)
        request = Request("POST", session_path(id, "/reclaim"), token=token, key=self._host.fresh())
        answer = yield from send(self._host, request, patience)
        with reading_an_answer():
            drawn = cast(Ticket, returning_ticket(id, keys, answer))
        player = yield from self._seated(patience, drawn, answer, store, Sitting())
        yield from player.refresh(patience)  # for the moves so far
        return player

    def _keys(self, patience: float, pinned: KeySet | None) -> Task[Any]:
        return pinned or (yield from send(self._host, Request("GET", "/.well-known/jwks.json"), patience))

    def _look_and_draw(
        self, patience: float, wish: Mapping[str, Any], store: Store, *, naming_seeds: bool
    ) -> Task[Ticket]:
        view = yield from send(self._host, Request("GET", session_path(wish["session"])), patience)
        own = wish if wish.get("own_seed") else {}
        drawn = {name: own.get(name) or self._host.fresh() for name in ("player_seed", "key")}
        with reading_an_answer():
            ticket = draw_ticket({**wish, **drawn, "share_secret": self._host.fresh()}, view, naming_seeds=naming_seeds)
        if store.save:
            yield Save(store.save, read_ticket(ticket))
        return cast(Ticket, ticket)

    def _sit_down(self, patience: float, drawn: Ticket, store: Store, sitting: Sitting) -> Task[SeatDriver]:
        sitting.ticket, sitting.player = drawn, None
        try:
            key, refusals = drawn["joining"]["key"], drawn.get("refused_joins", 0) + 1
            try:
                request = Request("POST", session_path(drawn["session"], "/seats"), join_request(drawn), key=key)
                answer = yield from send(self._host, request, patience)
                return (yield from self._seated(patience, drawn, answer, store, sitting))
            except SeedsChanged:
                if refusals > MOST_REFUSALS:
                    raise
            # The caller's own seed is no secret any more, so a seed that is seen now may have been picked to suit it.
            wish = {**drawn, "key": key, "refused_joins": refusals}
            again = yield from self._look_and_draw(patience, wish, store, naming_seeds=not drawn.get("own_seed"))
            return (yield from self._sit_down(patience, again, store, sitting))
        except DicewrightError as error:
            error.ticket = error.ticket or drawn
            raise

    def _seated(self, patience: float, drawn: Ticket, answer: Any, store: Store, sitting: Sitting) -> Task[SeatDriver]:
        with reading_an_answer():
            ticket, lie = take_seat(drawn, answer)
        if lie:
            # Not saved: what is saved stays unanswered, so that resuming it is refused in the same way.
            raise unfair(lie, ticket)
        player = sitting.player = SeatDriver(self._host, cast(Ticket, ticket), store)
        # The token stays out of the view, which an app may well log or pass on.
        view: Any = {name: value for name, value in answer.items() if name not in ("seat", "token")}
        yield from player.see(for_a_throw(patience), view)
        self._opened(view, player.gives_shares)
        return player

    def _opened(self, table: Any, lockstep: object) -> Any:
        _insist(lockstep, table)
        if lockstep:
            self._lockstep_tables.append(table.get("id"))
        return table


def _insist(lockstep: object, table: Mapping[str, Any]) -> None:
    if lockstep and table.get("lockstep") is not True:
        raise NotLockstep(NOT_LOCKSTEP)
