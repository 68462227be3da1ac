"""A player's seek, and whom it may be paired with, as values that never change. No store is touched."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..sessions.table import Accounts, Table
from .board import Board

# The ratings at a table may differ by so much at once, and by so much more for each second of the longest wait.
FIRST_GAP = 100
GAP_PER_SECOND = 40
# After so many tables that never began, a seeker who is due a computer no longer looks for a person.
MOST_LET_DOWNS = 2
# Added to a rating, so that its digits sort as text.
_OFFSET = 5 * 10**8


class Match(Struct, frozen=True, kw_only=True):
    """All that it takes to open the table. Each of its seekers holds a copy, so any of them can."""

    session: str
    queue: str
    at: float
    board: Board
    users: tuple[str | None, ...]  # by seat. `None` is a computer
    payer: Accounts
    addresses: dict[str, str]  # by user
    is_told: bool = False  # to this copy's seeker. So the table has been there, and must not be opened again


class Seek(Struct, frozen=True, kw_only=True, omit_defaults=True):
    user: str
    queue: str
    line: str  # its board's id
    rating: int
    since: float
    payer: Accounts = ()  # for its first table. Those that others let down cost it nothing
    address: str = ""  # a remote guest's. One person can have any number of guests, and only so many of these
    let_downs: int = 0
    match: Match | None = None

    @classmethod
    def read(cls, stored: bytes) -> "Seek":
        return msgspec.json.decode(stored, type=cls)

    @property
    def stored(self) -> bytes:
        return msgspec.json.encode(self)

    @property
    def place(self) -> str:
        return f"{_OFFSET + self.rating:09}{round(self.since * 1e6):016}"

    def back_in_line(self, table: Table, now: float, lapse_seconds: float) -> "Seek | None":
        """With its old place, if its table ended unplayed through no fault of this player's, and not long ago."""
        if table.started or table.ended_at is None or now > table.ended_at + lapse_seconds:
            return None
        is_a_no_show = table.ended_at >= table.idle_at and not table.seats[table.seat_of_user(self.user)].taken
        return None if is_a_no_show else replace(self, match=None, payer=(), let_downs=self.let_downs + 1)


def company(own: Seek, near: Sequence[Seek], board: Board, now: float) -> Sequence[Seek]:
    """Who should sit down now, `own` among them, or nobody. `near` is in the order of the ratings, and has `own`."""
    assert board.queue
    patience = board.queue.computer_after
    is_due = patience is not None and now >= own.since + patience
    if is_due and own.let_downs >= MOST_LET_DOWNS:
        return [own]
    # Any person is better company than a computer.
    size = min(board.players, len(near)) if is_due else board.players
    groups = (near[first : first + size] for first in range(len(near) - size + 1))
    fit = [group for group in groups if own in group and (is_due or _gap(group) <= _widest_gap(group, now))]
    return min(fit, key=lambda group: (_gap(group), _since(group)), default=())


def _gap(group: Sequence[Seek]) -> int:
    return group[-1].rating - group[0].rating


def _since(group: Sequence[Seek]) -> float:
    return min(seek.since for seek in group)


def _widest_gap(group: Sequence[Seek], now: float) -> float:
    return FIRST_GAP + GAP_PER_SECOND * max(0, now - _since(group))
