"""A state: all that is needed to go on with a game, and no history."""

from functools import cache
from typing import Any

from ._documents import MOVE_LIMIT, STATE_FORMAT, Action, Document, Result
from ._errors import InvalidState
from ._fields import Fields
from ._game import Game
from ._seeds import commit
from ._setup import SETUP_FIELDS, Setup, read_format, read_setup

_STATE_FIELDS = ("format", *SETUP_FIELDS, "moves_made", "position")


class State:
    """An immutable game in progress. Get one from `start`, `step` or `State.from_dict`."""

    __slots__ = ("_document", "_moves_made", "_position", "_setup", "_to_move")

    def __init__(self, setup: Setup, moves_made: int, position: Any) -> None:
        self._setup = setup
        self._moves_made = moves_made
        self._position = position
        self._document: Document | None = None
        running = moves_made < MOVE_LIMIT and setup.game.winners(position) is None
        self._to_move: int | None = position.seat if running else None

    @classmethod
    def from_dict(cls, document: object) -> "State":
        """Read and check a state document. Raises `InvalidState`, or `UnsupportedFormat`."""
        return read_state(document, "")

    def to_dict(self) -> Document:
        """The state document, ready for `json.dumps`."""
        position = {
            name: _plain(value) if type(value) is tuple else value
            for name, value in zip(self._position._fields, self._position, strict=True)
            if value is not None
        }
        return {"format": STATE_FORMAT, **self._setup.to_dict(), "moves_made": self._moves_made, "position": position}

    def without_seed(self) -> "State":
        """The state as a player may see it. It has its legal moves, but cannot be played on."""
        return State(self._setup.with_seeds(None, self._setup.player_seeds), self._moves_made, self._position)

    @property
    def setup(self) -> Document:
        """The setup that began this game, with its defaults filled in: what `replay` takes."""
        return self._setup.to_dict()

    @property
    def game(self) -> Game[Any]:
        """The rules, with `id`, `players` and each option as attributes."""
        return self._setup.game

    @property
    def position(self) -> Any:
        """The game's own named tuple, with the fields of the document's `position`."""
        return self._position

    @property
    def moves_made(self) -> int:
        return self._moves_made

    @property
    def seed(self) -> str | None:
        return self._setup.seed

    @property
    def commitment(self) -> str | None:
        return None if self._setup.seed is None else commit(self._setup.seed)

    @property
    def to_move(self) -> int | None:
        """The seat to move, or `None` once the game is over."""
        return self._to_move

    @property
    def legal_moves(self) -> list[Action]:
        return [] if self._to_move is None else self._setup.game.legal_moves(self._position)

    @property
    def result(self) -> Result | None:
        if self._to_move is not None:
            return None
        game = self._setup.game
        winners = game.winners(self._position)
        reason = "move_limit" if winners is None else "finished"
        return {"winners": list(winners or ()), "scores": list(game.scores(self._position)), "reason": reason}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def __repr__(self) -> str:
        # No seed: a repr finds its way into logs.
        return f"<State of {self.game.id} after move {self._moves_made}: {self._position}>"

    def _parts(self) -> tuple[object, ...]:
        return self._setup, self._moves_made, self._position


def shared_document(state: State) -> Document:
    """As `to_dict`, but made only once, so nobody may change it."""
    state._document = state._document or state.to_dict()
    return state._document


def read_state(document: object, pointer: str = "/state") -> State:
    if isinstance(document, State):
        return document
    fields = Fields(document, pointer, InvalidState)
    read_format(fields, STATE_FORMAT)
    fields.only(_STATE_FIELDS)
    for name in ("players", "options"):  # a setup may leave them out, but a state without them has been damaged
        fields._get(name)
    setup = read_setup(fields, stored=True)
    moves_made = fields.integer("moves_made", 0, MOVE_LIMIT)
    given = fields.object("position")
    given.only(_position_fields(type(setup.game)), blanks=given._document)
    position = setup.game.read(given, moves_made)
    if None in position:
        for name, value in zip(position._fields, position, strict=True):
            if value is None and given._says(name):
                given.refuse(name, "must be left out in this position")
    return State(setup, moves_made, position)


@cache
def _position_fields(game: type[Game[Any]]) -> tuple[str, ...]:
    names: tuple[str, ...] = game().start()._fields
    return names


def _plain(values: tuple[Any, ...]) -> list[Any]:
    if tuple not in map(type, values):
        return list(values)
    return [_plain(value) if type(value) is tuple else value for value in values]
