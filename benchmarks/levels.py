"""`python -m benchmarks.levels` plays the computer levels against each other in the house's games, and records it.

The simulated ladders draw their results from that record. It is seeded, and takes about six minutes.
"""

import json
import random
import tempfile
from itertools import combinations, product
from os import environ

import dicewright
from dicewright_odds import LEVELS, choose, solve
from dicewright_service.apps.house import OPTIONS
from tests.support.ladder import RESULTS

SEEDS = 2000


def start(game: str, seed: str) -> dicewright.State:
    return dicewright.start(game, players=2, options=OPTIONS[game], seed=seed).state


def play(game: str, levels: tuple[str, ...]) -> list[int]:
    """How often the first level wins, shares the win, and loses. Each seed is played both ways round."""
    winners = []
    for number, shift in product(range(SEEDS), (0, 1)):
        state, rng = start(game, f"levels/{number}"), random.Random(number)
        while not state.result:
            state = dicewright.step(state, choose(state, levels[state.to_move ^ shift], rng)).state
        winners.append(sorted(seat ^ shift for seat in state.result["winners"]))
    return [winners.count(these) for these in ([0], [0, 1], [1])]


def main() -> None:
    lines = []
    with tempfile.TemporaryDirectory() as environ["DICEWRIGHT_TABLES"]:
        for game in OPTIONS:
            if game != "pool-challenge":  # which has no solver for two
                solve(start(game, "levels"))
            for levels in combinations(LEVELS, 2):
                lines.append(f'  "{game} {" ".join(levels)}": {json.dumps(play(game, levels))}')
                print(lines[-1], flush=True)
    RESULTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
