"""What is played at each table, and how its people behave."""

import random
from collections.abc import Callable
from dataclasses import dataclass

GAMES = (
    {"game": "sevens", "players": 2, "options": {"target": 40}},
    {"game": "sevens", "players": 4, "options": {"target": 25}},
    {"game": "pool-race", "players": 3, "options": {"dice": 6, "target": 60}},
    {"game": "pool-challenge", "players": 2, "options": {"dice": 8, "attempts": 2}},
    {"game": "duel-quick", "players": 2},
)
ENDLESS = {"game": "pool-race", "players": 2, "options": {"dice": 3, "target": 2000}}
BRIEF = {"game": "sevens", "players": 2, "options": {"target": 1}}


@dataclass(frozen=True)
class Plan:
    name: str
    setup: dict
    opens_after: float = 0
    thinks: float = 0  # the mean seconds before a move, while there are faults
    stalls: float = 0  # the share of moves that are left to the clock
    strays: float = 0  # the share of moves after which the player is away for longer than the clock
    changes_seats: bool = False  # the first to join leaves, and joins again
    resigns_after: int | None = None  # once the faults are over and this many moves are made, seat 0 resigns
    patience: float = 90  # once the faults are over, a table that stands still for this long is stuck
    doors: tuple = ("http", "socket")  # its host, watchers and players each take the next
    sabotage: Callable | None = None


def plans(count, seed, seconds):
    """Tables whose games last about that long. The first moves as fast as it can until the last fault is over."""
    luck = random.Random(seed)
    yield Plan(f"table 0 of seed {seed}", ENDLESS, resigns_after=10)
    for number in range(1, count):
        setup, how = dict(luck.choice(GAMES)), {"opens_after": luck.uniform(0, seconds / 3), "thinks": seconds / 50}
        if number % 20 == 1:
            setup, how["stalls"] = {**BRIEF, "clock": {"seconds": 1}}, 1
        elif number % 2:
            setup["clock"] = {"seconds": luck.randint(1, 2 + int(seconds / 15))}
            setup["clock"]["on_timeout"] = "resign" if number % 8 == 3 else "move"
            how["stalls"] = 0.08
        elif number % 8 == 2:
            setup |= {"lockstep": True, "clock": {"seconds": 3600}}
        elif number % 8 == 6:
            setup |= {"lockstep": True, "clock": {"seconds": luck.randint(3, 4 + int(seconds / 15))}}
            how |= {"stalls": 0.03, "strays": 0.05}
        if number % 3 == 2:
            level = "best" if number % 9 == 2 else luck.choice(["easy", "normal"])
            setup["computers"] = [{"seat": luck.randrange(setup["players"]), "level": level}]
        elif number % 6 == 4:
            how |= {"changes_seats": True, "resigns_after": 15}
        yield Plan(f"table {number} of seed {seed}", setup, **how)
