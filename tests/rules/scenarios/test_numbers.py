"""The form of an action's numbers, and how they and a hidden roll stand in a move's line."""

from tests.rules.scenarios.findings import found, refused
from tests.rules.scenarios.mystery import GAME, played
from tests.rules.session import ROLL, moves_hash, promise, receipt

# JavaScript keeps 9 before 10, and has a meaning of its own for two of the others.
AWKWARD = {"constructor": 1, "9": -2, "__proto__": 3, "10": 0, "-": 2**53 - 1}


def signed(move, line, **change):
    """A session of one move, whose receipt is of that line."""
    facts = {**GAME, **({"hidden": True} if change.get("format") == 3 else {})}
    tokens = {"promise": promise(**facts), "receipt": receipt(**facts, moves_hash=moves_hash(line))}
    return played({**ROLL, **move}, **tokens, **change)


def test_numbers_are_a_few_whole_ones_by_name_and_no_game_of_ours_takes_any(routes):
    table = routes.table("pool-race", dice=1).play("roll", 4)
    for numbers in (AWKWARD, dict.fromkeys("abcdefgh", 1), {"a-z_09" + "x" * 34: 2.0}):
        assert table.illegal("bank", numbers=numbers) == "numbers"
    for numbers in (
        dict.fromkeys("abcdefghi", 1),
        {"x" * 41: 1},
        {"": 1},
        {"Count": 1},
        {"a:1,b": 1},
        {"a\n": 1},
        [1],
        7,
    ):
        assert table.refusal("bank", numbers=numbers) == {"code": "invalid_request", "pointer": "/action/numbers"}
    for name in ("count", "__proto__"):
        for value in (2.5, "2", True, [2], 2**53):
            assert table.refusal("bank", numbers={name: value})["pointer"] == f"/action/numbers/{name}"
    assert table.refusal("bank", numbers={"9": "a", "10": "b"})["pointer"] == "/action/numbers/10"


def test_blank_numbers_are_left_out(routes):
    for blank in ({}, [], {"count": None}, {"count": 0, "face": 0}):
        actions = [{"type": "roll", "numbers": blank}]
        replayed = routes.answer("replay", {"game": "pool-race", "seed": "demo", "actions": actions})
        assert replayed["transcript"]["moves"][0]["action"] == {"type": "roll"}


def test_numbers_follow_the_choice_in_a_line_sorted_by_name(routes):
    move = {"action": {"type": "bid", "numbers": AWKWARD, "choice": "high"}}
    line = "1 0 bid choice=high numbers=-:9007199254740991,10:0,9:-2,__proto__:3,constructor:1 d20=3"
    assert found(routes, signed(move, line))[1:] == []
    for name in AWKWARD:
        other = {"action": {**move["action"], "numbers": {**AWKWARD, name: 7}}}
        assert found(routes, signed(other, line))[0] == "failed"


def test_a_line_says_who_saw_a_roll(routes):
    spellings = {
        "d20=3": [{}, {"seen_by": []}, {"seen_by": {}, "seen_by_nobody": False}],
        "d20=3@": [{"seen_by": [], "seen_by_nobody": True}, {"seen_by_nobody": True}],
        "d20=3@0": [{"seen_by": [0]}, {"seen_by": [0], "seen_by_nobody": False}],
        "d20=3@0,1": [{"seen_by": [0, 1]}, {"seen_by": [1, 0, 1]}],
    }
    for word in spellings:
        for other, alike in spellings.items():
            for marks in alike if other == word else alike[:1]:
                transcript = signed({"rolls": [{"sides": 20, "face": 3, **marks}]}, f"1 0 roll {word}", format=3)
                assert (found(routes, transcript)[0] == "failed") == (other != word)


def test_only_format_3_has_hidden_rolls(routes):
    def refusal(format, **marks):
        transcript = signed({"rolls": [{"sides": 20, "face": 3, **marks}]}, "", format=format)
        return refused(routes, transcript).removeprefix("/transcript/moves/0/")

    assert refusal(1, seen_by=[0]) == refusal(1, seen_by_nobody=True) == "rolls"
    assert refusal(3, seen_by=[0], seen_by_nobody=True) == "rolls/0/seen_by_nobody"
    assert refusal(3, seen_by=[64]) == "rolls/0/seen_by/0"
    assert refusal(3, seen_by=0) == "rolls/0/seen_by"
