"""Counting the faces in many transcripts, each roll once. A roll that is counted twice would look like bias."""

from bisect import bisect_left
from collections import Counter, defaultdict
from math import inf, lgamma, log

from dicewright import Move, Roll, commitment
from dicewright.host import Transcript, check_dice

Rolled = tuple[int, int, int]  # seat, sides and face

# Games with no seed are copies if the same rolls would turn up so often by chance less than this.
COINCIDENCE = 1e-4


class Tally:
    def __init__(self) -> None:
        self.repeated = 0
        self.off_seed = 0
        self._counted: Counter[Rolled] = Counter()
        self._moves_counted: defaultdict[object, set[int]] = defaultdict(set)
        self._unseeded: list[tuple[Rolled, ...]] = []

    def add(self, transcript: Transcript) -> None:
        """Take in a transcript whose moves are legal."""
        setup = transcript.setup
        seed_hash = transcript.commitment if setup.seed is None else commitment(setup.seed)
        off_seed = check_dice(transcript).status == "failed"
        self.off_seed += off_seed
        if off_seed or setup.table_dice or seed_hash is None:
            self._unseeded.append(tuple(roll for move in transcript.moves for roll in _rolled(move)))
            return
        # The same seeds give a move of the same number the same bytes, whatever the game or the action.
        counted = self._moves_counted[seed_hash, setup.player_seeds]
        for number, move in enumerate(transcript.moves):
            if number in counted:
                self.repeated += len(move["rolls"])
            elif move["rolls"]:
                counted.add(number)
                self._counted.update(_rolled(move))

    def close(self) -> dict[tuple[int, int], list[int]]:
        """The count of each face, by seat and size of die."""
        games = sorted(self._unseeded)
        for rolls, copies in Counter(games).items():
            # Those that begin with these rolls follow in a row: copies, and later saves of the same game.
            alike = bisect_left(games, (*rolls, (inf,))) - bisect_left(games, rolls)
            kept = copies if _could_be_chance(rolls, alike, len(games)) else int(alike == copies)
            self.repeated += (copies - kept) * len(rolls)
            self._counted.update(rolls * kept)
        self._unseeded = []
        tallies: dict[tuple[int, int], list[int]] = {}
        for (seat, sides, face), count in self._counted.items():
            tallies.setdefault((seat, sides), [0] * sides)[face - 1] = count
        return tallies


def _rolled(move: Move) -> list[Rolled]:
    return [(_owner(roll, move), roll["sides"], roll["face"]) for roll in move["rolls"]]


def _owner(roll: Roll, move: Move) -> int:
    """A die that one seat alone sees is that seat's, whoever shook the cups."""
    seers = roll.get("seen_by", ())
    return seers[0] if len(seers) == 1 else move["seat"]


def _could_be_chance(rolls: tuple[Rolled, ...], alike: int, games: int) -> bool:
    """Whether any dice, even those loaded to suit these rolls best, might give them in so many of the games."""
    if alike == 1:
        return True
    thrown = Counter(roll[:2] for roll in rolls)
    chance = sum(count * log(count / thrown[roll[:2]]) for roll, count in Counter(rolls).items())
    choices = lgamma(games + 1) - lgamma(alike + 1) - lgamma(games - alike + 1)
    return choices + (alike - 1) * chance > log(COINCIDENCE)
