"""Taking a seat in the fair order: the commitment first, and only then a fresh seed of one's own."""

import dicewright

from ._errors import BadAnswer, DicewrightError, Unfair
from ._follower import read_view
from ._link import Link, fresh_key, present, session_path
from ._player import Player, Save
from ._ticket import FORMAT, Ticket, promise_defect
from .documents import KeySet


def draw_ticket(link: Link, id: str, invite: str, name: str | None, seat: int | None, keys: KeySet) -> Ticket:
    if not isinstance(keys.get("keys"), list):
        raise BadAnswer("the server's keys are not a key set")
    view = read_view(link.get(session_path(id)))
    state: dict[str, object] = dict(view["state"])
    ticket: Ticket = {
        "format": FORMAT,
        "session": id,
        "invite": invite,
        "commitment": view["commitment"],
        "player_seed": dicewright.fresh_seed(),
        "keys": keys,
        "version": view["version"],
        "seen": [],
        "positions": [],
        "joining": {"key": fresh_key(), "table": {field: state.get(field) for field in ("game", "players", "options")}},
    }
    if name is not None:
        ticket["name"] = name
    if seat is not None:
        ticket["seat"] = seat
    return ticket


def sit_down(link: Link, ticket: Ticket, save: Save | None) -> Player:
    """Send the ticket's join. Sending it again, even from another process, gets the same seat."""
    try:
        joining, wanted = ticket["joining"], ticket.get("seat")
        request = present(
            **{name: ticket.get(name) for name in ("invite", "name", "seat", "player_seed", "commitment")}
        )
        answer = link.post(session_path(ticket["session"], "/seats"), request, key=joining["key"])
        # The token stays out of the view, which an app may well log or pass on.
        seat, token, promise = answer.pop("seat", None), answer.pop("token", None), answer.get("promise")
        view = read_view(answer)
        if not (type(seat) is int and seat >= 0 and isinstance(token, str) and isinstance(promise, str)):
            raise BadAnswer("the answer to a join has no seat, token or promise")

        before = view["version"] - len(view["updates"])
        seated: Ticket = {**ticket, "seat": seat, "token": token, "promise": promise, "version": before}
        del seated["joining"]
        if defect := promise_defect(seated, joining, wanted):
            # Not saved: what is saved stays unanswered, so that resuming it is refused in the same way.
            ticket = seated
            raise Unfair(f"the server's promise {defect}")
        player = Player(link, seated, save)
        player._saw_view(view)
    except DicewrightError as error:
        error.ticket = error.ticket or ticket
        raise
    return player
