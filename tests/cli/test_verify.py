import json

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

import dicewright
from tests.cli.running import run, spawn
from tests.rules import session
from tests.support.tables import Table

SETUP = {"game": "pool-challenge", "seed": "demo", "player_seeds": ["Zo\u00eb"]}
GAME = dicewright.replay(SETUP, [{"type": "roll"}, {"type": "bank"}])


class Signer:
    def __init__(self):
        self.private = Ed25519PrivateKey.generate()
        self.jwk = jwt.algorithms.OKPAlgorithm.to_jwk(self.private.public_key(), as_dict=True)

    def sign(self, claims):
        return jwt.encode(claims, self.private, "EdDSA", {"jwk": self.jwk})


SERVER, FORGER = Signer(), Signer()


@pytest.fixture
def saved(tmp_path):
    def save(document, name="game.json"):
        (tmp_path / name).write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        return tmp_path / name

    return save


def signed(key, **change):
    return session.ended(
        promise=key.sign(session.promise_claims()), receipt=key.sign(session.receipt_claims()), **change
    )


def test_it_exits_0_and_says_what_is_and_is_not_proved(saved):
    kept = ["--commitment", GAME.commitment, "--seat", 0, "--player-seed", "Zo\u00eb"]
    status, output = spawn("verify", saved(GAME.transcript), *kept)
    assert (status, output.splitlines()[0]) == (0, "Verdict: verified")
    assert "Proved:" in output
    assert "Not proved:" in output


def test_it_exits_1_and_names_the_first_bad_move():
    false = json.dumps(GAME.transcript).replace('"bank"', '"roll"').encode()
    status, output = spawn("verify", "-", input=false)
    assert (status, output.splitlines()[:2]) == (1, ["Verdict: failed", "First bad move: 2"])


def test_a_replays_answer_will_do_but_its_commitment_is_not_a_kept_one(saved):
    status, output = run("verify", saved(GAME.to_dict()), "--json")
    assert (status, json.loads(output)) == (0, dicewright.verify(GAME.transcript).to_dict())


def test_an_empty_commitment_fails_instead_of_being_skipped(saved):
    assert run("verify", saved(GAME.transcript), "--commitment", "")[0] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_open(saved, encoding):
    text = json.dumps(GAME.transcript, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    assert "Verdict: consistent" in run("verify", saved(text.encode(encoding)))[1]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (b"", "it is empty"),
        (b'{"moves": [', "it ends too soon"),
        ([], "it is not a transcript"),
        (GAME.state.to_dict(), "it is not a transcript"),
        ({"format": 2}, "/format this engine reads format 1, not 2"),
        ({**GAME.transcript, "moves": [{"seat": "0"}]}, "/moves/0/seat must be a whole number, not text"),
    ],
)
def test_it_exits_2_for_a_file_that_it_cannot_read(saved, document, cause):
    status, output = run("verify", saved(document))
    assert status == 2
    assert cause in output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--player-seed", "a"], "--seat is required with a player seed"),
        (["--seat", -1], "--seat must be from 0"),
        (["--key", "game.json"], "holds no Ed25519 public key"),
        (["--key", "lost.json"], "no such file"),
        (["--promise", "game.json"], "holds no promise"),
        (["--promise", "my.lost.txt"], "no such file"),
    ],
)
def test_it_exits_2_for_a_flag_that_it_cannot_use(saved, flags, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, output = run("verify", saved(GAME.transcript), *flags)
    assert status == 2
    assert cause in output


def test_a_files_text_cannot_reach_the_terminal_as_escape_codes(saved):
    code = "\x1b]0;title\x07\x9b2J\u202e"  # not a colour, which click would strip by itself
    for change in ({code: 1}, {"options": {code: 1}}, {"moves": [{"seat": 0, "action": {"type": code}, "rolls": []}]}):
        status, output = run("verify", saved({**GAME.transcript, **change}))
        assert status
        assert "title" in output
        assert output.replace("\n", "").isprintable()


def test_a_saved_key_proves_the_signer_and_a_carried_one_proves_less(saved):
    file = saved(signed(SERVER))
    for key in (SERVER.jwk, {"keys": [FORGER.jwk, SERVER.jwk]}):
        assert "The server signed these moves" in run("verify", file, "--key", saved(key, "key.json"))[1]
    status, output = run("verify", file)
    assert status == 0
    assert "The server signed" not in output
    assert "proves less" in output


def test_a_forgery_fails_against_the_saved_key_or_the_kept_promise(saved):
    forged, promise = saved(signed(FORGER)), SERVER.sign(session.promise_claims())
    for kept in (["--key", saved(SERVER.jwk, "key.json")], ["--promise", promise]):
        status, output = run("verify", forged, *kept)
        assert status == 1
        assert "failed   signatures" in output
    assert run("verify", saved(session.ended()))[0] == 1  # tokens that carry no key at all


def test_the_promise_may_be_in_a_file(saved):
    file, promise = saved(signed(SERVER)), SERVER.sign(session.promise_claims())
    for kept in (f"{promise}\r\n".encode("utf-16"), promise, {"seat": 0, "promise": promise}):
        assert "Verdict: committed" in run("verify", file, "--promise", saved(kept, "promise"))[1]


def test_a_seed_that_is_late_is_reported_as_overdue(saved):
    late = session.running(promise=SERVER.sign(session.promise_claims(deadline=1)))
    status, output = run("verify", saved(late))
    assert (status, output.splitlines()[0]) == (1, "Verdict: failed (overdue)")


def test_a_real_session_verifies_until_its_actions_are_rewritten(service, saved):
    table = Table(service.http, "pool-challenge", options={"dice": 30})
    joined = table.join(player_seed="mine")
    pool = table.move()["state"]["position"]["dice"]
    assert table.act(0, {"type": "reroll", "faces": [pool[0], pool[-1]]}, 1).status_code == 200
    table.play_out()
    key = saved(service.http.get("/.well-known/jwks.json").json(), "key.json")
    kept = ["--promise", saved(joined, "joined.json"), "--seat", 0, "--player-seed", "mine", "--key", key]
    transcript = table.transcript()
    assert "Verdict: verified" in run("verify", saved(transcript), *kept)[1]
    transcript["moves"][1]["action"]["faces"].reverse()  # legal, on the same dice, with the same result
    status, output = run("verify", saved(transcript), *kept)
    assert (status, output.count("  failed "), output.count("  failed   receipt")) == (1, 1, 1)
