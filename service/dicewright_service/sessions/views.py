"""What others may see of a session. This is the one place where the seed is withheld."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import lru_cache

import orjson

from dicewright._documents import FORMAT, Document

from .session import Session

_MOVE_FIELDS = ("seat", "action", "rolls", "auto")


def view(session: Session, updates: list[bytes]) -> Document:
    """The session as a step, whose rolls and events are those of the last of `updates`."""
    state, to_move = session.state, session.to_move
    last = orjson.loads(updates[-1]) if updates else {"rolls": [], "events": []}
    return _present(
        id=session.id,
        status=session.status,
        version=session.version,
        state=_without_secret(session, state.to_dict()),
        to_move=to_move,
        legal_moves=[] if to_move is None else state.legal_moves,
        rolls=last["rolls"],
        events=last["events"],
        result=session.result,
        commitment=session.commitment,
        seats=[_seat(number, seat) for number, seat in enumerate(session.seats)],
        clock=session.clock,
        move_deadline=_timestamp(session.move_deadline),
        expires_at=_timestamp(session.keep_until or session.abandoned_at),
        updates=list(map(orjson.Fragment, updates)),
        promise=session.promise,
        receipt=session.receipt,
        rematch=session.rematch,
    )


def transcript(session: Session, log: Iterable[bytes]) -> Document:
    updates = (update for update in map(orjson.loads, log) if "move" in update)
    setup = _without_secret(session, session.state.setup)
    if session.status == "waiting":
        setup["player_seeds"] = session.seeds_for_dice
    return _present(
        format=FORMAT,
        **setup,
        commitment=session.commitment,
        moves=[{name: update[name] for name in _MOVE_FIELDS if name in update} for update in updates],
        result=session.result,
        session=session.id,
        promise=session.promise,
        receipt=session.receipt,
    )


def _without_secret(session: Session, document: Document) -> Document:
    if not session.result:
        del document["seed"]
    return document


def _seat(number: int, seat: Document) -> Document:
    shown = {"seat": number, "taken": bool(seat), **seat}
    shown.pop("token", None)
    return shown


def _timestamp(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    whole, microseconds = divmod(round(seconds * 1_000_000), 1_000_000)
    return f"{_to_the_second(whole)}.{microseconds // 1000:03}Z"


@lru_cache(64)  # a busy worker writes the same second many times
def _to_the_second(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()[:19]


def _present(**fields: object) -> Document:
    return {name: value for name, value in fields.items() if value is not None}
