"""What all games share: setups, actions, table dice and the move limit."""

import json
from pathlib import Path

from tests.conformance.routes import finished

DICE_VECTORS = json.loads((Path(__file__).parent.parent / "dice-vectors.json").read_text())
DEMO = {"game": "pool-challenge", "seed": "demo"}

# Players, then each option, as (least, most, default) or as a boolean's default.
DUEL = {"players": (2, 2, 2), "confirm_crits": False}
RANGES = {
    "pool-challenge": {"players": (1, 8, 1), "dice": (1, 100, 10), "record": (0, 600, 0), "attempts": (1, 10, 1)},
    "pool-race": {"players": (1, 8, 2), "dice": (1, 100, 10), "target": (1, 2000, 200), "finish_round": False},
    "sevens": {"players": (2, 5, 4), "target": (1, 1000, 77)},
    "duel-quick": DUEL,
    "duel-traditional": {**DUEL, "fumble_rolls": (2, 3, 2)},
    "duel-advanced": {**DUEL, "fumble_rolls": (2, 3, 2), "easy_boosts": False},
}


def test_the_dice_vectors(routes):
    for vector in DICE_VECTORS:
        working = routes.answer("rolls", {name: vector[name] for name in ("seed", "player_seeds", "move", "sides")})
        assert [roll["face"] for roll in working["rolls"]] == vector["faces"]
        assert [roll["sides"] for roll in working["rolls"]] == vector["sides"]
        assert (working["commitment"], working["key"]) == (vector["commitment"], vector["key"])
        assert working["blocks"][0] == vector["first_block"]


def test_a_byte_that_would_favour_low_faces_is_skipped(routes):
    working = routes.answer("rolls", {"seed": "skip-417", "move": 1, "sides": [6, 6, 6]})
    assert (working["bytes"], working["skipped"]) == ([0xFC, 0x4E, 0x46, 0x0C], [0])


def test_rolls_refuses_what_is_not_a_die_or_a_move(routes):
    for change, pointer in [
        ({"sides": [6, 1]}, "/sides/1"),
        ({"sides": [257]}, "/sides/0"),
        ({"sides": 6}, "/sides"),
        ({"move": 0}, "/move"),
        ({"move": 20_001}, "/move"),
        ({"seed": 7}, "/seed"),
    ]:
        assert routes.blame("rolls", {"seed": "demo", "move": 1, "sides": [6], **change}) == (
            "invalid_request",
            pointer,
        )


def test_each_move_takes_its_dice_from_its_own_stream(routes):
    def faces(step):
        return [roll["face"] for roll in step["rolls"]]

    first = routes.answer("step", {"state": routes.answer("start", DEMO)["state"], "action": {"type": "roll"}})
    assert (faces(first), first["commitment"]) == (DICE_VECTORS[0]["faces"], DICE_VECTORS[0]["commitment"])
    second = routes.answer("step", {"state": first["state"], "action": {"type": "reroll", "faces": [3, 2, 2]}})
    assert faces(second) == DICE_VECTORS[1]["faces"][:3]


def test_a_move_that_throws_nothing_still_counts(routes):
    actions = [{"type": "roll"}, {"type": "bank"}, {"type": "roll"}]
    step = routes.answer("replay", {**DEMO, "game": "pool-race", "actions": actions})
    assert step["rolls"] == routes.answer("rolls", {"seed": "demo", "move": 3, "sides": [6] * 10})["rolls"]


def test_player_seeds_go_into_the_dice_in_seat_order(routes):
    for seeds, face in [(["north", "south"], 3), (["south", "north"], 4)]:
        setup = {"game": "duel-quick", "seed": "demo", "player_seeds": seeds}
        assert routes.answer("replay", {**setup, "actions": [{"type": "roll"}]})["rolls"][0]["face"] == face


def test_defaults_are_filled_in(routes):
    for game, ranges in RANGES.items():
        step = routes.answer("start", {"game": game, "seed": "demo"})
        state = step["state"]
        defaults = {name: span and span[2] for name, span in ranges.items()}
        assert {"players": state["players"], **state["options"]} == defaults
        assert (state["format"], state["moves_made"], step["to_move"]) == (1, 0, 0)


def test_players_and_options_keep_to_their_ranges(routes):
    for game, ranges in RANGES.items():
        for name, span in ranges.items():
            good, bad = (span[:2], (span[0] - 1, span[1] + 1)) if span else ((True,), (1, "yes"))
            for value in (*good, *bad):
                chosen = {"players": value} if name == "players" else {"options": {name: value}}
                setup = {"game": game, "seed": "demo", **chosen}
                if any(value is choice for choice in good):
                    state = routes.answer("start", setup)["state"]
                    assert {**state, **state["options"]}[name] == value
                else:
                    pointer = "/players" if name == "players" else f"/options/{name}"
                    assert routes.blame("start", setup) == ("invalid_request", pointer)


