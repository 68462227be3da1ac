"""Following a game that hides. During play a view can only be held to itself; at the end the seed gives the rest."""

from collections.abc import Callable, Iterator

from .._dice import SeededDice
from .._documents import Document, Move
from .._engine import Step, make_move
from .._errors import IllegalAction
from .._fields import Fields
from .._seeds import DiceKey
from .._state import PartialState, State
from .facts import same
from .reading import read_position, read_sighting
from .referee import EVENTS, LEGAL_MOVES, POSITION, STANDINGS, TURN, Referee, in_any_order
from .sightings import is_true_move, is_true_position, move_as_seen, viewer_in
from .views import Moment, View


class HiddenReferee(Referee):
    """It reads the seat's `ticket` and `moments` as they fill."""

    def __init__(
        self, setup: Document, move_at: Callable[[int], Document | None], ticket: Document, moments: dict[int, Moment]
    ) -> None:
        super().__init__(setup, move_at, lockstep=False)
        self._ticket = ticket
        self._moments = moments
        self._key: DiceKey | None = None

    def lies(self, view: View) -> Iterator[str]:
        if not self._steps:
            return
        if not view.moment.result:
            yield from self._lies_during_play(view)
        elif view.seed:
            self._key = DiceKey(view.seed, *view.player_seeds)
            at_the_end = list(super().lies(view))
            yield from self._lies_kept()  # first, since they came first
            yield from at_the_end

    def whole(self, move: Document) -> Document:
        return {**move, "rolls": self._steps[move["move"]].rolls} if move["move"] < len(self._steps) else move

    def _step(self, state: State, move: Move) -> Step:
        """On the seed's dice. `_lies_kept` holds the dice that were shown to them."""
        assert self._key
        if move["seat"] != state.to_move:
            raise IllegalAction("it was not that seat's turn")
        return make_move(state, move["action"], "", SeededDice(self._key, state.moves_made + 1))

    def _lies_during_play(self, view: View) -> Iterator[str]:
        start, made = self._steps[0].state, view.moment.moves_made
        if view.seen_as is None or (viewer_in(view.seen_as) or 0) >= start.game.players:
            return  # it is nobody's view, which needs no rules to see
        viewer, is_playing = viewer_in(view.seen_as), view.moment.status == "playing"
        seen = PartialState(start._setup, made, view.position, viewer) if is_playing and made else start.seen_by(viewer)
        if view.moment.to_move != (seen.to_move if is_playing else None) or seen.to_move is None:
            yield TURN.format(made)
        if not same(view.state["position"], seen.to_dict()["position"]):
            yield POSITION.format(made)
        if State(seen._setup, made, seen.position).seen_by(viewer).position != seen.position:
            yield f"the server's position after move {made} shows more than you may see"
        if not in_any_order(view.document.get("legal_moves") or [], seen.legal_moves if is_playing else []):
            yield LEGAL_MOVES.format(made)
        if not all(same(told, None) for told in view.standings):
            yield STANDINGS

    def _lies_kept(self) -> Iterator[str]:
        steps = self._steps
        for told in self._ticket["seen"]:
            if told["move"] < len(steps):
                seen, step = read_sighting(Fields(told), steps[0].state.game), steps[told["move"]]
                move: Move = {**seen.move, "rolls": step.rolls}
                if seen.move != move_as_seen(move, seen.seen_as):
                    yield f"the server's dice of move {seen.number} are not those that you should have seen"
                elif not is_true_move(seen, move, step):
                    yield EVENTS.format(seen.number)
        for shown in (read_position(Fields(told)) for told in self._ticket["positions"]):
            if shown.made < len(steps) and not is_true_position(shown, steps[shown.made].state):
                yield POSITION.format(shown.made)
        for moment in self._moments.values():
            if moment.moves_made < len(steps) and not self._follows(moment, steps[moment.moves_made].state):
                yield TURN.format(moment.moves_made)
