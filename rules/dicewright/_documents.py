"""The small documents. They are plain dicts, the same in Python as on the wire."""

from typing import Any, NotRequired, TypedDict

FORMAT = 1
MOVE_LIMIT = 20_000

Document = dict[str, Any]
Event = dict[str, Any]


class Action(TypedDict):
    type: str
    faces: NotRequired[list[int]]
    rethrow_pairs: NotRequired[int]
    boost: NotRequired[int]
    die: NotRequired[int]
    thrown: NotRequired[list[int]]


class Roll(TypedDict):
    sides: int
    face: int


class Result(TypedDict):
    winners: list[int]
    scores: list[int]
    reason: str
    seat: NotRequired[int]  # who resigned or ran out of time


class Move(TypedDict):
    seat: int
    action: Action
    rolls: list[Roll]
    auto: NotRequired[bool]  # made for the seat by the server
