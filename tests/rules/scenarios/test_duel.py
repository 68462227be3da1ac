from tests.conformance.routes import finished

FULL = [4, 6, 8, 10, 10, 12]
ROLL, HOLD = {"type": "roll"}, {"type": "hold"}
DAMAGE = [{"type": "damage", "die": die} for die in (4, 6, 8, 10, 12)]


def strikes(*dice):
    return [*({"type": "strike", "die": die} for die in dice), HOLD]


def hits(table):
    return table.position["phase"] == "damage"


def attack(table):
    """Win an attack in the traditional duel."""
    return table.play("roll", 19)


def damage_rolls(table):
    """Who attacks in the quick duel, and how many damage rolls they get."""
    seat, count = table.to_move, 0
    while hits(table):
        assert table.to_move == seat
        table, count = table.play("damage", 1, die=4), count + 1
    assert (table.to_move, table.legal_moves) == (0, [ROLL])
    return seat, count


def d20_rolls(table):
    """Who is to roll, and how many misses it takes to end their turn."""
    seat, count = table.to_move, 0
    while table.to_move == seat:
        assert ROLL in table.legal_moves
        table, count = table.play("roll", 2), count + 1
    return seat, count


def test_an_attack_throws_any_one_of_the_seats_own_dice(routes):
    table = routes.table("duel-traditional")
    assert (table.position["damage_dice"], table.position["held"]) == ([FULL, FULL], [0, 0])
    assert table.illegal("damage", 3, die=4) == table.illegal("hold") == "type"
    table = attack(table)
    assert table.legal_moves == DAMAGE
    assert table.illegal("damage", 3, die=20) == table.illegal("damage", 3) == "die"
    assert table.illegal("damage", 9, die=8) == "thrown/0"
    assert table.play("damage", 7, die=8).step["rolls"] == [{"sides": 8, "face": 7}]


def test_a_dies_value_is_its_number_of_sides(routes):
    table = attack(routes.table("duel-traditional"))
    assert table.play("damage", 4, die=12).legal_moves == strikes(4)
    assert table.play("damage", 10, die=12).legal_moves == strikes(4, 6, 8, 10)
    assert table.play("damage", 9, die=12).illegal("strike", die=10) == "die"


def test_points_that_reach_no_die_are_held_by_themselves(routes):
    table = attack(routes.table("duel-traditional")).play("damage", 3, die=12)
    assert (table.position["held"], table.to_move, table.event("hold")["held"]) == ([3, 0], 1, 3)


def test_one_strike_takes_one_die_and_all_the_points(routes):
    table = attack(routes.table("duel-traditional").at(held=[20, 0])).play("damage", 5, die=12).play("strike", die=10)
    assert (table.position["damage_dice"], table.position["held"]) == ([FULL, [4, 6, 8, 10, 12]], [0, 0])
    assert table.to_move == 1


def test_a_struck_die_cannot_be_thrown_for_damage(routes):
    table = attack(attack(routes.table("duel-traditional")).play("damage", 12, die=12).play("strike", die=12))
    assert table.legal_moves == DAMAGE[:-1]
    assert table.illegal("damage", 1, die=12) == "die"


def test_held_points_survive_misses_and_the_opponents_strikes(routes):
    table = attack(routes.table("duel-traditional")).play("damage", 5, die=6).play("hold")
    table = attack(table).play("damage", 6, die=6).play("strike", die=6).play("roll", 2).play("roll", 2)
    assert table.position["held"] == [5, 0]
    assert attack(table).play("damage", 3, die=4).legal_moves == strikes(4, 6, 8)


def test_held_points_have_no_ceiling(routes):
    table = attack(routes.table("duel-traditional").at(held=[995, 0])).play("damage", 12, die=12).play("hold")
    assert table.position["held"] == [1007, 0]


def test_a_strike_needs_a_fresh_damage_roll(routes):
    table = routes.table("duel-traditional").at(held=[12, 0])
    assert table.illegal("strike", die=4) == attack(table).illegal("strike", die=4) == "type"


def test_striking_the_last_die_wins_and_scores_are_the_dice_left(routes):
    table = routes.table("duel-traditional").at(seat=1, damage_dice=[[4], [6, 12]]).play("roll", 20)
    table = table.play("damage", 4, die=6).play("strike", die=4)
    assert table.result == finished([1], [0, 2])
    assert table.refusal("roll", 5) == {"code": "game_over", "pointer": "/action"}


