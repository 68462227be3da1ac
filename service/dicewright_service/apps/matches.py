"""The table of a match. The match is stored first, and whoever then finds no table opens it, so no crash loses one."""

from contextlib import suppress

from msgspec.structs import replace

from ..runtime.apps import App
from ..runtime.callers import Caller
from ..sessions import owners
from ..sessions.change import Change
from ..sessions.errors import Damaged, NoRoom, NoSuchSession
from ..sessions.service import SessionService
from ..sessions.table import Owner, Seat, Table
from .players import Players
from .ratings import Ratings
from .seek import Match


class Matches:
    def __init__(self, sessions: SessionService, players: Players, ratings: Ratings) -> None:
        self._transactions = sessions.transactions
        self._opening = sessions.opening
        self._draw = sessions.draw
        self._settings = sessions.settings
        self._players = players
        self._ratings = ratings

    def table_of(self, app: str, match: Match) -> Table | None:
        """`None` if it is lost or gone. However late, a match is never given up for want of a table that another
        request may still be opening."""
        try:
            table = self._transactions.look(match.session)
        except Damaged:
            return None
        except NoSuchSession:
            may_have_expired = self._transactions.now() >= match.at + self._settings.keep_seconds
            if match.is_told or may_have_expired:
                return None
            return self._open(self._settings.app(app) or App(app), match)
        return self._transactions.ended_if_overdue(table)

    def call_off(self, app: str, match: Match) -> None:
        """End its table unless that has started, so that the others need not wait for somebody who will not come."""
        with suppress(NoRoom, NoSuchSession, Damaged):
            if (table := self.table_of(app, match)) and table.status == "waiting":
                self._transactions.change(table.id, Change.abort_if_waiting)

    def _open(self, app: App, match: Match) -> Table:
        board = match.board
        assert board.queue
        seats = tuple(
            Seat(user=user, name=self._players.name_of(app.name, user)) if user else Seat(computer="normal")
            for user in match.users
        )
        table = self._opening.new_table(
            self._opening.start({"game": board.game, "players": board.players, "options": board.options}),
            seats,
            board.queue.clock,
            lockstep=board.queue.lockstep,
            invite_secret=self._draw(32),
            host_secret=self._draw(32),
        )
        is_between_people = all(match.users)
        owner = Owner(
            app=app.name,
            queue=match.queue,
            board=match.queue if is_between_people else None,
            start_seconds=self._settings.seek_seconds,
        )
        # A seat's invite needs no secret but the seed, so that it can be made again for each request.
        table = owners.owned(replace(table, id=match.session, owner=owner, opener=match.payer), "")
        if is_between_people:
            table = self._ratings.enter(table, match.addresses)
        is_ours = self._transactions.create(table, Caller.of_app(app, local=False), None)
        return table if is_ours else self._transactions.look(table.id)
