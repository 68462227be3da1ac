"""Damaged states are refused, with a pointer to the field."""

FULL = [4, 6, 8, 10, 10, 12]


def test_a_malformed_state_is_refused(routes):
    state = routes.answer("start", {"game": "sevens", "seed": "demo"})["state"]
    for change, pointer in [
        ({"format": None}, "format"),
        ({"game": "eights"}, "game"),
        ({"players": 6}, "players"),
        ({"options": {"target": 0}}, "options/target"),
        ({"seed": 1}, "seed"),
        ({"player_seeds": ["a"]}, "player_seeds"),
        *(({"moves_made": value}, "moves_made") for value in (-1, 20_001, None, "1")),
        ({"position": None}, "position"),
        ({"position": [1]}, "position"),
        ({"position": {**state["position"], "luck": 1}}, "position/luck"),
        ({"history": []}, "history"),
    ]:
        request = {"state": {**state, **change}, "action": {"type": "throw"}}
        assert routes.blame("step", request) == ("invalid_state", f"/state/{pointer}")


def test_another_format_is_unsupported_whatever_else_it_holds(routes):
    assert routes.blame("legal-moves", {"state": {"format": 3, "new": 1}}) == ("unsupported_format", "/state/format")
    assert routes.blame("verify", {"transcript": {"format": 4}}) == ("unsupported_format", "/transcript/format")


def test_an_impossible_pool_is_refused(routes):
    for game in ("pool-challenge", "pool-race"):
        table = routes.table(game, 2, dice=3)
        assert table.broken(dice=[1, 2]) == "dice/0"
        assert table.broken(dice=[2, 7]) == "dice/1"
        assert table.broken(dice=[3, 2]) == table.broken(dice=[2] * 4) == table.broken(dice=0) == "dice"
        assert table.broken(seat=2) == table.broken(seat=-1) == table.broken(seat=True) == "seat"
        assert table.broken(scores=[0]) == "scores"
        assert table.broken(scores=[0, -1]) == "scores/1"


def test_an_impossible_challenge_is_refused(routes):
    table = routes.table("pool-challenge", 3, dice=2, record=5)
    assert table.broken(record=4) == table.broken(record=6) == "record"
    assert table.broken(scores=[6, 0, 0]) == "scores"
    assert table.broken(scores=[13, 0, 0], record=13, holder=0) == "scores/0"
    assert table.broken(misses=[0, 2, 0]) == "misses/1"
    assert table.broken(holder=3) == table.broken(holder=1, record=8, scores=[8, 0, 0]) == "holder"
    assert table.broken(misses=[1, 0, 0]) == table.broken(holder=0, record=8, scores=[8, 0, 0]) == "seat"
    assert table.broken(misses=[1, 1, 1], dice=[2]) == "dice"


def test_an_impossible_race_is_refused(routes):
    table = routes.table("pool-race", 3, dice=1, target=10)
    assert table.broken(scores=[16, 0, 0]) == "scores/0"
    assert table.broken(scores=[10, 10, 0]) == "scores"
    assert table.broken(scores=[10, 0, 0], dice=[2]) == "dice"
    assert routes.table("pool-race", 3, target=10, finish_round=True).broken(seat=1, scores=[0, 0, 10]) == "scores"


def test_an_impossible_turn_of_sevens_is_refused(routes):
    fresh = routes.table("sevens", 3, target=20)
    assert fresh.broken(leader=3) == "leader"
    assert fresh.broken(throw_limit=2) == fresh.broken(seat=1, throw_limit=4) == "throw_limit"
    assert (fresh.broken(dice=[2, 2]), fresh.broken(pairs=1)) == ("dice", "pairs")
    assert fresh.broken(seat=1, scores=[0, 0, 20]) == "scores"
    table = fresh.play("throw", 1, 6, 2, 5, 3, 3)
    assert table.broken(throws=3) == table.broken(seat=1, throw_limit=1) == "throws"
    for dice in ([3, 4], [3, 2], [3], []):
        assert table.broken(dice=dice) == "dice"
    assert table.broken(pairs=1) == table.broken(dice=[3, 3, 3, 3], throws=2) == "pairs"


def test_an_impossible_duel_is_refused(routes):
    for game in ("duel-quick", "duel-traditional", "duel-advanced"):
        table = routes.table(game)
        for left in ([10, 10, 10], [4, 4], [5], [6, 4], [4, *FULL]):
            assert table.broken(damage_dice=[FULL, left]) == "damage_dice/1"
        assert table.broken(damage_dice=[[20], FULL]) == "damage_dice/0/0"
        assert table.broken(damage_dice=[[], []]) == table.broken(damage_dice=[FULL] * 3) == "damage_dice"
        assert (table.broken(seat=2), table.broken(held=[-1, 0])) == ("seat", "held/0")
        assert table.broken(phase="dance") == table.broken(phase="strike", held=[3, 0]) == "phase"
        assert table.broken(phase="damage", damage_dice=[[], FULL]) == "phase"


def test_an_impossible_round_of_the_quick_duel_is_refused(routes):
    table = routes.table("duel-quick")
    assert table.broken(seat=1) == table.broken(first_roll=5) == "first_roll"
    assert table.broken(seat=1, first_roll=5, first_stands=True) == "first_stands"
    assert table.broken(seat=1, first_roll=20, first_stands=False) == "first_stands"
    assert table.broken(phase="damage") == "second_damage"
    assert table.broken(phase="damage", second_damage=True, same_die=4) == "same_die"
    assert table.broken(phase="damage", second_damage=False, same_die=12, damage_dice=[[4], FULL]) == "same_die"


def test_impossible_rolls_and_boosts_are_refused(routes):
    table = routes.table("duel-traditional")
    assert table.broken(rolls_left=0) == table.broken(rolls_left=3) == "rolls_left"
    assert table.broken(d4_boosts=[3, 3]) == "d4_boosts"
    table = routes.table("duel-advanced")
    assert (table.broken(d4_boosts=[4, 3]), table.broken(d6_boosts=None)) == ("d4_boosts/0", "d6_boosts")