def test_in_the_quick_duel_the_higher_roll_attacks(routes):
    table = routes.table("duel-quick").play("roll", 9)
    assert (table.to_move, table.legal_moves) == (1, [ROLL])
    assert damage_rolls(table.play("roll", 8)) == (0, 1)
    assert damage_rolls(table.play("roll", 10)) == (1, 1)


def test_a_critical_hit_or_the_others_fumble_gives_two_damage_rolls(routes):
    table = routes.table("duel-quick")
    for first, second, attacker in [(20, 19, 0), (19, 20, 1), (2, 1, 0), (1, 2, 1)]:
        assert damage_rolls(table.play("roll", first).play("roll", second)) == (attacker, 2)


def test_a_20_against_a_1_is_still_two_damage_rolls(routes):
    assert damage_rolls(routes.table("duel-quick").play("roll", 20).play("roll", 1)) == (0, 2)


def test_equal_rolls_do_nothing_confirmed_or_not(routes):
    plain, confirming = routes.table("duel-quick"), routes.table("duel-quick", confirm_crits=True)
    for face in (1, 11, 20):
        assert plain.play("roll", face).play("roll", face).position == plain.position
    for face in (1, 20):
        assert confirming.play("roll", face, 20).play("roll", face, 1).position == confirming.position


def test_the_second_damage_roll_must_name_the_same_die(routes):
    table = routes.table("duel-quick").play("roll", 20).play("roll", 5).play("damage", 1, die=8)
    assert table.legal_moves == [{"type": "damage", "die": 8}]
    assert table.illegal("damage", 1, die=12) == "die"


def test_two_damage_rolls_may_be_added_up_or_strike_twice(routes):
    table = routes.table("duel-quick").play("roll", 20).play("roll", 5).play("damage", 6, die=8)
    assert table.play("hold").play("damage", 6, die=8).legal_moves == strikes(4, 6, 8, 10, 12)
    table = table.play("strike", die=6).play("damage", 4, die=8).play("strike", die=4)
    assert (table.position["damage_dice"], table.legal_moves) == ([FULL, [8, 10, 10, 12]], [ROLL])


def test_a_winning_strike_ends_the_quick_duel_before_the_second_roll(routes):
    table = routes.table("duel-quick").at(damage_dice=[[12], [4]]).play("roll", 20).play("roll", 5)
    assert table.play("damage", 4, die=12).play("strike", die=4).result == finished([0], [1, 0])


def test_a_roll_hits_above_ten_plus_half_the_largest_die(routes):
    for left, need in [(FULL, 17), ([4, 10], 16), ([8], 15), ([4, 6], 14), ([4], 13)]:
        table = routes.table("duel-traditional").at(damage_dice=[FULL, left])
        assert hits(table.play("roll", need))
        missed = table.play("roll", need - 1)
        assert (hits(missed), missed.to_move) == (False, 1)


def test_a_turn_has_one_roll_and_a_critical_hit_earns_another(routes):
    table = routes.table("duel-traditional")
    assert d20_rolls(table) == (0, 1)
    assert d20_rolls(table.play("roll", 20).play("damage", 1, die=4)) == (0, 1)


def test_a_fumble_gives_the_opponent_fumble_rolls_rolls(routes):
    assert d20_rolls(routes.table("duel-traditional").play("roll", 1)) == (1, 2)
    assert d20_rolls(routes.table("duel-traditional", fumble_rolls=3).play("roll", 1)) == (1, 3)


def test_a_fumble_ends_the_turn_whatever_rolls_were_left(routes):
    table = routes.table("duel-traditional", fumble_rolls=3).play("roll", 1)
    assert d20_rolls(table.play("roll", 1)) == (0, 3)


def test_extra_rolls_cannot_be_declined_and_are_like_any_other(routes):
    table = routes.table("duel-advanced").play("roll", 1)
    assert table.legal_moves == [ROLL, {**ROLL, "boost": 4}, {**ROLL, "boost": 6}]
    assert d20_rolls(table.play("roll", 20).play("damage", 1, die=4)) == (1, 2)
    assert d20_rolls(table.play("roll", 15, 2, boost=4).play("damage", 1, die=4)) == (1, 1)


def test_only_the_advanced_duel_has_boosts(routes):
    for game in ("duel-quick", "duel-traditional"):
        assert routes.table(game).illegal("roll", 10, 2, boost=4) == "boost"
    assert routes.table("duel-advanced").illegal("roll", 10, 2, boost=8) == "boost"


