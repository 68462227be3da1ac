"""A session of Liar's Dice with one die each, and what seat 1 kept. Its seeds throw a 1 and then a 3."""

from tests.rules.session import ended, moves_hash, promise, receipt, running

GAME = {"game": "liars-dice", "options": {"dice": 1}}
THEIRS, MINE, FACE_DOWN = (
    {"sides": 6, "face": 1, "seen_by": [0]},
    {"sides": 6, "face": 3, "seen_by": [1]},
    {"sides": 6, "face": 0},
)
SHAKE = {"seat": 0, "action": {"type": "shake"}, "rolls": [THEIRS, MINE]}
BID = {"seat": 0, "action": {"type": "bid", "numbers": {"face": 3, "count": 2}}, "rolls": []}
CALL = {"seat": 1, "action": {"type": "call"}, "rolls": []}
LINES = ["1 0 shake d6=1@0 d6=3@1", "2 0 bid numbers=count:2,face:3", "3 1 call"]
RESULT = {"winners": [0], "scores": [1, 0], "reason": "finished"}
SHAKEN, MY_CUP = {"type": "shake", "seat": 0}, {"type": "cup", "seat": 1, "dice": [3], "seen_by": [1]}
THEIR_CUP = {"type": "cup", "seat": 0, "dice": [1], "seen_by": [0]}
PROMISE = promise(**GAME, hidden=True)
SEAT = {"seat": 1, "player_seed": "south", "promise": PROMISE}


def signed(lines=LINES, **change):
    return receipt(**{**GAME, "hidden": True, "moves": 3, "moves_hash": moves_hash(*lines), "result": RESULT, **change})


def played(*rolls, **change):
    moves = [{**SHAKE, "rolls": list(rolls or SHAKE["rolls"])}, BID, CALL]
    facts = {**GAME, "format": 3, "moves": moves, "result": RESULT, "promise": PROMISE, "receipt": signed()}
    return ended(**facts | change)


def unfinished(**change):
    moves = [{**SHAKE, "rolls": [FACE_DOWN, FACE_DOWN]}, BID]
    return running(**{**GAME, "format": 3, "moves": moves, "promise": PROMISE, **change})


def shake_seen(*rolls, **change):
    """The `seen` of a proof."""
    shown = {"rolls": list(rolls or (FACE_DOWN, MINE)), "events": [SHAKEN, MY_CUP], "seen_as": "seat 1"}
    return {"seen": [{"move": 1, **SHAKE, **shown, **change}]}


def cups_seen(cups=([0], [3]), seen_as="seat 1"):
    """The `positions` of a proof."""
    position = {"seat": 1, "scores": [1, 1], "covered": True, "cups": list(cups), "bids": [[2, 3], []]}
    return {"positions": [{"moves_made": 2, "position": position, "seen_as": seen_as}]}


def whole_proof():
    sent = [{"move": 3, "action": CALL["action"]}]
    seen = [*shake_seen()["seen"], {"move": 2, **BID, "seen_as": "seat 1"}, {"move": 3, **CALL}]
    return {"transcript": played(), **SEAT, **cups_seen(), "seen": seen, "sent": sent}
