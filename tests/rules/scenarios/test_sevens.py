from tests.conformance.routes import finished

CLEAR = (1, 6, 2, 5, 3, 4)
THROW, STOP = {"type": "throw"}, {"type": "stop"}


def two_left(table, face):
    """Throw two pairs and two of `face`."""
    return table.play("throw", 1, 6, 1, 6, face, face)


def test_every_possible_pair_is_set_aside(routes):
    table = routes.table("sevens")
    assert (table.state["players"], table.state["options"], table.legal_moves) == (4, {"target": 77}, [THROW])
    assert table.illegal("stop") == "type"
    for thrown, unpaired, pairs in [
        ((6, 1, 1, 4, 3, 2), [1, 2], 2),
        ((5, 2, 5, 5, 4, 1), [1, 4, 5, 5], 1),
        ((6, 5, 4, 6, 5, 4), [4, 4, 5, 5, 6, 6], 0),
        ((3, 4, 3, 4, 3, 3), [3, 3], 2),
    ]:
        position = table.play("throw", *thrown).position
        assert (position["dice"], position["pairs"], position["throws"]) == (unpaired, pairs, 1)


def test_a_turn_scores_the_unpaired_dice(routes):
    table = routes.table("sevens", 2).play("throw", 5, 2, 5, 5, 4, 1).play("stop")
    assert (table.position["scores"], table.position["dice"], table.to_move) == ([15, 0], [], 1)
    assert (table.event("turn_end")["dice"], table.event("turn_end")["score"]) == ([1, 4, 5, 5], 15)


def test_a_later_throw_takes_all_the_unpaired_dice(routes):
    table = routes.table("sevens").play("throw", 5, 2, 5, 5, 4, 1)
    assert table.refusal("throw", 1, 1, 1)["code"] == "more_dice_needed"
    assert table.illegal("throw", 1, 1, 1, 1, 1) == "thrown"
    assert table.play("throw", 3, 4, 2, 1).position["dice"] == [1, 2]


def test_pairs_of_the_last_throw_may_be_thrown_again(routes):
    table = two_left(routes.table("sevens"), 5)
    assert table.legal_moves == [THROW, {**THROW, "rethrow_pairs": 1}, {**THROW, "rethrow_pairs": 2}, STOP]
    assert table.play("throw", 2, 2, 2, 2, rethrow_pairs=1).position["dice"] == [2, 2, 2, 2]
    assert table.play("throw", *[1] * 6, rethrow_pairs=2).position["dice"] == [1] * 6
    assert table.illegal("throw", rethrow_pairs=3) == table.illegal("throw", rethrow_pairs=-1) == "rethrow_pairs"


def test_pairs_of_an_earlier_throw_stay_aside(routes):
    table = two_left(routes.table("sevens"), 5).play("throw", 2, 2)
    assert table.legal_moves == [THROW, STOP]
    assert table.illegal("throw", 1, 1, 1, 1, rethrow_pairs=1) == "rethrow_pairs"


def test_rethrowing_no_pairs_is_the_same_as_leaving_it_out(routes):
    table = two_left(routes.table("sevens"), 5)
    assert table.play("throw", 2, 2, rethrow_pairs=0).step == table.play("throw", 2, 2).step


def test_the_leaders_turn_ends_by_itself_after_three_throws(routes):
    table = two_left(routes.table("sevens", 2), 5).play("throw", 4, 4).play("throw", 6, 6)
    assert (table.position["scores"], table.position["throw_limit"], table.to_move) == ([12, 0], 3, 1)


def test_the_others_throw_at_most_as_often_as_the_leader(routes):
    table = two_left(routes.table("sevens", 4), 5).play("throw", 1, 1).play("stop")
    assert (table.position["throw_limit"], table.to_move) == (2, 1)
    table = two_left(table, 2).play("stop")
    assert (table.position["throw_limit"], table.to_move) == (2, 2)
    table = two_left(table, 5).play("throw", 6, 5)
    assert (table.position["scores"], table.to_move) == ([2, 4, 11, 0], 3)


def test_a_leader_who_clears_the_table_at_once_leaves_the_others_one_throw(routes):
    table = routes.table("sevens", 3).play("throw", *CLEAR)
    assert (table.event("turn_end")["score"], table.position["throw_limit"], table.to_move) == (0, 1, 1)
    table = two_left(table, 5)
    assert (table.position["scores"], table.to_move) == ([0, 10, 0], 2)


def test_the_lead_passes_to_the_next_seat(routes):
    table, order = routes.table("sevens", 3), []
    for _ in range(10):
        order.append((table.position["leader"], table.to_move, table.position["throw_limit"]))
        table = table.play("throw", *CLEAR)
    assert order == [
        *[(0, 0, 3), (0, 1, 1), (0, 2, 1)],
        *[(1, 1, 3), (1, 2, 1), (1, 0, 1)],
        *[(2, 2, 3), (2, 0, 1), (2, 1, 1)],
        (0, 0, 3),
    ]


def test_sevens_ends_only_with_the_round_and_the_lowest_total_wins(routes):
    table = two_left(routes.table("sevens", 3, target=10), 5).play("stop")
    assert table.to_move == 1
    table = two_left(two_left(table, 2), 3)
    assert (table.result, table.position["dice"]) == (finished([1], [10, 4, 6]), [])


def test_sevens_goes_on_one_short_of_the_target(routes):
    table = two_left(two_left(routes.table("sevens", 2, target=11), 5).play("stop"), 2)
    assert (table.result, table.to_move) == (None, 1)


def test_equal_lowest_totals_share_the_win(routes):
    table = two_left(routes.table("sevens", 3, target=10), 2).play("stop")
    assert two_left(two_left(table, 5), 2).result == finished([0, 2], [4, 10, 4])
