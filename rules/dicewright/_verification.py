"""Verifying a transcript: every check that can be made, and what they prove together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ._checks import (
    Check,
    check_commitment,
    check_dice,
    check_kept_commitment,
    check_play,
    check_player_seed,
    check_seen,
)
from ._dice import MOST_SEATS
from ._documents import MOVE_LIMIT, Document
from ._fields import Fields
from ._promises import Signed, check_session, claims_of
from ._seeds import read_seed
from ._transcripts import read_move, read_transcript

_PROOF = (
    "Every recorded move is legal.",
    "The seeds give exactly these dice.",
    "The seed was fixed before you kept its commitment.",
    "Your own seed went into the dice, so if it was fresh the house could not choose them alone.",
)
_DOUBT = (
    "",
    "That the dice came from a seed: the transcript has none, so they could be anything.",
    "That this game took place: anyone can make up such a transcript. Give the commitment that you kept.",
    "That the house did not pick a seed that suited it. Give your seat and your own player seed.",
)
_OPERATOR = "That whoever knew the seed told no player what was coming, nor helped the last to join pick a seed."
SIGNED = "The server signed these moves and this result."
_VERDICTS = ("unrevealed", "consistent", "committed", "verified")


@dataclass(frozen=True)
class Verification:
    """`verdict` is `failed`, `unrevealed`, `consistent`, `committed` or `verified`, each proving more."""

    verdict: str
    checks: list[Check]
    proved: list[str]
    not_proved: list[str]

    @property
    def first_bad_move(self) -> int | None:
        return min((check.move for check in self.checks if check.move), default=None)

    @property
    def overdue(self) -> bool:
        """Whether the server promised the seed by a time that has passed."""
        return any(check[:2] == ("deadline", "failed") for check in self.checks)

    @property
    def summary(self) -> str:
        failures = sorted((c for c in self.checks if c.status == "failed"), key=lambda check: check.move or 0)
        return failures[0].detail if failures else " ".join(self.proved)

    def to_dict(self) -> Document:
        document = {
            "verdict": self.verdict,
            "summary": self.summary,
            "checks": [{k: v for k, v in check._asdict().items() if v is not None} for check in self.checks],
            "first_bad_move": self.first_bad_move,
            "overdue": self.overdue or None,
            "proved": self.proved,
            "not_proved": self.not_proved,
        }
        return {name: value for name, value in document.items() if value is not None}


def verify(
    transcript: Mapping[str, Any],
    *,
    commitment: str | None = None,
    seat: int | None = None,
    player_seed: str | None = None,
    promise: str | None = None,
    seen: Sequence[Mapping[str, Any]] | None = None,
    signed: Signed | None = None,
    now: float | None = None,
) -> Verification:
    """Check a transcript against itself and against whatever the player kept.

    `seen` lists moves as they were shown, each with its number as `move`; a session's updates will do.
    `signed` says whether a JWS carries the server's signature, and `now` is the time in Unix seconds.
    A transcript that is false gets the verdict `failed`; one that is malformed raises `InvalidRequest`.

    >>> from dicewright import replay
    >>> game = replay({"game": "pool-challenge", "seed": "demo"}, [{"type": "roll"}, {"type": "bank"}])
    >>> verify(game.transcript, commitment=game.commitment).verdict
    'committed'
    """
    read = read_transcript(transcript)
    kept = Fields(
        {"commitment": commitment, "seat": seat, "player_seed": player_seed, "promise": promise, "seen": seen}
    )
    commitment, promise = (kept.text(name) if kept.has(name) else None for name in ("commitment", "promise"))
    seat = kept.integer("seat", 0, MOST_SEATS - 1) if kept.has("seat") else None
    if kept.has("player_seed"):
        read_seed(kept, "player_seed")
        kept.require(seat is not None, "seat", "is required with a player seed")
    if commitment is None and promise is not None:
        promised = (claims_of(promise, "promise") or {}).get("commitment")
        commitment = promised if isinstance(promised, str) else None

    checks = [
        check_commitment(read),
        check_dice(read),
        *check_play(read),
        check_kept_commitment(read, commitment),
        check_player_seed(read, seat, player_seed),
        *check_session(read, promise, signed, now),
    ]
    if kept.has("seen"):
        shown = (
            update for update in kept._objects("seen", 2 * MOVE_LIMIT) if update.has("move") or update.has("action")
        )
        checks.append(check_seen(read, [(move.integer("move", 1, MOVE_LIMIT), read_move(move)) for move in shown]))
    return _conclude(checks, read.result["reason"] if read.result else None)


def _conclude(checks: list[Check], reason: str | None) -> Verification:
    status = {check.name: check.status for check in checks}
    if "failed" in status.values():
        return Verification("failed", checks, [], ["Anything: a check failed."])
    # Each rung counts only on top of those below it.
    rungs = [status[name] == "passed" for name in ("moves", "dice", "kept_commitment", "player_seed")]
    height = [*rungs, False].index(False)
    proved, doubts = list(_PROOF[:height]), [*_DOUBT[height : height + 1], _OPERATOR]
    if status.get("receipt") == status.get("signatures") == "passed":
        proved.append(SIGNED)
    else:
        doubts.append("That these are the moves that the players chose: no signed receipt was checked.")
    if reason in ("timeout", "resigned", "abandoned"):
        doubts.append(f"That the game really ended as it says ({reason}): that is the server's word.")
    return Verification(_VERDICTS[height - 1], checks, proved, doubts)
