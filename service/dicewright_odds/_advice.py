"""The Advice document."""

from typing import Any

from dicewright import Game, InvalidRequest
from dicewright.host import Document

from ._evaluation import Candidates, objective, ranked, sign_of, tidy, usual_move
from ._levels import can_advise
from ._margins import assumptions, in_words, is_guess, is_mistake, precision
from ._selection import evaluator_for


def advice_on(game: Game[Any], position: Any, moves_made: int) -> Document:
    """For a running game, as the seat to move sees it."""
    if not can_advise(game):
        detail = f"{game.id} hides things and has no `imagine` method, so there is no advice for it"
        raise InvalidRequest(detail, "/state/game")
    evaluator = evaluator_for(game, position, moves_made)
    candidates, estimate = ranked(game, position, evaluator.candidates(position)), evaluator.estimate(position)
    values = evaluator.seat_values(position)
    values[position.seat] = candidates[0][1]
    sign, margin = sign_of(game), estimate.margin if estimate else 0
    standings = _standings(game, candidates, evaluator.gap_margins(position, [action for action, _ in candidates]))
    advice = {
        **objective(game),
        "exact": estimate is None,
        "seat": position.seat,
        "value": tidy(sign * candidates[0][1]),
        "values": [tidy(sign * value) for value in values],
        "precision": precision(game, margin),
        "best": candidates[0][0],
        "candidates": [
            {"action": action, "label": game.label_of(position, action), "value": tidy(sign * value), "standing": its}
            for (action, value), its in zip(candidates, standings, strict=True)
        ],
    }
    if not estimate:
        return advice
    usual = usual_move(game, position)
    if any(action == usual and its == "close" for (action, _), its in zip(candidates[1:], standings[1:], strict=True)):
        advice["toss_up"] = True
    told = estimate.to_dict()
    if is_guess(game, told):
        return advice | {"estimate": told, "note": "Only a guess.", "guess": True}
    return advice | {"estimate": told, "note": f"Estimated to within {in_words(game, margin)}{assumptions(game)}."}


def _standings(game: Game[Any], candidates: Candidates, margins: list[float]) -> list[str]:
    """Among estimates, a move is `worse` exactly where a review would call it a mistake."""
    costs = [candidates[0][1] - value for _, value in candidates]
    worse = [
        is_mistake(game, cost, margin) if margin else cost > 0 for cost, margin in zip(costs, margins, strict=True)
    ]
    top = "close" if any(margins) and worse.count(False) > 1 else "best"
    return ["worse" if is_worse else top for is_worse in worse]
