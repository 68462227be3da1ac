"""What a house that holds the signing key can do to its answers, as faults for a `Proxy`."""

import json
from functools import reduce

import pytest

import dicewright
from dicewright.host import chain
from tests.support.halves import slow
from tests.support.signers import SERVER

# The asyncio client has the same seat as the blocking one.
BOTH_LANGUAGES = pytest.mark.parametrize("host", ["python", slow("node")])
SETUP = ("game", "players", "options", "seed", "player_seeds")


def lying(ending, rewrite):
    return lambda call: call.forward(rewrite=rewrite if call.route.endswith(ending) else None)


def lying_in_news(rewrite):
    return lambda call: call.forward(rewrite=rewrite if call.is_news else None)


def lying_in_a_push(happen, rewrite):
    """Something happens once a follow has been answered, so that it is a push which tells of it."""

    def fault(call):
        call.forward(rewrite=rewrite if call.is_push else None)
        if call.is_follow:
            happen()

    return fault


def altering(change, ending="/seats", rewrite=None):
    """Changes a request before the honest service behind sees it. `rewrite` is for every answer."""

    def fault(call):
        if call.route.endswith(ending):
            request = json.loads(call.body)
            change(request)
            call.body = json.dumps(request).encode()
            call.headers.replace_header("Content-Length", str(len(call.body)))
        call.forward(rewrite=rewrite)

    return fault


def forge(transcript, signer=SERVER, actions=None, **setup):
    """Turn a transcript into that of another game, which agrees with itself in everything and is signed."""
    setup = {name: transcript[name] for name in SETUP} | setup
    transcript |= dicewright.replay(setup, actions or [move["action"] for move in transcript["moves"]]).transcript
    seal(transcript, signer)


def seal(transcript, signer=SERVER, **claims):
    """Sign a transcript as it now stands."""
    facts, moves = {name: transcript[name] for name in ("commitment", "player_seeds")}, transcript["moves"]
    moves_hash = reduce(lambda so_far, move: chain(so_far, *move), enumerate(moves, 1), facts["commitment"])
    signer.sign_again(transcript, "promise", **facts)
    played = {"moves": len(moves), "moves_hash": moves_hash, "result": transcript["result"]}
    signer.sign_again(transcript, "receipt", **facts, **played, **claims)


def with_seed(seat, seed):
    """Rewrites each view so that one seat has that seed, in everything that it shows or signs."""

    def rewrite(view):
        if "seats" in view:
            view["seats"][seat]["player_seed"] = seed
            seeds = [it.get("player_seed", "-") if it["taken"] else "" for it in view["seats"]]
            view["state"]["player_seeds"] = view["state"]["player_seeds"] and seeds
            SERVER.sign_again(view, "promise", player_seeds=seeds)

    return rewrite
