"""The small documents. They are plain dicts, the same in Python as on the wire."""

from typing import Any, NotRequired, TypedDict

STATE_FORMAT = 1
PARTIAL_FORMAT = 2  # a state as one seat sees it, in a game that hides
TRANSCRIPT_FORMAT = 1
LOCKSTEP_FORMAT = 2  # the transcript of a lockstep table
HIDDEN_FORMAT = 3  # that of a game that hides
MOVE_LIMIT = 20_000
MOST_SEATS = 64

Document = dict[str, Any]
Event = dict[str, Any]


class Action(TypedDict):
    type: str
    faces: NotRequired[list[int]]
    rethrow_pairs: NotRequired[int]
    boost: NotRequired[int]
    die: NotRequired[int]
    thrown: NotRequired[list[int]]
    choice: NotRequired[str]
    numbers: NotRequired[dict[str, int]]
    notation: NotRequired[str]
    label: NotRequired[str]


class Roll(TypedDict):
    sides: int
    face: int  # 0 for whoever may not see it
    seen_by: NotRequired[list[int]]
    seen_by_nobody: NotRequired[bool]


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
    house_share: NotRequired[str]  # this and the next, on a lockstep table's move that throws
    shares: NotRequired[list[str]]


class Lock(TypedDict):
    """A move that is chosen and not yet thrown, with the commitments of the shares that will give its dice."""

    move: int
    seat: int
    action: Action
    moves_hash: str
    house_commitment: str
    commitments: list[str]


class Drop(TypedDict):
    """A seat that was put out while this move waited for its share."""

    move: int
    seat: int
