"""A method for each route, written once for both kinds of client."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar
from urllib.parse import quote, urlencode

from dicewright import host

from . import documents as d
from ._driver.follower import Follower
from ._driver.lobby import Lobby
from ._driver.player import SeatDriver
from ._driver.retries import send
from ._driver.steps import Request, Store, Task, Tell, present, segment, session_path
from ._driver.table import Table
from ._link import Link, key_or_fresh
from ._methods import Telling, call, iteration
from ._proofs import read_ticket
from ._ticket import Ticket

Document = Mapping[str, Any]
Save = Callable[[Ticket], object]
Seat = TypeVar("Seat")
#: What a `claim` returns.
Claimed = TypeVar("Claimed")

LONGEST_PAGE = 100


class Routes(Generic[Seat, Claimed]):
    def __init__(self, link: Link, keys: d.KeySet | None) -> None:
        self._link = link
        self._keys = keys
        self._lobby = Lobby(link)
        self._unsettled: dict[str, Ticket] = {}

    @call
    def list_games(self) -> Task[list[d.Game]]:
        catalogue: d.Catalogue = yield from self._get("/v1/games")
        return catalogue["games"]

    @call
    def get_game(self, id: str) -> Task[d.Game]:
        return self._get(f"/v1/games/{quote(id, safe='')}")

    @call
    def start(
        self,
        game: str,
        *,
        players: int | None = None,
        options: Document | None = None,
        seed: str | None = None,
        player_seeds: Sequence[str] | None = None,
        table_dice: bool | None = None,
    ) -> Task[d.Step]:
        """Start a stateless game. With no seed, the service draws one."""
        dice = present(seed=seed, player_seeds=player_seeds, table_dice=table_dice)
        return self._post("/v1/start", present(game=game, players=players, options=options, **dice))

    @call
    def step(self, state: Document, action: Document) -> Task[d.Step]:
        return self._post("/v1/step", {"state": state, "action": action})

    @call
    def legal_moves(self, state: Document) -> Task[d.Step]:
        """The state as a step, with no rolls or events."""
        return self._post("/v1/legal-moves", {"state": state})

    @call
    def observe(self, step: Document, seat: int | None = None) -> Task[d.Step]:
        """The step as that seat sees it, or else a watcher. It has no seed, so it is safe to send to them."""
        return self._post("/v1/observe", present(step=step, seat=seat))

    @call
    def describe(
        self, state: Document, moves: Sequence[Document] | None = None, *, revealed: bool = False
    ) -> Task[d.Description]:
        """Labels, dice and a table of scores for the state, or for where some recorded moves led from it.

        A whole state of a running game is shown as the seat to move sees it, unless its secrets are `revealed`.
        """
        return self._post("/v1/describe", present(state=state, moves=moves, revealed=revealed or None))

    @call
    def replay(self, setup: Document, actions: Sequence[Document]) -> Task[d.Replay]:
        return self._post("/v1/replay", {**setup, "actions": actions})

    @call
    def rolls(self, seed: str, *, move: int, sides: Sequence[int], player_seeds: Sequence[str] = ()) -> Task[d.Working]:
        body = {"seed": seed, "player_seeds": player_seeds, "move": move, "sides": sides}
        return self._post("/v1/rolls", body)

    @call
    def notation(self, text: str, dialect: str | None = None) -> Task[d.NotationReading]:
        """A typed roll as actions for a tray. Raises `AmbiguousNotation` if it needs a `dialect`."""
        return self._post("/v1/notation", {"text": text, "dialect": dialect})

    @call
    def verify(
        self,
        transcript: Document,
        *,
        commitment: str | None = None,
        seat: int | None = None,
        player_seed: str | None = None,
        promise: str | None = None,
        seen: Sequence[Document] | None = None,
    ) -> Task[d.Verification]:
        """The service's own opinion of a proof or a transcript. A player should use `Player.verify` instead."""
        kept = present(commitment=commitment, seat=seat, player_seed=player_seed, promise=promise, seen=seen)
        proof = transcript if "transcript" in transcript else {"transcript": transcript}
        if twice := [name for name, value in kept.items() if proof.get(name) not in (None, value)]:
            raise ValueError(f"{twice[0]} differs from the one in the proof; give only one")
        return self._post("/v1/verify", {**proof, **kept})

    @call
    def advice(self, state: Document) -> Task[d.Advice]:
        return self._post("/v1/advice", {"state": state})

    @call
    def review(
        self,
        transcripts: Sequence[Document] | None = None,
        *,
        dice: Sequence[Document] | None = None,
        sheet: Document | None = None,
    ) -> Task[d.Review]:
        """Review games, test real dice, or both."""
        given = {"transcripts": transcripts, "dice": dice, "sheet": sheet}
        return self._post("/v1/review", {name: it for name, it in given.items() if it is not None})

    @call
    def get_keys(self) -> Task[d.KeySet]:
        return self._get("/.well-known/jwks.json")

    @call
    def health(self) -> Task[d.Health]:
        """Asks once, with no retry."""
        return self._get("/healthz", patience=0)

    @call
    def ready(self) -> Task[d.Health]:
        """Asks once, with no retry."""
        return self._get("/readyz", patience=0)

    @call
    def create_session(
        self,
        game: str,
        *,
        players: int | None = None,
        options: Document | None = None,
        clock: Document | None = None,
        computers: Sequence[Document] | None = None,
        lockstep: bool = False,
        idempotency_key: str | None = None,
    ) -> Task[d.OpenedSession]:
        """Open a table. The host takes no seat by this, and joins with the invite like anybody else.

        At a `lockstep` table nobody can foresee the dice, and every player must be following for each throw.
        """
        table = present(game=game, players=players, options=options, clock=clock, computers=computers)
        return self._open(table, lockstep, idempotency_key)

    def _open(self, table: dict[str, Any], lockstep: bool, idempotency_key: str | None) -> Task[d.OpenedSession]:
        table |= present(lockstep=lockstep or None)
        return self._lobby.open(self._link.patience, table, key_or_fresh(idempotency_key))

    @call
    def cancel_session(self, id: str, host_token: str, *, idempotency_key: str | None = None) -> Task[d.View]:
        key = key_or_fresh(idempotency_key)
        return self._post(session_path(id, "/cancel"), token=host_token, key=key)

    @call
    def rematch(self, id: str, token: str, *, rotate: bool = False) -> Task[d.OpenedSession]:
        """Open a finished table's rematch, or get its invite. The host's token will do, and so will a ticket's.

        With `rotate`, everybody moves on by one seat, unless another player has already opened it without.
        """
        return self._lobby.rematch(self._link.patience, id, token, rotate)

    @call
    def get_session(
        self, id: str, *, after: int | None = None, wait: int | None = None, token: str | None = None
    ) -> Task[d.View]:
        """Where the game has secrets, this is a watcher's view, or that of the seat whose `token` you give."""
        return self._get(session_path(id), token=token, after=after, wait=wait)

    @call
    def get_transcript(self, id: str) -> Task[d.Transcript]:
        return self._get(session_path(id, "/transcript"))

    @call
    def get_public_board(
        self,
        app: str,
        board: str,
        *,
        user: str | None = None,
        search: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Task[d.BoardPage]:
        """One page of an app's public leaderboard. With `user`, the entries round that user's.

        With `search`, those whose name or user holds that text: a page can be short or empty, and have a `next_cursor`.
        """
        return self._get(_public_board_path(app, board), user=user, search=search, limit=limit, cursor=cursor)

    @iteration
    def public_board_entries(self, app: str, board: str) -> Telling[d.BoardEntry]:
        """Every entry, the best first."""
        return Telling(self._items(_public_board_path(app, board), "entries"))

    @call
    def join(
        self,
        id: str,
        invite: str,
        *,
        name: str | None = None,
        seat: int | None = None,
        save: Save | None = None,
        lockstep: bool = False,
        claim: Callable[[str, str], Claimed] | None = None,
        player_seed: str | None = None,
        idempotency_key: str | None = None,
        ticket: Document | None = None,
    ) -> Task[Seat]:
        """Take a seat, with a fresh seed of your own and a checked promise.

        `save` gets the ticket before the join is sent and whenever it changes, so that `resume` can always go on.
        Give the last one as `ticket`, if there is one: a seat that it has at this table is taken up instead.
        `lockstep` insists on such a table. There, processes that play one seat must share a `claim(name, text)`, which
        stores the text unless the name has one, atomically, and returns the text that the name then has.
        A `player_seed` that you give must be random, secret, and for this table alone. An `idempotency_key` needs one.
        """
        wanted = present(session=id, invite=invite, name=name, seat=seat, lockstep=lockstep, keys=self._keys)
        wanted |= _own_values(player_seed, idempotency_key)
        saved = None if ticket is None else read_ticket(ticket)
        return self._seat((yield from self._lobby.join(self._link.patience, wanted, Store(save, claim), saved)))

    @call
    def resume(
        self, ticket: Document, *, save: Save | None = None, claim: Callable[[str, str], Claimed] | None = None
    ) -> Task[Seat]:
        """Come back to a seat. The player's `view` has the updates that were missed."""
        return self._seat((yield from self._lobby.resume(self._link.patience, read_ticket(ticket), Store(save, claim))))

    @iteration
    def watch(
        self,
        id: str,
        *,
        after: int = 0,
        poll: bool = False,
        until_rematch: bool = False,
        patience: float = math.inf,
        token: str | None = None,
    ) -> Telling[d.View]:
        """The table's view at once, and again whenever it changes, until the game ends.

        Between them, the views' `updates` have every update since version `after`, once and in order. A lost
        connection is made again for `patience` seconds. `until_rematch` stays on for word of a rematch.
        A seat's `token` shows that seat's secrets.
        """
        follower = Follower(Table(self._link, id, token=token), after, patience, poll=poll, until_rematch=until_rematch)
        return Telling(follower.views(self._link.patience))

    @iteration
    def updates(
        self,
        id: str,
        *,
        after: int = 0,
        poll: bool = False,
        until_rematch: bool = False,
        patience: float = math.inf,
        token: str | None = None,
    ) -> Telling[d.Update]:
        """As `watch`, but the bare updates, which spares a request for each."""
        follower = Follower(Table(self._link, id, token=token), after, patience, poll=poll, until_rematch=until_rematch)
        return Telling(follower.updates(self._link.patience))

    def _seat(self, player: SeatDriver) -> Seat:
        raise NotImplementedError

    def _send(self, request: Request, patience: float | None = None) -> Task[Any]:
        return send(self._link, request, self._link.patience if patience is None else patience)

    def _get(self, path: str, **query: Any) -> Task[Any]:
        return self._query("GET", path, **query)

    def _query(
        self, method: str, path: str, *, patience: float | None = None, token: str | None = None, **query: Any
    ) -> Task[Any]:
        pairs = urlencode(present(**query))
        request = Request(method, f"{path}?{pairs}" if pairs else path, token=token, wait=query.get("wait"))
        return self._send(request, patience)

    def _post(
        self, path: str, body: Document | None = None, *, token: str | None = None, key: str | None = None
    ) -> Task[Any]:
        return self._send(Request("POST", path, body, token, key))

    def _items(self, path: str, field: str, **query: Any) -> Task[None]:
        """Tells that field's items from every page. A page is asked for only when the last is used up."""
        cursor = None
        while True:
            page = yield from self._get(path, limit=LONGEST_PAGE, cursor=cursor, **query)
            for item in page[field]:
                yield Tell(item)
            if not (cursor := page.get("next_cursor")):
                return


def _own_values(player_seed: str | None, key: str | None) -> dict[str, Any]:
    """What the caller brings to a join, in place of fresh values."""
    if player_seed is None:
        if key is not None:
            raise ValueError(
                "a join with your own idempotency key needs your own player seed, to be the same each time"
            )
        return {}
    if defect := host.seed_defect(player_seed):
        raise ValueError(f"the player seed {defect}")
    return present(player_seed=player_seed, key=None if key is None else key_or_fresh(key))


def _public_board_path(app: str, board: str) -> str:
    return f"/v1/apps/{segment('app', app)}/boards/{segment('board', board)}"
