"""The locks and shares of a lockstep table."""

import re
from typing import Any

from marshmallow import ValidationError

from dicewright.host import MOVE_LIMIT, NO_SHARE

from .documents import Action, integers
from .fields import FrequentRequest, Integer, List, Nested, Schema, Seed, Text


class ShareCommitment(Text):
    def __init__(self, about: str, *, required: bool = False) -> None:
        super().__init__(about, required=required, metadata={"pattern": "^[0-9a-f]{64}$"})

    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        if not re.fullmatch("[0-9a-f]{64}", text := super()._deserialize(value)):
            raise ValidationError("must be a share's commitment, which is 64 lower-case hex digits")
        return text


class Share(Seed):
    def _deserialize(self, value: object, *_: object, **__: object) -> Any:
        if value == NO_SHARE:
            raise ValidationError(f"must be a fresh seed: {NO_SHARE} stands for a seat that gives none")
        return super()._deserialize(value)


class ShareRequest(FrequentRequest):
    """A seat's answer to a lock."""

    move = Integer("The lock's `move`.", 1, MOVE_LIMIT, required=True)
    share = Share("The seed behind the seat's commitment in the lock.", required=True)
    next_commitment = ShareCommitment("The commitment of a fresh share, for the next lock.", required=True)


class Lock(Schema):
    """A move that is chosen and not yet thrown. It never changes, though `waiting_for` does."""

    move = Integer("The move's number. The first is 1.", required=True)
    seat = Integer("The seat that moves.", required=True)
    action = Nested("", Action, required=True)
    moves_hash = Text("The receipt's hash of the moves before it.", required=True)
    house_commitment = Text("The commitment of the house's share.", required=True)
    commitments = List(
        "Of each seat's share, by seat: `-` for a computer or a seat that is out.", Text(), required=True
    )
    waiting_for = integers("Only in a view: the seats whose shares have not come. It is no part of the lock.")
