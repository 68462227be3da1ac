"""A session's transcript, put together from the documented claims and not by the code under test."""

import json
from base64 import urlsafe_b64encode
from hashlib import sha256

COMMITMENT = sha256(b"dicewright/1 commit\ndemo").hexdigest()
DEADLINE = 1_900_000_000
TABLE = {"session": "table-1", "game": "duel-quick", "players": 2, "options": {"confirm_crits": False}}
SEEDS = ["north", "south"]
MOVES = [{"seat": 0, "action": {"type": "roll"}, "rolls": [{"sides": 20, "face": 3}], "auto": True}]
RESULT = {"winners": [0], "scores": [6, 6], "reason": "resigned", "seat": 1}


def token(claims):
    payload = urlsafe_b64encode(json.dumps(claims).encode()).rstrip(b"=").decode()
    return f"e30.{payload}.c2lnbmVk"


def promise_claims(**change):
    facts = {"commitment": COMMITMENT, "player_seeds": SEEDS, "deadline": DEADLINE}
    return {"kind": "promise", **TABLE, **facts, **change}


def receipt_claims(**change):
    moves_hash = sha256(f"{COMMITMENT}\n1 0 roll d20=3 auto\n".encode()).hexdigest()
    facts = {"commitment": COMMITMENT, "player_seeds": SEEDS, "moves_hash": moves_hash, "result": RESULT}
    return {"kind": "receipt", **TABLE, **facts, **change}


def promise(**change):
    return token(promise_claims(**change))


def receipt(**change):
    return token(receipt_claims(**change))


def running(**change):
    facts = {"player_seeds": SEEDS, "commitment": COMMITMENT, "moves": MOVES, "promise": promise()}
    return {"format": 1, **TABLE, **facts, **change}


def ended(**change):
    return running(**{"seed": "demo", "result": RESULT, "receipt": receipt(), **change})
