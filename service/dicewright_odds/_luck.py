"""Luck and mistakes in one game.

A choice costs the gap between the position's worth and the chosen move's. Luck is the gap between that move's
worth and the worth of where the dice then led. So the two account for every change from the start to the end.
A gap that is within the margin of an estimate, or too small to show, is no mistake, and counts with the luck.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dicewright import Action, Move, State
from dicewright.host import Document

from ._evaluation import TIE, Estimate, Evaluator, chosen_in, final_values, objective, ranked, sign_of, tidy
from ._margins import is_mistake

MOST_DECISIONS = 5


class Assessment(NamedTuple):
    """What a position is worth, and what the move that was made in it cost, if any."""

    values: list[float]  # by seat
    estimate: Estimate | None = None
    cost: float = 0.0
    best: Action | None = None


def assess(evaluators: Sequence[Evaluator], states: Sequence[State], moves: Sequence[Move]) -> list[Assessment]:
    """Given an evaluator for each state that is running."""
    return [
        _assess(evaluator, state, moves[at] if at < len(moves) else None)
        for at, (evaluator, state) in enumerate(zip(evaluators, states, strict=False))
    ]


def account(assessments: list[Assessment], states: Sequence[State], moves: Sequence[Move]) -> Document:
    """`states` has the start and the state after each move, and `assessments` one for each state that is running."""
    game, sign = states[0].game, sign_of(states[0].game)
    if states[-1].to_move is None:
        assessments = [*assessments, Assessment(final_values(game, states[-1].position))]

    rows, gifts = [], [0.0] * game.players
    for number, (move, before, after) in enumerate(zip(moves, assessments, assessments[1:], strict=False), 1):
        seat = move["seat"]
        luck = after.values[seat] - before.values[seat] + before.cost
        row = {"move": number, "seat": seat, "values": [tidy(sign * value) for value in after.values]}
        row |= {"luck": tidy(luck) if abs(luck) > TIE else 0.0, "cost": tidy(before.cost)}
        rows.append(row | ({"margin": round(before.estimate.gap_margin, 6)} if before.estimate else {}))
        for other, share in _shares(seat, before.values, after.values) if before.cost else ():
            gifts[other] += share * before.cost

    def seat_review(seat: int) -> Document:
        own = [(at, assessments[at]) for at, move in enumerate(moves) if move["seat"] == seat and assessments[at].cost]
        start, end, mistakes = (
            assessments[0].values[seat],
            assessments[-1].values[seat],
            sum(its.cost for _, its in own),
        )
        return {
            "seat": seat,
            "start": tidy(sign * start),
            "luck": tidy(end - start + mistakes - gifts[seat]),
            "mistakes": tidy(mistakes),
            "opponent_mistakes": tidy(gifts[seat]),
            "end": tidy(sign * end),
            "worst_decisions": [
                {"move": at + 1, "action": moves[at]["action"], "best": its.best, "cost": tidy(its.cost)}
                for at, its in sorted(own, key=lambda pair: -pair[1].cost)[:MOST_DECISIONS]
            ],
        }

    estimates = [assessment.estimate for assessment in assessments if assessment.estimate]
    return {
        "exact": not estimates,
        **objective(game),
        **({"estimate": max(estimates, key=lambda estimate: estimate.margin).to_dict()} if estimates else {}),
        "seat_reviews": [seat_review(seat) for seat in range(game.players)],
        "move_reviews": rows,
    }


def _assess(evaluator: Evaluator, state: State, move: Move | None) -> Assessment:
    position = state.position
    assessment = Assessment(evaluator.seat_values(position), evaluator.estimate(position))
    if move is None:
        return assessment
    cost = assessment.values[position.seat] - evaluator.move_value(position, chosen_in(move))
    if not is_mistake(state.game, cost, assessment.estimate.gap_margin if assessment.estimate else 0):
        return assessment
    return assessment._replace(cost=cost, best=ranked(evaluator.game, position, evaluator.candidates(position))[0][0])


def _shares(mover: int, before: list[float], after: list[float]) -> list[tuple[int, float]]:
    """How the others share what a mistake gave away: by their chances. Some may go to there being no winner."""
    chances = [one + other + TIE for one, other in zip(before, after, strict=True)]
    others = [seat for seat in range(len(chances)) if seat != mover]
    unclaimed = 2 - sum(chances)
    total = sum(chances[seat] for seat in others) + max(0.0, unclaimed)
    return [(seat, chances[seat] / total) for seat in others]
