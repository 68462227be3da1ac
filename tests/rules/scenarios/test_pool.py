from tests.conformance.routes import finished


def turn(table, *faces):
    """Roll these faces and bank them."""
    table = table.play("roll", *faces)
    return table.play("bank") if table.position["dice"] else table


def test_the_worked_example_of_dice_pool(routes):
    table = routes.table("pool-challenge").play("roll", 1, 3, 5, 2, 6, 4, 2, 5, 1, 4)
    assert (table.position["dice"], table.event("roll")["sum"]) == ([2, 2, 3, 4, 4, 5, 5, 6], 31)
    for faces, thrown, pool, total in [
        ([2, 2, 3], [4, 6, 1], [4, 4, 4, 5, 5, 6, 6], 34),
        ([4, 4, 4], [4, 5, 3], [3, 4, 5, 5, 5, 6, 6], 34),
        ([3, 4], [1, 6], [5, 5, 5, 6, 6, 6], 33),
        ([5], [2], [2, 5, 5, 6, 6, 6], 30),
        ([2], [5], [5, 5, 5, 6, 6, 6], 33),
        ([5], [3], [3, 5, 5, 6, 6, 6], 31),
        ([3], [5], [5, 5, 5, 6, 6, 6], 33),
        ([5], [6], [5, 5, 6, 6, 6, 6], 34),
        ([5], [3], [3, 5, 6, 6, 6, 6], 32),
        ([3], [2], [2, 5, 6, 6, 6, 6], 31),
        ([2], [4], [4, 5, 6, 6, 6, 6], 33),
        ([4], [1], [5, 6, 6, 6, 6], 29),
    ]:
        table = table.play("reroll", *thrown, faces=faces)
        assert (table.position["dice"], table.event("reroll")["sum"]) == (pool, total)
    table = table.play("bank")
    assert table.result == finished([0], [29])
    assert (table.event("turn_end")["dice"], table.event("turn_end")["score"]) == ([5, 6, 6, 6, 6], 29)
    assert (table.position["dice"], table.to_move, table.legal_moves) == ([], None, [])


def test_a_pool_turn_opens_with_a_roll_and_has_only_one(routes):
    table = routes.table("pool-race", dice=2)
    assert table.legal_moves == [{"type": "roll"}]
    assert table.illegal("bank") == table.illegal("reroll", 3, faces=[2]) == "type"
    table = table.play("roll", 5, 2)
    assert table.legal_moves == [{"type": "reroll", "faces": [2, 5]}, {"type": "bank"}]
    assert table.illegal("roll", 3, 3) == "type"


def test_any_part_of_the_pool_may_be_rerolled_in_any_order(routes):
    table = routes.table("pool-challenge", dice=4).play("roll", 6, 2, 2, 4)
    assert table.play("reroll", 3, faces=[6]).position["dice"] == [2, 2, 3, 4]
    assert table.play("reroll", 5, 1, 5, faces=[6, 2, 4]).position["dice"] == [2, 5, 5]
    assert table.play("reroll", 3, 3, 3, 3, faces=[6, 4, 2, 2]).position["dice"] == [3, 3, 3, 3]
    for faces in ([], [3], [1], [2, 2, 2], [4, 4], None):
        assert table.illegal("reroll", faces=faces) == "faces"
    assert table.illegal("bank", faces=[2]) == "faces"


def test_an_empty_pool_ends_the_turn_with_nothing(routes):
    table = routes.table("pool-race", dice=2)
    for ended in (table.play("roll", 1, 1), table.play("roll", 1, 6).play("reroll", 1, faces=[6])):
        assert (ended.to_move, ended.position["scores"], ended.event("turn_end")["score"]) == (1, [0, 0], 0)


def test_every_turn_starts_with_all_the_dice(routes):
    table = turn(routes.table("pool-race", 1, dice=3), 1, 1, 4)
    assert table.refusal("roll", 2) == {"code": "more_dice_needed", "pointer": "/action/thrown", "sides": 6}
    assert table.play("roll", 2, 3, 4).position["dice"] == [2, 3, 4]


