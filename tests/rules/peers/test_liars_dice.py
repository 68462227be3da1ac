"""Liar's Dice against OpenSpiel's, where the two agree.

That plays one round for two, with as many dice each, in which 6s are wild and may be bid. So each of our faces is one
less there, our 1 is its 6, and its bids of 6s are left aside.
"""

from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pyspiel

import dicewright
from tests.support.games import plugged_in

_games = plugged_in("liars-dice")


@cache
def their_game(dice):
    return pyspiel.load_game("liars_dice", {"numdice": dice})


def their_round(cups):
    state = their_game(len(cups[0])).new_initial_state()
    for face in (*cups[0], *cups[1]):
        state.apply_action((face - 2) % 6)
    return state


def their_moves(state):
    """Each with our action for it."""
    moves = []
    for number in state.legal_actions():
        count, _, face = state.action_to_string(number).partition("-")
        if count == "Liar":
            moves.append((number, {"type": "call"}))
        elif face != "6":
            moves.append((number, {"type": "bid", "numbers": {"count": int(count), "face": int(face) + 1}}))
    return moves


def play_round(step, pick):
    """From just after the first shake to the call, in both."""
    before = step.state.position
    theirs = their_round(before.cups)
    while not theirs.is_terminal():
        moves = their_moves(theirs)
        assert (step.to_move, step.legal_moves) == (theirs.current_player(), [ours for _, ours in moves])
        number, action = pick(moves)
        theirs.apply_action(number)
        step = step.play(action)
    lost = [before.scores[seat] - step.state.position.scores[seat] for seat in (0, 1)]
    assert lost == [int(value < 0) for value in theirs.returns()]


def shaken(cups):
    step = dicewright.start("liars-dice", options={"dice": len(cups[0])}, table_dice=True)
    return step.play("shake", thrown=[*cups[0], *cups[1]])


def test_every_call_of_every_bid_with_up_to_two_dice_each_has_the_same_loser():
    for size in (1, 2):
        for step in map(shaken, product(combinations_with_replacement(range(1, 7), size), repeat=2)):
            for bid in range(len(step.legal_moves)):
                picks = iter((bid, -1))
                play_round(step, lambda moves, picks=picks: moves[next(picks)])


def test_random_rounds_with_up_to_five_dice_each_have_the_same_moves_and_loser():
    rng = Random(1)
    for number in range(1000):
        step = dicewright.start("liars-dice", options={"dice": number % 5 + 1}, seed=f"game {number}")
        play_round(step.play("shake"), lambda moves: rng.choice(moves[:8] + moves[-1:]))


def test_a_seat_can_tell_apart_the_same_rounds_in_both():
    pairs = set()
    for cups in product(combinations_with_replacement(range(1, 7), 2), repeat=2):
        for seat in (0, 1):
            pairs.add((shaken(cups).state.seen_by(seat), (seat, their_round(cups).information_state_string(seat))))
    assert len(pairs) == len({ours for ours, _ in pairs}) == len({theirs for _, theirs in pairs}) == 2 * 21
