"""What a house that holds the signing key can try at a lockstep table. Each is caught, or is said not to be proved.

The other seats are the house's allies: the test holds their tokens and their shares.
"""

import json

import pytest

import dicewright
import dicewright_client as api
from tests.clients.api.flaky import Call, at
from tests.clients.api.games import BANK, ROLL, failures
from tests.clients.api.house import BOTH_DOORS
from tests.clients.api.lies import altering
from tests.clients.api.lockstep.seats import Device, seat_all, shares_sent, unforeseen
from tests.support.lockstep import DEEP_POOL, LockstepTable, commit

pytestmark = BOTH_DOORS
SIDES = [6] * DEEP_POOL["dice"]


def rewriting(change):
    """Changes each view, and each update in it."""

    def rewrite(view):
        for shown in (view, *view.get("updates", ())):
            change(shown)

    return lambda call: call.forward(rewrite=rewrite)


def locking(**changes):
    return rewriting(lambda shown: shown.get("lock", {}).update(changes))


def with_allies(client, house, players=2):
    """Seat 1 is the player. Seat 0 has locked its first roll, which the player has not yet seen."""
    table = LockstepTable(house.http, "pool-race", players=players, options=DEEP_POOL, clock={"seconds": 600})
    table.join()
    device = Device(client)
    player = device.join(table.opened)
    for _ in range(2, players):
        table.join()
    return table, table.lock(), device, player


def with_a_reroll_locked(client, house):
    """As `with_allies`, a move later. It also returns another reroll, which would be as legal."""
    table, lock, device, player = with_allies(client, house)
    player.refresh()
    dice = table.share(lock, 0)["state"]["position"]["dice"]
    player.refresh()
    lock = table.act(0, {"type": "reroll", "faces": dice[:1]}, 1).json()["lock"]
    return table, lock, device, player, {"type": "reroll", "faces": dice[:2]}


def dice_of(house_share, shares):
    return dicewright.rolls(house_share, player_seeds=shares, move=1, sides=SIDES)["rolls"]


def thrown_again(change):
    """Changes the shares of move 1, and shows the dice, events and position that the new shares give."""

    def rewrite(view):
        for update in view.get("updates", ()):
            if update.get("move") == 1:
                change(update)
                thrown = [roll["face"] for roll in dice_of(update["house_share"], update["shares"])]
                start = dicewright.start("pool-race", players=len(update["shares"]), options=DEEP_POOL, table_dice=True)
                step = start.play("roll", thrown=thrown).to_dict()
                for shown in (update, view):
                    shown.update(rolls=step["rolls"], events=step["events"])
                view["state"]["position"], view["legal_moves"] = step["state"]["position"], step["legal_moves"]

    return lambda call: call.forward(rewrite=rewrite)


def test_it_locks_another_action_than_the_one_that_was_sent(client, proxy):
    (player,) = seat_all(client, "pool-challenge", 1, options=DEEP_POOL)
    dice = player.act(ROLL)["state"]["position"]["dice"]
    proxy.requests.clear()
    proxy.fault = altering(lambda request: request["action"].update(faces=dice[:2]), "/actions")
    with pytest.raises(api.Unfair, match="another action than the one that you sent"):
        player.act({"type": "reroll", "faces": dice[:1]})
    player.refresh()
    assert not shares_sent(proxy)
    assert player.verify()["verdict"] == "failed"


def test_it_locks_a_move_for_a_seat_that_sent_none(client, house, proxy):
    (player,) = seat_all(client, "pool-challenge", 1)
    headers = {"Authorization": f"Bearer {player.ticket['token']}"}
    house.http.post(f"/v1/sessions/{player.id}/actions", json={"action": ROLL, "moves_made": 0}, headers=headers)
    assert player.refresh()["lock"]["waiting_for"] == [0]
    assert not shares_sent(proxy)


def test_it_shows_one_action_in_the_lock_and_makes_another(client, house, proxy):
    table, lock, _, player, other = with_a_reroll_locked(client, house)
    proxy.fault = locking(action=other)
    player.refresh()
    table.share(lock, 0)
    with pytest.raises(api.Unfair, match="move 2 is not the action that was locked"):
        player.refresh()
    proxy.fault = Call.forward
    table.post("resign", 0)
    assert "unforeseen" in failures(client.verify(api.proof_of(player.ticket, table.transcript())))


def test_it_shows_two_seats_different_locks(client, connect_in, house, proxy):
    table = client.create_session("duel-quick", lockstep=True)
    mover = connect_in("python", house.url).join(table["id"], table["invite"])
    deceived = client.join(table["id"], table["invite"])
    mover.refresh()
    mine = mover.act(ROLL, wait=False)["lock"]["commitments"][1]
    # With a commitment of its own in the mover's place, it could pick the dice that this seat is shown.
    proxy.fault = locking(commitments=[commit("picked"), mine])
    with pytest.raises(api.Unfair, match="another share for seat 0"):
        deceived.refresh()
    mover.resign()
    assert unforeseen(mover).startswith("verified, passed")
    assert unforeseen(deceived).startswith("failed, failed")