def test_the_default_challenge_is_one_solo_turn(routes):
    table = routes.table("pool-challenge")
    assert (table.state["players"], table.state["options"]) == (1, {"dice": 10, "record": 0, "attempts": 1})
    assert turn(table, *[1] * 9, 2).result == finished([0], [2])
    assert turn(table, *[1] * 10).result == finished([], [0])


def test_the_starting_record_is_held_by_nobody_and_nobody_wins_if_it_stands(routes):
    table = routes.table("pool-challenge", 2, dice=1, record=5)
    assert table.position["record"] == 5
    assert "holder" not in table.position
    assert turn(turn(table, 4), 3).result == finished([], [4, 3])


def test_a_tie_with_the_record_is_a_miss(routes):
    assert turn(routes.table("pool-challenge", dice=1, record=4), 4).result == finished([], [4])
    assert turn(turn(routes.table("pool-challenge", 2, dice=1), 4), 4).result == finished([0], [4, 4])


def test_a_new_record_clears_all_misses(routes):
    table = turn(turn(routes.table("pool-challenge", 3, dice=1, record=3), 2), 3)
    assert table.position["misses"] == [1, 1, 0]
    table = turn(table, 4)
    assert (table.position["misses"], table.position["holder"], table.to_move) == ([0, 0, 0], 2, 0)


def test_the_dice_pass_over_the_holder_and_seats_that_are_out(routes):
    table = routes.table("pool-challenge", 4, dice=1, attempts=2)
    table = table.at(seat=3, scores=[5, 2, 2, 0], record=5, holder=0, misses=[0, 2, 1, 0])
    table = turn(table, 3)
    assert table.to_move == 2
    table = turn(table, 3)
    assert table.to_move == 3
    assert turn(table, 2).result == finished([0], [5, 2, 3, 3])


def test_the_dice_can_come_back_to_the_same_seat(routes):
    table = turn(turn(routes.table("pool-challenge", 2, dice=1, attempts=2), 4), 2)
    assert table.to_move == 1
    assert turn(table, 5).to_move == 0


def test_a_lone_player_stops_on_taking_the_record(routes):
    table = turn(routes.table("pool-challenge", dice=1, record=3, attempts=5), 2)
    assert table.to_move == 0
    assert turn(table, 4).result == finished([0], [4])


def test_a_challenge_scores_each_seats_best_turn(routes):
    table = routes.table("pool-challenge", dice=1, record=6, attempts=3)
    assert turn(turn(turn(table, 3), 5), 2).result == finished([], [5])


def test_a_race_adds_up_and_the_first_to_reach_the_target_wins_at_once(routes):
    table = turn(turn(turn(routes.table("pool-race", 3, dice=1, target=8), 4), 6), 2)
    assert (table.position["scores"], table.to_move) == ([4, 6, 2], 0)
    assert turn(table, 3).to_move == 1
    assert turn(table, 4).result == finished([0], [8, 6, 2])


def test_the_target_counts_only_when_the_turn_ends(routes):
    table = routes.table("pool-race", dice=1, target=5).play("roll", 6)
    assert table.to_move == 0
    assert table.play("reroll", 1, faces=[6]).position["scores"] == [0, 0]


def test_with_finish_round_the_highest_total_wins_after_the_last_seat(routes):
    table = turn(routes.table("pool-race", 3, dice=1, target=4, finish_round=True), 4)
    assert table.to_move == 1
    assert turn(turn(table, 6), 5).result == finished([1], [4, 6, 5])


def test_with_finish_round_equal_totals_share_the_win(routes):
    table = routes.table("pool-race", 3, dice=1, target=4, finish_round=True)
    assert turn(turn(turn(table, 5), 4), 5).result == finished([0, 2], [5, 4, 5])
