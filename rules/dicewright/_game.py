"""What a game is. Subclass `Game` as a frozen dataclass whose fields are `players` and the options."""

import dataclasses
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from ._dice import Dice
from ._documents import Action, Event
from ._fields import Fields
from ._pictures import Picture, plain_label, plain_picture
from ._secrets import marks_for


class AnyPosition(Protocol):
    """A `NamedTuple` of integers, booleans, text, `None` and tuples of those, with the `seat` to move."""

    @property
    def seat(self) -> int: ...


P = TypeVar("P", bound=AnyPosition)
V = TypeVar("V", int, bool)

_NUMERALS = [str(face) for face in range(257)]  # twice as fast as writing each face anew
_SEAT = re.compile(r"\bSeat ([0-9]+)\b", re.ASCII)
_OPTION_FORMS = (
    "An option is a boolean, as in option(False), or a whole number with its range, as in option(5, 1, 20). For a"
    ' choice among names, number them: option(0, 0, 1, about="0 is classic, 1 is modern").'
)


class ActionType(NamedTuple):
    """One kind of action, for the catalogue.

    `any_part` names a list field of which any non-empty part is legal whenever the whole list is. `free_text` names
    those of `notation` and `label` in which any text is legal, or none, unless `apply` refuses it before it throws.
    """

    type: str
    description: str
    fields: tuple[str, ...] = ()
    any_part: str | None = None
    free_text: tuple[str, ...] = ()


class Forecast(NamedTuple):
    """What a game expects of a position, if all play well from there.

    The `values` are each seat's chance of winning, with a shared win split evenly, or a lone player's mean final
    score. The `margin` is how far any of them may be wrong.
    """

    values: Sequence[float]
    margin: float


class Option(NamedTuple):
    default: int | bool
    low: int
    high: int
    description: str


def option(default: V, low: int = 0, high: int = 1, *, about: str = "") -> V:
    """Declare `players` or an option: a whole number from `low` to `high`, or a boolean."""
    for name, given in (("default", default), ("low", low), ("high", high)):
        if not isinstance(given, int):
            raise TypeError(f"an option's {name} cannot be {given!r}. {_OPTION_FORMS}")
    if not isinstance(about, str):
        raise TypeError(f"an option's about must be text, not {about!r}")
    if not low <= default <= high:
        fault = f"an option's default must lie in its range: {default} is not from {low} to {high}"
        raise ValueError(f"{fault}. {_OPTION_FORMS}")
    return dataclasses.field(default=default, metadata={"option": Option(default, low, high, about)})


@cache
def options_of(game: type["Game[Any]"]) -> dict[str, Option]:
    return {field.name: field.metadata["option"] for field in dataclasses.fields(game) if field.name != "players"}


@cache
def seats_of(game: type["Game[Any]"]) -> Option:
    seats: Option = next(f for f in dataclasses.fields(game) if f.name == "players").metadata["option"]
    return seats


@dataclasses.dataclass(frozen=True)
class Game(ABC, Generic[P]):
    """The rules of one game, for one number of players and one choice of options."""

    id: ClassVar[str]
    name: ClassVar[str]
    rules: ClassVar[str]
    actions: ClassVar[tuple[ActionType, ...]]
    # Whether the lower score is the better. A game that does not say is judged by its winners' scores.
    low_wins: ClassVar[bool | None] = None
    _blank_means_none: ClassVar[tuple[str, ...]] = ()  # of the fields that its actions take
    _hides: ClassVar[bool] = False

    players: int = option(2, 2, 2)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._hides = cls.seen_by is not Game.seen_by

    @abstractmethod
    def start(self) -> P:
        """The position before the first move."""

    @abstractmethod
    def legal_moves(self, position: P) -> list[Action]:
        """Every legal action of a running game, once each, in its shortest form."""

    @abstractmethod
    def apply(self, position: P, action: Action, dice: Dice, events: list[Event]) -> P:
        """The position after an action that the engine has found legal. Appends what happened to `events`."""

    @abstractmethod
    def winners(self, position: P) -> Sequence[int] | None:
        """The winning seats, ascending and perhaps none, or `None` while the game runs."""

    @abstractmethod
    def scores(self, position: P) -> Sequence[int]:
        """Each seat's score."""

    @abstractmethod
    def suggest(self, position: P) -> Action:
        """The built-in player's move."""

    @abstractmethod
    def read(self, fields: Fields, moves_made: int) -> P:
        """The position in a state document. It must take all that `apply` returns, and nothing that breaks it."""

    def cut_short(self, position: P) -> P:
        """The last position of a game that the move limit ends, with the unfinished turn cleared away."""
        return position

    def forecast(self, position: P) -> Forecast | None:
        """How a running game stands as a turn begins, for advice. With `None`, the advice plays the game out."""
        return None

    def seen_by(self, position: P, seat: int | None) -> P:
        """The position as that seat sees it, or a watcher, with 0 for each hidden face. To write this is to hide."""
        return position

    def imagine(self, seen: P, seat: int, dice: Dice) -> P:
        """A whole position that fits what the seat sees. A game that hides gives advice only if it writes this."""
        raise NotImplementedError(f"{self.id} does not imagine what it hides")

    def label_of(self, position: P, action: Action) -> str:
        """A legal move in a few words, as a button shows it."""
        return plain_label(action)

    def picture_of(self, position: P) -> Picture:
        """The position as a player sees it."""
        return plain_picture(position, self.start(), self.players)


def hides(game: Game[Any] | type[Game[Any]]) -> bool:
    return game._hides


def imagines(game: Game[Any]) -> bool:
    return type(game).imagine is not Game.imagine


def event(type: str, seat: int, text: str, *, seen_by: Any = None, **figures: object) -> Event:
    """Something that happened, as a line of English about `seat` and the figures behind it.

    With `seen_by`, a list of seats, only those get it.

    >>> event("bank", 1, "banks 31", score=31)
    {'type': 'bank', 'seat': 1, 'text': 'Seat 1 banks 31.', 'score': 31}
    """
    told = {"type": type, "seat": seat, "text": f"Seat {seat} {text}.", **figures}
    return told if seen_by is None else told | marks_for(seen_by)


def named_text(text: str, names: Sequence[str | None]) -> str:
    """An event's line with each `Seat N` replaced by that seat's name, where it has one.

    >>> named_text("Seat 0 and Seat 1 share the win.", ["Ada", None])
    'Ada and Seat 1 share the win.'
    """
    named = {str(seat): name for seat, name in enumerate(names) if name}
    return _SEAT.sub(lambda found: named.get(found[1], found[0]), text) if named else text


def spell(faces: Iterable[int]) -> str:
    return " ".join([_NUMERALS[face] for face in faces])


def with_seat(values: tuple[Any, ...], seat: int, value: object) -> tuple[Any, ...]:
    """A per-seat tuple with one seat's value changed."""
    return (*values[:seat], value, *values[seat + 1 :])


def seats_with(scores: Sequence[int], score: int) -> list[int]:
    return [seat for seat, its_score in enumerate(scores) if its_score == score]
