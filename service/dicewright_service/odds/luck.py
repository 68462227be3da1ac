"""Luck and mistakes in one game.

A choice costs the gap between the position's worth and the chosen move's. Luck is the gap between that move's
worth and the worth of where the dice then led. So the two account for every change from the start to the end.
"""

from collections.abc import Sequence
from heapq import nlargest

from dicewright import Move, State
from dicewright._documents import Document

from .valuing import TIE, Solver, final_values, objective, ranked, tidy

MOST_DECISIONS = 5


def account(solver: Solver, states: Sequence[State], moves: Sequence[Move]) -> Document:
    """`states` has one more than `moves`: the start, and the state after each. There are one or two seats."""
    values = [_seat_values(solver, state) for state in states]
    rows = []
    for number, move in enumerate(moves, 1):
        seat, position = move["seat"], states[number - 1].position
        before, after = values[number - 1][seat], values[number][seat]
        chosen = solver.move_value(position, move["action"]) if move["rolls"] else after
        cost = before - chosen if before - chosen > TIE else 0.0
        luck = after - before + cost if move["rolls"] else 0.0
        shown = [tidy(value) for value in values[number]]
        rows.append({"move": number, "seat": seat, "values": shown, "luck": tidy(luck), "cost": tidy(cost)})

    def seat_review(seat: int) -> Document:
        own: list[Document] = [row for row in rows if row["seat"] == seat]
        others: list[Document] = [row for row in rows if row["seat"] != seat]
        worst = nlargest(MOST_DECISIONS, (row for row in own if row["cost"]), key=lambda row: row["cost"])
        return {
            "seat": seat,
            "start": tidy(values[0][seat]),
            "luck": tidy(sum(row["luck"] for row in own) - sum(row["luck"] for row in others)),
            "mistakes": tidy(sum(row["cost"] for row in own)),
            "opponent_mistakes": tidy(sum(row["cost"] for row in others)),
            "end": tidy(values[-1][seat]),
            "worst_decisions": [decision(row["move"], row["cost"]) for row in worst],
        }

    def decision(number: int, cost: float) -> Document:
        position, move = states[number - 1].position, moves[number - 1]
        best = ranked(solver.game, position, solver.candidates(position))[0][0]
        return {"move": number, "action": move["action"], "best": best, "cost": cost}

    seats = [seat_review(seat) for seat in range(solver.game.players)]
    return {"objective": objective(solver.game), "seat_reviews": seats, "move_reviews": rows}


def _seat_values(solver: Solver, state: State) -> list[float]:
    if state.to_move is None:
        return final_values(solver.game, state.position)
    value = solver.value(state.position)
    return [value if seat == state.to_move else 1 - value for seat in range(solver.game.players)]
