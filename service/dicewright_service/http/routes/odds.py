"""Advice and reviews."""

import dicewright
import dicewright_odds as odds
from dicewright.host import Document, read_state

from ..json_text import LARGE_BODY
from ..route import Routes
from ..schemas.odds import Advice, Review, ReviewRequest
from ..schemas.play import StateRequest
from .play import DEMO, STATE_ERRORS

routes = Routes("odds", "Value the moves of a position, or review games for luck, mistakes and crooked dice.")


@routes.post(
    "/v1/advice",
    "advice",
    body=StateRequest,
    answer=Advice,
    errors=(*STATE_ERRORS, "game_over"),
    heavy=True,
    example=lambda: {"body": {"state": dicewright.replay(DEMO, [{"type": "roll"}]).state.without_seed().to_dict()}},
)
def advice(body: Document) -> Document:
    """Value the moves.

    The answer never depends on the seed. It is exact for the duels, races and sevens for two, and a lone
    `pool-challenge`, within limits, and otherwise an estimate. The first answer for a game and its options may take a
    few seconds. A larger race is solved in the background, and has estimates until then.

    In a game that hides, it depends only on what the seat to move sees, so that seat's view will do as the state.
    Another's view gets `invalid_state`. A game with no `imagine` gets `invalid_request` at `/state/game`.
    """
    return odds.advise(read_state(body["state"]))


@routes.post(
    "/v1/review",
    "review",
    body=ReviewRequest,
    answer=Review,
    errors=("unsupported_format",),
    limit=LARGE_BODY,
    heavy=True,
    example=lambda: {
        "body": {"transcripts": [dicewright.replay(DEMO, [{"type": "roll"}, {"type": "bank"}]).transcript]}
    },
)
def review(body: Document) -> Document:
    """Review games, or test real dice.

    Splits each game's result into luck and mistakes, and tests each seat's dice for bias over all the games. Real
    dice come as `dice`, or as the text of a `sheet`. A transcript with a move that breaks the rules is refused.
    One with hidden rolls still face down gets only a note.

    A sheet that leaves a doubt gets `invalid_request`, whose `sheet` has the question and its choices.
    """
    return odds.review(**body)
