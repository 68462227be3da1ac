"""Following a game by its rules, to hold each view against the moves that were shown. It needs no seed."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._documents import Document, Lock, Move
from .._engine import Step, cut_short, due_result
from .._errors import RulesError
from .._fields import Fields
from .._game import Game
from .._setup import read_setup
from .._shares import throws_dice
from .._standings import standings
from .._state import State
from .._transcripts import read_move, retrace
from .facts import same, tells
from .views import Moment, View

# Views wait here only while moves before them are missing, which the next look at the table mends.
_MOST_WAITING = 64

TURN = "the server's turn or result after move {} does not follow from the moves"
EVENTS = "the server's events of move {} are not what happened"
POSITION = "the server's position after move {} does not follow from the moves"
LEGAL_MOVES = "the server's legal moves after move {} are not those of the rules"
STANDINGS = "the server's standings do not follow from the result"


class Referee:
    """`move_at` gives a move as it was first shown, if it has been. With a game that it lacks, it finds nothing."""

    def __init__(self, setup: Document, move_at: Callable[[int], Document | None], *, lockstep: bool) -> None:
        self._lockstep = lockstep
        self._move_at = move_at
        self.waiting: list[View] = []
        try:
            read = read_setup(Fields(setup))
            self._steps = [Step(State(read, 0, read.game.start()))]
        except RulesError:
            self._steps = []

    @property
    def game(self) -> Game[Any] | None:
        return self._steps[0].state.game if self._steps else None

    def lies(self, view: View) -> Iterator[str]:
        if not self._steps:
            return
        while move := self._move_at(len(self._steps)):
            try:
                state = self._steps[-1].state
                self._steps.append(self._step(state, read_move(Fields(move), state.game)))
            except RulesError:
                yield f"the server's move {move['move']} breaks the rules"
                break
        views, reached = [*self.waiting, view], len(self._steps)
        self.waiting = [view for view in views if view.moment.moves_made >= reached][-_MOST_WAITING:]
        for ready in views:
            if ready.moment.moves_made < reached:
                yield from self._lies_in(ready)

    def allows(self, lock: Lock) -> bool:
        """Whether a lock is for a legal move that throws, as far as `lies` has followed the game."""
        if lock["move"] > len(self._steps):
            return True
        state = self._steps[lock["move"] - 1].state
        try:
            return lock["seat"] == state.to_move and throws_dice(state, lock["action"])
        except RulesError:
            return False

    def whole(self, move: Document) -> Document:
        """A move that was shown, with any dice that were hidden, if they can be worked out."""
        return move

    def _step(self, state: State, move: Move) -> Step:
        return retrace(state, move)

    def _lies_in(self, view: View) -> Iterator[str]:
        for moment in view.moments:
            if not self._follows(moment, self._steps[moment.moves_made].state):
                yield TURN.format(moment.moves_made)
        for update in view.updates:
            if update.move and not tells(update.events, self._steps[update.moment.moves_made].events):
                yield EVENTS.format(update.moment.moves_made)

        made, state = view.moment.moves_made, self._steps[view.moment.moves_made].state
        legal = state.legal_moves if view.moment.status == "playing" and not view.lock else []
        if view.moment.result and not state.result:
            state = cut_short(state)
        if not same(view.state["position"], state.to_dict()["position"]):
            yield POSITION.format(made)
        offered = view.document.get("legal_moves") or []
        if not in_any_order(offered, legal):
            yield LEGAL_MOVES.format(made)
        result = due_result(state, view.moment.result, lockstep=self._lockstep)
        all_seated = len(view.resigned) == state.game.players
        places = standings(result, view.resigned, state.game.low_wins) if result and all_seated else None
        if not all(same(told, places) for told in view.standings):
            yield STANDINGS

    def _follows(self, moment: Moment, state: State) -> bool:
        is_locked = self._lockstep and moment.to_move is None
        to_move = state.to_move if moment.status == "playing" and not is_locked else None
        return (moment.result, moment.to_move) == (due_result(state, moment.result, lockstep=self._lockstep), to_move)


def in_any_order(offered: Sequence[object], legal: Sequence[object]) -> bool:
    if len(offered) != len(legal):
        return False
    return same(offered, legal) or all(any(same(move, it) for it in offered) for move in legal)