def test_a_malformed_setup_is_refused(routes):
    for change, pointer in [
        ({"game": "poker"}, "/game"),
        ({"game": None}, "/game"),
        ({"player": 2}, "/player"),
        ({"options": {"target": 9}}, "/options/target"),
        ({"options": {"a/b~": 9}}, "/options/a~1b~0"),
        ({"options": [1]}, "/options"),
        *(({"players": value}, "/players") for value in (2.9, "3", True)),
        *(({"seed": seed}, "/seed") for seed in (42, "", "a\nb", "x" * 257, "\u00e9" * 129)),
        ({"player_seeds": ["a", "b"]}, "/player_seeds"),
        ({"player_seeds": [""]}, "/player_seeds/0"),
        ({"table_dice": True}, "/seed"),
        ({"table_dice": True, "seed": None, "player_seeds": ["a"]}, "/player_seeds"),
        ({"table_dice": "yes"}, "/table_dice"),
    ]:
        assert routes.blame("start", {**DEMO, **change}) == ("invalid_request", pointer)


def test_a_seed_is_hashed_exactly_as_given(routes):
    seeds = ["demo", " demo", "Demo", "\u00e9", "e\u0301", "\u00e9" * 128, "\x7f"]
    assert len({routes.answer("start", {**DEMO, "seed": seed})["commitment"] for seed in seeds}) == len(seeds)


def test_null_is_left_out_and_a_whole_float_is_an_integer(routes):
    loose = routes.answer("start", {**DEMO, "players": 1.0, "options": {"dice": 10.0, "record": None}})
    assert json.dumps(loose) == json.dumps(routes.answer("start", {**DEMO, "player_seeds": None}))
    table = routes.table("pool-race", dice=2).play("roll", 2, 3)
    action = {"type": "reroll", "faces": [2.0], "die": None, "thrown": [5.0]}
    step = routes.answer("step", {"state": {**table.state, "moves_made": 1.0}, "action": action})
    assert json.dumps(step) == json.dumps(table.play("reroll", 5, faces=[2]).step)


def test_a_malformed_action_is_refused(routes):
    state = routes.table("pool-race", dice=2).play("roll", 2, 3).state
    for action, pointer in [
        ("bank", "/action"),
        ({}, "/action/type"),
        ({"type": 1}, "/action/type"),
        ({"type": "reroll", "face": [2]}, "/action/face"),
        ({"type": "reroll", "faces": 2}, "/action/faces"),
        *(({"type": "reroll", "faces": [3, face]}, "/action/faces/1") for face in (2.5, "2", True)),
        ({"type": "bank", "die": "4"}, "/action/die"),
    ]:
        assert routes.blame("step", {"state": state, "action": action}) == ("invalid_request", pointer)


def test_table_dice_must_be_exactly_the_dice_that_the_move_throws(routes):
    table = routes.table("pool-race", dice=2)
    assert "seed" not in table.state
    assert "commitment" not in table.step
    assert table.refusal("roll") == {"code": "more_dice_needed", "pointer": "/action/thrown", "sides": 6}
    assert (table.illegal("roll", 2, 7), table.illegal("roll", 0, 2)) == ("thrown/1", "thrown/0")
    assert table.illegal("roll", 2, 2, 2) == table.play("roll", 2, 2).illegal("bank", 2) == "thrown"
    assert table.illegal("fold") == "type"


def test_a_seeded_game_takes_no_table_dice(routes):
    request = {"state": routes.answer("start", DEMO)["state"], "action": {"type": "roll", "thrown": [6] * 10}}
    assert routes.blame("step", request) == ("illegal_action", "/action/thrown")


def test_a_state_without_its_seed_has_legal_moves_but_cannot_be_played(routes):
    state = routes.answer("start", DEMO)["state"]
    del state["seed"]
    step = routes.answer("legal-moves", {"state": state})
    assert (step["state"], step["legal_moves"]) == (state, [{"type": "roll"}])
    assert routes.blame("step", {"state": state, "action": {"type": "roll"}}) == ("invalid_state", "/state/seed")


def test_a_game_still_running_after_move_20000_ends_with_no_winner(routes):
    for table, thrown, scores in [
        (routes.table("pool-race", dice=1).at(19_998, scores=[9, 4]), [6], [9, 4]),
        (routes.table("pool-challenge", dice=1).at(19_998), [6], [0]),
        (routes.table("sevens", 2).at(19_998, scores=[9, 4]), [1] * 6, [9, 4]),
        (routes.table("duel-quick").at(19_998, damage_dice=[[4], [4, 6]]), [7], [1, 2]),
    ]:
        for _ in range(2):
            assert table.result is None
            action = table.legal_moves[0]
            table = table.play(action["type"], *thrown, faces=action.get("faces"))
        assert table.result == {"winners": [], "scores": scores, "reason": "move_limit"}
        assert (table.position.get("dice", []), table.legal_moves) == ([], [])
        assert table.refusal("roll")["code"] == "game_over"


def test_move_20000_can_still_win(routes):
    table = routes.table("pool-race", dice=1, target=5).at(19_999, dice=[6])
    assert table.play("bank").result == finished([0], [6, 0])
