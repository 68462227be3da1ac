"""Advice and reviews."""

import dicewright
from dicewright._documents import Document
from dicewright._state import read_state

from .. import odds
from ..schemas.odds import Advice, Review, ReviewRequest
from ..schemas.play import StateRequest
from ..wire.json_text import LARGE_BODY
from ..wire.route import Routes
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

    The answer never depends on the seed. It is exact for the duels, sevens for two and a lone `pool-challenge`,
    within limits, and otherwise an estimate. The first answer for a game and its options may take a few seconds.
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
    """Review games.

    Tests each seat's dice for bias over all the games. Where values are exact, it also splits each result into
    luck and mistakes. A transcript with a move that breaks the rules is refused.
    """
    return odds.review(body["transcripts"])
