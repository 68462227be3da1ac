"""A leaderboard's definition, and one user's record on it, as values that never change."""

from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

import dicewright
from dicewright import Game, InvalidRequest
from dicewright.host import Document, escape, options_of, unknown

from ..sessions.errors import Refused
from ..sessions.opening import refuse_lockstep_if_it_hides
from ..sessions.seating import new_seats
from ..sessions.table import Clock, Seat, Table
from ..sessions.views import present, timestamp

# A place starts with this less the score, so that the best comes first as text.
_ZERO = 5 * 10**18

MOVE_SECONDS = 60
# With a longer clock, a player who is losing could sit out the table's lifetime, and it would end with no winner.
MOST_MOVE_SECONDS = 300


class Queue(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """How the tables of a rated board are played."""

    clock: Clock
    lockstep: bool
    computer_after: int | None = None

    @classmethod
    def from_request(cls, request: Document, game: Game[Any]) -> "Queue":
        clock, lockstep = request.get("clock", {}), request.get("lockstep", False)
        if clock.get("on_timeout", "resign") != "resign":
            detail = 'must be "resign" on a rated board, where running out of time is a loss'
            raise InvalidRequest(detail, "/queue/clock/on_timeout")
        if lockstep:
            refuse_lockstep_if_it_hides(game, "/queue/lockstep")
        seconds = clock.get("seconds", MOVE_SECONDS)
        return cls(clock=Clock(seconds, "resign"), lockstep=lockstep, computer_after=request.get("computer_after"))


class Board(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    game: str
    players: int
    options: Document
    computers: list[Document]
    free_options: list[str]
    max_games_per_user: int | None = None
    closes_at: float | None = None
    public: bool = False
    ranking: Literal["rating"] | None = None
    queue: Queue | None = None  # a rated board has one, and no other does

    @classmethod
    def from_request(cls, request: Document) -> "Board":
        state = dicewright.start(request["game"], players=request.get("players"), options=request.get("options")).state
        options, free = options_of(type(state.game)), request.get("free_options", [])
        for index, name in enumerate(free):
            if name not in options:
                raise InvalidRequest(unknown("option", name, options), f"/free_options/{index}")
        if ranking := request.get("ranking"):
            _refuse_unless_ratable(request, state.game)
        elif "queue" in request:
            raise InvalidRequest('is only for a rated board; add "ranking": "rating"', "/queue")
        return cls(
            game=state.game.id,
            players=state.game.players,
            options=state.setup["options"],
            computers=_computers(new_seats(state.game.players, request.get("computers", []))),
            free_options=sorted(set(free)),
            max_games_per_user=request.get("max_games_per_user"),
            closes_at=request.get("closes_at"),
            public=request.get("public", False),
            ranking=ranking,
            queue=Queue.from_request(request.get("queue", {}), state.game) if ranking else None,
        )

    @classmethod
    def read(cls, definition: bytes) -> "Board":
        return msgspec.json.decode(definition, type=cls)

    @property
    def setup(self) -> tuple[object, ...]:
        """What makes its scores comparable."""
        return (
            self.game,
            self.players,
            self._fixed_options(self._game()),
            self.computers,
            self.free_options,
            self.ranking,
        )

    def shown(self, name: str) -> Document:
        fields = msgspec.structs.asdict(self) | {"closes_at": timestamp(self.closes_at)}
        return present(board=name, **fields | {"queue": msgspec.to_builtins(self.queue)})

    def fits(self, table: Table) -> bool:
        try:
            self.refuse_unless_fit(table)
        except InvalidRequest:
            return False
        return True

    def refuse_unless_fit(self, table: Table) -> None:
        game = table.state.game
        if game.id != self.game:
            raise InvalidRequest(f"must be {self.game} on this board", "/game")
        if game.players != self.players:
            raise InvalidRequest(f"must be {self.players} on this board", "/players")
        for name, value in self._fixed_options(self._game()).items():
            if getattr(game, name) != value:
                raise InvalidRequest(f"must be {_json(value)} on this board", f"/options/{escape(name)}")
        if _computers(table.seats) != self.computers:
            raise InvalidRequest(f"must be {_json(self.computers)} on this board", "/computers")
        for number, seat in enumerate(table.seats):
            if not (seat.computer or seat.user):
                raise InvalidRequest(f"must have every person's seat on a board, and lacks seat {number}", "/reserved")

    def refuse_if_closed_at(self, now: float) -> None:
        if self.closes_at is not None and now > self.closes_at:
            raise Refused("board_closed", f"the board closed at {timestamp(self.closes_at)}")

    def _game(self) -> Game[Any]:
        return dicewright.start(self.game, players=self.players, options=self.options).state.game

    def _fixed_options(self, game: Game[Any]) -> Document:
        return {name: getattr(game, name) for name in options_of(type(game)) if name not in self.free_options}


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table counts only while it is in `waiting` or `playing`, and leaves as it is counted. So it counts once."""

    user: str
    name: str | None = None
    games: int = 0
    score: int | None = None
    low_wins: bool = False
    since: float = 0  # when it got that score. Of equals, the earlier is listed first
    session: str | None = None
    by_app: bool = False
    waiting: dict[str, float] = {}  # tables that hold one of the user's tries, and since when
    playing: tuple[str, ...] = ()

    @classmethod
    def read(cls, stored: bytes, user: str = "") -> "Record":
        return msgspec.json.decode(stored, type=cls) if stored else cls(user=user)

    @property
    def stored(self) -> bytes:
        return msgspec.json.encode(self) if self.games or self.waiting else b""

    @property
    def place(self) -> str:
        """Those with no score come last, and those with no game yet are not shown."""
        if not self.games:
            return ""
        behind = 2 * _ZERO - 1 if self.score is None else _ZERO + (self.score if self.low_wins else -self.score)
        return f"{behind:019}-{round(self.since * 1e6):016}"

    def shown(self, rank: int) -> Document:
        fields = {name: getattr(self, name) for name in ("user", "name", "score", "games", "session")}
        return present(rank=rank, **fields, by_app=self.by_app or None)

    def tries_beside(self, id: str) -> int:
        return self.games + len(self.waiting) - (id in self.waiting or id in self.playing)

    def holding(self, id: str, now: float) -> "Record":
        return self if id in self.playing else replace(self, waiting={**self.waiting, id: now})

    def releasing(self, id: str) -> "Record":
        return replace(self, waiting={other: at for other, at in self.waiting.items() if other != id})

    def without(self, id: str) -> "Record":
        """With the try given back that a table holds or has spent, unless its result has been counted."""
        playing = tuple(other for other in self.playing if other != id)
        return replace(self.releasing(id), games=self.games - (id in self.playing), playing=playing)

    def with_score_of(self, other: "Record") -> "Record":
        return replace(self, score=other.score, session=other.session, by_app=other.by_app)

    def after(self, table: Table) -> "Record":
        """With that table's start and end counted, as far as they have happened and have not been."""
        if table.voided:
            return self.without(table.id)
        if not table.started:
            return self.releasing(table.id) if table.result else self
        seat = table.seat_of_user(self.user)
        record = self._begun(table, seat) if table.id in self.waiting else self
        return record._ended(table, seat) if table.result and table.id in record.playing else record

    def _begun(self, table: Table, seat: int) -> "Record":
        record = self if self.games else replace(self, since=table.active_at, score=0 if table.seats[1:] else None)
        name, playing = table.seats[seat].name or self.name, (*self.playing, table.id)
        return replace(record.releasing(table.id), name=name, games=self.games + 1, playing=playing)

    def _ended(self, table: Table, seat: int) -> "Record":
        assert table.result
        record = replace(self, playing=tuple(id for id in self.playing if id != table.id))
        by_app, at = table.seats[seat].by_app, table.active_at
        if len(table.seats) > 1:
            # Where everybody resigned, one of them still has the first place.
            if not table.standings or table.standings[seat] != 1 or table.seats[seat].resigned:
                return record
            return replace(record, score=(self.score or 0) + 1, since=at, by_app=self.by_app or by_app)
        score, low_wins = table.result["scores"][0], bool(table.state.game.low_wins)
        is_best = self.score is None or (score < self.score if low_wins else score > self.score)
        if table.result["reason"] != "finished" or not is_best:
            return record
        return replace(record, score=score, low_wins=low_wins, since=at, session=table.id, by_app=by_app)


def _refuse_unless_ratable(request: Document, game: Game[Any]) -> None:
    if game.players < 2:
        raise InvalidRequest("must be 2 or more on a rated board, since a rating comes from beating others", "/players")
    reasons = {
        "computers": "only games between people count; see the queue's computer_after",
        "free_options": "its queue opens every table alike",
        "max_games_per_user": "a rating needs many games",
    }
    for name, reason in reasons.items():
        if request.get(name):
            raise InvalidRequest(f"cannot be used on a rated board: {reason}", f"/{name}")


def _computers(seats: tuple[Seat, ...]) -> list[Document]:
    return [{"seat": number, "level": seat.computer} for number, seat in enumerate(seats) if seat.computer]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
