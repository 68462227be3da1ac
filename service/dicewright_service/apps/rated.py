"""One user's record on a rated board, as a value that never changes.

It holds two estimates. `skill` learns from every game, and is shown. `proven` learns only from games that are hard to
arrange: those against a seasoned rival, and each such rival, or guests' address, only now and then. `skill` may lead
`proven` by no more than `MOST_UNPROVEN`, which is therefore all that fresh guests and repeated wins can ever add.
"""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dicewright.host import Document

from ..runtime.settings import DAY
from ..sessions.table import Table
from ..sessions.views import present
from ..stores.digests import digest
from .skill import Finish, Model, Skill

PROVISIONAL_GAMES = 10
PAIR_GAMES = 3  # in a day
PROOF_SECONDS = 30 * DAY  # before a game with the same rival proves anything again
SEASONING_SECONDS = DAY  # from a player's first game, or guests could season one another in one sitting
MOST_UNPROVEN = 20
UNPROVEN_WEIGHT = 1 / 3
MOST_MEETINGS = 100  # in each of a record's two lists
MOST_TABLES = 20  # under way at once

# A place starts with this less the rating, so that the best comes first as text. Provisional players have twice this.
_ZERO = 10**18


class Meeting(Struct, frozen=True, array_like=True):
    tag: str  # in a proof, that of a guest's address follows after a space
    at: int


class Rival(Struct, frozen=True, array_like=True):
    """As they were when the table opened, so that nothing they do afterwards changes what the game is worth."""

    seat: int
    tag: str
    proven: Skill  # and not the shown one, which has lost what the limit cut off and would drag the whole ladder down
    proves: bool
    address: str

    @property
    def proof_tag(self) -> str:
        return f"{self.tag} {self.address}".strip()

    def finish(self, places: Sequence[int]) -> Finish:
        return Finish(self.proven, places[self.seat], 1 if self.proves else UNPROVEN_WEIGHT)


class Held(Struct, frozen=True, array_like=True):
    """A table that is to count."""

    at: int
    rivals: tuple[Rival, ...]


