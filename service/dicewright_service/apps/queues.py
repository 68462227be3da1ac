"""Quick match: joining a queue, waiting in it and leaving it.

Nothing runs in the background. Each seeker's own request looks for company, and one swap turns all of their seeks
into the same match, so nobody can be matched twice.
"""

import time
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256

from msgspec import to_builtins
from msgspec.structs import replace

from dicewright.host import Document

from ..runtime.callers import Caller
from ..sessions import owners
from ..sessions.errors import Refused
from ..sessions.service import SessionService
from ..sessions.table import Table
from ..sessions.views import present
from ..stores.boards import StoredBoard
from ..stores.seeks import Swap
from .board import Board
from .boards import Boards
from .matches import Matches
from .player import Player, is_guest
from .ratings import Ratings
from .seek import Match, Seek, company

# How often a long-poll renews its seek, and looks again with a wider gap.
LOOK_SECONDS = 1
# Far longer than a table waits for its players, since an outage puts that off.
MATCH_SECONDS = 3600


class Queues:
    def __init__(self, sessions: SessionService, boards: Boards, ratings: Ratings, matches: Matches) -> None:
        self._store = sessions.stores.seeks
        self._now = sessions.transactions.now
        self._quotas = sessions.transactions.quotas
        self._watchers = sessions.watchers
        self._draw = sessions.draw
        self._lapse_seconds = sessions.settings.seek_seconds
        self._boards = boards
        self._ratings = ratings
        self._matches = matches

    def all(self, app: str) -> Document:
        def shown(name: str, board: Board, id: str) -> Document:
            assert board.queue
            setup = {"game": board.game, "players": board.players, "options": board.options}
            return present(
                queue=name,
                **setup,
                clock=to_builtins(board.queue.clock),
                lockstep=board.queue.lockstep,
                computer_after=board.queue.computer_after,
                waiting=self._store.count(app, id, self._now()) if id else 0,
            )

        return {"queues": [shown(*queue) for queue in self._boards.queues(app)]}

    def seek(
        self, player: Player, caller: Caller, queue: str, seconds: float = 0, is_wanted: Callable[[], bool] = bool
    ) -> Document:
        """Waits for a match for so many seconds, or while `is_wanted`."""
        deadline, rest = time.monotonic() + seconds, min(LOOK_SECONDS, self._lapse_seconds / 3)
        with self._watchers.bells.listen(_bell(player.app, player.user)) as bell:
            table = self._look(player, queue, caller)
            while not (table or self._watchers.closing) and (left := deadline - time.monotonic()) > 0:
                bell.wait(min(left, rest))
                bell.clear()
                if not is_wanted():
                    break
                table = self._look(player, queue, None)
        if not table:
            return {"status": "waiting"}
        invite = owners.invite_to(table, table.seat_of_user(player.user), "")
        return {"status": "matched", "session": table.id, "invite": invite}

    def leave(self, app: str, user: str, queue: str | None = None) -> None:
        """That queue, or any."""
        while old := self._store.renew(app, user, now := self._now(), now):
            seek = Seek.read(old)
            if queue not in (None, seek.queue):
                return
            if seek.match:  # first, or a crash would leave the player free for a second match
                self._matches.call_off(app, seek.match)
            if self._store.swap(app, [Swap(user, old, b"")], now, now):
                self._watchers.bells.ring(_bell(app, user))

    def _look(self, player: Player, queue: str, caller: Caller | None) -> Table | None:
        """The player's table, if there is one. Only a request's first look has a caller, and may begin a seek."""
        app, user, stored = player.app, player.user, self._boards.queue(player.app, queue)
        board = Board.read(stored.definition)
        while True:
            now = self._now()
            old = self._store.renew(app, user, now, now + self._lapse_seconds)
            seek = Seek.read(old) if old else None
            if seek and seek.match:
                table = self._matches.table_of(app, seek.match)
                if table and table.status == "waiting":
                    return self._tell(app, queue, seek, old, table)
                seek = seek.back_in_line(table, now, self._lapse_seconds) if table else None
            board.refuse_if_closed_at(now)
            if not seek or seek.line != stored.id:
                seek = self._begin(player, caller, stored, now)
            swap = Swap(user, old, seek.stored, seek.line, seek.place)
            if swap.new != old and not self._store.swap(app, [swap], now, now + self._lapse_seconds):
                continue
            near = {Seek.read(text): text for text in self._store.around(app, user, board.players - 1, now)}
            if seek not in near:  # somebody has matched it meanwhile
                continue
            if not (group := company(seek, list(near), board, now)):
                return None
            self._match(app, {each: near[each] for each in group}, board, now)

    def _tell(self, app: str, queue: str, seek: Seek, stored: bytes, table: Table) -> Table:
        assert seek.match
        if seek.queue != queue:
            detail = "the player has a match in another queue; join its table, or leave that queue first"
            raise Refused("already_matched", detail, queue=seek.queue)
        if not seek.match.is_told:
            self._hold(app, [(seek, stored)], replace(seek.match, is_told=True))
        return table

    def _begin(self, player: Player, caller: Caller | None, board: StoredBoard, now: float) -> Seek:
        if not caller:
            raise Refused("seek_ended", "meanwhile the player has left this queue, moved to another, or been erased")
        payer = self._quotas.accounts_of_user(caller, player.app, player.user)
        self._quotas.require_room(payer, now)
        rating = self._ratings.rating_of(board, player.user)
        address = caller.name if is_guest(player.user) and not (caller.local or caller.keyed) else ""
        return Seek(
            user=player.user, queue=board.name, line=board.id, rating=rating, since=now, payer=payer, address=address
        )

    def _match(self, app: str, group: Mapping[Seek, bytes], board: Board, now: float) -> None:
        """Unless one of those seeks is no longer stored as it is given."""
        users = [*(seek.user for seek in group), *[None] * (board.players - len(group))]
        match = Match(
            session=self._draw(16),
            queue=next(iter(group)).queue,
            at=now,
            board=board,
            users=tuple(sorted(users, key=lambda _: self._draw(16))),
            addresses={seek.user: seek.address for seek in group if seek.address},
            payer=tuple(dict.fromkeys(account for seek in group for account in seek.payer)),
        )
        if self._hold(app, group.items(), match):
            self._matches.table_of(app, match)  # before the others wake, and each opens it too
            for seek in group:
                self._watchers.bells.ring(_bell(app, seek.user))

    def _hold(self, app: str, seeks: Iterable[tuple[Seek, bytes]], match: Match) -> bool:
        swaps = [Swap(seek.user, old, replace(seek, match=match).stored) for seek, old in seeks]
        return self._store.swap(app, swaps, now := self._now(), now + self._lapse_seconds + MATCH_SECONDS)


def _bell(app: str, user: str) -> str:
    return sha256(f"seek\n{app}\n{user}".encode()).hexdigest()[:32]
