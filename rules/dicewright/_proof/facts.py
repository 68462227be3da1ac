"""What an honest table keeps to. A seat asks these during play, and the checks ask them again afterwards."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .._documents import MOST_SEATS, Document, Event, Result
from .._fields import Fields
from .._seeds import NO_PLAYER_SEED, read_seed

FREE = ""  # the seed of a seat that nobody has
FIXED = {
    "session": "session",
    "game": "game",
    "players": "number of players",
    "options": "choice of options",
    "commitment": "commitment",
    "lockstep": "choice of lockstep",
    "hidden": "hiding of dice",
}
# Made once, with the quick test first: a seat compares a hundred values in each view.
_PLAIN, _LIST, _OBJECT = (str, int, float), (list, tuple), (dict, Mapping)


class Seats(NamedTuple):
    seeds: list[str]
    computers: list[str | None]  # each one's level

    @property
    def seeded_computer(self) -> int | None:
        """A computer's seed would be the house's own second choice."""
        pairs = enumerate(zip(self.seeds, self.computers, strict=False))
        return next((seat for seat, (seed, level) in pairs if level is not None and seed != NO_PLAYER_SEED), None)


def read_seats(holder: Fields) -> Seats:
    """The `seats` of a view."""
    seats = Seats([], [])
    for number, seat in enumerate(holder.objects("seats", MOST_SEATS)):
        seat.integer("seat", number, number)
        seed = read_seed(seat, "player_seed") if seat.has("player_seed") else NO_PLAYER_SEED
        seats.seeds.append(seed if seat.boolean("taken") else FREE)
        seat.require(seats.seeds[-1] or not seat.has("player_seed"), "player_seed", "must be left out of a free seat")
        seats.computers.append(seat.text("computer") if seat.has("computer") else None)
    return seats


def for_dice(seeds: Sequence[Any]) -> list[Any]:
    """The seeds as a state has them, where a free seat counts as one that gave none."""
    return [NO_PLAYER_SEED if seed == FREE else seed for seed in seeds]


def changed_seats(before: Sequence[Any], after: Sequence[Any]) -> list[int]:
    """The seats that were taken, and no longer have that seed."""
    return [seat for seat, seed in enumerate(before) if seed != FREE and [seed] != list(after[seat : seat + 1])]


def first_difference(one: Mapping[str, Any], other: Mapping[str, Any]) -> str | None:
    """In words, the first of a table's fixed facts on which two documents differ."""
    for name, words in FIXED.items():
        if not same(one.get(name), other.get(name)):
            return words
    return None


def moves_for_players(clock: object) -> bool:
    return isinstance(clock, Mapping) and clock.get("on_timeout") not in (None, "resign")


def times_players_out(clock: object) -> bool:
    return isinstance(clock, Mapping) and clock.get("on_timeout") not in (None, "move")


def lone_resigner(result: Result | None) -> list[int]:
    """At a table of one or two, a resignation ends the game. So these are all the seats that can have resigned."""
    return [result["seat"]] if result and "seat" in result else []


def tells(shown: Sequence[Document], due: Sequence[Event]) -> bool:
    """Whether each event that is due was shown, in order, with its figures. Its wording may differ."""
    # Events of other types may be a table's own, or those of a later service.
    types = [it["type"] for it in due]
    told = [event for event in shown if event.get("type") in types]
    if len(told) > len(due) and told[0].get("type") == "timeout":  # the clock's, in a game that has its own
        del told[0]
    pairs = (
        (it.get(name), event[name]) for it, event in zip(told, due, strict=False) for name in event if name != "text"
    )
    return len(told) == len(due) and all(same(*pair) for pair in pairs)


def is_as_sent(shown: Mapping[str, Any] | None, sent: Document) -> bool:
    """The server must not record or lock another action, though it drops blank fields."""

    def filled(move: Mapping[str, Any]) -> object:
        said = {name: it for name, it in move["action"].items() if (any(it.values()) if type(it) is dict else it)}
        return move["move"], move["seat"], move.get("auto"), said

    return shown is not None and same(filled(shown), filled(sent))


def same(one: object, other: object) -> bool:
    """Equal as JSON, where true is not 1. Null, `[]` and `{}` are the same as left out, as stores confuse them."""
    if one is other:
        return True
    if isinstance(one, _PLAIN):
        return one == other and isinstance(one, bool) == isinstance(other, bool)
    if isinstance(one, _LIST) and isinstance(other, _LIST) and len(one) == len(other):
        return all(map(same, one, other))
    if isinstance(one, _OBJECT) and isinstance(other, _OBJECT):
        names = one if one.keys() == other.keys() else {*one, *other}
        return all(map(same, map(one.get, names), map(other.get, names)))
    if _has_rows(one) or _has_rows(other):
        return same(_by_number(one), _by_number(other))
    return one == other or (_is_void(one) and _is_void(other))


def _has_rows(value: object) -> bool:
    return isinstance(value, _LIST) and any(isinstance(row, _LIST) for row in value)


def _by_number(rows: object) -> object:
    """Firebase drops an empty row, and may hand the others back by their numbers."""
    if isinstance(rows, _LIST):
        return {str(number): row for number, row in enumerate(rows)}
    return {} if rows is None else rows


def _is_void(value: object) -> bool:
    return value is None or (isinstance(value, Mapping | list | tuple) and not value)
