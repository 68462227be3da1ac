"""The real service behind a proxy that lies, and that holds the service's key to sign its lies with."""

import json
from functools import reduce

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

import dicewright
import dicewright_client as api
from dicewright._transcripts import chain
from dicewright_service.keys import jwk_of
from tests.clients.api.flaky import Call
from tests.clients.api.games import BANK, EVERY_HOST, ROLL, failures, sit_alone

STRANGER = Ed25519PrivateKey.generate()
SETUP = ("game", "players", "options", "seed", "player_seeds")


def lying(ending, rewrite):
    return lambda call: call.forward(rewrite=rewrite if call.route.endswith(ending) else None)


def sign_again(document, name, key, **changes):
    claims = jwt.decode(document[name], options={"verify_signature": False}) | changes
    header = {"jwk": jwk_of(key.public_key())}
    document[name] = jwt.api_jws.encode(json.dumps(claims).encode(), key, "EdDSA", header)


def forge(transcript, key, actions=None, **setup):
    """Turn a transcript into that of another game, which agrees with itself in everything and is signed."""
    setup = {name: transcript[name] for name in SETUP} | setup
    transcript |= dicewright.replay(setup, actions or [move["action"] for move in transcript["moves"]]).transcript
    facts = {name: transcript[name] for name in ("commitment", "player_seeds")}
    moves_hash = reduce(lambda hash, move: chain(hash, *move), enumerate(transcript["moves"], 1), facts["commitment"])
    sign_again(transcript, "promise", key, **facts)
    sign_again(transcript, "receipt", key, **facts, moves_hash=moves_hash, result=transcript["result"])


def other_dice(news):
    """Show a different face for the first die of each move, everywhere in a view or an update."""
    for shown in (news, *news.get("updates", ())):
        for roll in shown.get("rolls", ())[:1]:
            roll["face"] = roll["face"] % 6 + 1


def finished(client):
    player = sit_alone(client)
    player.act(ROLL)
    player.act(BANK)
    return player


@EVERY_HOST
def test_an_honest_game_is_verified_with_nothing_but_its_transcript(client, proxy):
    player = finished(client)
    routes = [sent.route.rpartition("/")[2] for sent in proxy.requests]
    assert routes == ["sessions", "jwks.json", player.id, "seats", "actions", "actions"]
    joined = json.loads(proxy.sent_to("/seats")[0].body)
    assert joined["commitment"] == player.view["commitment"]
    assert len(joined["player_seed"]) == 64
    assert joined["player_seed"] != sit_alone(client).ticket["player_seed"]

    proxy.requests.clear()
    found = player.verify()
    assert found["verdict"] == "verified"
    assert {check["status"] for check in found["checks"]} == {"passed"}
    assert proxy.requests == proxy.sent_to("/transcript")


def test_a_swapped_seed(client, proxy):
    player = finished(client)
    proxy.fault = lying("/transcript", lambda transcript: transcript.update(seed="another"))
    assert "commitment" in failures(player.verify())


def test_a_swapped_seed_with_everything_signed_to_match(client, proxy, signing_key):
    player = finished(client)
    proxy.fault = lying("/transcript", lambda transcript: forge(transcript, signing_key, seed="another"))
    assert client.verify(client.get_transcript(player.id))["verdict"] == "consistent"
    assert failures(player.verify()) == {"kept_commitment", "promise", "seen"}


def without_player_seed(rewrite):
    def fault(call):
        request = json.loads(call.body or "{}")
        if seed := request.pop("player_seed", None):
            call.body = json.dumps(request).encode().ljust(len(call.body))
        call.forward(rewrite=seed and (lambda joined: rewrite(joined, seed)))

    return fault


def test_a_dropped_player_seed_is_caught_at_the_door(client, proxy):
    proxy.fault = without_player_seed(lambda joined, seed: None)
    saved = []
    with pytest.raises(api.Unfair, match="does not have your seed at seat 0") as caught:
        sit_alone(client, save=saved.append)
    assert caught.value.ticket["promise"]
    with pytest.raises(api.Unfair):
        client.resume(saved[-1])


def test_a_dropped_player_seed_that_is_promised_all_the_same(client, proxy, signing_key):
    proxy.fault = without_player_seed(lambda view, seed: sign_again(view, "promise", signing_key, player_seeds=[seed]))
    player = finished(client)
    assert failures(player.verify()) == {"player_seed", "promise"}

    seeds = [player.ticket["player_seed"]]

    def put_it_back(transcript):
        transcript["player_seeds"] = seeds
        for name in ("promise", "receipt"):
            sign_again(transcript, name, signing_key, player_seeds=seeds)

    proxy.fault = lying("/transcript", put_it_back)
    assert failures(player.verify()) == {"dice"}


@pytest.mark.parametrize(
    ("claims", "words"),
    [
        ({"commitment": "0" * 64}, "commitment"),
        ({"session": "0" * 32}, "session"),
        ({"options": {"dice": 3}}, "options"),
        ({"seat": None}, "your seed"),
        ({"deadline": None}, "no deadline"),
        ({"kind": "receipt"}, "not signed"),
    ],
)
def test_a_signed_promise_of_something_else(client, proxy, signing_key, claims, words):
    proxy.fault = lying("/seats", lambda joined: sign_again(joined, "promise", signing_key, **claims))
    with pytest.raises(api.Unfair, match=words):
        sit_alone(client)


