"""One table, and all that can happen at it. Nothing here reads a clock or touches a store."""

from dataclasses import dataclass, field
from typing import Any

import orjson

from dicewright import Action, Event, Move, Result, RulesError, State, event
from dicewright._checks import early_result
from dicewright._documents import Document
from dicewright._engine import game_over, make_move
from dicewright._seeds import NO_PLAYER_SEED
from dicewright._transcripts import chain

from ..wire.problems import Problem

RECORD_FORMAT = 1
# Joining and leaving add to the log, so they must stop somewhere.
MOST_UPDATES_BEFORE_START = 200


@dataclass(kw_only=True)
class Session:
    """A seat is `{}` while it is free, and otherwise has some of: `token` (hashed), `name`, `player_seed`,
    `computer` (its level) and `resigned`."""

    id: str
    state: State
    commitment: str
    seats: list[Document]
    invite: str  # hashed
    host_token: str  # hashed
    clock: Document | None
    idle_seconds: float
    deadline: float  # by when the seed is promised
    active_at: float  # the last update
    moves_hash: str
    key_id: str
    budget: int | None = None  # the updates that its opener's tables may have in a day
    promise: str = ""
    version: int = 0
    started: bool = False
    turn_began_at: float = 0
    ended_at: float | None = None
    keep_until: float | None = None
    result: Result | None = None
    receipt: str | None = None
    rematch: str | None = None
    alarm: str | None = None
    alarm_at: float = 0

    # Not part of the record: where it was read, and the updates since.
    revision: int = 0
    updates: list[Document] = field(default_factory=list)

    @classmethod
    def from_record(cls, record: bytes, revision: int) -> "Session":
        fields = orjson.loads(record)
        if fields.pop("format") != RECORD_FORMAT:
            raise Problem("store_unavailable", "this session was written by a newer version of the service")
        try:
            fields["state"] = State.from_dict(fields["state"])
        except RulesError as error:  # our fault or the operator's, such as a game removed, and not the caller's
            raise RuntimeError(f"the stored state cannot be read: {error}") from None
        # Not through __init__, whose two dozen keywords take longer to match than the move takes to make.
        session = cls.__new__(cls)
        session.__dict__ = fields
        session.revision, session.updates = revision, []
        return session

    def to_record(self) -> bytes:
        fields = {"format": RECORD_FORMAT, **vars(self), "state": self.state.to_dict()}
        del fields["revision"], fields["updates"]
        return orjson.dumps(fields)

    @property
    def status(self) -> str:
        return "finished" if self.result else "playing" if self.started else "waiting"

    @property
    def to_move(self) -> int | None:
        return self.state.to_move if self.started and not self.result else None

    @property
    def player_seeds(self) -> list[str]:
        """Each seat's seed so far: empty text for a free seat."""
        return [seat.get("player_seed", NO_PLAYER_SEED) if seat else "" for seat in self.seats]

    @property
    def seeds_for_dice(self) -> list[str]:
        """The player seeds as a state or transcript has them, where a free seat counts as one that gave none."""
        return [seed or NO_PLAYER_SEED for seed in self.player_seeds]

    @property
    def computer_to_move(self) -> str | None:
        """The level at which the server plays the seat to move, if it does."""
        if (seat := self.to_move) is None:
            return None
        level = "normal" if self.seats[seat].get("resigned") else self.seats[seat].get("computer")
        # Thinking is costly, and is wasted once every person has resigned.
        unopposed = level == "best" and all("computer" in other or "resigned" in other for other in self.seats)
        return "normal" if unopposed else level

    @property
    def move_deadline(self) -> float | None:
        if not self.clock or self.to_move is None or self.computer_to_move:
            return None
        return self.turn_began_at + float(self.clock["seconds"])

    @property
    def abandoned_at(self) -> float:
        # A table with a running clock is never idle: the clock moves it on.
        return self.deadline if self.move_deadline else min(self.deadline, self.active_at + self.idle_seconds)

    @property
    def due_at(self) -> float | None:
        """When the server must next act with nobody asking."""
        if self.result:
            return None
        if self.computer_to_move:
            return self.active_at
        return min(self.abandoned_at, self.move_deadline or self.deadline)

    def join(self, wanted: int | None, player: Document, now: float) -> int:
        self.refuse_if_over()
        free = [seat for seat, taken in enumerate(self.seats) if not taken]
        if not free:
            raise Problem("table_full", "every seat is taken")
        if self.version >= MOST_UPDATES_BEFORE_START:
            raise Problem("table_full", "too many players have come and gone; open a new table")
        if wanted is not None and wanted >= len(self.seats):
            raise Problem.in_body("invalid_request", [("/seat", f"must be from 0 to {len(self.seats) - 1}")])
        if wanted is not None and wanted not in free:
            raise Problem("seat_taken", f"seat {wanted} is taken; seat {free[0]} is free")
        seat = free[0] if wanted is None else wanted
        self.seats[seat] = player
        events = [event("joined", seat, "joins", **({"name": player["name"]} if "name" in player else {}))]
        if len(free) == 1:
            self.started, self.turn_began_at = True, now
            self._fix_player_seeds()
            events.append(event("started", self.state.position.seat, "starts the game"))
        self._announce(events, now, seat=seat)
        return seat

    def leave(self, seat: int, now: float) -> None:
        self._refuse_if_started("resign instead")
        self.seats[seat] = {}
        self._announce([event("left", seat, "leaves")], now, seat=seat)

    def cancel(self, now: float) -> None:
        self._refuse_if_started("only its players can end it")
        self._end_early("cancelled", None, [self._table_event("cancelled", "The host cancels the table.")], now)

    def act(self, seat: int, action: Action, moves_made: int, now: float) -> None:
        """A move that a player asks for."""
        self._refuse_unless_playing(seat)
        if moves_made != self.state.moves_made:
            made = self.state.moves_made
            raise Problem("stale_move", f"the number of moves made is {made}, not {moves_made}", moves_made=made)
        if seat != self.to_move:
            raise Problem("not_your_turn", f"seat {self.to_move} is to move, and you have seat {seat}")
        self.move(action, now)

    def move(self, action: Action, now: float, *, timed_out: bool = False) -> None:
        """Make the next move, whoever chose it."""
        seat = self.state.position.seat
        step = make_move(self.state, action, "/action")
        move: Move = {"seat": seat, "action": action, "rolls": step.rolls}
        if timed_out or self.seats[seat].get("resigned"):
            move["auto"] = True
        self.state, self.turn_began_at = step.state, now
        self.moves_hash = chain(self.moves_hash, step.state.moves_made, move)
        if step.state.to_move is None:
            self.result, self.ended_at = step.state.result, now
        events = [event("timeout", seat, "runs out of time"), *step.events] if timed_out else step.events
        self._announce(events, now, move=step.state.moves_made, **move)

    def resign(self, seat: int, now: float, *, timed_out: bool = False) -> None:
        self._refuse_unless_playing(seat)
        self.seats[seat]["resigned"] = True
        events = [event("timeout", seat, "runs out of time")] if timed_out else []
        if len(self.seats) > 2:
            events.append(event("resigned", seat, "resigns, and the computer takes over"))
            self._announce(events, now, seat=seat)
        else:
            events.append(event("resigned", seat, "resigns"))
            self._end_early("timeout" if timed_out else "resigned", seat, events, now)

    def abandon(self, now: float) -> None:
        self._end_early("abandoned", None, [self._table_event("abandoned", "The table is abandoned.")], now)

    def offer_rematch(self, id: str, now: float) -> None:
        self.rematch = id
        self._announce([self._table_event("rematch", "A rematch is open.", session=id)], now)

    def refuse_if_over(self) -> None:
        if self.result:
            raise Problem("session_over", f"the session has ended: {self.result['reason']}")

    def _refuse_if_started(self, hint: str) -> None:
        self.refuse_if_over()
        if self.started:
            raise Problem("already_started", f"the game has begun; {hint}")

    def _refuse_unless_playing(self, seat: int) -> None:
        self.refuse_if_over()
        if not self.started:
            raise Problem("not_started", "the table is still waiting for players")
        if self.seats[seat].get("resigned"):
            raise Problem("seat_resigned", f"seat {seat} has resigned")

    def _fix_player_seeds(self) -> None:
        self.state = State.from_dict({**self.state.to_dict(), "player_seeds": self.seeds_for_dice})

    def _end_early(self, reason: str, seat: int | None, events: list[Event], now: float) -> None:
        self._fix_player_seeds()
        state = self.state
        self.state = State(state._setup, state.moves_made, state.game.cut_short(state.position))
        self.result, self.ended_at = early_result(self.state, reason, seat), now
        assert self.result
        ending = game_over(self.result, self.state.position.seat if seat is None else seat)
        self._announce([*events, ending], now, seat=seat)

    def _table_event(self, type: str, text: str, **figures: object) -> Event:
        return {"type": type, "seat": self.state.position.seat, "text": text, **figures}

    def _announce(self, events: list[Event], now: float, **details: Any) -> None:
        self.version += 1
        self.active_at = now
        update = {"version": self.version, "rolls": [], **details, "events": events}
        update |= {"status": self.status, "to_move": self.to_move, "result": self.result}
        self.updates.append({name: value for name, value in update.items() if value is not None})