class RatedRecord(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table counts only while it is in `playing`, and leaves as it is counted. So it counts once."""

    user: str
    name: str | None = None
    games: int = 0
    skill: Skill | None = None
    proven: Skill | None = None
    began: int = 0  # when its first game ended
    since: float = 0  # when its last did. Of equals, the earlier is listed first
    session: str | None = None  # that game
    change: int = 0  # and the whole points that it moved
    playing: dict[str, Held] = {}
    met: tuple[Meeting, ...] = ()  # in the last day's games
    proofs: tuple[Meeting, ...] = ()

    @classmethod
    def read(cls, stored: bytes, user: str = "") -> "RatedRecord":
        return msgspec.json.decode(stored, type=cls) if stored else cls(user=user)

    @property
    def stored(self) -> bytes:
        return msgspec.json.encode(self) if self.games or self.playing else b""

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def place(self) -> str:
        """Those with no game yet are not shown."""
        if not self.skill:
            return ""
        behind = _ZERO * (1 + self.is_provisional) - round(self.skill.rating)
        return f"{behind:019}-{round(self.since * 1e6):016}"

    @property
    def figures(self) -> Document:
        assert self.skill
        rating, deviation = round(self.skill.rating), round(self.skill.deviation)
        return {"rating": rating, "deviation": deviation, "provisional": self.is_provisional, "games": self.games}

    def shown(self, rank: int) -> Document:
        return present(rank=rank, user=self.user, name=self.name, **self.figures)

    def may_meet(self, rival: str, now: float) -> bool:
        tag = self._tag(rival)
        under_way = sum(each.tag == tag for held in self.playing.values() for each in held.rivals)
        played = sum(each.tag == tag for each in _since(now - DAY, self.met))
        return len(self.playing) < MOST_TABLES and played + under_way < PAIR_GAMES

    def holding(
        self, id: str, seats: Sequence["RatedRecord"], addresses: Mapping[str, str], model: Model, now: float
    ) -> "RatedRecord":
        tags = {user: self._address_tag(address) for user, address in addresses.items()}
        used, rivals = self._proof_tags(now) | {tags.get(self.user)}, []
        for seat, it in enumerate(seats):
            if it.user != self.user:
                tag, address = self._tag(it.user), tags.get(it.user, "")
                if proves := it._is_seasoned(now) and used.isdisjoint(filter(None, (tag, address))):
                    used.add(address)
                rivals.append(Rival(seat, tag, it.proven or model.newcomer, proves, address))
        return replace(self, playing={**self.playing, id: Held(int(now), tuple(rivals))})

    def without(self, id: str) -> "RatedRecord":
        return replace(self, playing={other: held for other, held in self.playing.items() if other != id})

    def after(self, table: Table, model: Model) -> "RatedRecord":
        """With an ended table counted, unless it has been or has no winner."""
        if table.id not in self.playing or not (places := table.standings):
            return self.without(table.id)
        seat = table.seats[number := table.seat_of_user(self.user)]
        # To go out is to lose to everybody, however well the computer then plays the seat.
        place = len(places) + 1 if seat.resigned else places[number]
        record = self.rated(table.id, place, places, model, table.ended_at or table.active_at)
        return replace(record, name=seat.name or self.name)

    def rated(self, id: str, place: int, places: Sequence[int], model: Model, now: float) -> "RatedRecord":
        """With a held game counted, given the player's own place and the rivals' by seat."""
        held, old = self.playing[id], self.skill or model.newcomer
        proving = [rival for rival in held.rivals if rival.proves]
        proven = model.after(self.proven or model.newcomer, place, (it.finish(places) for it in proving))
        skill = model.after(old, place, (it.finish(places) for it in held.rivals))
        skill = replace(skill, rating=min(skill.rating, round(proven.rating + MOST_UNPROVEN, 3)))
        return replace(
            self.without(id),
            games=self.games + 1,
            skill=skill,
            proven=proven,
            began=self.began or int(now),
            since=now,
            session=id,
            change=round(skill.rating) - round(old.rating),
            met=_since(now - DAY, (*self.met, *(Meeting(it.tag, held.at) for it in held.rivals))),
            proofs=_since(now - PROOF_SECONDS, (*self.proofs, *(Meeting(it.proof_tag, held.at) for it in proving))),
        )

    def _is_seasoned(self, now: float) -> bool:
        return not self.is_provisional and now >= self.began + SEASONING_SECONDS

    def _proof_tags(self, now: float) -> set[str]:
        """Of the rivals and the addresses that have given proof lately, or are about to."""
        under_way = [each.proof_tag for held in self.playing.values() for each in held.rivals if each.proves]
        given = [each.tag for each in _since(now - PROOF_SECONDS, self.proofs)]
        return {tag for tags in given + under_way for tag in tags.split()}

    def _address_tag(self, address: str) -> str:
        """So short that it fits a great many addresses, and gives none away."""
        return self._tag(address)[:4]

    def _tag(self, rival: str) -> str:
        """Stands for a rival in this record alone, so that no record keeps the id of a user who has been erased."""
        return digest(f"{self.user}\n{rival}")[:8]


def entered(
    records: Sequence[RatedRecord], addresses: Mapping[str, str], id: str, model: Model, now: float
) -> list[RatedRecord] | None:
    """The records of a new table's seats, each holding it, or `None` if it must not count. `addresses` are by user."""
    if not all(one.may_meet(other.user, now) for one in records for other in records if other is not one):
        return None
    return [record.holding(id, records, addresses, model, now) for record in records]


def _since(time: float, meetings: Sequence[Meeting]) -> tuple[Meeting, ...]:
    return tuple(each for each in meetings if each.at > time)[-MOST_MEETINGS:]
