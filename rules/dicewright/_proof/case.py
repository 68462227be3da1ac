"""A proof being checked: what several checks need to know of it, each worked out once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from .._documents import Document
from .._engine import Step
from .._errors import RulesError
from .._state import State
from .facts import FREE
from .reading import Proof
from .sightings import withholds
from .tokens import Token, read_token

Signed = Callable[[str], bool]


class Play(NamedTuple):
    """The transcript's moves, made again as far as they are legal and have their dice."""

    last: State
    error: RulesError | None
    steps: dict[int, Step]  # by the number of moves made, but only those that the player's evidence speaks of


@dataclass
class Case:
    """`signed`, `known_keys` and `now` are what the checker itself brings."""

    proof: Proof
    signed: Signed | None
    known_keys: list[bytes]
    now: float | None

    def __post_init__(self) -> None:
        self.transcript = self.proof.transcript
        self.signed_moves = self.proof.unknown.signed_moves if self.proof.unknown else self.transcript.moves
        self.seeds = list(self.transcript.setup.player_seeds)
        self.promise = read_token(self.transcript.promise, "promise")
        self.receipt = read_token(self.transcript.receipt, "receipt")
        self.promises = [token for token in (self.proof.promise, self.promise) if token]
        recorded = (self.transcript.session, self.transcript.promise, self.transcript.receipt)
        self.is_session = any(part is not None for part in (*recorded, self.proof.promise, self.proof.receipt))

    @cached_property
    def facts(self) -> Document:
        transcript, table = self.transcript, self.proof.table
        facts: Document = {"session": transcript.session, "commitment": transcript.commitment}
        if unknown := self.proof.unknown:
            kept = [*(token.claims for token in self.promises), *([table.facts] if table else [])]
            facts |= {"game": unknown.id, "options": unknown.options_among([it.get("options") for it in kept])}
        facts |= {"lockstep": transcript.lockstep or None, "hidden": transcript.hidden or None}
        return {**transcript.setup.to_dict(), **facts}

    @cached_property
    def first_masked(self) -> int | None:
        """The first move with a face that is still hidden. Only a copy from before the end may have one."""
        transcript = self.transcript
        if not transcript.hidden or transcript.setup.seed is not None or transcript.result:
            return None
        return next((number for number, move in enumerate(transcript.moves, 1) if withholds(move)), None)

    @cached_property
    def play(self) -> Play | None:
        """`None` without the game's rules."""
        if self.proof.unknown:
            return None
        wanted = {shown.made for shown in self.proof.positions or ()}
        wanted |= {seen.number for seen in self.proof.seen or () if seen.events is not None or seen.to_move is not None}
        last = Step(self.transcript.start())
        steps = {0: last}
        try:
            for last in islice(self.transcript.steps(), self.first_masked and self.first_masked - 1):
                if last.state.moves_made in wanted:
                    steps[last.state.moves_made] = last
        except RulesError as error:
            return Play(last.state, error, steps)
        return Play(last.state, None, steps)

    @property
    def is_running(self) -> bool:
        """Whether it is a copy from before a session's end, so that the player may have seen more since."""
        transcript = self.transcript
        return self.is_session and transcript.setup.seed is None and transcript.result is None

    @property
    def is_waiting(self) -> bool:
        """Whether it is a copy from before the start, when seats can still change hands."""
        return self.is_running and not self.transcript.moves and has_free_seat(self.promise)

    @property
    def may_have_left(self) -> bool:
        """Whether the player gave the seat up before the start, or may have done so on another device."""
        proof = self.proof
        never_saw_the_start = proof.table is not None and not (proof.player_seeds or proof.seen or proof.positions)
        return has_free_seat(proof.promise) and (proof.left or never_saw_the_start)

    @property
    def has_left(self) -> bool:
        seat = self.proof.seat or 0
        return self.may_have_left and self.seeds[seat : seat + 1] != [self.proof.player_seed]


def promised_seeds(token: Token | None) -> list[Any]:
    seeds = token.claims.get("player_seeds") if token else None
    return seeds if isinstance(seeds, list) else []


def has_free_seat(token: Token | None) -> bool:
    return FREE in promised_seeds(token)
