"""What callers can do at a table, and who may. Each method answers the JSON of a view."""

import secrets
from collections.abc import Callable

import orjson

import dicewright
from dicewright._actions import read_action
from dicewright._documents import Document

from ..guards.callers import Caller
from ..stores.contract import ANSWER_SECONDS
from ..wire.problems import Problem
from . import tokens, views
from .keeper import Keeper
from .retries import Retry
from .session import Session


class Tables:
    """`draw(n)` gives n random bytes in hex."""

    def __init__(self, keeper: Keeper, draw: Callable[[int], str] = secrets.token_hex) -> None:
        self._keeper = keeper
        self._draw = draw

    def create(self, table: Document, caller: Caller, retry: Retry | None) -> bytes:
        secret = retry.key if retry else self._draw(32)
        session = self._new_session(table, secret, secret)
        answer = None
        if not retry or self._claim(session, f"create:{retry.name}"):
            answer = self._keeper.open(session, caller, retry)
        if answer is None:
            session, answer = self._keeper.change(session.id, _nothing, retry)
        return _with(answer, invite=_mint(session, "invite", secret), host_token=_mint(session, "host", secret))

    def join(self, id: str, request: Document, retry: Retry | None) -> bytes:
        secret = retry.key if retry else self._draw(32)
        if "player_seed" in request and "commitment" not in request:
            detail = "is required with a player seed, which proves nothing unless the commitment came first"
            raise Problem.in_body("invalid_request", [("/commitment", detail)])

        def sit(session: Session, now: float) -> dict[str, int]:
            if not tokens.matches(request["invite"], session.invite):
                raise Problem("unauthorized", "that is not this table's invite")
            if request.get("commitment", session.commitment).lower() != session.commitment:
                raise Problem("wrong_commitment", "that is not this session's commitment")
            player: Document = {name: request[name] for name in ("name", "player_seed") if name in request}
            player["token"] = tokens.hashed(_mint(session, "seat", secret))
            seat = session.join(request.get("seat"), player, now)
            session.promise = self._keeper.notary.promise(session, now, seat)
            return {"seat": seat}

        session, answer = self._keeper.change(id, sit, retry)
        return _with(answer, token=_mint(session, "seat", secret))

    def act(self, id: str, token: str, request: Document, retry: Retry | None) -> bytes:
        def move(session: Session, now: float) -> None:
            seat = tokens.seat_of(session, token)
            session.act(seat, read_action(request["action"], "/action"), request["moves_made"], now)

        return self._keeper.change(id, move, retry)[1]

    def leave(self, id: str, token: str, retry: Retry | None) -> bytes:
        def stand_up(session: Session, now: float) -> None:
            session.leave(tokens.seat_of(session, token), now)
            session.promise = self._keeper.notary.promise(session, now)

        return self._keeper.change(id, stand_up, retry)[1]

    def resign(self, id: str, token: str, retry: Retry | None) -> bytes:
        def give_up(session: Session, now: float) -> None:
            session.resign(tokens.seat_of(session, token), now)

        return self._keeper.change(id, give_up, retry)[1]

    def cancel(self, id: str, token: str, retry: Retry | None) -> bytes:
        def close(session: Session, now: float) -> None:
            if not tokens.matches(token, session.host_token):
                raise Problem("unauthorized", "this needs the table's host token, as `Authorization: Bearer TOKEN`")
            session.cancel(now)

        return self._keeper.change(id, close, retry)[1]

    def rematch(self, id: str, token: str, caller: Caller) -> bytes:
        """Open the one rematch of a finished table, or find it. Whoever opened it is its host."""
        old = self._keeper.load(id)
        if not tokens.matches(token, old.host_token):
            tokens.seat_of(old, token)
        if not old.result:
            raise Problem("not_finished", "a rematch can be opened once this game has ended")
        if not old.rematch:
            computers = [
                {"seat": n, "level": seat["computer"]} for n, seat in enumerate(old.seats) if "computer" in seat
            ]
            # Its invite needs no secret but its seed, so that it can be made again for each of the old players.
            new = self._new_session({**old.state.setup, "clock": old.clock, "computers": computers}, "", token)
            if self._claim(new, f"rematch:{id}"):
                self._keeper.open(new, caller, None)
            old, _ = self._keeper.change(id, lambda it, now: None if it.rematch else it.offer_rematch(new.id, now))
        new = self._keeper.load(old.rematch or "")
        host_token = _mint(new, "host", token)
        hosting = {"host_token": host_token} if tokens.matches(host_token, new.host_token) else {}
        return _with(orjson.dumps(views.view(new, [])), invite=_mint(new, "invite", ""), **hosting)

    def _new_session(self, table: Document, invite_secret: str, host_secret: str) -> Session:
        seed, now, settings = self._draw(32), self._keeper.now(), self._keeper.settings
        state = dicewright.start(
            table["game"], players=table.get("players"), options=table.get("options"), seed=seed
        ).state
        commitment = dicewright.commitment(seed)
        return Session(
            id=self._draw(16),
            state=state,
            commitment=commitment,
            moves_hash=commitment,
            seats=_seats(state.game.players, table.get("computers", [])),
            invite=tokens.hashed(tokens.mint(seed, "invite", invite_secret)),
            host_token=tokens.hashed(tokens.mint(seed, "host", host_secret)),
            clock=table.get("clock"),
            idle_seconds=settings.idle_seconds,
            deadline=now + settings.session_seconds,
            active_at=now,
            key_id=self._keeper.notary.current_key().id,
        )

    def _claim(self, session: Session, name: str) -> bool:
        """Give a new session the id that the first request of that name drew. False if that one is stored already."""
        drawn = session.id.encode()
        first = self._keeper.store.reserve(name, drawn, ANSWER_SECONDS)
        session.id = first.decode()
        return first == drawn or self._keeper.store.load(session.id) is None


def _seats(players: int, computers: list[Document]) -> list[Document]:
    seats: list[Document] = [{} for _ in range(players)]
    for index, computer in enumerate(computers):
        seat = computer["seat"]
        if seat >= players or seats[seat]:
            detail = f"must be from 0 to {players - 1}" if seat >= players else "is listed twice"
            raise Problem.in_body("invalid_request", [(f"/computers/{index}/seat", detail)])
        seats[seat] = {"computer": computer["level"]}
    if all(seats):
        raise Problem.in_body("invalid_request", [("/computers", "must leave a seat for a person")])
    return seats


def _nothing(session: Session, now: float) -> None:
    """A change for a retry, which gets the kept answer before any change is tried."""


def _mint(session: Session, purpose: str, secret: str) -> str:
    assert session.state.seed
    return tokens.mint(session.state.seed, purpose, secret)


def _with(answer: bytes, **secret_fields: str) -> bytes:
    """Tokens join an answer on its way out, so that the kept copy has none."""
    return orjson.dumps(orjson.loads(answer) | secret_fields)
