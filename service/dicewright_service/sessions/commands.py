"""What callers can do at a table, and who may. Each method answers the JSON of a view."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from dicewright import InvalidRequest
from dicewright.host import Document, read_action

from ..runtime.callers import Caller
from . import owners, tokens, views
from .change import Change
from .errors import Damaged, NoSuchSession, Refused
from .idempotency import Retry
from .opening import Opening
from .owners import OWNER_FIELDS, ByApp
from .rematches import Boards
from .seating import new_seats
from .sight import Viewer
from .table import REVOKED, Clock, Meter, Owner, Seat, Table
from .transactions import Admit, Transactions


class Commands:
    """`draw(n)` gives n random bytes in hex."""

    def __init__(self, transactions: Transactions, opening: Opening, draw: Callable[[int], str]) -> None:
        self._transactions = transactions
        self._signer = transactions.signer
        self._quotas = transactions.quotas
        self._opening = opening
        self._draw = draw

    def create(self, request: Document, caller: Caller, retry: Retry | None, admit: Admit | None = None) -> bytes:
        secret = retry.key if retry else self._draw(32)
        state = self._opening.start(request)
        seats = new_seats(state.game.players, request.get("computers", []), request.get("reserved", []))
        clock = Clock(**request["clock"]) if "clock" in request else None
        lockstep = request.get("lockstep", False)
        table = self._opening.new_table(
            state, seats, clock, lockstep=lockstep, invite_secret=secret, host_secret=secret
        )
        table = replace(table, opener=self._quotas.accounts(caller, table))
        if caller.app:
            owner = Owner(app=caller.app.name, **{name: request[name] for name in OWNER_FIELDS if name in request})
            table = owners.owned(replace(table, owner=owner), secret)
        table, answer = self._opening.open(table, caller, f"create:{retry.name}" if retry else None, admit, retry)
        if answer is None:  # a retry, which gets the kept answer before any change is tried
            table, answer = self._transactions.change(table.id, lambda _: None, retry)
        secrets = {
            "invite": tokens.mint_at(table, "invite", secret),
            "host_token": tokens.mint_at(table, "host", secret),
        }
        return tokens.with_secrets(answer, **secrets, invites=owners.invites(table, secret))

    def join(
        self,
        id: str,
        request: Document,
        retry: Retry | None,
        by_app: ByApp | None = None,
        *,
        caller: Caller | None = None,
        boards: Boards | None = None,
    ) -> bytes:
        """The caller pays for the seat, wherever its token is then used."""
        secret = retry.key if retry else self._draw(32)
        if by_app:  # which may seat several users under one key
            secret += f"\n{by_app.user}"
        if "player_seed" in request and "commitment" not in request:
            detail = "is required with a player seed, which proves nothing unless the commitment came first"
            raise InvalidRequest(detail, "/commitment")

        def sit(change: Change) -> int:
            table, invite = change.table, by_app or request["invite"]
            user, meant = owners.user_invited(table, invite), owners.seat_meant(table, invite)
            if request.get("commitment", table.commitment).lower() != table.commitment:
                raise Refused("wrong_commitment", "that is not this session's commitment")
            token = tokens.hashed(tokens.mint_at(table, "seat", secret))
            change.payer = self._quotas.accounts(caller, table, user, token) if caller else ()
            if user in table.users and not by_app and table.seats[own := table.seat_of_user(user)].token == REVOKED:
                change.come_back(own, token)
                change.set(promise=self._signer.promise(change.table, change.now, own))
                return own
            player = Seat(
                name=request.get("name"),
                player_seed=request.get("player_seed"),
                share_commitment=request.get("share_commitment"),
                token=token,
                user=user,
                by_app=bool(by_app),
                meter=Meter(change.payer) if change.payer else None,
            )
            wanted = request.get("seat", None if meant is None or table.seats[meant].taken else meant)
            seat = change.join(player, wanted, request.get("player_seeds", ()))
            self._quotas.require_room(change.payer, change.now)
            if boards:
                boards.enter_seat(change.table, seat)
            change.set(promise=self._signer.promise(change.table, change.now, seat))
            return seat

        def seated(table: Table) -> int:
            return tokens.seat_of(table, tokens.mint_at(table, "seat", secret))

        table, answer = self._transactions.change(id, sit, retry, seated)
        return tokens.with_secrets(answer, token=tokens.mint_at(table, "seat", secret))

    def act(self, id: str, actor: str | ByApp, request: Document, retry: Retry | None) -> bytes:
        def move(change: Change) -> None:
            seat = owners.seat_acting(change.table, actor)
            action = read_action(request["action"], "/action", change.table.state.game)
            choice = change.choose(seat, action, request["moves_made"])
            self._quotas.require_room_to_move(change, seat, action)
            change.throw(choice)

        return self._transactions.move(id, request["moves_made"], move, retry, _seat_of(actor))

    def share(self, id: str, token: str, request: Document, retry: Retry | None) -> bytes:
        move, share = request["move"], request["share"]

        def give(change: Change) -> None:
            change.take_share(tokens.seat_of(change.table, token), move, share, request["next_commitment"])

        try:
            return self._transactions.move(id, move - 1, give, retry)
        except Refused as refusal:
            if refusal.code in ("stale_move", "session_over", "seat_resigned"):  # unless it is being sent again
                table = self._transactions.look(id)
                thrown = self._transactions.repository.find_move(table, move)
                if thrown and thrown.shares and thrown.shares[tokens.seat_of(table, token)] == share:
                    return views.view(table)
            raise

    def leave(self, id: str, token: str, retry: Retry | None) -> bytes:
        def stand_up(change: Change) -> None:
            change.leave(tokens.seat_of(change.table, token))
            change.set(promise=self._signer.promise(change.table, change.now))

        return self._transactions.change(id, stand_up, retry)[1]

    def resign(self, id: str, actor: str | ByApp, retry: Retry | None) -> bytes:
        def give_up(change: Change) -> None:
            change.resign(owners.seat_acting(change.table, actor))

        return self._transactions.change(id, give_up, retry, _seat_of(actor))[1]

    def cancel(self, id: str, token: str, retry: Retry | None) -> bytes:
        def close(change: Change) -> None:
            if not tokens.matches(token, change.table.host_token):
                raise Refused("unauthorized", f"this needs the table's host token, {tokens.HOW}")
            change.cancel()

        return self._transactions.change(id, close, retry)[1]

    def abort(self, id: str, app: str, retry: Retry | None) -> bytes:
        def end(change: Change) -> None:
            owners.refuse_unless_owner(change.table, app)
            change.abort()

        return self._transactions.change(id, end, retry)[1]

    def reinvite(self, id: str, by_app: ByApp, caller: Caller, retry: Retry | None) -> Document:
        """A new invite for a user's seat. Its old invite and its token stop working."""
        secret = retry.key if retry else self._draw(32)

        def invite(change: Change) -> int:
            table = change.table
            owners.refuse_unless_owner(table, by_app.app)
            if by_app.user not in table.users:
                raise InvalidRequest("has no seat at this table", "/user")
            seat = table.seat_of_user(by_app.user)
            change.reinvite(seat, tokens.hashed(tokens.mint_at(table, f"new invite to seat {seat}", secret)))
            change.payer = self._quotas.accounts(caller, table)  # not the user's share, which a thief could spend
            self._quotas.require_room(change.payer, change.now)
            if change.updates:
                change.set(promise=self._signer.promise(change.table, change.now))
            return seat

        table, _ = self._transactions.change(id, invite, retry)
        seat = table.seat_of_user(by_app.user)
        return {"seat": seat, "invite": tokens.mint_at(table, f"new invite to seat {seat}", secret)}

    def reclaim(self, id: str, user: str, caller: Caller, retry: Retry | None) -> bytes:
        """A new token for the seat of a user of the table's app. Its old token stops working."""
        secret = f"{retry.key if retry else self._draw(32)}\n{user}"

        def token_at(table: Table) -> str:
            return tokens.mint_at(table, "reclaimed seat", secret)

        def take_over(change: Change) -> int:
            table, seat = change.table, owners.seat_of_player(change.table, user)
            change.reclaim(seat, tokens.hashed(token_at(table)))
            change.payer = self._quotas.accounts(caller, table, user)
            self._quotas.require_room(change.payer, change.now)
            change.set(promise=self._signer.promise(change.table, change.now, seat))
            return seat

        table, answer = self._transactions.change(id, take_over, retry, lambda it: tokens.seat_of(it, token_at(it)))
        return tokens.with_secrets(answer, token=token_at(table))

    def revoke_tokens(self, user: str, tables: Iterable[str]) -> None:
        """Those of the user's ended games, with which a lost device could go on opening rematches."""

        def revoke(change: Change) -> None:
            change.revoke(change.table.seat_of_user(user))

        for id in tables:
            with suppress(NoSuchSession, Damaged):
                table = self._transactions.repository.load(id)
                if table.result and any(it.user == user and it.token not in (None, REVOKED) for it in table.seats):
                    self._transactions.change(id, revoke)


def _seat_of(actor: str | ByApp) -> Viewer:
    return partial(owners.seat_acting, actor=actor)
