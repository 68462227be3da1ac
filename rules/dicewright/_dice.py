"""Sources of dice. A game is handed one for each move, and never knows which."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from ._documents import MOST_SEATS, MOVE_LIMIT, Document, Move, Roll
from ._errors import IllegalAction, MoreDiceNeeded
from ._fields import Fields
from ._secrets import marks_for
from ._seeds import DiceKey, commitment, read_player_seeds, read_seed

MOST_DICE = 1000


class Dice(ABC):
    """The dice of one move. `rolls` records what has been thrown, in order."""

    __slots__ = ("_has_secrets", "rolls")

    def __init__(self) -> None:
        self.rolls: list[Roll] = []
        self._has_secrets = False

    @abstractmethod
    def throw(self, sides: int, *, seen_by: Iterable[int] | None = None) -> int:
        """Throw one die of 2 to 256 sides, and return its face. With `seen_by`, only those seats see it."""

    def throw_many(self, count: int, sides: int, *, seen_by: Iterable[int] | None = None) -> list[int]:
        throw = self.throw
        faces = [throw(sides) for _ in range(count)]
        if seen_by is not None:
            self._hide(len(faces), seen_by)
        return faces

    def shuffle(self, n: int, *, seen_by: Iterable[int] | None = ()) -> list[int]:
        """The numbers 0 to n-1 in a fair order, for n up to 256. Nobody sees its rolls; `seen_by=None` is everybody."""
        if not isinstance(n, int):
            raise TypeError("shuffle takes how many there are, as in [cards[at] for at in dice.shuffle(len(cards))]")
        if not 0 <= n <= 256:
            raise ValueError(f"a shuffle takes 0 to 256 things, not {n}")
        order = list(range(n))
        for place in range(n - 1, 0, -1):
            other = self.throw(place + 1) - 1
            order[place], order[other] = order[other], order[place]
        if seen_by is not None:
            self._hide(max(0, n - 1), seen_by)
        return order

    def _hide(self, count: int, seats: Iterable[int]) -> None:
        """Keep the last few rolls from all other seats."""
        if count and self.rolls:  # dice that only try a move out keep no rolls
            self._has_secrets = True
            marks: Any = marks_for(seats)
            for roll in self.rolls[-count:]:
                roll.update(marks)


class SeededDice(Dice):
    """Dice read from the move's own stream: HMAC(key, "move:0"), HMAC(key, "move:1"), and so on."""

    __slots__ = ("_key", "_move", "stream", "taken")

    def __init__(self, key: DiceKey, move: int) -> None:
        self.rolls = []
        self._has_secrets = False
        self._key = key
        self._move = move
        self.stream = b""
        self.taken = 0

    def throw(self, sides: int, *, seen_by: Iterable[int] | None = None) -> int:
        return self.throw_many(1, sides, seen_by=seen_by)[0]

    def throw_many(self, count: int, sides: int, *, seen_by: Iterable[int] | None = None) -> list[int]:
        if not 2 <= sides <= 256:
            raise ValueError(f"a die has 2 to 256 sides, not {sides}")
        fair = 256 - 256 % sides  # the bytes from here up would favour the low faces
        faces: list[int] = []
        stream, taken, rolls = self.stream, self.taken, self.rolls
        while count > 0:
            if taken == len(stream):
                stream += self._key.hmac(b"%d:%d" % (self._move, taken // 32))
            byte = stream[taken]
            taken += 1
            if byte < fair:
                face = byte % sides + 1
                faces.append(face)
                rolls.append({"sides": sides, "face": face})
                count -= 1
        self.stream, self.taken = stream, taken
        if seen_by is not None:
            self._hide(len(faces), seen_by)
        return faces


class TableDice(Dice):
    """Faces that somebody read off real dice."""

    __slots__ = ("_thrown",)

    def __init__(self, thrown: Sequence[int]) -> None:
        super().__init__()
        self._thrown = thrown

    def throw(self, sides: int, *, seen_by: Iterable[int] | None = None) -> int:
        index = len(self.rolls)
        if index == len(self._thrown):
            raise MoreDiceNeeded(f"throw a d{sides} and add its face, as die {index + 1}", "/thrown", sides)
        face = _face_marked(self._thrown[index], sides)
        if not 1 <= face <= sides:
            # A tens die is not read here, since its 10 is a 1 and could not be told from a d10's own.
            advice = "; give a tens die's first digit" if sides == 10 and face in range(20, 100, 10) else ""
            raise IllegalAction(f"a d{sides} cannot show {face}{advice}", f"/thrown/{index}")
        self.rolls.append({"sides": sides, "face": face})
        if seen_by is not None:
            self._hide(1, seen_by)
        return face


def _face_marked(mark: int, sides: int) -> int:
    """A real d10 has 0 for its 10, and percentile dice show 00 and 0 for 100."""
    return sides if mark == 0 and sides in (10, 100) else mark


def lists_its_rolls(move: Move) -> bool:
    """Whether a move on table dice has as `thrown` just the faces that it records."""
    thrown, rolls = move["action"].get("thrown", []), move["rolls"]
    return len(thrown) == len(rolls) and all(
        _face_marked(mark, roll["sides"]) == roll["face"] for mark, roll in zip(thrown, rolls, strict=True)
    )


def rolls(seed: str, *, move: int, sides: Sequence[int], player_seeds: Sequence[str] = ()) -> Document:
    """The dice of one move, with the working: the key, the HMAC blocks, and what became of each byte.

    >>> working = rolls("skip-417", move=1, sides=[6])
    >>> working["rolls"], working["bytes"], working["skipped"]
    ([{'sides': 6, 'face': 1}], [252, 78], [0])
    """
    fields = Fields({"seed": seed, "player_seeds": player_seeds, "move": move, "sides": sides})
    key = DiceKey(read_seed(fields, "seed"), *read_player_seeds(fields, MOST_SEATS))
    dice = SeededDice(key, fields.integer("move", 1, MOVE_LIMIT))
    skipped: list[int] = []
    for die in fields.integers("sides", 2, 256, most=MOST_DICE):
        first = dice.taken
        dice.throw(die)
        skipped.extend(range(first, dice.taken - 1))
    return {
        "rolls": dice.rolls,
        "commitment": commitment(seed),
        "key": bytes(key).hex(),
        "blocks": [dice.stream[at : at + 32].hex() for at in range(0, len(dice.stream), 32)],
        "bytes": list(dice.stream[: dice.taken]),
        "skipped": skipped,
    }
