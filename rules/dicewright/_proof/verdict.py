"""The list of checks, and what they prove together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from .._documents import Document
from .._fields import Fields
from . import game_checks, lockstep_checks, play_checks, seed_checks, session_checks, signature_check
from .case import Case, Signed
from .findings import Check, Doubt, Finding, SignedBy
from .reading import read_proof
from .ticket import present
from .tokens import read_keys
from .trust import NOT_HERE, ON_TRUST, Gist, headline, if_own

# A check gives nothing when it is about sessions, and the proof has nothing of one.
CHECKS: dict[str, Callable[[Case], Finding | None]] = {
    "commitment": game_checks.check_commitment,
    "dice": lambda case: game_checks.check_dice(case.transcript),
    "moves": game_checks.check_moves,
    "result": game_checks.check_result,
    "kept_commitment": seed_checks.check_kept_commitment,
    "player_seed": seed_checks.check_player_seed,
    "table": seed_checks.check_table,
    "last_seed": seed_checks.check_last_seed,
    "promise": session_checks.check_promise,
    "receipt": session_checks.check_receipt,
    "signatures": signature_check.check_signatures,
    "deadline": session_checks.check_deadline,
    "clock": session_checks.check_clock,
    "seen": play_checks.check_seen,
    "positions": play_checks.check_positions,
    "ending": play_checks.check_ending,
    "own_moves": play_checks.check_own_moves,
    "by_app": session_checks.check_by_app,
    "unforeseen": lockstep_checks.check_unforeseen,
    "caught": play_checks.check_caught,
}

# Each verdict: the check that it adds to those above it, what that proves, and what is in doubt without it.
_RUNGS = (
    ("unrevealed", "moves", "Every recorded move is legal.", Doubt("rules", "")),
    (
        "consistent",
        "dice",
        "The seeds give exactly these dice.",
        Doubt("dice", "That the dice came from a seed: the transcript has none, so they could be anything."),
    ),
    (
        "committed",
        "kept_commitment",
        "The seed was fixed before you kept its commitment.",
        Doubt("commitment", "That the seed was fixed before play: only what a player kept at the time can show that."),
    ),
    (
        "verified",
        "player_seed",
        "Your own seed went into the dice.",
        Doubt(
            "last_seed", "That the house did not pick a seed that suited it: only a player's own seed can show that."
        ),
    ),
)
# The checks that prove something only to whoever kept what the proof says was kept.
_FROM_KEPT = ("kept_commitment", "player_seed", "last_seed", "seen", "own_moves", "unforeseen")
_SHARED_DICE = "The shares give exactly these dice, and the seeds give the house's shares."
_UNSIGNED = Doubt("key", "Where this game was played: nobody signed it.")
_HEARSAY = Doubt("kept", "What the proof says that you kept, sent and saw: that is the word of whoever wrote the file.")
_FORESIGHT = Doubt(
    "foresight",
    "That nobody looked ahead: whoever knew the seed could foresee every roll, and steer which rolls the others got.",
)
_SECRETS = Doubt("secrets", "That the secrets were kept: the operator sees every cup and hand, and could tell anybody.")
_CHOICES = Doubt("moves", "That the players chose these moves: nothing in the proof shows who did.")
_REFUSALS = Doubt("joins", "That the house turned no join away until it liked the dice.")
_OTHERS = Doubt("others", "That the other players chose their moves, and saw the same game.")


@dataclass(frozen=True)
class Verification:
    """`verdict` is `failed`, `unrevealed`, `consistent`, `committed` or `verified`, each proving more.

    A checker that lacks the game's rules puts `dice_` in front of all but the first. `headline` is the sentence to
    show, and `on_trust` has a code for each thing that is still somebody's word.
    """

    verdict: str
    checks: list[Check]
    proved: list[str]
    not_proved: list[str]
    headline: str
    summary: str
    on_trust: list[str]
    signed_by: SignedBy | None

    @property
    def first_bad_move(self) -> int | None:
        return min((check.move for check in self.checks if check.move), default=None)

    @property
    def overdue(self) -> bool:
        """Whether the transcript has no seed though the deadline has passed, or its receipt is dated after it."""
        return any(check[:2] == ("deadline", "failed") for check in self.checks)

    def to_dict(self) -> Document:
        document = {
            "verdict": self.verdict,
            "headline": self.headline,
            "on_trust": self.on_trust,
            "signed_by": self.signed_by and present(self.signed_by._asdict()),
            "summary": self.summary,
            "checks": [present(check._asdict()) for check in self.checks],
            "first_bad_move": self.first_bad_move,
            "overdue": self.overdue or None,
            "proved": self.proved,
            "not_proved": self.not_proved,
        }
        return present(document)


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
    known_keys: Mapping[str, Any] | None = None,
    **kept: Any,
) -> Verification:
    """Check a whole proof, or a transcript and whatever the player kept, under the names that a proof has.

    What you pass as an argument counts as your own knowledge, and what is only in the proof as its writer's word.
    `now` is the time in Unix seconds. `known_keys` are the checker's own, if it is a server. `signed` says whether a
    JWS has the server's signature, for a caller that would rather not give `keys`. A game that is false gets the
    verdict `failed`; a proof that is malformed raises `InvalidRequest`.

    >>> from dicewright import replay
    >>> game = replay({"game": "pool-challenge", "seed": "demo"}, [{"type": "roll"}, {"type": "bank"}])
    >>> verify({"transcript": game.transcript, "commitment": game.commitment}).verdict
    'committed'
    """
    kept |= {"commitment": commitment, "seat": seat, "player_seed": player_seed, "promise": promise, "seen": seen}
    known = [] if known_keys is None else read_keys(Fields({"known_keys": known_keys}), "known_keys")
    case = Case(read_proof(transcript, kept), signed, known, now)
    findings = {name: finding for name, check in CHECKS.items() if (finding := check(case))}
    checks = [Check(name, found.status, found.detail, found.move) for name, found in findings.items()]
    signed_by = findings["signatures"].signed_by if "signatures" in findings else None
    failures = [check for check in checks if check.status == "failed"]
    found = _refute(checks, failures, signed_by) if failures else _conclude(case, findings, checks, signed_by)
    if not (known and signed_by and signed_by.known == "proof"):
        return found
    rest = "and its record does not hold up" if failures else "so anybody could have made it up"
    return replace(found, headline=f"{NOT_HERE}, {rest}.", summary=f"{NOT_HERE}. {found.summary}")


def verify_own(proof: Mapping[str, Any], now: float) -> Verification:
    """Check a proof that was made just now from the caller's own ticket."""
    kept = {name: value for name, value in proof.items() if name != "transcript"}
    return verify({"transcript": proof["transcript"]}, **kept, now=now)


