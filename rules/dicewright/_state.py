"""A state: all that is needed to go on with a game, and no history."""

from functools import cache
from typing import Any

from ._documents import MOVE_LIMIT, PARTIAL_FORMAT, STATE_FORMAT, Action, Document, Result
from ._errors import GameOver, InvalidRequest, InvalidState
from ._fields import Fields, PartialFields
from ._game import Game, hides, options_of
from ._seeds import commit, fresh_seed, read_seed
from ._setup import SETUP_FIELDS, Setup, read_format, read_setup

_STATE_FIELDS = ("format", *SETUP_FIELDS, "moves_made", "position")
_WATCHER = "watcher"


class State:
    """An immutable game in progress. Get one from `start`, `step` or `State.from_dict`."""

    __slots__ = ("_document", "_moves_made", "_position", "_setup", "_to_move")
    is_partial = False  # whether it is only what its `viewer` sees of a game that hides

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
        """The state as anybody may see it. It cannot be played on."""
        return self.seen_by(None)

    def seen_by(self, seat: int | None) -> "State":
        """The state as that seat sees it, or a watcher. It has no seed, and hides nothing once the game is over."""
        game, setup = self.game, self._setup.with_seeds(None, self._setup.player_seeds)
        seat = _read_seat(seat, game)
        if hides(game) and self._to_move is not None:
            return PartialState(setup, self._moves_made, game.seen_by(self._position, seat), seat)
        return State(setup, self._moves_made, self._position)

    @property
    def viewer(self) -> int | None:
        """The seat that sees a partial state, unless a watcher does."""
        return None

    def with_seed(self, seed: str | None = None) -> "State":
        """The same position on other dice: those of `seed`, or of a fresh one. Table dice become seeded.

        Look ahead from this, since a search on the game's own seed sees the very dice that will fall.
        """
        seed = fresh_seed() if seed is None else read_seed(Fields({"seed": seed}), "seed")
        setup = self._setup._replace(table_dice=False).with_seeds(seed, self._setup.player_seeds)
        return State(setup, self._moves_made, self._position)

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
        # No secret: a repr finds its way into logs.
        return f"<State of {self.game.id} after move {self._moves_made}: {self.without_seed()._position}>"

    def _parts(self) -> tuple[object, ...]:
        return self._setup, self._moves_made, self._position


class PartialState(State):
    """What one seat, or a watcher, sees of a running game that hides."""

    __slots__ = ("_viewer",)
    is_partial = True

    def __init__(self, setup: Setup, moves_made: int, position: Any, viewer: int | None) -> None:
        super().__init__(setup, moves_made, position)
        self._viewer = viewer

    @property
    def viewer(self) -> int | None:
        return self._viewer

    @property
    def legal_moves(self) -> list[Action]:
        return super().legal_moves if self._viewer == self._to_move else []

    def to_dict(self) -> Document:
        return {**super().to_dict(), "format": PARTIAL_FORMAT, "seen_as": _seen_as(self._viewer)}

    def seen_by(self, seat: int | None) -> State:
        if (seat := _read_seat(seat, self.game)) == self._viewer:
            return self
        if seat is not None:
            raise InvalidRequest(f"cannot be shown from what {who(self._viewer)} sees; give the whole state", "/seat")
        return super().seen_by(None)

    def with_seed(self, seed: str | None = None) -> State:
        raise partial_state_error(self)

    def _parts(self) -> tuple[object, ...]:
        return *super()._parts(), self._viewer


def partial_state_error(state: State) -> InvalidState:
    return InvalidState(f"is only what {who(state.viewer)} sees, and a move needs the whole state", "/state/seen_as")


def movers_view(state: State) -> State:
    """All that a computer, a hint or a label may know."""
    if (seat := state._to_move) is None:
        raise GameOver("the game is over", "/state")
    if state.is_partial and state.viewer != seat:
        detail = f"is what {who(state.viewer)} sees, but seat {seat} is to move; give that seat's view"
        raise InvalidState(detail, "/state/seen_as")
    return state.seen_by(seat)


def shared_document(state: State) -> Document:
    """As `to_dict`, but made only once, so nobody may change it."""
    state._document = state._document or state.to_dict()
    return state._document


def read_state(document: object, pointer: str = "/state") -> State:
    if isinstance(document, State):
        return document
    fields = Fields(document, pointer, InvalidState)
    is_partial = read_format(fields, PARTIAL_FORMAT) == PARTIAL_FORMAT
    fields.only((*_STATE_FIELDS, "seen_as") if is_partial else _STATE_FIELDS, blanks=("seen_as",))
    # A setup may leave these out, but a state without them has been damaged. Firebase drops options that are empty.
    fields._get("players")
    setup = read_setup(fields, stored=True)
    if options_of(type(setup.game)):
        fields._get("options")
    moves_made = fields.integer("moves_made", 0, MOVE_LIMIT)
    given = fields.object("position")
    if is_partial:
        given = PartialFields(given._document, given._pointer, InvalidState)
    given.only(_position_fields(type(setup.game)), blanks=given._document)
    position = setup.game.read(given, moves_made)
    if None in position:
        for name, value in zip(position._fields, position, strict=True):
            if value is None and given._says(name):
                given.refuse(name, "must be left out in this position")
    state = State(setup, moves_made, position)
    return _as_seen(state, fields) if is_partial else state


def _as_seen(state: State, fields: Fields) -> State:
    fields.require(hides(state.game), "format", f"must be {STATE_FORMAT}, since this game hides nothing")
    fields.require(state.to_move is not None, "format", f"must be {STATE_FORMAT}, since the game is over")
    fields.require(state.seed is None, "seed", "must be left out of a state as one seat sees it")
    viewers = {_seen_as(seat): seat for seat in (None, *range(state.game.players))}
    seen = state.seen_by(viewers[fields.text("seen_as", viewers)])
    fields.require(seen.position == state.position, "position", f"shows more than {who(seen.viewer)} sees")
    return seen


def _read_seat(seat: object, game: Game[Any]) -> int | None:
    if seat is None or (type(seat) is int and 0 <= seat < game.players):
        return seat
    return Fields({"seat": seat}).integer("seat", 0, game.players - 1)


def _seen_as(viewer: int | None) -> str:
    """It is text, so that no writer's blank 0 can pass for seat 0."""
    return _WATCHER if viewer is None else f"seat {viewer}"


def who(viewer: int | None) -> str:
    return "a watcher" if viewer is None else f"seat {viewer}"


@cache
def _position_fields(game: type[Game[Any]]) -> tuple[str, ...]:
    names: tuple[str, ...] = game().start()._fields
    return names


def _plain(values: tuple[Any, ...]) -> list[Any]:
    if tuple not in map(type, values):
        return list(values)
    return [_plain(value) if type(value) is tuple else value for value in values]
