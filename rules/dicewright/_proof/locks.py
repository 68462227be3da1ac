"""Locks: reading one, and holding a move to it. A seat does so as each roll comes, and the checks do so afterwards."""

import re
from collections.abc import Collection
from typing import Any

from .._actions import read_action
from .._documents import MOST_SEATS, MOVE_LIMIT, Lock, Move
from .._fields import Fields
from .._game import Game
from .._seeds import commit
from .._shares import NO_SHARE
from .facts import same

_HASH = re.compile("[0-9a-f]{64}")


def read_lock(fields: Fields, game: Game[Any] | None, players: int) -> Lock:
    """Without its `waiting_for`, which is no part of it."""
    commitments = fields.list("commitments", players)
    return {
        "move": fields.integer("move", 1, MOVE_LIMIT),
        "seat": fields.integer("seat", 0, MOST_SEATS - 1),
        "action": read_action(fields._get("action"), f"{fields._pointer}/action", game),
        "moves_hash": _hash(fields, "moves_hash", fields._get("moves_hash")),
        "house_commitment": _hash(fields, "house_commitment", fields._get("house_commitment")),
        "commitments": [
            it if it == NO_SHARE else _hash(fields, f"commitments/{seat}", it) for seat, it in enumerate(commitments)
        ],
    }


def breach(lock: Lock, move: Move, dropped: Collection[int]) -> str | None:
    """How a move departs from its lock, in words that follow "move 3". Only a `dropped` seat's share may be missing."""
    if move["seat"] != lock["seat"] or not same(move["action"], lock["action"]):
        return "is not the action that was locked"
    if len(shares := move.get("shares", [])) != len(lock["commitments"]):
        return "does not have one share for each seat"
    if commit(move["house_share"]) != lock["house_commitment"]:
        return "has another share for the house than its lock"
    for seat, (share, commitment) in enumerate(zip(shares, lock["commitments"], strict=True)):
        if share == NO_SHARE != commitment:
            if len(shares) <= 2 or seat not in dropped:
                return f"lacks the share of seat {seat}, which was not dropped"
        elif commitment != (NO_SHARE if share == NO_SHARE else commit(share)):
            return f"has another share for seat {seat} than its lock"
    return None


def share_of(move: Move, seat: int) -> str:
    return "".join(move.get("shares", [])[seat : seat + 1]) or NO_SHARE


def _hash(fields: Fields, name: str, value: object) -> str:
    fields.require(isinstance(value, str) and _HASH.fullmatch(value), name, "must be 64 lower-case hex digits")
    return str(value)
