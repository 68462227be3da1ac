"""Stateless play: the caller keeps the state."""

import dicewright
from dicewright.host import Document, read_state, watched_replay

from ...runtime import offload
from ..json_text import LARGE_BODY
from ..problems import Problem
from ..route import Routes
from ..schemas.descriptions import DescribeRequest, Description
from ..schemas.documents import Step
from ..schemas.play import ObserveRequest, Replay, ReplayRequest, Setup, StateRequest, StepRequest

routes = Routes("play", "Post a state and an action, and get the next state. Whoever holds a state holds its seed.")

STATE_ERRORS = ("invalid_state", "unsupported_format")
MOVE_ERRORS = ("illegal_action", "game_over", "more_dice_needed")

# A body's length says little of a replay's work, since a few bytes can ask for a thousand dice.
INLINE_DICE = 5_000
MOST_REPLAYED_DICE = 1_000_000

DEMO = {"game": "pool-challenge", "seed": "demo"}
DEMO_ACTIONS: list[Document] = [{"type": "roll"}, {"type": "reroll", "faces": [2, 2]}, {"type": "bank"}]


def demo_state() -> Document:
    return dicewright.replay(DEMO, DEMO_ACTIONS[:1]).state.to_dict()


@routes.post("/v1/start", "start", body=Setup, answer=Step, example=lambda: {"body": DEMO})
def start(body: Document) -> Document:
    """Start a game.

    Only `game` is required. The state comes back with every default filled in.
    """
    return dicewright.start(**body).to_dict()


@routes.post(
    "/v1/step",
    "step",
    body=StepRequest,
    answer=Step,
    errors=STATE_ERRORS + MOVE_ERRORS,
    example=lambda: {"body": {"state": demo_state(), "action": DEMO_ACTIONS[1]}},
)
def step(body: Document) -> Document:
    """Make a move.

    The same state and action always give the same answer.
    """
    return dicewright.step(body["state"], body["action"]).to_dict()


@routes.post(
    "/v1/legal-moves",
    "legalMoves",
    body=StateRequest,
    answer=Step,
    errors=STATE_ERRORS,
    example=lambda: {"body": {"state": demo_state()}},
)
def legal_moves(body: Document) -> Document:
    """List the legal moves.

    The answer is a step with no rolls or events. The state need not have its seed.
    """
    return dicewright.Step(read_state(body["state"])).to_dict()


@routes.post(
    "/v1/observe",
    "observe",
    body=ObserveRequest,
    answer=Step,
    errors=STATE_ERRORS,
    example=lambda: {"body": {"step": dicewright.step(demo_state(), DEMO_ACTIONS[1]).to_dict(), "seat": 0}},
)
def observe(body: Document) -> Document:
    """Show a step to a seat.

    The answer is the step as that seat sees it, or a watcher: without the seed and, while a game that hides is running,
    without the secrets of others. It is safe to send to that player. What follows from the state, such as
    `legal_moves`, is worked out again.
    """
    return dicewright.observe(body["step"], body.get("seat")).to_dict()


@routes.post(
    "/v1/describe",
    "describe",
    body=DescribeRequest,
    answer=Description,
    errors=STATE_ERRORS,
    example=lambda: {"body": {"state": demo_state()}},
)
def describe(body: Document) -> Document:
    """Describe a position.

    The answer has a label for each legal move, the dice and a table of scores: enough to draw any game.
    """
    return dicewright.describe(**body)


@routes.post(
    "/v1/replay",
    "replay",
    body=ReplayRequest,
    answer=Replay,
    errors=MOVE_ERRORS,
    limit=LARGE_BODY,
    example=lambda: {"body": {**DEMO, "actions": DEMO_ACTIONS}},
)
def replay(body: Document) -> Document:
    """Replay a game.

    Plays the actions from the start of the setup, and answers the last step with the game's transcript.
    """
    setup = {name: value for name, value in body.items() if name != "actions"}
    return watched_replay(setup, body["actions"], _make_room_for).to_dict()


def _make_room_for(dice: int) -> None:
    if dice > INLINE_DICE:
        offload.require_child()
    if dice > MOST_REPLAYED_DICE:
        raise Problem("too_large", f"the actions throw more than {MOST_REPLAYED_DICE:,} dice; replay fewer of them")
