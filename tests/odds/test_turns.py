"""The short cuts in solving a turn, against a search that takes none."""

from dataclasses import dataclass
from typing import NamedTuple

import pytest

import dicewright
from dicewright_odds._budget import Budget
from dicewright_odds._general.graph import Graph
from dicewright_odds._general.moves import every_move
from dicewright_odds._general.throws import NoShortCut, QuickThrows, Throws


class Hand(NamedTuple):
    seat: int
    dice: tuple[int, ...]
    throws: int
    points: int


@dataclass(frozen=True)
class Rerolls(dicewright.Game[Hand]):
    """Three d4s, thrown one by one, of which any may be thrown once more."""

    actions = (dicewright.ActionType("roll", "", ("faces",), any_part="faces"),)
    quirk: str = ""

    def legal_moves(self, position):
        return [{"type": "roll", "faces": list(position.dice)} if position.dice else {"type": "roll"}]

    def apply(self, position, action, dice, events):
        kept, gone = list(position.dice), action.get("faces", ())
        for face in gone:
            kept.remove(face)
        thrown = [dice.throw(4) for _ in range(3 - len(kept))]
        if self.quirk == "a bust" and max(thrown) == 1:
            return Hand(1, (), 0, 0)
        points = {
            "order matters": lambda: thrown[0],
            "the old dice matter": lambda: int(4 in gone and 4 in thrown),
            "more dice": lambda: dice.throw(2) if sum(thrown) == 9 else 0,
        }.get(self.quirk, int)()
        return Hand(0, tuple(sorted(kept + thrown)), position.throws + 1, points)

    def winners(self, position):
        return [0] if position.throws == 2 else None

    start = scores = suggest = read = None


def chances(game, throws):
    """By position and move, the chance of each outcome."""
    graph = Graph()
    graph.explore(Hand(0, (), 0, 0), throws, lambda position: every_move(game, game.legal_moves(position)))
    names = list(graph.number)
    return {
        (names[at], str(move), names[after]): chance
        for at, choices in graph.choices.items()
        for move, throw in zip(*choices, strict=True)
        for after, chance in graph.outcomes[throw].items()
    }


@pytest.mark.parametrize("quirk", ["", "a bust"])
def test_the_short_cuts_give_the_same_chances_for_less_work(quirk):
    game, quick, full = Rerolls(quirk=quirk), Budget(10_000, 60), Budget(10_000, 60)
    assert chances(game, QuickThrows(game, quick)) == pytest.approx(chances(game, Throws(game, full, by_turn=True)))
    assert 10_000 - quick.work < (10_000 - full.work) * (1 if quirk else 0.5)


@pytest.mark.parametrize("quirk", ["order matters", "the old dice matter", "more dice"])
def test_a_short_cut_that_does_not_hold_is_found_out(quirk):
    game = Rerolls(quirk=quirk)
    with pytest.raises(NoShortCut):
        chances(game, QuickThrows(game, Budget(10_000, 60)))
