"""What happens otherwise at a lockstep table: a move that throws is locked, and thrown once every share is in."""

from operator import itemgetter

from msgspec.structs import replace

from dicewright import IllegalAction, InvalidRequest, Move, commitment, event
from dicewright.host import NO_PLAYER_SEED, NO_SHARE, Drop, Lock, house_share, make_move, shared_dice, throws_dice

from .change import Change, Choice, going_out, timeout
from .errors import Refused
from .table import Seat, Table


def begin_change(table: Table, now: float) -> Change:
    return LockstepChange(table, now) if table.lockstep else Change(table, now)


class LockstepChange(Change):
    __slots__ = ()

    def throw(self, choice: Choice) -> None:
        """Lock a chosen move, unless it throws no dice."""
        table, state = self.table, self.table.state
        if not throws_dice(state, choice.action):
            return super().throw(choice)
        number = state.moves_made + 1
        lock: Lock = {
            "move": number,
            "seat": state.position.seat,
            "action": choice.action,
            "moves_hash": table.moves_hash,
            "house_commitment": commitment(house_share(state, number)),
            "commitments": [NO_SHARE if seat.resigned else seat.share_commitment or NO_SHARE for seat in table.seats],
        }
        self.set(lock=lock, turn_began_at=self.now)
        return self._announce([], lock=lock)

    def take_share(self, seat: int, move: int, share: str, next_commitment: str) -> None:
        player, lock, made = self.table.seats[seat], self.table.lock, self.table.state.moves_made
        if (move, share) == (made + 1, player.share):
            self.by = seat
            return
        self._refuse_unless_playing(seat)
        if not lock or move != lock["move"]:
            locked = f"move {lock['move']} is locked" if lock else "no move is locked"
            raise Refused("stale_move", f"this share is for move {move}, and {locked}", moves_made=made)
        if commitment(share) != lock["commitments"][seat]:
            raise Refused("wrong_share", f"that is not the share that seat {seat} committed to for move {move}")
        if next_commitment == lock["commitments"][seat]:
            raise InvalidRequest("must be of a fresh share: this one is public after the roll", "/next_commitment")
        self.put(seat, replace(player, share=share, share_commitment=next_commitment))
        self._throw_if_ready()

    def _refuse_unless_fit(self, player: Seat) -> None:
        if player.by_app:
            raise InvalidRequest("cannot be seated by the app at a lockstep table; give the player an invite", "/user")
        if player.share_commitment is None:
            reason = "where each person gives a share of every throw; join with a client that can play in lockstep"
            raise InvalidRequest(f"is required at a lockstep table, {reason}", "/share_commitment")
        if player.player_seed is None or player.player_seed == NO_PLAYER_SEED:
            raise InvalidRequest("is required at a lockstep table, and must be a fresh seed", "/player_seed")
        if player.share_commitment == commitment(player.player_seed):
            raise InvalidRequest("must be of a secret share, and the player seed is public", "/share_commitment")

    def _refuse_unless_to_move(self, seat: int) -> None:
        if lock := self.table.lock:
            raise Refused("move_locked", f"move {lock['move']} is locked, and waits for its shares")
        super()._refuse_unless_to_move(seat)

    def _time_out(self) -> None:
        if not self.table.lock:
            super()._time_out()
        elif len(late := self.table.waiting_for) == len(self.table.seats) == 2:
            self.abandon([timeout(seat) for seat in late])
        else:
            for seat in late:
                self.resign(seat, timed_out=True)

    def _play_on_without(self, seat: int, *, timed_out: bool) -> None:
        table, lock = self.table, self.table.lock
        if all(each.computer or each.resigned for each in table.seats):  # only the house would give shares
            self.abandon(going_out(seat, timed_out=timed_out))
        elif lock and table.seats[seat].share is None:
            drop: Drop = {"move": lock["move"], "seat": seat}
            self.set(drops=tuple(sorted((*table.drops, drop), key=itemgetter("move", "seat"))))
            dropped = event("dropped", seat, "is dropped, and gives no share of this throw")
            self._announce([*going_out(seat, timed_out=timed_out, played_on=True), dropped], seat=seat)
            self._throw_if_ready()
        else:
            super()._play_on_without(seat, timed_out=timed_out)

    def _throw_if_ready(self) -> None:
        table, lock = self.table, self.table.lock
        if not lock or table.waiting_for:
            return
        house, shares = house_share(table.state, lock["move"]), [seat.share or NO_SHARE for seat in table.seats]
        try:
            step = make_move(table.state, lock["action"], "/action", shared_dice(house, shares, lock["move"]))
        except IllegalAction:  # a plug-in that objects after it has thrown. A lock cannot be taken back
            self.abandon()
            return
        seat = lock["seat"]
        move: Move = {"seat": seat, "action": lock["action"], "rolls": step.rolls}
        # A seat that went out after its move was locked chose that move itself.
        if table.seats[seat].resigned and lock["commitments"][seat] == NO_SHARE:
            move["auto"] = True
        self.set(lock=None, seats=tuple(replace(each, share=None) for each in table.seats))
        self._record({**move, "house_share": house, "shares": shares}, step.state, step.events)
