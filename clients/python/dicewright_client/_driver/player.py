"""A seat at a table. It carries each answer to the rules, which decide what to keep and what is a lie."""

from collections.abc import Mapping
from typing import Any, cast

from dicewright.host import Seat

from .._errors import BadAnswer, BadTicket, DicewrightError, ServiceError, Unreachable
from .._proofs import reading_an_answer
from .._ticket import Ticket
from ..documents import Transcript, Update, View
from .follower import Follower
from .keeper import Keeper
from .retries import for_a_throw, send
from .steps import Host, Pause, Request, Store, Task, Tell, session_path, unless
from .table import Poll, Table, whole
from .view_shape import view_defect


class SeatDriver(Table):
    latest: View

    def __init__(self, host: Host, ticket: Ticket, store: Store) -> None:
        super().__init__(host, ticket["session"])
        self.seat = ticket["seat"]
        self.token = ticket["token"]
        self.kept = Seat(cast(dict[str, Any], ticket))
        self.keeper = Keeper(self.id, self.kept, store)
        self.gives_shares = self.kept.is_lockstep
        self._since_act: dict[int, Update] = {}  # at a lockstep table, by version
        self._note_clock(ticket.get("table", {}))

    @property
    def my_turn(self) -> bool:
        view = self.latest
        resigned = any(seat["seat"] == self.seat and seat.get("resigned") for seat in view["seats"])
        return view.get("to_move") == self.seat and not (resigned or self.kept.has_left)

    @property
    def viewing_token(self) -> str | None:
        return self.token if self.kept.is_hidden and not self.kept.has_left else None

    def look(self, patience: float, after: int | None = None, wait: Poll | None = None) -> Task[View]:
        after = self.kept.version if after is None else after
        if after > self.kept.version:
            yield from self.look(patience)  # the caller may skip updates, but the ticket must not
        if wait:
            yield from self._answer_locks(patience)  # in case the last attempt failed
        return (yield from self.see(patience, (yield from self._fetch(patience, after, wait))))

    def refresh(self, patience: float) -> Task[View]:
        return (yield from self.see(for_a_throw(patience), (yield from self._fetch(patience, self.kept.version))))

    def hear(self, update: Update) -> Task[None]:
        with reading_an_answer():
            lie = self.kept.hear(update)
        yield from self.keeper.settle(lie)

    def see(self, patience: float, view: View, **asked: Any) -> Task[View]:
        yield from self._take(view, **asked)
        yield from self._answer_locks(patience)
        return view

    def act(self, patience: float, move: Mapping[str, Any], key: str, wait: bool) -> Task[View]:
        """With `wait`, a locked move ends once it is made or the game is over, with every update from the lock on."""
        self.keeper.play_on()
        if self.gives_shares and self.keeper.is_retired and not self.kept.has_left:
            raise BadTicket("after `leave`, this seat's store went to another seat; resume its ticket to play on")
        sent = self.kept.send(move["action"], move["moves_made"])
        self._since_act.clear()
        yield from self.keeper.settle()
        try:
            view = yield from self._post_move(patience, move, key)
        except DicewrightError as error:
            # After any other failure, an earlier attempt may have been carried out.
            if sent and isinstance(error, ServiceError) and error.status in (409, 422):
                self.kept.refused(sent)
            yield from self.keeper.settle()
            raise
        yield from self.see(for_a_throw(patience), view, sent=sent)
        is_locked = self.gives_shares and view["updates"] and "lock" in view["updates"][0]
        return (yield from self._thrown(for_a_throw(patience), view)) if wait and is_locked else view

    def resign(self, patience: float, key: str) -> Task[View]:
        return (yield from self.see(patience, (yield from self._post(patience, "/resign", key=key)), resigned=True))

    def leave(self, patience: float, key: str) -> Task[View]:
        had_left = self.kept.has_left
        if self.latest["status"] == "waiting" and not had_left:
            self.keeper.leave()
        try:
            view = yield from self._post(patience, "/leave", key=key)
        except ServiceError as error:
            if error.status == 409:
                self.keeper.stay()
            raise
        self.keeper.stay()  # the view now says how things stand
        yield from self.see(patience, view)
        if not had_left:
            yield from self.keeper.save()
        self.keeper.is_retired |= self.kept.has_left
        return view

    def turns(self, patience: float) -> Task[None]:
        """Tells the view whenever this seat is to move, until the game ends. If no move is made, it tells it again."""
        while (view := self.latest)["status"] != "finished":
            if not self.my_turn:
                yield from self.wait_for_news(patience)
                continue
            yield Tell(view)
            if self.latest is view:
                yield from self.look(patience)

    def evidence(self, patience: float) -> Task[tuple[Mapping[str, Any], Transcript]]:
        """The ticket first: a move that is seen meanwhile might not be in the transcript yet."""
        ticket = self.kept.ticket
        if "result" not in ticket or ticket["version"] < self.latest["version"]:
            seat = self.kept.fork()  # so that the app's next look still brings it those updates
            # A table that has gone back has no news, and the checks will judge it.
            if view := (yield from unless(422, self._since(patience, seat.version))):
                with reading_an_answer():
                    seat.see(view)
            ticket = seat.ticket
        return ticket, (yield from self._get(patience, "/transcript"))

    def _post(
        self, patience: float, route: str, body: Mapping[str, Any] | None = None, key: str | None = None
    ) -> Task[View]:
        request = Request("POST", session_path(self.id, route), body, self.token, key)
        return send(self.host, request, patience, self.clock)

    def _post_move(self, patience: float, move: Mapping[str, Any], key: str) -> Task[View]:
        try:
            return (yield from self._post(patience, "/actions", move, key))
        except ServiceError as error:
            if not (self.gives_shares and error.status == 409):
                raise
            view = yield from self._catch_up(patience)
            if (view.get("to_move"), view["state"]["moves_made"]) != (self.seat, move["moves_made"]):
                raise
        return (yield from self._post(patience, "/actions", move, key))

    def _thrown(self, patience: float, locked: View) -> Task[View]:
        made = locked["state"]["moves_made"]
        while (view := self.latest)["status"] == "playing" and view["state"]["moves_made"] <= made:
            yield from self.wait_for_news(patience)
        versions = range(locked["updates"][0]["version"], view["version"] + 1)
        updates = [self._since_act[version] for version in versions if version in self._since_act]
        if len(updates) < len(versions):
            return (yield from self.look(patience, versions[0] - 1))
        return {**view, "updates": updates, "rolls": updates[-1]["rolls"], "events": updates[-1]["events"]}

    def wait_for_news(self, patience: float) -> Task[View]:
        return Follower(self, min(self.kept.version, self.latest["version"]), patience).poll(self.latest)

    def _since(self, patience: float, after: int, wait: Poll | None = None) -> Task[View]:
        """A seat that was given up goes on as a watcher, even if this device did not know. A revoked one cannot."""
        has_token = bool(self.viewing_token)
        try:
            return (yield from super()._since(patience, after, wait))
        except ServiceError as error:
            if not (has_token and error.status == 401):
                raise
            view = yield from Table(self.host, self.id).look(patience, after)
            seat = self.kept.fork()  # a watcher's view must not reach the ticket of a seat that still plays
            with reading_an_answer():
                seat.see(view)
            if not seat.has_left:
                raise
            return view

    def _fetch(self, patience: float, after: int, wait: Poll | None = None) -> Task[View]:
        if not self.gives_shares:
            return (yield from self._since(patience, after, wait))
        if view := (yield from unless(422, self._since(patience, after, wait))):
            return view
        yield from self._catch_up(patience)  # the table is not as far as `after`
        return (yield from self._since(patience, after))

    def _catch_up(self, patience: float) -> Task[View]:
        """The table, once it has ended or is as far as it had been. A failover can set it back.

        Meanwhile the seat gives again what it gave. The same locks throw the same dice, and anything else is a lie.
        """
        now = self.host.now
        reached = max(self.kept.version, self.latest["version"] if hasattr(self, "latest") else 0)
        deadline = now() + patience
        while True:
            view = whole((yield from self._get(patience, "")))
            if view["version"] < reached:
                yield from self._take(view)
            yield from self.keeper.claim()  # for the locks that only the claims have
            with reading_an_answer():
                body = self.kept.repeat(view)
            yield from self.keeper.settle()
            if body and self.keeper.holds_store:
                yield from unless(409, self._post(patience, "/shares" if "share" in body else "/actions", body))
            if view["version"] >= reached or view["status"] == "finished":
                return view
            began = now()
            news = yield from unless(422, self._since(patience, view["version"], Poll(1) if began < deadline else None))
            if news and news["updates"]:
                deadline = now() + patience
            elif began >= deadline:
                raise Unreachable(f"the table has gone back to version {view['version']}, from {reached}")
            elif now() - began < 0.5:
                yield Pause(0.5)  # the service cut the long-poll short

    def _answer_locks(self, patience: float) -> Task[None]:
        """Claim each lock that waits for the seat, save it, and only then share. One answer may bring the next lock."""
        last = 0
        while self.gives_shares and self.keeper.holds_store:
            yield from self.keeper.claim()
            share = self.kept.share()  # before the save, or a lock that came meanwhile could be answered unsaved
            yield from self.keeper.settle()
            if not share or share["move"] == last:
                return
            last = share["move"]
            view = yield from unless(409, self._post(patience, "/shares", share))  # the table has gone on without it
            yield from self._take((yield from self._fetch(patience, self.kept.version)) if view is None else view)

    def _take(self, view: View, **asked: Any) -> Task[None]:
        with reading_an_answer():
            lie = self.kept.see(view, **asked)
        defect = view_defect(view)
        if defect and not lie:  # a lie is kept, whatever else is wrong
            raise BadAnswer(defect)
        if not defect:
            if not hasattr(self, "latest") or view["version"] >= self.latest["version"]:
                self.latest = view
            if self.gives_shares:
                self._since_act |= {update["version"]: update for update in view["updates"]}
            # A game that has begun with this seat in it cannot be left any more.
            if view["status"] == "playing" and self.kept.version >= view["version"] and not self.kept.has_left:
                self.keeper.is_leaving = False
            self._note_clock(view)
        yield from self.keeper.settle(lie)
