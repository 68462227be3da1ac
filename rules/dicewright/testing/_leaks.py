"""Looking for leaks: play pairs of games that differ only in what a seat may not see, and compare what it is sent."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from .._descriptions import describe
from .._dice import Dice
from .._documents import Action, Document, Roll
from .._engine import Step, make_move, suggest
from .._errors import IllegalAction
from .._game import Game
from .._observing import observe
from .._secrets import rolls_seen_by
from .._state import State, who
from ._playing import Played, played_widely

PAIRS = 1000
_WORD = re.compile(r"\w+")
_ADVICE = (
    "Hide it with seen_by. If one seat is meant to learn it, tell that seat in event(..., seat, ..., seen_by=[seat])."
    ' If another event is meant to show it, name its type, as in suite(YourGame, reveals=["call"]).'
)


class _Fork(NamedTuple):
    """Where a pair of games part: some rolls of one move fall otherwise."""

    game: Played
    move: int
    viewer: int | None
    changed: Collection[int]


class _Dice(Dice):
    """The faces of some recorded rolls, except for those that are to be changed."""

    def __init__(self, recorded: Sequence[Roll], rng: Random, changed: Collection[int] = ()) -> None:
        super().__init__()
        self._recorded, self._rng, self._changed = recorded, rng, changed

    def throw(self, sides: int, *, seen_by: Iterable[int] | None = None) -> int:
        index = len(self.rolls)
        was = self._recorded[index]["face"] if index < len(self._recorded) else 1
        face = (was - 1 + (self._rng.randrange(1, sides) if index in self._changed else 0)) % sides + 1
        self.rolls.append({"sides": sides, "face": face})
        if seen_by is not None:
            self._hide(1, seen_by)
        return face


def first_leak(game: type[Game[Any]], reveals: Collection[str] = ()) -> str | None:
    """What a seat or a watcher can tell of a secret that no event of a type in `reveals` has shown it."""
    rng = Random(game.id)
    throws = [(each, [move for move, step in enumerate(each.steps) if step.rolls]) for each in played_widely(game)]
    for each, moves in islice(cycle(it for it in throws if it[1]), PAIRS):
        move, viewer = rng.choice(moves), rng.choice([None, *range(each.setup["players"])])
        faces = [roll["face"] for roll in rolls_seen_by(each.steps[move].rolls, viewer)]
        hidden, shown = ([at for at, face in enumerate(faces) if bool(face) == is_shown] for is_shown in (False, True))
        if shown and (leak := _leak_by_roll(_Fork(each, move, viewer, [rng.choice(shown)]), rng)):
            return leak
        # Many changes move a total or a threshold. One alone can leave a seat's own hand of a shuffled deck as it was.
        changed = rng.sample(hidden, rng.choice((1, len(hidden)))) if hidden else None
        if changed and (leak := _leak_after(_Fork(each, move, viewer, changed), reveals, rng)):
            return leak
    return None


def _leak_by_roll(fork: _Fork, rng: Random) -> str | None:
    """A roll that is shown, though the position and the events keep what it did from the seat."""
    before, action, one = fork.game.steps[fork.move - 1], fork.game.actions[fork.move - 1], fork.game.steps[fork.move]
    other = make_move(before.state, action, "", _Dice(one.rolls, rng, fork.changed))
    seen, also_seen = observe(one, fork.viewer), observe(other, fork.viewer)
    if one.state == other.state or (seen.state, seen.events) != (also_seen.state, also_seen.events):
        return None
    return f"{who(fork.viewer)} sees a roll of {action} whose outcome is kept from it. Throw that die with seen_by."


def _leak_after(fork: _Fork, reveals: Collection[str], rng: Random) -> str | None:
    """The pair goes on, with the same actions and later dice, until the seat is rightly shown how they differ."""
    one = other = fork.game.steps[fork.move - 1].state
    for move, action, rolls in _moves_from(fork):
        mover = one.to_move
        one, sent = _play(one, action, _Dice(rolls, rng), fork.viewer)
        try:
            dice = _Dice(rolls, rng, fork.changed if move == fork.move else ())
            other, also_sent = _play(other, action, dice, fork.viewer)
        except IllegalAction:  # another seat's action is public, and may well show what that seat holds
            return f"{who(fork.viewer)} is refused {action} for what it may not see." if mover == fork.viewer else None
        if one == other and sent == also_sent:
            return None
        if one.to_move is None or other.to_move is None or _is_shown(sent, also_sent, reveals, fork):
            return None
        if parts := [part for part in sent if sent[part] != also_sent[part]]:
            found, also_found = sent[parts[0]], also_sent[parts[0]]
            return (
                f"After {action} in {one.game}, {who(fork.viewer)} can tell two games apart that differ only in what "
                f"it may not see, by the {', the '.join(parts)}:\n  {found}\n  {also_found}\n{_ADVICE}"
            )
    return None


def _moves_from(fork: _Fork) -> Iterator[tuple[int, Action, list[Roll]]]:
    for move in range(fork.move, len(fork.game.steps)):
        yield move, fork.game.actions[move - 1], fork.game.steps[move].rolls


def _play(state: State, action: Action, dice: Dice, viewer: int | None) -> tuple[State, Document]:
    """The next state, and all that the viewer is sent. It is made at once, in case the game keeps notes of its own."""
    step = make_move(state, action, "", dice)
    seen: Step = observe(step, viewer)
    is_mover, description = viewer is not None and viewer == step.to_move, describe(seen.state)
    return step.state, {
        "events": seen.events,
        "rolls": seen.rolls,
        "position": seen.state.position,
        "legal moves": step.legal_moves if is_mover else [],  # the whole state's, since a refusal lists those
        "labels": [move["label"] for move in description["labels"]],
        "picture": [description[part] for part in ("dice", "rows", "notes")],
        "scores": description["scores"],
        "suggested move": suggest(step.state) if is_mover else None,
    }


def _is_shown(sent: Document, also_sent: Document, reveals: Collection[str], fork: _Fork) -> bool:
    """By an event that is meant to, by the seat's own event about what it now sees, or by its own hand alone."""
    pair, viewer = (sent["events"], also_sent["events"]), fork.viewer
    if pair[0] == pair[1]:
        fields = [it for it in zip(sent["position"], also_sent["position"], strict=True) if it[0] != it[1]]
        return bool(fields) and all(_is_own_part(*values, fork) for values in fields)
    meant, also_meant = ([it for it in events if it["type"] in reveals] for events in pair)
    own, also_own = ([it for it in events if "seen_by" in it and it["seat"] == viewer] for events in pair)
    # The same cards, drawn in another order, make the same hand.
    is_reordered = sorted(_WORD.findall(repr(own))) == sorted(_WORD.findall(repr(also_own)))
    return meant != also_meant or (own != also_own and (sent["position"] != also_sent["position"] or is_reordered))


def _is_own_part(one: object, other: object, fork: _Fork) -> bool:
    """Whether a field has a value for each seat, and only the viewer's differs."""
    if not (type(one) is tuple and type(other) is tuple and len(one) == len(other) == fork.game.setup["players"]):
        return False
    return all(one[seat] == other[seat] for seat in range(len(one)) if seat != fork.viewer)
