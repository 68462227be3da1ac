"""The further tests of a game that hides."""

# ruff: noqa: PT009 (it must run without pytest)

from collections.abc import Collection, Iterator
from random import Random
from typing import Any, ClassVar

from .._descriptions import describe
from .._dice import SeededDice
from .._engine import suggest
from .._errors import InvalidState, UnsupportedFormat
from .._game import Game
from .._seeds import DiceKey
from .._state import State, movers_view
from ._damage import damage
from ._leaks import first_leak
from ._playing import GameTests, some_states, through_json


class SecretsTests(GameTests):
    reveals: ClassVar[Collection[str]]

    def test_nothing_that_a_seat_may_not_see_changes_what_it_is_sent(self) -> None:
        if leak := first_leak(self.game, self.reveals):
            self.fail(leak)

    def test_what_a_seat_sees_is_read_back_and_has_its_legal_moves(self) -> None:
        for whole, seen in _views(self.game, 100):
            self.assertIs(type(seen.position), type(whole.position), "seen_by must return a position")
            self.assertEqual(seen.to_move, whole.to_move, f"seen_by must not change who is to move: {seen.position}")
            try:
                read = State.from_dict(through_json(seen.to_dict()))
            except InvalidState as error:
                self.fail(f"read must take what seen_by returns, when fields.is_partial: {seen.position}: {error}")
            self.assertEqual(read, seen, "read must give back the position that was written")
            if seen.viewer == whole.to_move:
                self.assertEqual(seen.legal_moves, whole.legal_moves, "the legal moves must follow from what is seen")

    def test_a_damaged_view_is_refused_or_else_can_be_shown(self) -> None:
        rng = Random(self.game.id)
        for _, seen in _views(self.game, 100):
            damage((document := seen.to_dict())["position"], rng.choice)
            try:
                state = State.from_dict(document)
            except (InvalidState, UnsupportedFormat):
                continue
            try:
                if describe(state)["labels"]:
                    suggest(state)
            except Exception as error:
                raise AssertionError(f"read accepts a view that breaks the game: {state.position}") from error


class ImaginingTests(GameTests):
    def test_what_it_imagines_is_whole_and_fits_what_was_seen(self) -> None:
        running = [state for state in some_states(self.game, 100) if state.to_move is not None]
        for number, state in enumerate(running, 1):
            game, seat, seen = state.game, state.position.seat, movers_view(state).position
            imagined = game.imagine(seen, seat, SeededDice(DiceKey(game.id), number))
            self.assertEqual(game.seen_by(imagined, seat), seen, "imagine must keep all that the seat sees")
            try:
                State.from_dict(State(state._setup, state.moves_made, imagined).to_dict())
            except InvalidState as error:
                self.fail(f"imagine must return a whole position that read takes: {imagined}: {error}")


def _views(game: type[Game[Any]], count: int) -> Iterator[tuple[State, State]]:
    for state in some_states(game, count):
        for seat in (None, *range(state.game.players)) if state.to_move is not None else ():
            yield state, state.seen_by(seat)
