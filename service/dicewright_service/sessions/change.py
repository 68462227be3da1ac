"""All that can happen at a table, but for what `lockstep` adds. Nothing here reads a clock or touches a store."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from dicewright import Action, Event, InvalidRequest, Move, State, event, suggest
from dicewright.host import chain, cut_short, early_result, game_over, make_move, named_text

from .errors import Refused
from .table import REVOKED, Accounts, Seat, Table, Update

# Joining and leaving add to the log, so leaving must stop somewhere. If joining did, a guest could jam a table.
MOST_UPDATES_BEFORE_START = 200
# After an outage, a seat has at least this long to come back, or all of its time if that is less.
COMEBACK_SECONDS = 10
SHARE_STAYS = "a lockstep seat's next share is on its device, so it cannot move to another"


class Choice(NamedTuple):
    """The next move, chosen by a person, a computer or the clock, before its dice are thrown."""

    action: Action
    timed_out: bool = False


class Change:
    """What happens to a table at one instant: `table` is what `before` becomes, and `updates` tell of it."""

    __slots__ = ("before", "by", "now", "payer", "table", "updates")

    def __init__(self, table: Table, now: float) -> None:
        self.before = self.table = table
        self.now = now
        self.updates: list[Update] = []
        self.by: int | None = None  # the seat that asked for it, where that need not be the one to move
        self.payer: Accounts | None = None  # whoever asked for it outside the game. By default, the opener

    def set(self, **fields: object) -> None:
        self.table = replace(self.table, **fields)

    def put(self, number: int, seat: Seat) -> None:
        self.set(seats=(*self.table.seats[:number], seat, *self.table.seats[number + 1 :]))

    def join(self, player: Seat, wanted: int | None = None, seeds_seen: Sequence[str] = ()) -> int:
        self._refuse_if_over()
        self._refuse_unless_fit(player)
        seats = self.table.seats
        free = [number for number, seat in enumerate(seats) if not seat.taken]
        if not free:
            raise Refused("table_full", "every seat is taken")
        if wanted is not None and wanted >= len(seats):
            raise InvalidRequest(f"must be from 0 to {len(seats) - 1}", "/seat")
        seat = self._seat_for(player.user, wanted)
        if seeds_seen:
            self._refuse_if_seeds_changed(seeds_seen)
        # The app's name for a user stands, so that nobody passes for another on its boards.
        player = replace(player, name=seats[seat].name or player.name, invite=seats[seat].invite)
        self.put(seat, player)
        events = [event("joined", seat, "joins", **({"name": player.name} if player.name else {}))]
        if len(free) == 1:
            self.set(started=True, turn_began_at=self.now, state=self._state_with_player_seeds())
            events.append(event("started", self.table.state.position.seat, "starts the game"))
        self._announce(events, seat=seat)
        return seat

    def leave(self, seat: int) -> None:
        self._refuse_if_started("resign instead")
        if self.table.version >= MOST_UPDATES_BEFORE_START:
            raise Refused(
                "table_full", "too many players have come and gone, so seats stay taken; resign once it starts"
            )
        self._vacate(seat)

    def _vacate(self, seat: int) -> None:
        self.by = seat
        self._announce([event("left", seat, "leaves")], seat=seat)  # first, while the seat has its name
        left = self.table.seats[seat]
        self.put(seat, Seat(user=left.user, name=left.name, invite=left.invite) if left.invite else Seat())

    def rename(self, seat: int, name: str | None, payer: Accounts = ()) -> None:
        self.payer = payer  # nobody, for an app or the operator
        self.put(seat, replace(self.table.seats[seat], name=name))
        self._announce([event("renamed", seat, "has a new name" if name else "no longer has a name")], seat=seat)

    def reinvite(self, seat: int, invite: str) -> None:
        """Shut out the device that a reserved seat has, and let that hashed invite lead to the seat."""
        table = self.table
        if table.seats[seat].by_app:
            raise InvalidRequest("plays through the app, and so has no device to replace", "/user")
        if table.status == "playing" and table.lockstep:
            raise Refused("already_started", SHARE_STAYS)
        if table.seats[seat].taken and table.status == "waiting":
            self._vacate(seat)
        self.put(seat, replace(self.table.seats[seat], invite=invite))
        self.revoke(seat)

    def revoke(self, seat: int) -> None:
        if self.table.seats[seat].token:
            self.put(seat, replace(self.table.seats[seat], token=REVOKED))

    def come_back(self, seat: int, token: str) -> None:
        self._refuse_if_over()
        self.put(seat, replace(self.table.seats[seat], token=token))
        self._announce([event("returned", seat, "is back, on another device")], seat=seat)

    def reclaim(self, seat: int, token: str) -> None:
        """Give a taken seat to another device of its player's. It wins them no time, not even the table's idle time."""
        self._refuse_if_over()
        table = self.table
        if table.seats[seat].by_app:
            raise Refused("cannot_reclaim", "the app plays this seat for its user, so no device can have it")
        if table.lockstep:
            raise Refused("cannot_reclaim", SHARE_STAYS)
        if not table.seats[seat].taken:
            raise Refused("not_started", "the player has not sat down at this table yet; join it with the invite")
        self.come_back(seat, token)
        self.set(active_at=table.active_at)

    def cancel(self) -> None:
        self._refuse_if_started("only its players can end it")
        self._end_early("cancelled", None, [self._table_event("cancelled", "The host cancels the table.")])

    def choose(self, seat: int, action: Action, moves_made: int) -> Choice:
        """The move that a player asks for, if it is theirs to make."""
        self._refuse_unless_playing(seat)
        if moves_made != (made := self.table.state.moves_made):
            raise Refused("stale_move", f"the number of moves made is {made}, not {moves_made}", moves_made=made)
        self._refuse_unless_to_move(seat)
        return Choice(action)

    def throw(self, choice: Choice) -> None:
        """Make a chosen move, if it is legal. An ordinary table's dice are thrown here and nowhere else."""
        table, seat = self.table, self.table.state.position.seat
        step = make_move(table.state, choice.action, "/action")
        move: Move = {"seat": seat, "action": choice.action, "rolls": step.rolls}
        if choice.timed_out or table.seats[seat].resigned:
            move["auto"] = True
        self._record(move, step.state, [timeout(seat), *step.events] if choice.timed_out else step.events)

    def take_share(self, seat: int, move: int, share: str, next_commitment: str) -> None:
        raise Refused("invalid_request", "this is not a lockstep table, so it takes no shares")

    def resign(self, seat: int, *, timed_out: bool = False) -> None:
        self._refuse_unless_playing(seat)
        self.by = seat
        self.put(seat, replace(self.table.seats[seat], resigned=True))
        if len(self.table.seats) > 2:
            self._play_on_without(seat, timed_out=timed_out)
        else:
            self._end_early("timeout" if timed_out else "resigned", seat, going_out(seat, timed_out=timed_out))

    def abort(self) -> None:
        self._refuse_if_over()
        self.abandon()

    def abort_if_waiting(self) -> None:
        if self.table.status == "waiting":
            self.abandon()

    def abandon(self, causes: Sequence[Event] = ()) -> None:
        self._end_early("abandoned", None, [*causes, self._table_event("abandoned", "The table is abandoned.")])

    def void(self) -> None:
        self.set(voided=True)
        cause = "The server lost its latest changes, which may have included moves of this game."
        self.abandon([self._table_event("voided", cause)])

    def excuse(self, downtime: float, resumed_at: float) -> None:
        """Put the clock and the idle time off by the outages since the last change. The promised deadline stands."""
        table = self.table
        if downtime != table.downtime and not table.result:
            lost, allowed = max(0, downtime - table.downtime), table.allowed_seconds
            earliest = resumed_at + min(0, COMEBACK_SECONDS - allowed) if lost else 0
            began = min(max(table.turn_began_at + lost, earliest), self.now)
            self.set(downtime=downtime, turn_began_at=began, active_at=min(table.active_at + lost, self.now))

    def is_time_up(self) -> bool:
        return not self.table.result and self.now >= self.table.time_up_at

    def enforce_time(self) -> bool:
        """Abandon the table or time its player out, and say whether it has come to that."""
        table = self.table
        if not self.is_time_up():
            return False
        if not table.clock or self.now >= table.abandoned_at:
            self.abandon()
        else:
            self._time_out()
        return True

    def offer_rematch(self, id: str) -> None:
        self.set(rematch=id)
        self._announce([self._table_event("rematch", "A rematch is open.", session=id)])

    def _record(self, move: Move, state: State, events: list[Event]) -> None:
        self.set(state=state, turn_began_at=self.now, moves_hash=chain(self.table.moves_hash, state.moves_made, move))
        if state.to_move is None:
            self.set(result=state.result, ended_at=self.now)
        self._announce(events, move=state.moves_made, **move)

    def _time_out(self) -> None:
        table = self.table
        if table.clock and table.clock.on_timeout == "resign":
            self.resign(table.state.position.seat, timed_out=True)
        else:
            self.throw(Choice(suggest(table.state), timed_out=True))

    def _play_on_without(self, seat: int, *, timed_out: bool) -> None:
        self._announce(going_out(seat, timed_out=timed_out, played_on=True), seat=seat)

    def _seat_for(self, user: str | None, wanted: int | None) -> int:
        """A user who has a seat gets that one alone, and nobody else gets it."""
        seats = self.table.seats
        if user in self.table.users:
            own = self.table.seat_of_user(user)
            if seats[own].taken:
                raise Refused("seat_taken", f"this player already sits at seat {own}")
            if wanted not in (None, own):
                raise Refused("seat_taken", f"seat {own} is reserved for this player, who can take no other")
            return own
        free = [number for number, seat in enumerate(seats) if not (seat.taken or seat.user)]
        if not free:
            raise Refused("table_full", "every free seat is reserved, and takes an invite of its own")
        if wanted is not None and wanted not in free:
            state = "taken" if seats[wanted].taken else "reserved"
            raise Refused("seat_taken", f"seat {wanted} is {state}; seat {free[0]} is free")
        return free[0] if wanted is None else wanted

    def _refuse_unless_fit(self, player: Seat) -> None:
        if player.share_commitment:
            raise InvalidRequest("is only for a lockstep table, and this is not one", "/share_commitment")

    def _refuse_unless_to_move(self, seat: int) -> None:
        if seat != self.table.to_move:
            raise Refused("not_your_turn", f"seat {self.table.to_move} is to move, and you have seat {seat}")

    def _refuse_if_over(self) -> None:
        if self.table.result:
            raise Refused("session_over", f"the session has ended: {self.table.result['reason']}")

    def _refuse_if_started(self, hint: str) -> None:
        self._refuse_if_over()
        if self.table.started:
            raise Refused("already_started", f"the game has begun; {hint}")

    def _refuse_unless_playing(self, seat: int) -> None:
        self._refuse_if_over()
        if not self.table.started:
            raise Refused("not_started", "the table is still waiting for players")
        if self.table.seats[seat].resigned:
            raise Refused("seat_resigned", f"seat {seat} has resigned or run out of time")

    def _refuse_if_seeds_changed(self, seen: Sequence[str]) -> None:
        seeds = self.table.player_seeds
        if len(seen) != len(seeds):
            raise InvalidRequest(f"must be empty, or one for each seat: {len(seeds)}", "/player_seeds")
        for seat, (then, now) in enumerate(zip(seen, seeds, strict=True)):
            if then not in ("", now):
                raise Refused("seeds_changed", f"seat {seat} has changed hands; look again, and draw a fresh seed")

    def _state_with_player_seeds(self) -> State:
        return State.from_dict({**self.table.state.to_dict(), "player_seeds": self.table.seeds_for_dice})

    def _end_early(self, reason: str, seat: int | None, events: list[Event]) -> None:
        state = cut_short(self._state_with_player_seeds())
        result = early_result(state, reason, seat, lockstep=self.table.lockstep)
        assert result
        self.set(state=state, result=result, ended_at=self.now, lock=None)
        self._announce([*events, game_over(result, state.position.seat if seat is None else seat)], seat=seat)

    def _table_event(self, type: str, text: str, **figures: object) -> Event:
        return {"type": type, "seat": self.table.state.position.seat, "text": text, **figures}

    def _announce(self, events: list[Event], **details: Any) -> None:
        self.set(version=self.table.version + 1, active_at=self.now)
        table, names = self.table, [seat.name for seat in self.table.seats]
        update = Update(
            version=table.version,
            events=[{**each, "named_text": named_text(each["text"], names)} for each in events],
            status=table.status,
            to_move=table.to_move,
            result=table.result,
            standings=table.standings,
            **{"rolls": [], **details},
        )
        self.updates.append(update)


def going_out(seat: int, *, timed_out: bool, played_on: bool = False) -> list[Event]:
    """To a program a seat that is late has `resigned`. People are not told that it chose to."""
    sequel = ", and the computer takes over" if played_on else ""
    if timed_out:
        return [timeout(seat), event("resigned", seat, f"is out{sequel}")]
    return [event("resigned", seat, f"resigns{sequel}")]


def timeout(seat: int) -> Event:
    return event("timeout", seat, "runs out of time")