def test_a_promise_that_the_server_could_disown(client, proxy):
    proxy.fault = lying("/seats", lambda joined: sign_again(joined, "promise", STRANGER))
    with pytest.raises(api.Unfair, match="not signed with its key"):
        sit_alone(client)


def test_pinned_keys_are_the_only_ones_believed(connect, proxy, signing_key):
    with pytest.raises(api.Unfair, match="not signed with its key"):
        sit_alone(connect(keys={"keys": [{"kty": "RSA"}, jwk_of(STRANGER.public_key())]}))
    assert finished(connect(keys={"keys": [jwk_of(signing_key.public_key())]})).verify()["verdict"] == "verified"
    assert not proxy.sent_to("jwks.json")


def test_a_key_that_appears_after_the_join_is_not_believed(client, proxy):
    player = finished(client)

    def new_key(document):
        document.update(keys=[jwk_of(STRANGER.public_key())]) if "keys" in document else forge(document, STRANGER)

    proxy.fault = lying(("/transcript", "jwks.json"), new_key)
    assert failures(player.verify()) == {"signatures"}


def test_one_roll_shown_and_another_recorded(client, proxy):
    proxy.fault = lying("/actions", other_dice)
    player = finished(client)
    assert client.verify(client.get_transcript(player.id))["verdict"] == "consistent"
    found = player.verify()
    assert (found["verdict"], failures(found), found["first_bad_move"]) == ("failed", {"seen"}, 1)


def test_other_moves_recorded_and_signed(client, proxy, signing_key):
    player = finished(client)
    dice = player.ticket["positions"][1]["position"]["dice"]

    def rewrite(transcript):
        forge(transcript, signing_key, [ROLL, {"type": "reroll", "faces": dice[:1]}, BANK])

    proxy.fault = lying("/transcript", rewrite)
    found = player.verify()
    assert (failures(found), found["first_bad_move"]) == ({"seen"}, 2)


@pytest.mark.parametrize("route", ["/events", "/actions"])
def test_two_rolls_for_one_move_are_noticed_at_once_and_kept(client, proxy, route):
    saved = []
    player = sit_alone(client, save=saved.append)
    views = player.watch()
    next(views)
    proxy.fault = lying(route, other_dice)
    player.act(ROLL)
    with pytest.raises(api.Unfair, match="move 1 in two different ways"):
        next(views)

    proxy.fault = Call.forward
    player = client.resume(saved[-1])
    player.act(BANK)
    assert [move["move"] for move in player.ticket["seen"]] == [1, 1, 2]
    assert failures(player.verify()) == {"seen"}


def test_a_view_that_disagrees_with_its_own_update(client, proxy):
    player = sit_alone(client)
    proxy.fault = lying("/actions", lambda view: other_dice({"rolls": view["rolls"]}))
    with pytest.raises(api.Unfair, match="move 1"):
        player.act(ROLL)


def test_true_rolls_shown_with_a_false_position(client, proxy):
    player = sit_alone(client)
    proxy.fault = lying("/actions", lambda view: view["state"]["position"]["dice"].append(6))
    player.act(ROLL)
    found = player.verify()
    assert (found["verdict"], failures(found), found["first_bad_move"]) == ("failed", {"positions"}, 1)
    assert (found["summary"], found["proved"]) == ("The position after move 1 is not the one that you saw.", [])
    with pytest.raises(api.Unfair, match="position after move 1 in two different ways"):
        player.refresh()


def test_dice_that_belong_to_no_move_are_not_shown(client, proxy):
    player = sit_alone(client)
    proxy.fault = lying("/actions", lambda view: view["updates"][0].pop("move"))
    with pytest.raises(api.BadAnswer):
        player.act(ROLL)


def test_another_action_than_was_asked_for(client, proxy):
    def bank_instead(call):
        call.body = json.dumps({"action": BANK, "moves_made": 1}).encode().ljust(len(call.body))
        call.forward()

    player = sit_alone(client)
    dice = player.act(ROLL)["state"]["position"]["dice"]
    proxy.fault = bank_instead
    with pytest.raises(api.Unfair, match="move 2"):
        player.act({"type": "reroll", "faces": dice[:1]})
    proxy.fault = Call.forward
    assert failures(player.verify()) == {"seen"}


def test_an_action_in_a_longer_form_is_no_lie(client):
    table = client.create_session("sevens", players=2, computers=[{"seat": 1}])
    player = client.join(table["id"], table["invite"])
    player.act({"type": "throw", "rethrow_pairs": 0, "faces": None})
    assert player.verify()["verdict"] == "unrevealed"


def test_a_seed_that_is_withheld_past_the_deadline(client, proxy, signing_key):
    proxy.fault = lying("/seats", lambda joined: sign_again(joined, "promise", signing_key, deadline=1))
    found = sit_alone(client).verify()
    assert (found["overdue"], failures(found)) == (True, {"deadline"})


def test_a_transcript_that_cannot_be_read_is_no_verdict(client, proxy):
    player = finished(client)
    proxy.fault = lying("/transcript", lambda transcript: transcript.update(moves="none"))
    with pytest.raises(api.BadAnswer, match="cannot be checked: /transcript/moves"):
        player.verify()