def test_each_seat_boosts_three_times_with_the_d4_and_once_with_the_d6(routes):
    table = routes.table("duel-advanced")
    for boost in (4, 4, 6, 4):
        table = table.play("roll", 2, 1, boost=boost)
        assert table.legal_moves == [ROLL, {**ROLL, "boost": 4}, {**ROLL, "boost": 6}]
        table = table.play("roll", 2)
    assert table.legal_moves == [ROLL]
    assert table.illegal("roll", 2, 1, boost=4) == table.illegal("roll", 2, 1, boost=6) == "boost"


def test_a_boost_is_spent_whatever_the_d20_shows(routes):
    for face in (1, 2, 19, 20):
        table = routes.table("duel-advanced").play("roll", face, 3, boost=6)
        assert table.step["rolls"] == [{"sides": 20, "face": face}, {"sides": 6, "face": 3}]
        assert (table.position["d4_boosts"], table.position["d6_boosts"]) == ([3, 3], [0, 1])


def test_a_struck_die_cannot_boost(routes):
    table = routes.table("duel-advanced").at(damage_dice=[[6, 12], FULL])
    assert table.legal_moves == [ROLL, {**ROLL, "boost": 6}]


def test_a_boosted_total_must_beat_the_same_number(routes):
    table = routes.table("duel-advanced")
    assert hits(table.play("roll", 13, 4, boost=4))
    assert not hits(table.play("roll", 13, 3, boost=4))


def test_only_the_d20s_own_face_makes_a_critical_hit_or_a_fumble(routes):
    table = routes.table("duel-advanced")
    assert table.play("roll", 16, 4, boost=4).play("damage", 1, die=4).to_move == 1
    assert table.play("roll", 20, 4, boost=4).play("damage", 1, die=4).to_move == 0
    assert d20_rolls(table.play("roll", 1, 4, boost=4)) == (1, 2)


def test_with_easy_boosts_either_boost_need_only_beat_half_the_largest_die(routes):
    table = routes.table("duel-advanced", easy_boosts=True)
    for boost in (4, 6):
        assert hits(table.play("roll", 5, 2, boost=boost))
        assert not hits(table.play("roll", 5, 1, boost=boost))
    assert not hits(table.play("roll", 16))


def test_a_natural_1_never_hits(routes):
    table = routes.table("duel-advanced", easy_boosts=True, confirm_crits=True)
    assert d20_rolls(table.play("roll", 1, 6, 10, boost=6)) == (1, 2)
    assert d20_rolls(table.play("roll", 1, 6, 11, boost=6)) == (1, 1)


def test_the_confirming_d20_comes_after_the_boost_die(routes):
    table = routes.table("duel-advanced", confirm_crits=True)
    assert [roll["sides"] for roll in table.play("roll", 20, 4, 11, boost=4).step["rolls"]] == [20, 4, 20]
    assert table.refusal("roll", 20, boost=4)["sides"] == 4
    assert table.refusal("roll", 20, 4, boost=4)["sides"] == 20
    assert table.illegal("roll", 19, 11) == "thrown"


def test_a_critical_hit_stands_on_11_and_is_otherwise_an_ordinary_hit(routes):
    table = routes.table("duel-traditional", confirm_crits=True)
    assert table.play("roll", 20, 11).play("damage", 1, die=4).to_move == 0
    assert table.play("roll", 20, 10).play("damage", 1, die=4).to_move == 1


def test_a_fumble_stands_on_10_and_is_otherwise_an_ordinary_miss(routes):
    table = routes.table("duel-traditional", confirm_crits=True)
    assert d20_rolls(table.play("roll", 1, 10)) == (1, 2)
    assert d20_rolls(table.play("roll", 1, 11)) == (1, 1)
    assert d20_rolls(table.play("roll", 1, 10).play("roll", 1, 11)) == (1, 1)


def test_an_unconfirmed_20_or_1_is_only_the_high_or_low_roll(routes):
    table = routes.table("duel-quick", confirm_crits=True)
    for first, second, expected in [
        ((20, 11), (19,), (0, 2)),
        ((20, 10), (19,), (0, 1)),
        ((2,), (1, 10), (0, 2)),
        ((1, 11), (2,), (1, 1)),
        ((20, 10), (1, 10), (0, 2)),
        ((1, 11), (20, 10), (1, 1)),
    ]:
        assert damage_rolls(table.play("roll", *first).play("roll", *second)) == expected
