"""Liar's Dice among people on the page, one on the Python client and a computer, across two replicas."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

import dicewright
import dicewright_client as api
from tests.clients.web.access import audit
from tests.clients.web.cups import cups, record_cups, seen_by, shaken
from tests.clients.web.steps import CHECKER, choose
from tests.support.games import installed_in, plugged_in
from tests.support.servers import Service, wait_until
from tests.support.signers import SERVER

_games = plugged_in("liars-dice")
NAMES = ["Ada", "Bob", "Cy", "Sky"]


@pytest.fixture
def replicas(redis_server, servers, tmp_path):
    env = {**installed_in(tmp_path, "liars-dice"), "DICEWRIGHT_SIGNING_KEY": SERVER.pem}
    return [servers.enter_context(Service("--redis", redis_server.url, env=env)) for _ in range(2)]


def overhear(visitor):
    """The function that it returns gives every document that the browser was sent, by HTTP or by the socket."""
    frames, requests = [], []
    visitor.page.on("websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text)))
    visitor.page.on("requestfinished", lambda request: "/v1/" in request.url and requests.append(request))
    return lambda: [*map(json.loads, frames), *(documents_in(request.response()) for request in list(requests))]


def documents_in(response):
    """On a busy machine the page may give up on its socket, and take the stream."""
    if "event-stream" not in response.headers.get("content-type", ""):
        return response.json() if response.status != 204 else {}
    return [json.loads(line.removeprefix("data:")) for line in response.text().splitlines() if line.startswith("data:")]


def parts_of(document):
    """Every object in a document, but for what tells of a game that is over."""
    if isinstance(document, list):
        for item in document:
            yield from parts_of(item)
    elif isinstance(document, dict) and not document.get("result"):
        yield document
        yield from parts_of(list(document.values()))


def holders_shown(documents):
    """The seats whose covered dice these documents give away, by where they do."""
    shown = {"rolls": set(), "events": set(), "positions": set(), "descriptions": set()}
    for part in parts_of(documents):
        assert "seed" not in part
        shown["rolls"] |= {seat for roll in part.get("rolls", []) if roll["face"] for seat in roll["seen_by"]}
        if part.get("type") == "cup":
            shown["events"].add(part["seat"])
        if part.get("covered"):
            shown["positions"] |= {seat for seat, cup in enumerate(part["cups"]) if any(cup)}
        if "labels" in part and any(die.get("hidden") for die in part["dice"]):
            shown["descriptions"] |= {die["seat"] for die in part["dice"] if die["face"]}
    return shown


def modest(view):
    """The lowest bid of all until everybody has had a turn, and then a call wherever there can be one."""
    calls = view["state"]["moves_made"] >= 4 and {"type": "call"} in view["legal_moves"]
    return {"type": "call"} if calls else view["legal_moves"][0]


def play_seat(player):
    views = []
    for view in player.watch():
        views.append(view)
        if player.my_turn and view["version"] == player.view["version"]:
            views.append(player.act(modest(view)))
    return views


def move_if_asked(visitor):
    """As `modest`. True once the game is over."""
    page = visitor.page
    page.evaluate("document.querySelector('.waiting button')?.click()")
    if page.locator(".controls .moves button").count():
        made = page.locator(".playing").get_attribute("data-moves")
        calls = int(made) >= 4 and visitor.button("Call").count()
        (visitor.button("Call") if calls else page.locator(".controls .primary")).press("Enter")
        expect(page.locator(".playing")).not_to_have_attribute("data-moves", made)
    return page.locator(".ending").count() > 0


def test_each_sees_only_their_own_cup_and_each_proof_verifies_offline(visit, replicas):
    one, other = replicas
    ada, bob, eve = visit(one.url), visit(other.url), visit(other.url)
    viewers = {"Ada": ada, "Bob": bob, None: eve}
    sent = {name: overhear(visitor) for name, visitor in viewers.items()}
    drawn = {name: record_cups(visitor) for name, visitor in viewers.items()}
    ada.go("new/liars-dice")
    ada.enter("Add a player", "Add a player")
    ada.field("Name of player 1").fill("Ada")
    ada.field("Who plays as player 4").select_option("normal")
    ada.field("Dice").fill("1")
    ada.enter("Open the table")
    table, invite = ada.invite_link().split("/")[-2:]
    bob.join(f"{other.url}/#/join/{table}/{invite}", "Bob")
    eve.go(f"watch/{table}")

    with ThreadPoolExecutor() as pool, api.Client(other.url) as client:
        cy = client.join(table, invite, name="Cy")
        playing = pool.submit(play_seat, cy)
        ada.enter("Shake")
        for name, visitor in viewers.items():
            expect(visitor.page.locator(".cup")).to_have_count(4)
            log = visitor.page.get_by_role("log").inner_text()
            assert [holder for holder in NAMES if f"{holder} has" in log] == ([name] if name else [])
        wait_until(lambda: set(map(move_if_asked, viewers.values())) == {True}, "the end", 300)
        heard, proofs = playing.result(), [cy.proof()]

    rounds = shaken(proofs[0]["transcript"], NAMES)
    assert {move["seat"] for move in proofs[0]["transcript"]["moves"]} == {0, 1, 2, 3}
    assert all(holders <= {2} for holders in holders_shown(heard).values())
    for name, visitor in viewers.items():
        visitor.sees("Dice verified" if name else "Dice committed", ".ending")
        own = {NAMES.index(name)} if name else set()
        assert holders_shown(sent[name]()) == dict.fromkeys(("rolls", "events", "positions", "descriptions"), own)
        covered = [shown for shown in drawn[name]() if any(0 in cup for cup in shown.values())]
        assert covered[0] == seen_by(name, rounds[0])
        assert [shown for shown in covered if shown not in [seen_by(name, whole) for whole in rounds]] == []
        wait_until(lambda visitor=visitor: cups(visitor) == rounds[-1], "the last cups")

    for visitor in (ada, bob):
        visitor.follow("Check and review")
        proofs.append(json.loads(visitor.download(visitor.button("Save the proof"))))
    offline = visit(CHECKER, offline=True)
    offline.page.goto(CHECKER)
    for proof in proofs:
        found = dicewright.verify(proof).to_dict()
        assert (found["verdict"], "secrets" in found["on_trust"]) == ("verified", True)
        choose(offline, json.dumps(proof).encode(), f"{proof['seat']}.json")
        offline.sees("Dice verified", ".verdict")
        offline.sees("secret", ".on-trust")
    shake = offline.page.locator(".move-list > li").first
    seats = [f"Seat {seat}" for seat in range(4)]
    expect(shake.locator(".thrown small")).to_have_text([f"seen by {seat}" for seat in seats])
    offline.sees("Bid: count 1, face 2", ".move-list")
    offline.tap(shake.get_by_role("button"))
    expect(shake.locator("tbody td:last-child")).to_have_text(seats)
    audit(offline)
