"""Advice, computers and reviews for games that hide."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import pytest

import dicewright
import dicewright_odds as odds
from dicewright.host import rolls_seen_by
from dicewright_odds._advice import advice_on
from dicewright_odds._general.moves import name_of
from dicewright_odds._selection import evaluator_for
from tests.odds import cups
from tests.odds.search import play, unhurried
from tests.support.games import module_of, plugged_in
from tests.support.halves import slow

_games, _unhurried = plugged_in("liars-dice", "tricks"), unhurried()
LiarsDice, bid = module_of("liars-dice").LiarsDice, module_of("liars-dice").bid
SHAKE, CALL = {"type": "shake"}, {"type": "call"}


@pytest.fixture
def brief(monkeypatch):
    for module in ("_selection", "_hidden.review"):
        monkeypatch.setattr(f"dicewright_odds.{module}.HINT_WORK", 12_000)


def dealt(*held, bids=(), seed="demo"):
    """A round with these cups, after these bids."""
    setup = {"players": len(held), "options": {"dice": max(map(len, held))}, "seed": seed}
    document = dicewright.start("liars-dice", **setup).play(SHAKE).state.to_dict()
    document["position"] |= {"cups": [list(cup) for cup in held], "scores": list(map(len, held))}
    state = dicewright.State.from_dict(document)
    for said in bids:
        state = dicewright.step(state, bid(*said)).state
    return state


def one_die_each(first, second, *actions):
    """The transcript of a game in which those were the faces."""
    setup = {"game": "liars-dice", "options": {"dice": 1}}
    games = (dicewright.replay({**setup, "seed": str(seed)}, [SHAKE, *actions]).transcript for seed in range(999))
    return next(game for game in games if [roll["face"] for roll in game["moves"][0]["rolls"]] == [first, second])


def test_advice_and_every_level_are_the_same_whatever_the_seat_cannot_see(brief):
    states = [dealt(other, (2, 5), bids=[(2, 6)], seed=str(other)) for other in ((6, 6), (2, 3))]
    states.append(dicewright.State.from_dict(states[0].seen_by(1).to_dict()))
    answers = [
        (odds.advise(state), [odds.choose(state, level, random.Random(1)) for level in odds.LEVELS]) for state in states
    ]
    assert answers[0] == answers[1] == answers[2]
    advice, (_, _, best) = answers[0]
    assert (advice["best"], advice["exact"], advice["estimate"]["method"]) == (best, False, "imagined_playouts")
    assert "as the game imagines it, and all play on like the normal computer" in advice["note"]
    assert odds.advise(dealt((6, 6), (6, 6), bids=[(2, 6)]))["best"] != best


def test_the_rules_of_thumb_and_the_labels_are_never_shown_a_cup_but_the_movers(brief, monkeypatch):
    peeks = []

    def watch(name):
        def watched(game, position, *others, real=getattr(LiarsDice, name)):  # noqa: B008
            if position.covered:
                peeks.append((name, any(position.cups[1 - position.seat])))
            return real(game, position, *others)

        monkeypatch.setattr(LiarsDice, name, watched)

    names = ("suggest", "label_of", "picture_of", "imagine")
    for name in names:
        watch(name)
    odds.advise(dealt((1, 4), (2, 5)))
    odds.review([one_die_each(3, 4, bid(2, 6), CALL)])
    odds.play_match(dealt((1,), (2,)), ["easy", "best"], "demo", range(2))
    assert set(peeks) == {(name, False) for name in names}


def test_a_player_of_your_own_is_shown_only_its_view_and_told_how_to_look_ahead():
    shown = []

    def mine(state):
        shown.append((state.is_partial, state.viewer == state.to_move, state.seed))
        return dicewright.suggest(state)

    start = dicewright.start("tricks").state
    odds.play_match(start, [mine, "easy"], "demo", range(2))
    assert set(shown) == {(True, True, None)}
    with pytest.raises(dicewright.InvalidState) as refusal:
        odds.play_match(start, [lambda state: state.with_seed(), "easy"], "demo", range(2))
    assert "imagine" in refusal.value.__notes__[-1]


@pytest.mark.parametrize("viewer", [1, None])
def test_another_view_than_the_movers_is_refused(viewer):
    seen = dealt((1,), (2,)).seen_by(viewer)
    for ask in (odds.advise, *(lambda state, at=at: odds.choose(state, at, random.Random()) for at in odds.LEVELS)):
        with pytest.raises(dicewright.InvalidState, match="seat 0 is to move"):
            ask(seen)


@pytest.mark.parametrize(
    ("held", "bids"),
    [
        (((4,), (2,)), []),
        (((4,), (2,)), [(1, 5)]),
        (((1, 3), (2, 6)), [(2, 3)]),
        slow(((1, 3), (2, 6)), []),
        slow(((5,), (2, 6)), [(1, 3), (1, 6)]),
        slow(((2, 2, 5), (3, 4, 6)), [(3, 2)]),
    ],
    ids=str,
)
def test_an_estimate_is_within_its_margins_of_the_exact_chances(held, bids):
    state = dealt(*held, bids=bids)
    game, seen = state.game, state.seen_by(state.to_move).position
    evaluator = evaluator_for(game, seen, state.moves_made)
    moves, values = zip(*evaluator.candidates(seen), strict=True)
    exact, best = [cups.worth(game, seen, move) for move in moves], values.index(max(values))
    margin = evaluator.estimate(seen).margin
    assert values == pytest.approx(exact, abs=margin)
    for value, true, gap_margin in zip(values, exact, evaluator.gap_margins(seen, moves), strict=True):
        assert values[best] - value == pytest.approx(exact[best] - true, abs=gap_margin)
    assert margin < 0.15
    assert exact[best] > max(exact) - 0.03


@pytest.mark.slow
def test_the_largest_table_gets_figures_for_all_its_moves():
    advice = odds.advise(dicewright.start("liars-dice", players=6, seed="demo").play(SHAKE).state)
    assert (len(advice["candidates"]), "guess" in advice) == (150, False)
    assert sum(advice["values"]) == pytest.approx(1)


@pytest.mark.slow
def test_best_beats_normal(monkeypatch):
    monkeypatch.setattr("dicewright_odds._selection.HINT_WORK", 5000)
    match = odds.play_match(dealt((1,), (1,)), ["best", "normal"], "demo", range(50))
    assert match["standings"][0]["win_rate_interval"][0] > 0.5


class Guess(NamedTuple):
    seat: int = 0
    secret: int = 0
    said: int = 0
    won: bool | None = None


@dataclass(frozen=True)
class Guessing(dicewright.Game[Guess]):
    """Name the face of a hidden d4. You win if it is right, and a d`die` then shows more than 1."""

    id = "guessing"
    actions = (dicewright.ActionType("name", "", ("numbers",)), dicewright.ActionType("throw", ""))
    die: int = 2

    def start(self):
        return Guess()

    def legal_moves(self, position):
        return (
            [{"type": "throw"}] if position.said else [{"type": "name", "numbers": {"face": n}} for n in (1, 2, 3, 4)]
        )

    def apply(self, position, action, dice, events):
        if not position.said:
            return position._replace(said=action["numbers"]["face"])
        return Guess(won=dice.throw(self.die) > 1 and position.said == position.secret)

    def winners(self, position):
        return None if position.won is None else [int(not position.won)]

    def scores(self, position):
        return [0, 0]

    def suggest(self, position):
        return self.legal_moves(position)[max(0, position.secret - 1) * (not position.said)]

    def seen_by(self, position, seat):
        return position._replace(secret=0)

    def imagine(self, seen, seat, dice):
        return seen._replace(secret=min(4, dice.throw(6)))

    def read(self, fields, moves_made):
        raise NotImplementedError


@pytest.mark.parametrize("die", [2, 20])
def test_a_move_is_worth_its_mean_over_the_worlds_even_where_one_throw_makes_all_ends_alike(die):
    advice = advice_on(Guessing(die=die), Guess(), 0)
    values = {each["action"]["numbers"]["face"]: each["value"] for each in advice["candidates"]}
    exact = {face: chance * (1 - 1 / die) for face, chance in {1: 1 / 6, 2: 1 / 6, 3: 1 / 6, 4: 1 / 2}.items()}
    assert values == pytest.approx(exact, abs=advice["estimate"]["margin"])
    assert advice["estimate"]["margin"] < 0.06


def test_an_imagine_that_changes_what_the_seat_sees_is_named(monkeypatch):
    monkeypatch.setattr(Guessing, "imagine", lambda game, seen, seat, dice: seen._replace(said=1))
    with pytest.raises(dicewright.InvalidState, match="guessing's imagine does not keep what it sees"):
        advice_on(Guessing(), Guess(), 0)


def test_a_view_that_lacks_the_seats_own_cup_is_refused():
    watched = dicewright.start("liars-dice", seed="a").play("shake").state.seen_by(None).to_dict()
    with pytest.raises(dicewright.InvalidState, match="/state/position: is not all that seat 0 sees"):
        odds.advise({**watched, "seen_as": "seat 0"})


def test_too_little_work_gives_a_guess_and_the_usual_move(monkeypatch):
    monkeypatch.setattr("dicewright_odds._selection.HINT_WORK", 200)
    advice = odds.advise(state := dealt((1, 4), (2, 5)))
    assert (advice["guess"], advice["best"]) == (True, dicewright.suggest(state))


def test_without_imagine_there_is_no_advice_and_best_plays_as_normal():
    states, transcript = play("tricks", 1, "best")
    assert transcript == play("tricks", 1, "normal")[1]
    with pytest.raises(dicewright.InvalidRequest, match="no `imagine`") as refusal:
        odds.advise(states[1])
    assert refusal.value.pointer == "/state/game"
    review = odds.review([transcript])
    (game,) = review["game_reviews"]
    assert ("no `imagine`" in game["note"], game["seat_reviews"], review["notes"]) == (True, [], [])
    assert sum(test["count"] for test in review["dice_tests"]) == 11


def test_a_game_that_hides_cannot_be_solved():
    state = dealt((1,), (2,))
    assert not odds.needs_solving(state)
    with pytest.raises(ValueError, match="hides things"):
        odds.solve(state)


def test_numbers_in_any_order_are_one_move():
    names = [name_of(LiarsDice(), {"type": "bid", "numbers": it}) for it in ({"a": 1, "b": 2}, {"b": 2, "a": 1})]
    assert names[0] == names[1] != name_of(LiarsDice(), {"type": "bid", "numbers": {"a": 2, "b": 1}})


def test_a_review_judges_a_choice_by_what_was_seen_and_counts_the_rest_as_luck(brief):
    # Two sixes is a bad bid on a 1, even if it happens to be true.
    transcripts = [one_die_each(1, other, bid(2, 6), CALL) for other in (6, 3)]
    lucky, unlucky = odds.review(transcripts)["game_reviews"]
    assert [game["seat_reviews"][0]["end"] for game in (lucky, unlucky)] == [1, 0]
    (mistake,) = lucky["seat_reviews"][0]["worst_decisions"]
    assert unlucky["seat_reviews"][0]["worst_decisions"] == [mistake]
    assert [die["face"] for die in mistake["dice"]] == [1, 0]

    seen = (state := dealt((1,), (6,))).seen_by(0).position
    exact = cups.worth(state.game, seen, mistake["best"]) - cups.worth(state.game, seen, bid(2, 6))
    assert mistake["cost"] == pytest.approx(exact, abs=lucky["move_reviews"][1]["margin"])
    assert lucky["move_reviews"][1]["luck"] >= mistake["cost"]


def test_a_review_has_the_chances_of_hindsight_and_tests_each_cup_as_its_holders(brief):
    states, transcript = play("liars-dice", 2, options={"dice": 2})
    review = odds.review([transcript])
    (game,) = review["game_reviews"]
    values = [game["seat_reviews"][0]["start"], *(row["values"][0] for row in game["move_reviews"][:-1])]
    exact = [cups.hindsight(state.game, state.position) for state in states]
    assert values == pytest.approx(exact, abs=game["estimate"]["margin"])
    assert game["estimate"]["margin"] < 0.2
    held = [state.position.scores for state in states if not state.position.covered]
    assert [test["count"] for test in review["dice_tests"]] == list(map(sum, zip(*held, strict=True)))


def test_a_game_too_long_to_review_has_no_figures_but_its_dice_are_tested():
    review = odds.review([play("liars-dice", 1, "normal", players=6)[1]])
    (game,) = review["game_reviews"]
    assert ("too long" in game["note"], game["seat_reviews"], len(review["dice_tests"])) == (True, [], 6)


def test_a_transcript_with_its_cups_still_down_gets_a_note_unless_it_claims_a_result():
    whole = one_die_each(1, 6, bid(2, 6), CALL)
    ended = whole | {"moves": [move | {"rolls": rolls_seen_by(move["rolls"], None)} for move in whole["moves"]]}
    review = odds.review([ended | {"seed": None, "result": None, "moves": ended["moves"][:2]}])
    assert "Fetch the transcript again" in review["game_reviews"][0]["note"]
    assert (review["dice_tests"], review["notes"]) == ([], [])
    with pytest.raises(dicewright.InvalidRequest, match="move 1 breaks the rules"):
        odds.review([ended])
