"""The seat's vectors, the lying house, and what must hold before a share is sent."""

import json
from pathlib import Path

import pytest

from tests.clients.api.games import ROLL
from tests.clients.api.lies import forge, lying
from tests.clients.api.lying_house import in_python, lies_about
from tests.clients.native.driver import Thrown
from tests.clients.native.seats import ALONE, join, saved, sit_alone, thrown, ticket_file
from tests.conformance.seat_cases import FOLDER
from tests.conformance.tapes import PLAYER_SEED, SHARE_SECRET, edited

TAPES, CASES = (json.loads((FOLDER / f"{name}.json").read_text()) for name in ("tapes", "cases"))
# The last look of `cards` goes back over an update, which no client asks for. So only a bare seat plays it, on Node.
PLAYABLE = sorted({(it["tape"], "own_games" in it) for it in CASES if it["tape"] != "cards"})
# The script judges each lie, and Node runs it on all of them. Here they are spread evenly over each tape's.
LIES_A_TAPE = {"kotlin": 8, "dart": 50}


class Playback:
    """Plays a tape to a library, with the proxy for its house."""

    def __init__(self, engine, connect, proxy, folder):
        self.engine, self.connect, self.proxy, self.folder = engine, connect, proxy, folder
        self.played = 0
        proxy.fault = self._answer

    def play(self, tape, clock=False):
        wish, self.played = tape["wish"], self.played + 1
        self.tape, self.left, self.tickets = tape, list(tape["calls"]), str(self.folder / str(self.played))
        self.proxy.requests.clear()
        self.engine.rig(random=PLAYER_SEED * 2 + SHARE_SECRET, clock=clock)
        how = {"tickets": self.tickets, "lockstep": "share_secret" in wish or None}
        player = self.connect(patience=0).join(id=wish["session"], invite=wish["invite"], **how)
        for call in tape["calls"][2:]:
            if "action" in call:
                player.act(action=call["action"], moves_made=call["moves_made"], wait=False)
            elif call["call"] != "share":
                getattr(player, call["call"])()
        return player

    def resume(self):
        self.left = self.tape["calls"][-1:]
        self.connect(patience=0).resume(id=self.tape["wish"]["session"], tickets=self.tickets)

    def sent_to(self, route):
        return [json.loads(request.body) for request in self.proxy.sent_to(route)]

    def _answer(self, call):
        if call.route.endswith(("/jwks.json", "/transcript")):
            return call.answer(200, self.tape["wish"]["keys"] if "jwks" in call.route else self.tape["transcript"])
        # A client sends a share unasked, so a lie can change whether it does.
        is_share = call.route.endswith("/shares")
        if is_share and not (self.left and self.left[0]["call"] == "share"):
            refusal = {"type": "about:blank", "title": "No", "status": 400, "code": "share_sent_again", "detail": ""}
            return call.answer(400, refusal)
        while not is_share and self.left[0]["call"] == "share":
            self.left.pop(0)
        return call.answer(200, self.left.pop(0)["answer"])


@pytest.fixture
def playback(engine, connect, proxy, tmp_path):
    return Playback(engine, connect, proxy, tmp_path)


@pytest.fixture
def engine(request, engine):
    """With the added games, if a test's parameter asks for them."""
    return request.getfixturevalue("engine_with_own_games") if getattr(request, "param", False) else engine


@pytest.mark.parametrize(("tape", "engine"), PLAYABLE, indirect=["engine"])
def test_the_seat_passes_every_vector(request, engine, playback, tape):
    own_games = request.node.callspec.params["engine"]
    for case in (it for it in CASES if (it["tape"], "own_games" in it) == (tape, own_games)):
        told, due, found = edited(TAPES[tape], case["edits"]), case["outcome"], {}
        try:
            playback.play(told)
            if due.get("ticket", {}).get("left"):
                playback.resume()  # a mere look does not save such a ticket, since the store may be another seat's
            found = {"request": playback.sent_to("/seats")[0], "ticket": saved(playback.tickets)}
        except Thrown as error:
            is_due = error.code == "bad_answer" and f"malformed: {due.get('malformed')}: " in error.message
            found = {"malformed": due["malformed"]} if is_due else {"lie": error.message}
        found["passed"] = max(0, len(told["calls"]) - len(playback.left) - (1 if "ticket" in found else 2))
        if "malformed" not in found and "token" in saved(playback.tickets):
            found["shares"] = playback.sent_to("/shares")
            ticket = json.dumps(saved(playback.tickets))
            found["verdict"] = engine.verify_ticket(ticket=ticket, transcript=told["transcript"])["verdict"]
        assert {"shares": []} | found == {"shares": []} | due, case["edits"]


