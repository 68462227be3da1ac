"""What a seat does with each answer: what it keeps, and what is a lie. It has no I/O, so a client only carries bytes.

A lie comes back as a sentence, once, and stays in the ticket, so that the game's proof fails. An answer that is
malformed raises `RulesError`, and changes nothing.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from .._actions import ACTION_FIELDS
from .._documents import Document, Move
from .._errors import RulesError
from .._fields import Fields
from .._game import hides
from .._seeds import DiceKey
from .._transcripts import hash_of
from .case import has_free_seat
from .facts import is_as_sent, same
from .game_checks import first_wrong_die
from .hidden_referee import HiddenReferee
from .lockstep import Claim, Lockstep
from .reading import MOST_CAUGHT, read_sent
from .referee import Referee
from .sightings import is_only_for, withholds
from .tellings import Tellings
from .ticket import copy_of, present, says_hidden
from .tokens import Token, read_token
from .view_lies import later_promise, lies_in, own_view
from .views import Moment, View, read_streamed, read_view

_WORDING = ("text", "named_text")


class Seat:
    """It fills the seated `ticket` that it is given. Save that whenever `changes` has gone up."""

    def __init__(self, ticket: Document) -> None:
        promise = read_token(ticket["promise"], "promise")
        assert promise
        self.changes = 0
        self._ticket = ticket
        self._seat = ticket["seat"]
        self._promise = promise
        # Every view repeats the latest promise, and to check its signature takes milliseconds.
        self._latest: tuple[object, Token | None] = None, None
        self._moves_shown = 0
        self._moments: dict[int, Moment] = {}
        self._tellings = Tellings((*ticket["seen"], *ticket["positions"]))
        self._move_at = self._tellings.move
        setup = {name: promise.claims.get(name) for name in ("game", "players", "options")}
        self.is_lockstep = "share_secret" in ticket
        self.is_hidden = says_hidden(promise)
        self._referee = (
            HiddenReferee(setup, self._move_at, ticket, self._moments)
            if self.is_hidden
            else Referee(setup, self._move_at, lockstep=self.is_lockstep)
        )
        self._lockstep = Lockstep(ticket, self._move_at, self._referee) if self.is_lockstep else None
        self._was_lied_to = bool(ticket.get("caught")) or self._tellings.disagree

    @property
    def ticket(self) -> Document:
        """The ticket as it stands now. What is kept later does not change it."""
        return {name: [*value] if isinstance(value, list) else value for name, value in self._ticket.items()}

    @property
    def live_ticket(self) -> Document:
        """The ticket itself, to be read at once. Unlike a copy, it costs no more as the game goes on."""
        return self._ticket

    @property
    def version(self) -> int:
        """Every update up to this one has been seen."""
        return int(self._ticket["version"])

    @property
    def has_left(self) -> bool:
        return bool(self._ticket.get("left"))

    def fork(self) -> "Seat":
        """A seat that knows all that this one does, and goes on apart."""
        other = Seat(self.ticket)
        other._referee.waiting = [*self._referee.waiting]
        other._moments |= self._moments if self.is_hidden else {}  # which only the end can show to be false
        return other

    def send(self, action: object, moves_made: object) -> Document | None:
        """Keep a move before it is posted, in case the answer is lost. A malformed one is the server's to refuse."""
        with suppress(RulesError):
            made = Fields({"moves_made": moves_made}).integer("moves_made")
            number, read = read_sent(Fields({"move": made + 1, "action": action}), None)
            self._add("sent", sent := {"move": number, "action": read})
            return sent
        return None

    def refused(self, sent: Document) -> None:
        """Or the server could refuse a move, wait for another, and then record whichever suits it."""
        self._set("sent", [other for other in self._ticket["sent"] if other is not sent])

    def hear(self, update: object) -> str | None:
        """A streamed update, which a player's app gets only as a part of the next view."""
        fields, game = Fields(copy_of(update)), self._referee.game
        move, events = read_streamed(fields, game, lockstep=self.is_lockstep, hidden=self.is_hidden)
        if not move:
            return None
        # A stream does not say whose view it is, and shows everything once the game is over.
        seen_as = own_view(self._ticket)
        is_whole = not (withholds(move) or is_only_for(seen_as, [*move["rolls"], *events]))
        return self._keep("seen", self._telling(move, events, None if is_whole else seen_as))

    def see(self, answer: object, *, sent: Document | None = None, resigned: bool = False) -> str | None:
        """A view. It may be the answer to a move that was `sent`, or to the player's having `resigned`."""
        view = self._read(answer)
        Fields({}).require(view.updates or not sent, "updates", "must have the move that was sent")
        self._follow(view)
        moves = [self._telling(it.move, it.events, view.seen_as) for it in view.updates if it.move]
        found = []
        if sent and not is_as_sent(view.updates[0].lock or view.updates[0].move, mine := {**sent, "seat": self._seat}):
            if view.updates[0].lock:
                found.append("the server has locked another action than the one that you sent")
            else:
                first = view.updates[0]
                moves.append(self._telling({**mine, "rolls": first.rolls}, first.events, view.seen_as))
        retold = [self._keep("seen", move) for move in moves]
        if view.moment.status == "playing":
            shown = {name: view.state[name] for name in ("moves_made", "position")}
            retold.append(self._keep("positions", {**shown, "seen_as": view.seen_as} if view.seen_as else shown))
        if resigned:
            self._set("resigned", True)
        self._keep_firsts(view)

        if (text := view.document.get("promise")) != self._latest[0]:
            self._latest = text, later_promise(text, self._promise)
        found += lies_in(view, self._ticket, self._promise, self._latest[1], self._moments)
        if self.has_left and (sent or resigned):
            found.append("the server let you play a seat that it had shown as given up")
        if (game := self._referee.game) and hides(game) != self.is_hidden:
            found.append("the server's promise and the rules differ on whether dice are hidden")
        found += self._referee.lies(view)
        if self._lockstep and not self.has_left:
            found += self._lockstep.lies(view)
        found += self._whole_game_lies(view)
        # What was told in two ways is in the ticket already, and the other lies then only follow from it.
        return next(filter(None, retold), None) or self._catch(found)

    def claims(self) -> list[Claim]:
        """What a lockstep seat must have stored before it answers a lock. Report each outcome to `claimed`."""
        return self._lockstep.claims() if self._lockstep and not self._was_lied_to else []

    def claimed(self, name: str, stored: str) -> str | None:
        """`stored` is the text that the store has under a claim's name, after the attempt."""
        assert self._lockstep
        lock, lie = self._lockstep.claimed(name, stored)
        if lock:
            self._add("locks", dict(lock))
        return self._catch([lie] if lie else [])

    def share(self) -> Document | None:
        """The body that answers the lock, if the seat is waited for and may. Save the ticket before sending it."""
        return self._lockstep.request() if self._lockstep and not self._was_lied_to else None

    def repeat(self, answer: object) -> Document | None:
        """For a lockstep table that has lost updates: the body of a share or an action that it asks for again."""
        view = self._read(answer)
        return self._lockstep.repeat(view) if self._lockstep and not self._was_lied_to else None

    def _read(self, answer: object) -> View:
        return read_view(answer, self._referee.game, lockstep=self.is_lockstep, hidden=self.is_hidden)

    def _telling(self, move: Document, events: list[Document], seen_as: str | None) -> Document:
        """In a game that hides, the events cannot be checked until the end, so their figures are kept too."""
        if not self.is_hidden:
            return move
        figures = [{name: it for name, it in event.items() if name not in _WORDING} for event in events]
        return present({**move, "events": figures, "seen_as": seen_as})

    def _keep(self, record: str, telling: Document) -> str | None:
        if self._tellings.has(telling):
            return None
        lie = self._tellings.add(telling)
        self._add(record, telling)
        self._was_lied_to |= bool(lie)
        if lie and self.is_hidden:  # a checker may find nothing wrong with either, as with a watcher's view
            self._catch([lie])
        return lie

    def _keep_firsts(self, view: View) -> None:
        """What is told once and for all is kept as it was first told."""
        for moment in view.moments:
            self._moments.setdefault(moment.version, moment)
        receipt = read_token(view.document.get("receipt"), "receipt") if view.moment.result else None
        firsts = {
            "player_seeds": view.moment.status != "waiting" and view.player_seeds,
            "result": view.moment.result,
            "receipt": receipt and not receipt.is_damaged and receipt.text,
        }
        for name, value in firsts.items():
            if value and name not in self._ticket:
                self._set(name, copy_of(value))
        for update in view.updates if self._lockstep else ():
            drop = {"move": update.moment.moves_made + 1, "seat": update.seat}
            if update.seat is not None and update.announces("dropped") and drop not in self._ticket["drops"]:
                self._add("drops", drop)

    def _follow(self, view: View) -> None:
        ticket = self._ticket
        if has_free_seat(self._promise) and not ("player_seeds" in ticket or ticket["seen"] or self.has_left):
            news = [update for update in view.updates if update.moment.version > ticket["version"]]
            left = any(it.announces("left") for it in news if it.seat == ticket["seat"])
            # A ticket with no `table` is from a client that kept no note of leaving.
            if left or not ("table" in ticket or view.has_seed_of(ticket)):
                self._set("left", True)
        if view.updates and view.updates[0].moment.version - 1 <= ticket["version"] < view.moment.version:
            self._set("version", view.moment.version)

    def _whole_game_lies(self, view: View) -> Iterator[str]:
        """Once the ticket has every update, it has the whole game: at the end, enough to check without a transcript."""
        if self.version < view.moment.version:
            return
        while self._move_at(self._moves_shown + 1):
            self._moves_shown += 1
        if self._moves_shown < view.moment.moves_made:
            yield f"the server has not shown move {self._moves_shown + 1}"
        elif view.seed and view.moment.result and (receipt := read_token(view.document.get("receipt"), "receipt")):
            moves = [cast(Move, self._move_at(number)) for number in range(1, self._moves_shown + 1)]
            if wrong := first_wrong_die(DiceKey(view.seed, *view.player_seeds), moves):
                yield f"the server's seed does not give the dice of move {wrong.move}"
            moves = [cast(Move, self._referee.whole(cast(Document, move))) for move in moves]
            # A move cannot be written down with a field that this engine has never heard of, or with a hidden roll.
            is_legible = all(name in ACTION_FIELDS for move in moves for name in move["action"])
            is_legible &= not (self.is_hidden and any(map(withholds, moves)))
            signed = receipt.claims.get("moves_hash") == hash_of(self._ticket["commitment"], moves)
            if not (same(receipt.claims.get("moves"), len(moves)) and (signed or not is_legible)):
                yield "the server's receipt is not for the moves that it showed"
            drops = sorted(self._ticket.get("drops", ()), key=lambda drop: (drop["move"], drop["seat"]))
            if self._lockstep and not same(receipt.claims.get("drops"), drops):
                yield "the server's receipt is not for the drops that it announced"

    def _catch(self, lies: list[str]) -> str | None:
        caught = self._ticket.get("caught", [])
        self._was_lied_to |= bool(lies)
        new = [lie for lie in dict.fromkeys(lies) if lie not in caught]
        if new and len(caught) < MOST_CAUGHT:
            self._set("caught", [*caught, *new][:MOST_CAUGHT])
        return next(iter(new), None)

    def _set(self, name: str, value: object) -> None:
        self._ticket[name] = value
        self.changes += 1

    def _add(self, name: str, entry: Document) -> None:
        self._ticket.setdefault(name, []).append(entry)
        self.changes += 1
