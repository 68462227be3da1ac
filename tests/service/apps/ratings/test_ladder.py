"""What ratings mean, and how little can be gained by arranging games. Every ladder is seeded."""

import pytest

from dicewright_service.apps.house import OPTIONS
from dicewright_service.apps.rated import MOST_MEETINGS
from dicewright_service.apps.skill import SPREADS
from tests.support.ladder import DAY, DRAW, LOSS, WIN, Ladder, gain_from_friends, gain_from_guests, near_70, share


def seasoned(ladder):
    user = ladder.add()
    for places in (WIN, LOSS) * 5:
        ladder.arrange([user, ladder.add()], places)
    ladder.now += DAY
    return user


@pytest.mark.slow
@pytest.mark.parametrize("game", OPTIONS)
def test_the_levels_come_out_in_order_and_a_forecast_of_70_percent_is_won_about_that_often(game):
    ladder = Ladder(game, "test", each=20).run(days=30)
    easy, normal, best = map(ladder.mean, ("easy", "normal", "best"))
    assert easy + 50 < min(normal, best)
    if game == "pool-race":  # where `normal` is all but perfect
        assert abs(share(game, "best", "normal") - 0.5) < 0.01
        assert abs(best - normal) < 15
    else:
        assert normal < best
    assert abs(sum(map(ladder.rating, ladder.regulars)) / 60 - 1500) < 15
    forecast, won, games = near_70([ladder])
    assert games > 150
    assert abs(won - forecast) < 0.05


def test_a_small_circle_that_only_plays_itself_comes_out_in_order_too():
    ladder = Ladder("sevens", "test", each=3).run(days=40)
    assert ladder.mean("easy") + 100 < ladder.mean("normal") < ladder.mean("best") - 30


def test_each_of_the_houses_games_has_a_spread_of_its_own_and_any_other_game_has_one_too():
    assert list(SPREADS) == list(OPTIONS)
    assert gain_from_guests("a-plug-in", 1, 1) > 0


@pytest.mark.parametrize("game", ["pool-race", "duel-quick"])
def test_no_number_of_fresh_guests_adds_more_than_20_points(game):
    assert gain_from_guests(game, 1, 300) == gain_from_guests(game, 60, 5) == 20
    assert gain_from_friends(game, 1, 20, seasoned=False) == 20


@pytest.mark.parametrize("game", OPTIONS)
def test_a_friend_adds_one_game_and_20_points_in_a_month(game):
    ladder = Ladder(game)
    ladder.arrange([winner := ladder.add(), seasoned(ladder)])
    assert gain_from_friends(game, 30) <= ladder.rating(winner) + 20 - 1500 <= 60


def test_seasoned_guests_are_worth_one_friend_for_each_address_but_ones_own():
    gains = [gain_from_friends("sevens", 1, 30, addresses=count) for count in (1, 2, 4)]
    assert gains[0] == 20
    assert gains[1:] == [pytest.approx(gain_from_friends("sevens", 30, friends), abs=2) for friends in (1, 3)]


def test_points_that_are_thrown_to_guests_and_won_back_add_nothing():
    ladder = Ladder("sevens")
    cheat = ladder.add()
    for places in [LOSS] * 50 + [WIN] * 200:
        ladder.arrange([cheat, ladder.add()], places)
    assert ladder.rating(cheat) == 1520


def test_a_loss_costs_points_even_to_a_newcomer_and_even_at_the_limit():
    ladder = Ladder("duel-quick")
    user = ladder.add()
    for places in [WIN] * 30 + [LOSS]:
        ladder.arrange([user, ladder.add()], places)
    assert ladder.rating(user) == 1520 + ladder.records[user].change < 1520


def test_a_shared_win_draws_two_ratings_together():
    ladder = Ladder("pool-race")
    high, low = seasoned(ladder), seasoned(ladder)
    for rival in [seasoned(ladder) for _ in range(5)]:
        ladder.arrange([high, rival], WIN)
        ladder.arrange([low, rival], LOSS)
    ladder.arrange([high, low], DRAW)
    assert ladder.records[high].change < 0 < ladder.records[low].change


def test_a_record_stays_small_however_many_rivals_it_meets_and_forgets_them_in_a_month():
    ladder = Ladder("sevens")
    user = ladder.add()
    for rival in [seasoned(ladder) for _ in range(MOST_MEETINGS + 20)]:
        ladder.arrange([user, rival])
    assert len(ladder.records[user].stored) < 5200
    ladder.now += 30 * DAY
    ladder.arrange([user, ladder.add()])
    assert len(ladder.records[user].stored) < 250
