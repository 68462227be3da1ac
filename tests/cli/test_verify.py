import json

import pytest

import dicewright
from tests.cli.running import run, spawn
from tests.rules import session
from tests.rules.scenarios import cups
from tests.support.signers import SERVER, STRANGER
from tests.support.tables import Table

SETUP = {"game": "pool-challenge", "seed": "demo", "player_seeds": ["Zo\u00eb"]}
GAME = dicewright.replay(SETUP, [{"type": "roll"}, {"type": "bank"}])


@pytest.fixture
def saved(tmp_path):
    def save(document, name="game.json"):
        (tmp_path / name).write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        return tmp_path / name

    return save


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


def test_a_saved_proof_is_taken_whole(saved):
    proof = {"transcript": GAME.transcript, "commitment": GAME.commitment, "seat": 0, "player_seed": "Zo\u00eb"}
    assert run("verify", saved(proof))[1].startswith("Verdict: verified")
    assert run("verify", saved({**proof, "commitment": "0" * 64}))[0] == 1
    for change, flags, cause in [
        ({}, ["--commitment", "0" * 64], "--commitment differs from the one in the proof"),
        ({"commitment": "b89"}, [], "/commitment must be 64 hex digits"),
        ({"seeen": []}, [], 'the nearest is "seen"'),
    ]:
        status, output = run("verify", saved(proof | change), *flags)
        assert (status, cause in output) == (2, True), output


def test_a_record_of_the_game_is_not_a_promise_that_was_kept(saved):
    file = saved(session.ended())
    for record in (file, saved({"promise": session.promise(), "receipt": session.receipt()}, "last-view.json")):
        status, output = run("verify", file, "--promise", record)
        assert (status, "only a promise that you kept from before" in output) == (2, True)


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
        ({"session": "1", "player_seed": "a"}, "it is a ticket"),
        ({"format": 4}, "/format this engine reads formats 1 to 3, not 4"),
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
        (["--commitment", ""], "--commitment must be 64 hex digits"),
        (["--promise", session.promise()[:-2]], "--promise does not match its own signature"),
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
    file = saved(session.signed_with(SERVER))
    for key in (SERVER.jwk, {"keys": [STRANGER.jwk, SERVER.jwk]}):
        assert "The server signed these moves" in run("verify", file, "--key", saved(key, "key.json"))[1]
    status, output = run("verify", file)
    assert status == 0
    assert "The server signed" not in output
    assert output.splitlines()[2].startswith("Taken on trust: where the game was played; ")
    assert output.splitlines()[3].endswith("which may be anybody's; check it with --key.")


def test_a_forgery_fails_against_the_saved_key_or_the_kept_promise(saved):
    forged, promise = saved(session.signed_with(STRANGER)), SERVER.sign(session.promise_claims())
    for kept in (["--key", saved(SERVER.jwk, "key.json")], ["--promise", promise]):
        status, output = run("verify", forged, *kept)
        assert status == 1
        assert "failed   signatures" in output


def test_the_promise_may_be_in_a_file(saved):
    file, promise = saved(session.signed_with(SERVER)), SERVER.sign(session.promise_claims())
    for kept in (f"{promise[:70]}\r\n{promise[70:]}\r\n".encode("utf-16"), promise, {"seat": 0, "promise": promise}):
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


def test_it_says_who_saw_the_hidden_dice_and_fails_another_cup(saved):
    status, output = run("verify", saved(cups.whole_proof()))
    headline, on_trust = output.splitlines()[1:3]
    assert (status, headline.endswith("the operator sees every cup."), "kept the secrets" in on_trust) == (
        0,
        True,
        True,
    )
    status, output = run("verify", saved(cups.whole_proof() | cups.shake_seen(cups.FACE_DOWN, cups.MINE | {"face": 4})))
    assert (status, output.splitlines()[1]) == (1, "First bad move: 1")
