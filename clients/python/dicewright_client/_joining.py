"""Taking a seat in the fair order: a look at the table first, and only then a fresh seed of one's own."""

from collections.abc import Mapping
from typing import Any, cast

import dicewright
from dicewright import host

from ._claims import Claim
from ._errors import DicewrightError, SeedsChanged, Unfair
from ._follower import read_view
from ._link import Link, key_or_fresh, session_path
from ._player import Player, Save
from ._proofs import read_ticket, reading_an_answer
from ._ticket import Ticket

# Each refusal lets the house turn down one set of dice, so they are few, and the proof counts them.
MOST_REFUSALS = 5


def own_values(player_seed: str | None, key: str | None) -> dict[str, Any]:
    """What the caller brings to a join, in place of fresh values."""
    if player_seed is None:
        if key is not None:
            raise ValueError(
                "a join with your own idempotency key needs your own player seed, to be the same each time"
            )
        return {}
    if defect := host.seed_defect(player_seed):
        raise ValueError(f"the player seed {defect}")
    return {"player_seed": player_seed, "key": key_or_fresh(key), "own_seed": True}


def look_and_draw(link: Link, wish: Mapping[str, Any], save: Save | None, *, naming_seeds: bool = True) -> Ticket:
    view = link.get(session_path(wish["session"]))
    with reading_an_answer():
        fresh = {"share_secret": dicewright.fresh_seed()}
        if not wish.get("own_seed"):
            fresh |= {"player_seed": dicewright.fresh_seed(), "key": key_or_fresh()}
        ticket = host.draw_ticket({**wish, **fresh}, view, naming_seeds=naming_seeds)
    if save:
        save(read_ticket(ticket))
    return cast(Ticket, ticket)


def sit_down(link: Link, ticket: Ticket, save: Save | None, claim: Claim | None) -> Player:
    """Send the ticket's join. Sending it again, even from another process, gets the same seat."""
    try:
        while True:
            path, key = session_path(ticket["session"], "/seats"), ticket["joining"]["key"]
            try:
                return _seated(link, ticket, link.post(path, host.join_request(ticket), key=key), save, claim)
            except SeedsChanged:
                refusals = ticket.get("refused_joins", 0) + 1
                if refusals > MOST_REFUSALS:
                    raise
            # The caller's own seed is no secret any more, so a seed that is seen now may have been picked to suit it.
            wish = {**ticket, "key": key, "refused_joins": refusals}
            ticket = look_and_draw(link, wish, save, naming_seeds=not ticket.get("own_seed"))
    except DicewrightError as error:
        error.ticket = error.ticket or ticket
        raise


def _seated(link: Link, ticket: Ticket, answer: Any, save: Save | None, claim: Claim | None) -> Player:
    with reading_an_answer():
        seated, lie = host.take_seat(ticket, answer)
    if lie:
        # Not saved: what is saved stays unanswered, so that resuming it is refused in the same way.
        error = Unfair(lie)
        error.ticket = cast(Ticket, seated)
        raise error
    player = Player(link, cast(Ticket, seated), save, claim)
    # The token stays out of the view, which an app may well log or pass on.
    player._saw_view(read_view({name: value for name, value in answer.items() if name not in ("seat", "token")}))
    return player
