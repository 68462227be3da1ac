"""A house that lies about secrets all through a game, as a seat meets it, and what a later checker makes of that."""

import json
from contextlib import nullcontext

import pytest

import dicewright
import dicewright_client as api
from dicewright.host import Seat, draw_ticket, read_ticket, take_seat
from tests.clients.api.games import failures
from tests.clients.api.liars import CALL, SHAKE, bid
from tests.clients.api.lies import BOTH_LANGUAGES
from tests.clients.engine.hosts import with_modules
from tests.conformance.seat_cases import TAPES
from tests.inputs.writers import changed, firebase, nil_slices
from tests.support.games import register
from tests.support.tables import Table, expect


@pytest.fixture
def house(den):
    return den


def another_cup(*places):
    """Every running view shows seat 1 another face than its own, in those places."""

    def change(it):
        if isinstance(it, dict) and it.get("seen_by") == [1] and ("rolls" if "face" in it else "events") in places:
            return {**it, "face": it["face"] % 6 + 1} if "face" in it else {**it, "dice": [it["dice"][0] % 6 + 1]}
        if isinstance(it, dict) and it.get("covered") and "position" in places:
            return {**it, "cups": [it["cups"][0], [it["cups"][1][0] % 6 + 1]]}
        return it

    return lambda view: view.update(changed(view, change) if view.get("status") == "playing" else {})


@BOTH_LANGUAGES
@pytest.mark.parametrize(
    ("places", "is_caught_at_once", "checks"),
    [
        (("rolls", "events", "position"), True, {"seen", "positions", "caught"}),
        (("events",), False, {"seen"}),
        (("position",), False, {"positions"}),
    ],
)
def test_a_seat_without_the_rules_keeps_enough_for_a_checker_with_them(
    client, house, proxy, places, is_caught_at_once, checks
):
    table = Table(house.http, "liars-dice", options={"dice": 1})
    table.join()
    player = client.join(table.id, table.opened["invite"])
    proxy.fault = lambda call: call.forward(rewrite=another_cup(*places))
    for made, action in enumerate((SHAKE, bid(2, 6))):
        expect(table.act(0, action, made), 200)
    player.refresh()
    with pytest.raises(api.Unfair, match="dice of move 1") if is_caught_at_once else nullcontext():
        player.act(CALL)
    assert player.verify()["verdict"] == ("failed" if is_caught_at_once else "dice_verified")
    assert failures(house.http.post("/v1/verify", json=player.proof()).json()) == checks


@BOTH_LANGUAGES
def test_a_house_that_ignores_the_token_is_caught_at_once(client, house, proxy):
    table = Table(house.http, "liars-dice")
    table.join()
    player = client.join(table.id, table.opened["invite"])
    expect(table.act(0, SHAKE, 0), 200)
    proxy.fault = lambda call: call.forward(rewrite=lambda view: view.update(table.view(after=2)))
    with pytest.raises(api.Unfair, match="view after move 1 is not yours"):
        player.refresh()
    proxy.fault = lambda call: call.forward()
    assert failures(player.verify()) == {"caught"}


def seated(tape):
    look, join, *calls = (call["answer"] for call in tape["calls"])
    seat = Seat(take_seat(draw_ticket(tape["wish"], look), join).ticket)
    assert seat.see(join) is None
    return seat, calls


def lies_in_both_languages(ticket, told):
    """What a seat that resumes from the ticket says to each update and view."""
    source = """
    import { Seat } from "./dist/proof/seat.js";
    import { readTicket } from "./dist/proof/ticket.js";
    const seat = new Seat(readTicket(given.ticket));
    console.log(JSON.stringify(given.told.map((it) => (it.state ? seat.see(it) : seat.hear(it)) ?? null)));
    """
    seat = Seat(read_ticket(ticket))
    found = [seat.see(it) if "state" in it else seat.hear(it) for it in told]
    assert with_modules(source, {"ticket": ticket, "told": told}) == found
    return found


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cups", "cards"])
@pytest.mark.parametrize("store", [firebase, nil_slices])
def test_a_ticket_that_a_store_has_thinned_hears_the_same_again(name, store, monkeypatch):
    seat, views = seated(TAPES[name])
    assert [seat.see(view) for view in views[:-1]] == [None] * 2
    ticket = json.loads(json.dumps(store(seat.ticket)))
    assert (ticket["format"], lies_in_both_languages(ticket, views)) == (3, [None] * 3)
    register(monkeypatch, "liars-dice", "tricks")
    seat = Seat(read_ticket(ticket))
    assert [seat.see(view) for view in views] == [None] * 3
    assert dicewright.verify(api.proof_of(seat.ticket, TAPES[name]["transcript"])).verdict == "verified"


@pytest.mark.slow
def test_a_stream_may_tell_a_move_in_part_or_whole_but_not_otherwise():
    seat, (start, dealt, end) = seated(TAPES["cards"])
    in_part, whole = dealt["updates"][0], end["updates"][0]
    for told in ([start, in_part, end], [start, whole, dealt, end], [start, dealt, whole, in_part, end]):
        assert set(lies_in_both_languages(seat.ticket, told)) == {None}
    other_cards = changed(whole, lambda it: {**it, "cards": [0]} if isinstance(it, dict) and "cards" in it else it)
    lies = lies_in_both_languages(seat.ticket, [start, in_part, other_cards])
    assert lies == [None, None, "the server has told move 1 in two different ways"]
