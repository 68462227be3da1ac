"""What is false in one view, by itself or beside what the ticket has kept. It needs no game's rules."""

from collections.abc import Iterator

from .._documents import Document
from .._fields import Fields
from .._seeds import commit
from .._state import _seen_as as view_of
from .case import has_free_seat, promised_seeds
from .facts import (
    FREE,
    first_difference,
    for_dice,
    lone_resigner,
    moves_for_players,
    read_seats,
    same,
    times_players_out,
)
from .sightings import WATCHER, is_only_for
from .ticket import says_hidden
from .tokens import Token, read_token
from .views import Moment, View

_BESIDE_THE_STATE = ("commitment", "lockstep", "hidden")


def own_view(ticket: Document) -> str:
    """Whose view a seat is due while a game that hides goes on."""
    return WATCHER if ticket.get("left") else view_of(ticket["seat"])


def later_promise(text: object, first: Token) -> Token | None:
    """A table's latest promise, unless it is damaged or is for another table than the `first`."""
    latest = read_token(text, "promise")
    return None if not latest or latest.is_damaged or first_difference(first.claims, latest.claims) else latest


def lies_in(
    view: View, ticket: Document, promise: Token, latest: Token | None, moments: dict[int, Moment]
) -> Iterator[str]:
    """The `ticket` has kept what this view was the first to tell, and `moments` has each version as first shown."""
    yield from _table_lies(view, ticket, promise, latest)
    yield from _seat_lies(view, ticket, promise)
    if says_hidden(promise):
        yield from _secret_lies(view, ticket)
    yield from _update_lies(view, moments)
    yield from _ending_lies(view, ticket)


def _table_lies(view: View, ticket: Document, promise: Token, latest: Token | None) -> Iterator[str]:
    shown, claims, table = view.document, promise.claims, ticket.get("table")
    facts = {**view.state, "session": shown.get("id"), **{name: shown.get(name) for name in _BESIDE_THE_STATE}}
    if words := first_difference(claims, facts):
        yield f"the server's {words} is not as promised"
    if view.state.get("table_dice") is not None and view.state["table_dice"] is not False:
        yield "the server's game is on table dice"
    clock = shown.get("clock")
    if not same(clock, table.get("clock") if table else claims.get("clock", clock)):
        yield "the server's clock is not as promised"
    if not latest:
        yield "the server's latest promise is false"
    elif promised_seeds(latest) != view.seats.seeds or not same(latest.claims.get("clock", clock), clock):
        yield "the server's latest promise does not agree with its table"


def _seat_lies(view: View, ticket: Document, promise: Token) -> Iterator[str]:
    seats, status = view.seats, view.moment.status
    if "table" in ticket and seats.computers != read_seats(Fields(ticket["table"])).computers:
        yield "the server has changed which seats its computers play"
    if (seat := seats.seeded_computer) is not None:
        yield f"the server gives a seed to the computer at seat {seat}"
    if not (ticket.get("left") or view.has_seed_of(ticket)):
        yield f"the server does not have your seed at seat {ticket['seat']}"
    if status != "finished" and (FREE in seats.seeds) != (status == "waiting"):
        yield "the server's status does not agree with its seats"
    if view.player_seeds != ([] if status == "waiting" else for_dice(seats.seeds)):
        yield "the server's player seeds are not those of its seats"
    if status != "waiting" and view.player_seeds and not same(ticket["player_seeds"], view.player_seeds):
        yield "the server has changed a player seed since the start"
    if not has_free_seat(promise) and seats.seeds != promised_seeds(promise):
        yield "the server's player seeds are not as promised"


def _secret_lies(view: View, ticket: Document) -> Iterator[str]:
    if view.moment.result:
        if view.seen_as:
            yield "the server still hides a part of the game, after its end"
        return
    # Before the start, a view may cross with the seat's leaving.
    due = (WATCHER, view_of(ticket["seat"])) if view.moment.status == "waiting" else (own_view(ticket),)
    if view.seen_as not in due:
        yield f"the server's view after move {view.moment.moves_made} is not yours"
    for update in view.updates:
        if not is_only_for(view.seen_as, [*update.rolls, *update.events]):
            yield f"the server's update {update.moment.version} has a roll or an event that is not for you"
        if any(roll["face"] == 0 and "seen_by" in roll for roll in update.rolls):
            yield f"the server's update {update.moment.version} withholds a roll that is for you"


def _update_lies(view: View, moments: dict[int, Moment]) -> Iterator[str]:
    last = view.updates[-1] if view.updates else None
    if not same((view.rolls, view.events), (last.rolls, last.events) if last else ([], [])):
        yield f"the server has told update {view.moment.version} in two different ways"
    for moment in view.moments:
        if moments[moment.version] != moment:
            yield f"the server has told update {moment.version} in two different ways"
        if (moment.status == "finished") != (moment.result is not None):
            yield f"the server's status at update {moment.version} does not agree with its result"
        if moment.status == "waiting" != moments.get(moment.version - 1, moment).status:
            yield f"the server's table is waiting again at update {moment.version}, after its start"
    timed = moves_for_players(view.document.get("clock"))
    played_out = view.out if len(view.resigned) > 2 else []
    for move in (update.move for update in view.updates if update.move):
        if move.get("auto") and not (timed or move["seat"] in played_out):
            yield f"the server made move {move['move']} for a player, with no clock or resignation to allow it"


def _ending_lies(view: View, ticket: Document) -> Iterator[str]:
    result, receipt = view.moment.result, view.document.get("receipt")
    told = [event for update in view.updates for event in update.events if event.get("type") == "game_over"]
    if not result:
        if told or view.seed is not None or receipt is not None:
            yield "the server shows an ending, a receipt or its seed while the game goes on"
        return
    if view.seed is None or commit(view.seed) != ticket["commitment"]:
        yield "the server has not revealed the seed behind its commitment"
    figures = [(event.get(name), result.get(name)) for event in told for name in ("winners", "scores", "reason")]
    if not (same(ticket["result"], result) and all(same(*pair) for pair in figures)):
        yield "the server has told the result in two different ways"
    if result["reason"] == "timeout" and not times_players_out(view.document.get("clock")):
        yield "the server ended the game on time, with no clock that could"
    if len(view.resigned) <= 2 and view.out != lone_resigner(result):
        yield "the server's seats and its result differ on who resigned"
    token = read_token(receipt, "receipt")
    if not token or token.is_damaged:
        yield "the server's receipt is missing, or is not signed"
    elif ticket["receipt"] != receipt:
        yield "the server has given two different receipts"
    elif not same(token.claims.get("result"), view.document["result"]):
        yield "the server's receipt is not for the result that it showed"
    elif not same(token.claims.get("hidden"), view.document.get("hidden")):
        yield "the server's receipt and its table differ on whether dice were hidden"
    elif not same(token.claims.get("resigned", view.out), view.out):
        yield "the server's receipt and its table differ on who resigned"
