"""The real service behind a proxy that lies, and that holds the service's key to sign its lies with."""

import json

import pytest

import dicewright
import dicewright_client as api
from tests.clients.api.flaky import Call
from tests.clients.api.games import BANK, EVERY_HOST, ROLL, failures, sit_alone
from tests.clients.api.house import BOTH_DOORS
from tests.clients.api.lies import altering, forge, lying, lying_in_news, seal, with_seed
from tests.support.signers import SERVER, STRANGER

pytestmark = BOTH_DOORS


def other_dice(news):
    """Show a lone Dice Pool's first roll as all sixes, with the events and the position that they would give."""
    step = dicewright.start("pool-challenge", table_dice=True).play("roll", thrown=[6] * 10).to_dict()
    for shown in (news, *news.get("updates", ())):
        if shown.get("rolls"):
            shown.update(rolls=step["rolls"], events=step["events"])
    if "state" in news:
        news["state"]["position"], news["legal_moves"] = step["state"]["position"], step["legal_moves"]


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


def test_a_swapped_seed_with_everything_signed_to_match(client, proxy):
    player = finished(client)
    proxy.fault = lying("/transcript", lambda transcript: forge(transcript, SERVER, seed="another"))
    assert client.verify(client.get_transcript(player.id))["verdict"] == "consistent"
    assert failures(player.verify()) >= {"kept_commitment", "promise", "receipt", "seen"}


def drop_the_seed(request):
    del request["player_seed"]


def test_a_dropped_player_seed_is_caught_at_the_door(client, proxy):
    proxy.fault = altering(drop_the_seed)
    saved = []
    with pytest.raises(api.Unfair, match="does not have your seed at seat 0") as caught:
        sit_alone(client, save=saved.append)
    assert caught.value.ticket["promise"]
    with pytest.raises(api.Unfair):
        client.resume(saved[-1])


def test_a_dropped_player_seed_that_is_shown_all_the_same(client, proxy):
    saved = []
    proxy.fault = altering(drop_the_seed, rewrite=lambda view: saved and with_seed(0, saved[0]["player_seed"])(view))
    player = sit_alone(client, save=saved.append)
    player.act(ROLL)
    assert failures(player.verify()) == {"player_seed", "promise", "table"}

    def put_it_back(transcript):
        transcript["player_seeds"] = [saved[0]["player_seed"]]
        seal(transcript)

    with pytest.raises(api.Unfair, match="seed does not give the dice of move 1"):
        player.act(BANK)
    proxy.fault = lying("/transcript", put_it_back)
    assert "dice" in failures(player.verify())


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
def test_a_signed_promise_of_something_else(client, proxy, claims, words):
    proxy.fault = lying("/seats", lambda joined: SERVER.sign_again(joined, "promise", **claims))
    with pytest.raises(api.Unfair, match=words):
        sit_alone(client)


def test_a_promise_that_the_server_could_disown(client, proxy):
    proxy.fault = lying("/seats", lambda joined: STRANGER.sign_again(joined, "promise"))
    with pytest.raises(api.Unfair, match="not signed with its key"):
        sit_alone(client)


def test_pinned_keys_are_the_only_ones_believed(connect, proxy):
    with pytest.raises(api.Unfair, match="not signed with its key"):
        sit_alone(connect(keys={"keys": [{"kty": "RSA"}, STRANGER.jwk]}))
    assert finished(connect(keys={"keys": [SERVER.jwk]})).verify()["verdict"] == "verified"
    assert not proxy.sent_to("jwks.json")


def test_a_key_that_appears_after_the_join_is_not_believed(client, proxy):
    player = finished(client)

    def new_key(document):
        document.update(keys=[STRANGER.jwk]) if "keys" in document else forge(document, STRANGER)

    proxy.fault = lying(("/transcript", "jwks.json"), new_key)
    assert failures(player.verify()) == {"signatures"}


