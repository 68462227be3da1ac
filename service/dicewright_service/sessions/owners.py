"""What makes a table an app's, and what that app alone may do and see."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from dicewright.host import Document

from . import tokens
from .errors import NoSeat, NoSuchSession, Refused
from .table import Owner, Table

OWNER_FIELDS = ("metadata", "tag", "board", "start_seconds")
PRIVATE_FIELDS = ("metadata", "tag")


class ByApp(NamedTuple):
    """An app's word that it acts for one of its users, in place of an invite or a token."""

    app: str
    user: str


def owned(table: Table, secret: str) -> Table:
    """An app's new table, with its date and an invite for each reserved seat."""
    assert table.owner
    seats = list(table.seats)
    for invite in invites(table, secret):
        seats[invite["seat"]] = replace(seats[invite["seat"]], invite=tokens.hashed(invite["invite"]))
    owner = replace(table.owner, created_at=table.active_at)
    return replace(table, owner=owner, seats=tuple(seats), turn_began_at=table.active_at)


def invites(table: Table, secret: str) -> list[Document]:
    """Those of the reserved seats, which can be made again for whoever knows `secret`."""
    return [
        {"seat": number, "invite": invite_to(table, number, secret)}
        for number, seat in enumerate(table.seats)
        if seat.invite or (seat.user and not seat.taken)
    ]


def invite_to(table: Table, seat: int, secret: str) -> str:
    return tokens.mint_at(table, f"invite to seat {seat}", secret)


def refuse_unless_owner(table: Table, app: str) -> None:
    """To an app, another's table is no table."""
    if not table.owner or table.owner.app != app:
        raise NoSuchSession


def user_invited(table: Table, invite: str | ByApp) -> str | None:
    """Whose seat an invite is for. The table's own is for nobody's."""
    if isinstance(invite, ByApp):
        refuse_unless_owner(table, invite.app)
        return invite.user
    for seat in table.seats:
        if seat.invite and tokens.matches(invite, seat.invite):
            return seat.user
    if not tokens.matches(invite, table.invite) and seat_meant(table, invite) is None:
        raise Refused("unauthorized", "that is not this table's invite")
    return None


def seat_meant(table: Table, invite: str | ByApp) -> int | None:
    """At a rotated rematch, each player's invite leads to a seat, though it reserves none."""
    if isinstance(invite, ByApp) or not (table.origin and table.origin.shift):
        return None
    unreserved = (number for number, seat in enumerate(table.seats) if not (seat.invite or seat.computer))
    return next((at for at in unreserved if tokens.matches(invite, tokens.hashed(invite_to(table, at, "")))), None)


def seat_acting(table: Table, actor: str | ByApp) -> int:
    """The seat of a token, or of a user for whom the app took it. A player with a device is never acted for."""
    if isinstance(actor, str):
        return tokens.seat_of(table, actor)
    refuse_unless_owner(table, actor.app)
    for number, seat in enumerate(table.seats):
        if seat.by_app and seat.user == actor.user:
            return number
    raise Refused("unauthorized", "the app has taken no seat for that user; one who joined by invite acts by token")


def seat_of_player(table: Table, user: str) -> int:
    if user not in table.users:
        raise NoSeat
    return table.seat_of_user(user)


def seat_looking(token: str, user: str, app: str | None, table: Table) -> int | None:
    """As `seat_acting`, for a look at a table, which a watcher or the host may take too."""
    if not user:
        return tokens.seat_of(table, token) if token and not tokens.matches(token, table.host_token) else None
    if not app:
        raise Refused("unauthorized", "`user` needs an app's key")
    return seat_acting(table, ByApp(app, user))


def without_private(table: Table) -> Table:
    return replace(table, owner=table.owner and replace(table.owner, **dict.fromkeys(PRIVATE_FIELDS)))


def with_private(view: bytes, owner: Owner | None, app: str) -> bytes:
    """Adds what only the table's own app sees, on a view's way out."""
    if not owner or owner.app != app:
        return view
    private = {name: value for name in PRIVATE_FIELDS if (value := getattr(owner, name)) is not None}
    return b"%b,%b" % (view[:-1], msgspec.json.encode(private)[1:]) if private else view
