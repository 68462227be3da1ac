"""Choosing the moves of the seats that the server plays. They see what their seat does, and never the seed."""

import random

from dicewright.host import movers_view
from dicewright_odds import choose

from ..runtime import offload
from ..runtime.fair_queue import FairQueue
from .change import Change, Choice
from .table import Table

# More than a round of computers needs. A game that they are left to finish goes on in the background.
MOST_MOVES_AT_ONCE = 64
# A `best` computer that has waited this long for its turn to think plays that move as `normal`.
PATIENCE_SECONDS = 10


class Computers:
    def __init__(self) -> None:
        self._random = random.Random()
        # Half of the sweeper's places, so that a queue of computers holds up no clock; and half of the children.
        self._queue = FairQueue(24, 6, "computers are waiting")
        self._children = FairQueue(offload.MOST_CHILDREN // 2, offload.MOST_CHILDREN // 2, "computers are thinking")

    def answer(self, change: Change) -> None:
        """Make the moves that take no thought."""
        for _ in range(MOST_MOVES_AT_ONCE):
            if (level := change.table.computer_to_move) is None or level == "best":
                break
            change.throw(Choice(choose(movers_view(change.table.state), level, self._random)))

    def think(self, table: Table, opener: str, now: float) -> Choice:
        """The move of a `best` computer. Turned away with `Busy`, its alarm rings again."""
        state, left = movers_view(table.state), table.active_at + PATIENCE_SECONDS - now
        if left <= 0:
            return Choice(choose(state, "normal", self._random))
        with self._queue.place(opener, 0), self._children.place(opener, left):
            return Choice(offload.run(choose, state, "best", random.Random()))