def _refute(checks: list[Check], failures: list[Check], signed_by: SignedBy | None) -> Verification:
    summary = min(failures, key=lambda check: check.move or 0).detail
    doubts = ["Anything: a check failed."]
    return Verification(
        "failed", checks, [], doubts, "This record does not hold up.", summary, ["everything"], signed_by
    )


def _conclude(
    case: Case, findings: dict[str, Finding], checks: list[Check], signed_by: SignedBy | None
) -> Verification:
    has_rules, is_legal = case.play is not None, findings["moves"].status == "passed"
    rungs = _RUNGS if is_legal else _RUNGS[1:]
    reached = list(takewhile(lambda rung: findings[rung[1]].status == "passed", rungs))
    missed = rungs[len(reached) :]
    verdict = reached[-1][0] if reached else "unrevealed"
    lockstep = findings.get("unforeseen")

    shown = [(check, _SHARED_DICE if check == "dice" and lockstep else proves) for _, check, proves, _ in reached]
    # The order of the seeds proves nothing of dice that are not shown to be the player's, and the right ones.
    is_settled = is_legal and not missed
    shown += [(name, found.proves) for name, found in findings.items() if name != "last_seed" or is_settled]
    is_hearsay = case.proof.is_hearsay
    proved = [if_own(words) if is_hearsay and name in _FROM_KEPT else words for name, words in shown if words]
    doubts = [doubt for _, check, _, doubt in missed[:1] if not findings[check].doubts]
    doubts += [doubt for found in findings.values() for doubt in found.doubts] + _standing_doubts(case, findings)
    doubts += [_REFUSALS] * (not lockstep and not missed)
    codes = {doubt.code for doubt in doubts} | {doubt.code for *_, doubt in missed}
    on_trust = [code for code in ON_TRUST if code in codes]
    not_proved = [words for code in on_trust for its, words in doubts if its == code]

    signer = signature_check.SERVERS.get(signed_by.known, "") if signed_by and case.receipt else ""
    unforeseen = bool(lockstep and lockstep.status == "passed")
    reason = case.transcript.result["reason"] if case.transcript.result else ""
    sentence = headline(Gist(codes, signer, bool(lockstep), unforeseen, reason, has_rules))
    summary = " ".join(proved + [findings["moves"].detail] * (not is_legal))
    verdict = verdict if has_rules else f"dice_{verdict}"
    return Verification(verdict, checks, proved, not_proved, sentence, summary, on_trust, signed_by)


def _standing_doubts(case: Case, findings: dict[str, Finding]) -> list[Doubt]:
    """Those that stand because no check speaks of them."""
    stand = {
        _UNSIGNED: not (case.promises or case.receipt or case.proof.receipt),
        _HEARSAY: case.proof.is_hearsay,
        _FORESIGHT: "unforeseen" not in findings,
        _SECRETS: case.transcript.hidden,
        _CHOICES: "own_moves" not in findings,
        _OTHERS: "own_moves" in findings and case.proof.seat is not None and case.facts["players"] > 1,
    }
    return [doubt for doubt, stands in stand.items() if stands]
