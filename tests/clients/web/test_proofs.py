"""The page against a house that lies and holds the signing key, and one proof before every checker."""

import json
import time

import pytest
from playwright.sync_api import expect

import dicewright
import dicewright_client as api
from tests.cli.running import run
from tests.clients.api.flaky import Call, Proxy
from tests.clients.api.games import play_out
from tests.clients.api.lies import lying, seal, with_seed
from tests.clients.engine.hosts import after_script, with_modules
from tests.clients.web.steps import CHECKER, choose
from tests.rules.scenarios.mystery import MINE, PLAIN, played
from tests.support import tables
from tests.support.servers import Service
from tests.support.signers import SERVER

IN_TYPESCRIPT = 'import { verify } from "dicewright"; console.log(JSON.stringify(verify(given)));'


@pytest.fixture(scope="module")
def house():
    with Service(env={"DICEWRIGHT_SIGNING_KEY": SERVER.pem}) as server:
        yield server


@pytest.fixture
def proxy(house, servers):
    return servers.enter_context(Proxy(house.url))


@pytest.fixture
def ada(visit, proxy):
    return visit(proxy.url)


def sit(visitor, table):
    visitor.join(f"{visitor.url}/#/join/{table.id}/{table.opened['invite']}", "Ada")


def duel_begun(ada, house):
    """Ada sits first, and sees the other seat taken."""
    table = tables.Table(house.http, "duel-quick")
    sit(ada, table)
    table.join()
    ada.has_seen(0)
    return table


@pytest.mark.parametrize(("computers", "words"), [([{"seat": 0}], "seed to the computer"), ([], "changed the seed")])
def test_a_seed_picked_after_the_last_players_is_caught_at_the_door(ada, house, proxy, computers, words):
    table = tables.Table(house.http, "duel-quick", computers=computers)
    if not computers:
        table.join()
    proxy.fault = lying("/seats", with_seed(0, "picked"))
    sit(ada, table)
    ada.sees("Do not trust this table")
    ada.sees(words)


def swap_a_seed(transcript):
    transcript["player_seeds"][1] = "picked"
    seal(transcript)


def reverse_the_result(transcript):
    transcript["result"] |= {"winners": [1], "seat": 0}
    seal(transcript, resigned=[0])


@pytest.mark.parametrize(("lie", "words"), [(swap_a_seed, "shown at the start"), (reverse_the_result, "you kept")])
def test_a_transcript_signed_again_fails_on_the_page_and_so_does_its_saved_proof(ada, house, proxy, lie, words):
    table = duel_begun(ada, house)
    proxy.fault = lying("/transcript", lie)
    tables.expect(table.post("resign", 1), 200)
    ada.sees("Failed", ".verdict")
    ada.sees(words)
    ada.follow("Check and review")
    assert dicewright.verify(json.loads(ada.download(ada.button("Save the proof")))).verdict == "failed"


def test_a_move_made_for_the_player_with_no_clock(ada, house, proxy):
    def made_for_her(news):
        for update in (news, *news.get("updates", ())):
            update.update({"auto": True} if update.get("move") == 1 else {})

    table = duel_begun(ada, house)
    proxy.fault = lambda call: call.forward(rewrite=made_for_her if "/v1/" in call.route else None)
    tables.expect(table.act(0, {"type": "roll"}, 0, token=ada.kept("seat")["ticket"]["token"]), 200)
    ada.sees("Do not trust this table")
    proxy.fault = Call.forward
    tables.expect(table.post("resign", 1), 200)
    ada.sees("Failed", ".verdict")


def sentences(verification):
    failures = [check["detail"] for check in verification["checks"] if check["status"] == "failed"]
    checks = [f"{check['status']}: {check['detail']}" for check in verification["checks"]]
    return [*(failures or verification["proved"] + verification["not_proved"]), *checks]


def test_every_checker_gives_a_saved_proof_the_same_verdict_checks_and_sentences(ada, visit, house, service, tmp_path):
    table = tables.Table(house.http, "pool-challenge", players=3, options={"dice": 30}, computers=[{"seat": 2}])
    sit(ada, table)
    with api.Client(house.url) as client:
        player = client.join(table.id, table.opened["invite"])
        ada.press("Resign", "Yes, resign")
        from_python = play_out(player).proof()
    ada.follow("Check and review")
    from_page = json.loads(ada.download(ada.button("Save the proof")))
    assert not {player.ticket["token"], table.opened["invite"]} & set(json.dumps(from_python).split('"'))
    false = {**from_python, "player_seeds": ["other", *from_python["player_seeds"][1:]]}
    offline = visit(CHECKER, offline=True)
    offline.page.goto(CHECKER)
    ada.go("check")
    unknown = {"transcript": played(), "keys": SERVER.keys, **MINE}
    proofs = [(from_page, "verified"), (from_python, "verified"), (false, "failed"), (unknown, "dice_verified")]
    proofs += [(unknown | {"transcript": played(moves=[PLAIN])}, "failed")]

    for number, (proof, verdict) in enumerate(proofs):
        found, text = dicewright.verify(proof, now=time.time()).to_dict(), json.dumps(proof)
        assert found["verdict"] == verdict
        at = {}
        for server in (house, service):  # the second does not know the key
            with api.Client(server.url, patience=120) as client:  # other tests' reviews can keep a server busy
                keys = server.http.get("/.well-known/jwks.json").json()
                at[server.url] = dicewright.verify(proof, now=time.time(), known_keys=keys).to_dict()
                assert client.verify(proof) == at[server.url]
                assert at[server.url]["verdict"] == verdict
        assert at[service.url]["headline"].startswith("This game was not played on this server")
        (tmp_path / "proof.json").write_text(text)
        assert json.loads(run("verify", tmp_path / "proof.json", "--json")[1]) == found
        assert with_modules(IN_TYPESCRIPT, proof) == found
        assert json.loads(after_script("hermes", f'print(Dicewright.call("verify", {json.dumps(text)}));')[0]) == found
        for visitor, expected in ((ada, at[house.url]), (offline, found)):
            choose(visitor, text.encode(), f"{number}.json")
            visitor.sees(verdict.capitalize().replace("_", " "), ".verdict")
            visitor.sees(expected["headline"], ".verdict")
            expect(visitor.page.locator(".findings li")).to_have_text(sentences(expected))


def test_the_stamp_tells_three_kinds_of_game_apart_at_a_glance(visit, service):
    looks = set()
    for lockstep, resigns, words in (
        (True, False, "nobody could foresee"),
        (False, False, "could be foreseen"),
        (True, True, "ended on the house"),
    ):
        setup = {"players": 2, "computers": [{"seat": 1}]} if not resigns else {"players": 2}
        table = tables.Table(service.http, "pool-challenge", options={"dice": 30}, lockstep=lockstep, **setup)
        ada = visit()
        ada.join(f"{service.url}/#/join/{table.id}/{table.opened['invite']}", "Ada")
        if resigns:
            with api.Client(service.url) as client:
                client.join(table.id, table.opened["invite"]).resign()
        else:
            ada.play_on()
        ada.sees(f"Verified {words}", ".stamp")
        ada.sees("Taken on trust:", ".ending")
        style = "stamp => ['color', 'backgroundColor'].map(name => getComputedStyle(stamp)[name]).join()"
        looks.add(ada.page.locator(".stamp").evaluate(style))
    assert len(looks) == 3
