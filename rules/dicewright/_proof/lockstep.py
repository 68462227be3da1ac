"""A seat's duties at a lockstep table: which locks it may answer, with which share, and what each roll must be.

Nobody can foresee a roll because the seat's share is secret until the move is fixed. So all rests on one rule: a share
is given to one lock, and that lock is kept first.
"""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple, cast

from .._documents import Document, Lock, Move
from .._fields import Fields
from .._seeds import commit
from .._shares import NO_SHARE, nth_share, shared_dice
from .._transcripts import chain
from .facts import is_as_sent, same
from .game_checks import wrong_die
from .locks import breach, read_lock, share_of
from .referee import Referee
from .views import View

_TWO_LOCKS = "the server wants one of your shares for two different locks"


class Claim(NamedTuple):
    """To be stored under `name` unless something is there, in one atomic step, where every copy of the ticket looks.

    `name` is a share's commitment. `text` is the lock that wants it, or is empty for a share that a throw has used.
    """

    name: str
    text: str


class Lockstep:
    """It reads the `ticket`, and leaves changing it to the seat. `move_at` gives a move as it was first shown."""

    def __init__(self, ticket: Document, move_at: Callable[[int], Document | None], referee: Referee) -> None:
        self._ticket = ticket
        # Each share is worked out several times for its throw, and once for the throw before.
        self._share = lru_cache(2)(partial(nth_share, ticket["share_secret"]))
        self._seat: int = ticket["seat"]
        self._move_at = move_at
        self._referee = referee
        # By the number of moves made: their hash, and how many shares they used.
        self._hashes = [ticket["commitment"]]
        self._used = [0]
        self._by_share = {lock["commitments"][self._seat]: lock for lock in ticket["locks"]}
        self._by_move = {lock["move"]: lock for lock in ticket["locks"]}
        self._claims: dict[str, str] = {}
        self._asked: Lock | None = None
        self._version = 0

    def lies(self, view: View) -> Iterator[str]:
        yield from self._follow()
        moment = view.moment
        if (view.lock is not None) != (moment.status == "playing" and moment.to_move is None):
            yield f"the server's lock and its turn after move {moment.moves_made} do not agree"
        for update in view.updates:
            is_playing, has_turn = update.moment.status == "playing", update.moment.to_move is not None
            if (update.lock and (has_turn or not is_playing)) or (update.move and is_playing != has_turn):
                yield f"the server's lock and its turn after move {update.moment.moves_made} do not agree"
            if update.lock:
                yield from self._lock_lies(update.lock, view)
            if update.move:
                yield from self._roll_lies(update.move["move"], cast(Move, update.move), view)
        if view.lock:
            yield from self._lock_lies(view.lock, view)
        if moment.version >= self._version:
            self._version = moment.version
            self._asked = view.lock if view.lock and self._may_answer(view.lock, view) else None

    def claims(self) -> list[Claim]:
        claims = dict(self._claims)
        if self._asked and (name := self._asked["commitments"][self._seat]) not in self._by_share:
            claims[name] = json.dumps(self._asked, separators=(",", ":"))
        return [Claim(*claim) for claim in claims.items()]

    def claimed(self, name: str, stored: str) -> tuple[Lock | None, str | None]:
        """Given the text that is `stored` under a claim's name: the lock to keep, and the lie that it shows."""
        players = self._ticket["table"]["players"]
        lock = read_lock(Fields(_parsed(stored)), None, players) if stored else None
        Fields({}).require(not lock or lock["commitments"][self._seat] == name, "commitments", "is another share's")
        self._claims.pop(name, None)
        asked = self._asked if self._asked and self._asked["commitments"][self._seat] == name else None
        if lock is None:
            self._asked = None if asked else self._asked
            return None, None
        is_new = self._by_share.setdefault(name, lock) is lock
        rivals = (self._by_move.setdefault(lock["move"], lock), asked or lock)
        return lock if is_new else None, None if all(same(rival, lock) for rival in rivals) else _TWO_LOCKS

    def request(self) -> Document | None:
        """The body that answers the lock, once that very lock is kept."""
        return self._answer(self._asked)

    def repeat(self, view: View) -> Document | None:
        """The share or the action that the seat has given once already, if the table waits for it again."""
        if view.lock:
            is_reached = view.lock["move"] <= len(self._used)
            return self._answer(view.lock) if is_reached and self._seat in view.waiting_for else None
        made = view.moment.moves_made
        taken = self._by_move.get(made + 1) or self._move_at(made + 1)
        if taken and view.moment.to_move == self._seat and self._was_sent(taken):
            return {"moves_made": made, "action": taken["action"]}
        return None

    def _answer(self, lock: Lock | None) -> Document | None:
        if not lock or not same(self._by_share.get(self._mine(lock)), lock):
            return None
        number = self._used[lock["move"] - 1] + 1
        return {"move": lock["move"], "share": self._share(number), "next_commitment": commit(self._share(number + 1))}

    def _mine(self, lock: Lock) -> str:
        return "".join(lock["commitments"][self._seat : self._seat + 1])

    def _follow(self) -> Iterator[str]:
        while move := cast(Move | None, self._move_at(number := len(self._hashes))):
            share = share_of(move, self._seat)
            self._hashes.append(chain(self._hashes[-1], number, move))
            self._used.append(self._used[-1] + (share != NO_SHARE))
            if share not in (NO_SHARE, self._share(self._used[-1])):
                yield f"the server's move {number} has a share for your seat that is not yours"
            elif share != NO_SHARE and commit(share) not in self._by_share:
                # Another tab or process gave it, and knows to which lock.
                self._claims[commit(share)] = ""

    def _may_answer(self, lock: Lock, view: View) -> bool:
        """An action that this ticket did not send is no lie, since a seat can be played from two devices."""
        is_next, is_waited_for = lock["move"] == len(self._hashes), self._seat in view.waiting_for
        if not (is_next and is_waited_for) or lock["commitments"][self._seat] == NO_SHARE:
            return False
        return lock["seat"] != self._seat or self._was_sent(lock)

    def _was_sent(self, move: Lock | Document) -> bool:
        sent = ({**it, "seat": self._seat} for it in reversed(self._ticket["sent"]) if it["move"] == move["move"])
        return any(is_as_sent(move, it) for it in sent)

    def _lock_lies(self, lock: Lock, view: View) -> Iterator[str]:
        number, mine = lock["move"], self._mine(lock)
        if not same(self._by_share.get(mine, lock), lock):
            yield _TWO_LOCKS
        if not same(self._by_move.setdefault(number, lock), lock):
            yield f"the server has locked move {number} in two different ways"
        if not _fits_the_seats(lock["commitments"], view):
            yield f"the server's lock of move {number} does not have one commitment for each person who is in"
        if number > len(self._hashes):
            return  # the look that brings the missing moves brings this lock again
        if lock["moves_hash"] != self._hashes[number - 1]:
            yield f"the server's lock of move {number} does not follow the moves that it showed"
        if mine not in (NO_SHARE, commit(self._share(self._used[number - 1] + 1))):
            yield f"the server's lock of move {number} does not have your commitment"
        if not self._referee.allows(lock):
            yield f"the server's lock of move {number} breaks the rules"

    def _roll_lies(self, number: int, move: Move, view: View) -> Iterator[str]:
        # A drop may be announced in an update that the ticket has yet to see.
        announced = [drop["seat"] for drop in self._ticket["drops"] if drop["move"] == number]
        dropped = announced if self._ticket["version"] >= view.moment.version else view.out
        if (lock := self._by_move.get(number)) and (words := breach(lock, move, dropped)):
            yield f"the server's move {number} {words}"
        if not (move["rolls"] or "shares" in move):
            return
        if not (move["rolls"] and _fits_the_seats(move.get("shares", []), view)):
            yield f"the server's move {number} does not have one share for each person who is in"
        elif wrong_die(shared_dice(move["house_share"], move["shares"], number), number, move):
            yield f"the server's shares do not give the dice of move {number}"


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _fits_the_seats(given: list[str], view: View) -> bool:
    """Whether shares or commitments come from no computer, and from every person but those who are out."""
    computers, may_be_out = view.seats.computers, view.out if len(given) > 2 else []
    return len(given) == len(computers) and all(
        (it == NO_SHARE) == (level is not None) or (it == NO_SHARE and seat in may_be_out)
        for seat, (it, level) in enumerate(zip(given, computers, strict=True))
    )