@pytest.mark.parametrize("name", ["four", "duel", "locked", "dropped"])
def test_the_lying_house_is_judged_as_python_judges_it(language, playback, name):
    tape = TAPES[name]
    every = list(lies_about(tape))
    names, lies = zip(("honest", []), *every[:: len(every) // LIES_A_TAPE[language]], strict=True)
    found = []
    for lie, edits, pythons in zip(names, lies, in_python(tape, lies), strict=True):
        try:
            found.append(playback.play(edited(tape, edits), clock=True).verify())
        except Thrown as error:
            is_refusal = error.problem is not None
            found.append({"verdict": error.code} if is_refusal else {"code": error.code, "words": error.message})
        if pythons.get("code") == "bad_answer":  # the script looks for a lie before it looks at the shape
            assert found[-1].get("code") in ("bad_answer", "unfair"), lie
        elif found[-1] != pythons:  # a typed document cannot lack a required field, or hold an item of another type
            assert (found[-1].get("code"), lie.split()[-1] in ("removed", "added")) == ("bad_answer", True), lie
    assert found[0]["verdict"] == "verified"
    assert any(it.get("code") == "unfair" for it in found)


def test_a_forged_transcript_fails(client, proxy, tickets):
    _, player = sit_alone(client, tickets)
    player.act(action=ROLL)
    player.resign()
    proxy.fault = lying("/transcript", lambda it: forge(it, seed="another"))
    assert player.verify()["verdict"] == "failed"


def test_a_lie_is_saved_before_it_is_thrown(engine, client, proxy, tickets):
    table, player = sit_alone(client, tickets)
    proxy.fault = lying("/actions", lambda view: view["state"].update(table_dice=True))
    assert thrown(player.act, action=ROLL).kind == "UnfairException"
    ticket, transcript = ticket_file(tickets).read_text(), client.get_transcript(id=table["id"])
    assert engine.verify_ticket(ticket=ticket, transcript=transcript)["verdict"] == "failed"


def test_pinned_keys_refuse_another_signer(connect, tickets):
    keys = {"keys": [{"kty": "OKP", "crv": "Ed25519", "x": "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo"}]}
    assert "is not signed with its key" in thrown(sit_alone, connect(keys=keys), tickets).message


def test_lockstep_is_given_or_refused(client, proxy, tickets):
    assert thrown(join, client, client.create_session(table=ALONE), tickets, lockstep=True).code == "not_lockstep"
    table = client.create_session(table=ALONE | {"lockstep": True})
    proxy.fault = lying("", lambda view: view.pop("lockstep", None))
    assert thrown(join, client, table, tickets).kind == "NotLockstepException"
    assert thrown(client.create_session, table=ALONE | {"lockstep": True}).kind == "NotLockstepException"
    assert proxy.sent_to("/seats") == []


@pytest.mark.parametrize(
    ("broken", "route"), [('"sent":[{', "/actions"), ("claim", "/shares"), ('"locks":[{', "/shares")]
)
def test_nothing_is_sent_that_could_not_be_stored(engine, client, proxy, tickets, broken, route):
    _, player = sit_alone(client, tickets, own_store=True, lockstep=True)
    engine.rig(broken=broken)
    assert "broken" in thrown(player.act, action=ROLL).message
    assert proxy.sent_to(route) == []
    engine.rig()
    player.refresh()
    player.play_out()
    assert player.verify()["verdict"] == "verified"


def test_a_share_never_goes_to_a_second_lock_even_from_an_older_ticket(engine, connect, proxy, tickets):
    client = connect()
    table, player = sit_alone(client, tickets, own_store=True, lockstep=True)
    engine.rig(broken='"locks":[{')
    thrown(player.act, action=ROLL)
    engine.rig()
    (claim,) = Path(tickets).glob("*/claim-*")
    claim.write_text(json.dumps(json.loads(claim.read_text()) | {"house_commitment": "0" * 64}))
    assert "two different locks" in thrown(connect().resume, id=table["id"], tickets=tickets).message
    assert proxy.sent_to("/shares") == []