@pytest.mark.parametrize("remembered_by", ["the ticket", "the claims"])
def test_it_takes_a_share_rolls_back_and_locks_another_action(client, house, proxy, remembered_by):
    _, _, device, player, other = with_a_reroll_locked(client, house)
    older = device.ticket
    proxy.requests.clear()
    proxy.fault = at("/shares", lambda call: call.answer(400, {"code": "rolled_back"}))
    with pytest.raises(api.ServiceError):
        player.refresh()

    proxy.fault = locking(action=other)
    restarted, second_tab = Device(client, ticket=device.ticket), Device(client, device.claims, older)
    with pytest.raises(api.Unfair, match="one of your shares for two different locks"):
        (restarted if remembered_by == "the ticket" else second_tab).resume()
    assert len(shares_sent(proxy)) == 1


def test_it_asks_for_a_share_that_has_been_shown(client, house, proxy):
    _, lock, _, player, _ = with_a_reroll_locked(client, house)
    (shown,) = shares_sent(proxy)
    proxy.fault = locking(commitments=[lock["commitments"][0], commit(shown["share"])])
    with pytest.raises(api.Unfair, match="one of your shares for two different locks"):
        player.refresh()
    assert shares_sent(proxy) == [shown]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda update: update.update(house_share="picked"), "another share for the house"),
        (lambda update: update.update(shares=["picked", update["shares"][1]]), "another share for seat 0"),
        (lambda update: update.update(shares=["-", update["shares"][1]]), "lacks the share of seat 0"),
    ],
    ids=["its own", "an ally's", "an ally's for none"],
)
def test_it_swaps_a_share_once_it_has_seen_them_all(client, house, proxy, change, words):
    table, lock, _, player = with_allies(client, house)
    table.share(lock, 0)
    proxy.fault = thrown_again(change)
    with pytest.raises(api.Unfair, match=words):
        player.refresh()

    proxy.fault = Call.forward
    proxy.requests.clear()
    table.act(0, {"type": "reroll", "faces": table.view()["state"]["position"]["dice"][:1]}, 1)
    with pytest.raises(api.Unfair):
        player.refresh()
    assert player.view["lock"]["waiting_for"] == [0, 1]
    assert not shares_sent(proxy)


def test_it_leaves_out_a_share_at_a_larger_table_and_announces_no_drop(client, house, proxy):
    table, lock, _, player = with_allies(client, house, players=3)
    table.share(lock, 0), table.share(lock, 2)
    proxy.fault = thrown_again(lambda update: update.update(shares=[*update["shares"][:2], "-"]))
    with pytest.raises(api.Unfair, match="lacks the share of seat 2, which was not dropped"):
        player.refresh()


def test_it_has_an_ally_dropped_to_get_other_dice(client, house):
    table, lock, _, player = with_allies(client, house, players=3)
    player.refresh()
    table.share(lock, 0)
    table.post("resign", 2)
    table.act(0, BANK, 1)
    table.post("resign", 0)
    player.resign()
    found = player.verify()
    assert unforeseen(player) == "verified, skipped: Your locks cover 0 of 1 throws. Move 1: a seat was dropped."
    assert any("doubles the rolls" in doubt for doubt in found["not_proved"])
    assert not any("foresee" in claim for claim in found["proved"])


def test_it_withholds_a_roll_and_ends_the_game(client, house):
    table, _, _, player = with_allies(client, house)
    player.refresh()
    table.post("resign", 0)
    found = player.verify()
    assert unforeseen(player).endswith("Move 1: locked, and not thrown in this transcript.")
    assert any("stop the game and blame a seat" in doubt for doubt in found["not_proved"])
    assert not any("foresee" in claim for claim in found["proved"])


def test_an_ally_learns_nothing_until_its_choice_is_fixed(client, house, proxy):
    table, lock, _, player = with_allies(client, house)
    before = json.dumps([request.body.decode() for request in proxy.requests])
    player.refresh()
    (mine,) = shares_sent(proxy)
    assert mine["share"] not in before

    # The house now has every share and can tell its ally the dice, but the action and the ally's share are fixed.
    assert table.act(0, BANK, 0).json()["code"] == "move_locked"
    assert table.post("shares", 0, table.answer(lock, 0) | {"share": "better"}).json()["code"] == "wrong_share"
    (thrown,) = table.share(lock, 0)["updates"]
    assert thrown["rolls"] == dice_of(thrown["house_share"], [table.answer(lock, 0)["share"], mine["share"]])
    table.post("resign", 0)
    assert unforeseen(player) == "verified, passed: Your locks cover 1 of 1 throws."