def test_one_roll_shown_and_another_recorded(client, proxy):
    player = sit_alone(client)
    proxy.fault = lying("/actions", other_dice)
    player.act(ROLL)
    transcript = client.get_transcript(player.id)
    assert client.verify(transcript)["verdict"] == "unrevealed"
    found = api.verify_ticket(player.ticket, transcript)
    assert (found["verdict"], failures(found), found["first_bad_move"]) == ("failed", {"seen", "positions"}, 1)
    assert player.verify()["verdict"] == "failed"


def test_other_moves_recorded_and_signed(client, proxy):
    player = finished(client)
    dice = player.ticket["positions"][1]["position"]["dice"]

    def rewrite(transcript):
        forge(transcript, SERVER, [ROLL, {"type": "reroll", "faces": dice[:1]}, BANK])

    proxy.fault = lying("/transcript", rewrite)
    found = player.verify()
    assert (failures(found) - {"ending"}, found["first_bad_move"]) == ({"seen", "receipt"}, 2)


@pytest.mark.parametrize("told_in", ["news", "answer"])
def test_two_rolls_for_one_move_are_noticed_at_once_and_kept(client, proxy, told_in):
    saved = []
    player = sit_alone(client, save=saved.append)
    views = player.watch()
    next(views)
    proxy.fault = lying_in_news(other_dice) if told_in == "news" else lying("/actions", other_dice)
    player.act(ROLL)
    with pytest.raises(api.Unfair, match="move 1 in two different ways"):
        next(views)

    proxy.fault = Call.forward
    assert [move["move"] for move in saved[-1]["seen"]] == [1, 1]
    assert "seen" in failures(api.verify_ticket(saved[-1], client.get_transcript(player.id)))


def test_a_view_that_disagrees_with_its_own_update(client, proxy):
    player = sit_alone(client)
    proxy.fault = lying("/actions", lambda view: view["rolls"].pop())
    with pytest.raises(api.Unfair, match="update 2 in two different ways"):
        player.act(ROLL)


def test_true_rolls_shown_with_a_false_position(client, proxy):
    player = sit_alone(client)
    proxy.fault = lying("/actions", lambda view: view["state"]["position"].update(dice=[6] * 10))
    with pytest.raises(api.Unfair, match="position after move 1 does not follow"):
        player.act(ROLL)
    found = player.verify()
    assert (found["verdict"], failures(found), found["first_bad_move"]) == ("failed", {"positions", "caught"}, 1)
    assert found["proved"] == []
    with pytest.raises(api.Unfair, match="position after move 1 in two different ways"):
        player.refresh()


def test_dice_that_belong_to_no_move_are_not_shown(client, proxy):
    player = sit_alone(client)
    proxy.fault = lying("/actions", lambda view: view["updates"][0].pop("move"))
    with pytest.raises(api.BadAnswer):
        player.act(ROLL)


def test_another_action_than_was_asked_for(client, proxy):
    player = sit_alone(client)
    dice = player.act(ROLL)["state"]["position"]["dice"]
    proxy.fault = altering(lambda request: request.update(action=BANK), "/actions")
    with pytest.raises(api.Unfair, match="move 2"):
        player.act({"type": "reroll", "faces": dice[:1]})
    proxy.fault = Call.forward
    assert failures(player.verify()) == {"seen"}


def test_an_action_in_a_longer_form_is_no_lie(client):
    table = client.create_session("sevens", players=2, computers=[{"seat": 1}])
    player = client.join(table["id"], table["invite"])
    player.act({"type": "throw", "rethrow_pairs": 0, "faces": None})
    assert player.verify()["verdict"] == "unrevealed"


def test_a_seed_that_is_withheld_past_the_deadline(client, proxy):
    proxy.fault = lying("/seats", lambda joined: SERVER.sign_again(joined, "promise", deadline=1))
    found = sit_alone(client).verify()
    assert (found["overdue"], failures(found)) == (True, {"deadline"})


def test_a_transcript_that_cannot_be_read_is_no_verdict(client, proxy):
    player = finished(client)
    proxy.fault = lying("/transcript", lambda transcript: transcript.update(moves="none"))
    with pytest.raises(api.BadAnswer, match="cannot be checked: /transcript/moves"):
        player.verify()
