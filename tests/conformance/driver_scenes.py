"""Records the driver's vectors: python -m tests.conformance.driver_scenes

Each scene plays the Python driver on a real service, and asserts what decides it.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.conformance import driver_seeker_scenes, socket_scenes
from tests.conformance.driver_director import AWAY, LOST, REFUSED, Scene, kind, kinds
from tests.conformance.driver_runner import SCENES
from tests.support.apps import App
from tests.support.games import installed_in
from tests.support.lockstep import LockstepTable
from tests.support.servers import Redis, Service
from tests.support.tables import Table, back_up

ROLL = {"type": "roll"}
ALL = [*driver_seeker_scenes.ALL]


def scene(play):
    ALL.append(play)
    return play


def second_in_lockstep(scene):
    table = LockstepTable(scene.http, "pool-race", players=2, clock={"seconds": 600})
    table.join()
    scene.join(table)
    return table


@scene
def a_ticket_is_saved_before_each_join_and_move(scene):
    assert kinds(scene.join(Table(scene.http, "pool-challenge"))) == "jwks.json look save seats save done"
    move = {"action": ROLL, "moves_made": 0}
    assert kinds(scene.until("act", do="act", player="me", move=move)) == "save actions save done"
    assert kinds(scene.until("stale", do="act", player="me", move=move)) == "save actions save stop"
    assert kinds(scene.until("resign", do="resign", player="me")) == "resign save done"


@scene
def a_join_draws_again_when_the_seeds_change(scene):
    table = Table(scene.http, "pool-race", players=3)
    table.join()
    first = scene.join(table, "me", "seats")[-1]["request"]
    table.post("leave", 0)
    table.join()
    steps = scene.until("me")
    assert kinds(steps) == "seats look save seats save done"
    assert steps[3]["request"]["body"]["player_seed"] != first["body"]["player_seed"]


@scene
def a_join_takes_the_callers_seed_and_key(scene):
    table = Table(scene.http, "pool-race", players=2)
    table.join()
    sent = scene.join(table, player_seed="my own", key="a key of my own, which is long")[3]["request"]
    assert (sent["body"]["player_seed"], sent["key"]) == ("my own", "a key of my own, which is long")
    assert "player_seeds" not in sent["body"]


@scene
def a_join_takes_up_a_saved_ticket(scene):
    table = Table(scene.http, "pool-race", players=2)
    scene.ask(scene.join(table, "first", "seats")[-1]["request"])  # and the app dies
    assert kinds(scene.join(table, "second", saved=True)) == "seats save look done"
    assert kinds(scene.join(table, "third", saved=True)) == "look done"
    assert scene.join(table, "insists", saved=True, lockstep=True) == [{"stop": "not_lockstep"}]
    scene.ask(scene.turn("leave", do="leave", player="third")["request"])
    assert kinds(scene.join(table, "fourth", saved=True)) == "look save jwks.json look save seats save done"


@scene
def a_call_is_tried_again_only_while_that_may_help(scene):
    table = Table(scene.http, "pool-challenge")
    scene.join(table, "lost", "jwks.json")
    pauses = scene.fail("lost", LOST, 60)
    assert (pauses[:6], scene.turns[-1]["step"]) == ([0.1, 0.2, 0.4, 0.8, 1, 1], {"stop": "unreachable"})
    assert 29 <= sum(pauses) < 30
    for failure in ({"code": "internal_error", "status": 500}, {"code": "busy", "status": 503, "retry_after": 3600}):
        scene.join(table, "refused", "jwks.json")
        assert scene.turn("refused", failure=failure) == {"stop": failure["code"]}


@scene
def pauses_leave_most_of_a_short_clock(scene):
    scene.join(Table(scene.http, "pool-race", players=2, clock={"seconds": 4}))
    scene.turn("turns", do="turns", player="me")
    assert max(scene.fail("turns", AWAY | {"retry_after": 5}, 15)) == 1.5
    assert scene.turn("turns", failure={"code": "rate_limited", "status": 429, "retry_after": 5}) == {"pause": 5.5}


@scene
def a_lock_is_claimed_and_saved_and_its_share_outlasts_an_outage(scene):
    table = second_in_lockstep(scene)
    table.share(table.lock(), 0)
    steps = scene.until("turns", "shares", do="turns", player="me")
    assert (kinds(steps), steps[-2]["save"]["locks"]) == ("look save claim save shares", 1)
    assert sum(scene.fail("turns", AWAY, 45)) >= 45
    assert kinds(scene.until("turns", "look")) == "shares save look"
    assert len(table.transcript()["moves"]) == 1


@scene
def a_locked_move_waits_for_its_dice(scene):
    scene.join(LockstepTable(scene.http, "pool-challenge"))
    steps = scene.until("act", do="act", player="me", move={"action": ROLL, "moves_made": 0})
    assert kinds(steps) == "save actions save claim save shares save done"


@scene
def a_moves_own_share_and_its_dice_outlast_an_outage(scene):
    table = LockstepTable(scene.http, "pool-race", players=2, clock={"seconds": 600})
    scene.join(table)
    table.join()
    scene.until("look", do="look", player="me")
    scene.until("act", "shares", do="act", player="me", move={"action": ROLL, "moves_made": 0})
    assert sum(scene.fail("act", AWAY, 45)) >= 45
    assert kinds(scene.until("act", "look")).startswith("shares")
    assert sum(scene.fail("act", AWAY, 45)) >= 45
    table.share(table.view()["lock"], 1)
    assert kinds(scene.until("act")) == "look save done"


@scene
def a_share_is_given_up_only_by_a_caller_with_little_patience(scene):
    scene.join(table := LockstepTable(scene.http, "pool-challenge", clock={"seconds": 600}))
    scene.until("act", "shares", do="act", player="me", move={"action": ROLL, "moves_made": 0}, patience=5)
    assert sum(scene.fail("act", AWAY, 45)) < 5
    scene.until("look", "shares", do="look", player="me")
    assert sum(scene.fail("look", AWAY, 45)) >= 45
    scene.join(table, "resumed", "shares", saved=True)
    assert sum(scene.fail("resumed", AWAY, 45)) >= 45
    assert kinds(scene.until("resumed")) == "shares save done"


@scene
def a_seat_gives_again_what_a_failover_lost(scene):
    table = second_in_lockstep(scene)
    table.share(table.lock(), 0)
    fail_over = back_up(scene.redis, table.id)
    first = scene.until("before", do="look", player="me")
    fail_over()
    again = scene.until("after", do="look", player="me")
    given = [[step for step in steps if kind(step) == "shares"] for steps in (first, again)]
    assert (given[0], len(given[1]), kind(again[-1])) == (given[1], 1, "done")


@scene
def a_seat_whose_leaving_had_no_answer_saves_no_more(scene):
    table = Table(scene.http, "pool-race", players=3)
    scene.join(table)
    scene.until("watch", "tell", do="watch", player="me", after=1)
    table.join()
    overtaken = scene.ask(scene.go("watch")["request"])
    scene.ask(scene.turn("leave", do="leave", player="me")["request"])
    assert kind(scene.turn("leave", failure={"code": "internal_error", "status": 500})) == "stop"
    scene.join(table, "next")
    assert kind(scene.turn("watch", **overtaken)) == "tell"
    scene.go("watch")
    assert kinds(scene.until("watch", "tell")) == "look tell"
    assert scene.stage.saved["token"] == scene.stage.players["next"].token


@scene
def a_seat_that_failed_to_leave_plays_on(scene):
    table = LockstepTable(scene.http, "pool-race", players=2, clock={"seconds": 600})
    scene.join(table, seat=1)
    scene.turn("leave", do="leave", player="me")
    scene.turn("leave", failure={"code": "internal_error", "status": 500})
    table.join()
    table.lock()
    assert kinds(scene.until("look", do="look", player="me")).startswith("look save claim save shares")


@scene
def a_seat_that_failed_to_leave_gives_way_to_another_clients(scene):
    """Even though its own game has begun by then."""
    table = LockstepTable(scene.http, "pool-race", players=2, clock={"seconds": 600})
    scene.join(table)
    scene.turn("leave", do="leave", player="me")
    scene.turn("leave", failure={"code": "internal_error", "status": 500})
    table.join()
    assert kinds(scene.until("begun", do="look", player="me")) == "look save done"
    scene.join(Table(scene.http, "pool-challenge"), "next", another_client=True)
    assert scene.turn("act", do="act", player="me", move={"action": ROLL, "moves_made": 0}) == {"stop": "bad_ticket"}
    table.post("resign", 0)
    assert kinds(scene.until("ended", do="look", player="me")) == "look done"
    assert scene.stage.saved["token"] == scene.stage.players["next"].token


@scene
def a_seat_that_failed_to_leave_and_has_moved_keeps_its_store(scene):
    """One function may save the tickets of many tables."""
    table = Table(scene.http, "pool-race", players=2)
    scene.join(table)
    scene.turn("leave", do="leave", player="me")
    scene.turn("leave", failure={"code": "internal_error", "status": 500})
    table.join()
    scene.until("begun", do="look", player="me")
    scene.until("act", do="act", player="me", move={"action": ROLL, "moves_made": 0})
    scene.join(Table(scene.http, "pool-challenge"), "other")
    assert kinds(scene.until("resign", do="resign", player="me")) == "resign save done"


@scene
def a_stream_is_mended_and_at_last_given_up_for_polling(scene):
    table = Table(scene.http, "pool-challenge")
    scene.until("updates", "listen", do="updates", session=table.id)
    table.fill().play_out()
    one, two, three = ({"data": json.dumps(update)} for update in table.view(after=0)["updates"])
    assert scene.turn("updates", answer=[{"name": "chat", "data": "hello"}, one, one, three]) == {"tell": 1}
    assert kinds(scene.until("updates", "listen")) == "tell hang_up pause listen"
    scene.turn("updates", answer=[two, {"name": "reconnect", "data": "{}"}])
    assert scene.until("updates", "listen")[-1]["listen"].endswith("?after=2")
    scene.turn("updates", failure={"code": "timed_out"}, seconds=40)
    assert kinds(scene.until("updates", "look")) == "hang_up pause look"
    assert kind(scene.turn("updates", answer=table.view(after=3) | {"version": 2, "status": "playing"})) == "pause"
    assert kinds(scene.until("updates")) == "pause look tell done"


@scene
def a_deadline_that_an_outage_moved_is_told_at_once(scene):
    table = Table(scene.http, "pool-race", players=2, clock={"seconds": 600}).fill()
    scene.until("views", "tell", do="views", session=table.id, has_socket=True)
    assert scene.go("views")["request"]["follow"] == {"after": 2, "outlook": f"{table.view()['move_deadline']} "}
    scene.turn("views", failure=AWAY)
    assert "wait" not in scene.go("views")["request"]
    later = table.view(after=2) | {"move_deadline": "2100-01-01T00:00:00.000Z"}
    assert scene.turn("views", answer=later) == {"tell": 2}
    assert kind(scene.turn("views", has_socket=False)) == "listen"
    scene.turn("views", failure=AWAY)
    assert kinds(scene.until("views", "listen")) == "hang_up pause listen"
    assert kind(scene.turn("views", answer=[])) == "look"
    assert kinds(scene.until("views", "tell")) == "look tell"
    assert (kind(scene.go("views")), kind(scene.turn("views", answer=[]))) == ("listen", "look")  # a heartbeat
    assert scene.turn("views", answer=later) == {"tell": 2}
    assert (kind(scene.turn("views", has_socket=True)), "follow" in scene.go("views")["request"]) == ("hang_up", True)


@scene
def a_finished_table_and_a_caller_who_polls_are_not_followed(scene):
    scene.join(table := Table(scene.http, "pool-race", players=2))
    scene.until("watch", "tell", do="watch", player="me", after=0, has_socket=True)
    assert "follow" not in scene.go("watch")["request"]
    table.join()
    table.post("resign", 1)
    scene.until("views", "tell", do="views", session=table.id, until_rematch=True)
    assert scene.go("views")["request"].keys() == {"method", "path", "wait"}


def tokens(steps):
    """Of each look and stream."""
    return [step.get("request", step).get("token") for step in steps if kind(step) in ("look", "listen")]


@scene
def a_seat_with_secrets_shows_its_token_however_it_looks(scene):
    table = Table(scene.http, "liars-dice", players=2, options={"dice": 1})
    assert tokens(scene.join(table)) == [None]
    token = scene.stage.saved["token"]
    table.join()
    steps = scene.until("turns", "tell", do="turns", player="me", has_socket=True)
    assert (tokens(steps), "follow" in steps[0]["request"]) == ([token], True)
    scene.until("shake", do="act", player="me", move={"action": {"type": "shake"}, "moves_made": 0})
    bid = {"type": "bid", "numbers": {"face": 2, "count": 1}}
    scene.until("bid", do="act", player="me", move={"action": bid, "moves_made": 1})
    scene.go("turns")
    scene.turn("turns", failure=AWAY)
    assert tokens(scene.until("turns", "look")) == [token]
    assert tokens(scene.until("streams", "listen", do="streams", player="me", has_socket=False)) == [token] * 2
    assert tokens(scene.join(table, "resumed", saved=True)) == [token]
    for job, viewer in (("views", token), ("updates", token), ("views", None)):
        given = {"viewer": {"token": viewer}} if viewer else {}
        assert tokens(scene.until(job, "listen", do=job, session=table.id, **given)) == [viewer] * 2


@scene
def an_app_names_its_user_in_each_look_and_stream(scene):
    table = Table(scene.http, "pool-challenge")
    step = scene.turn("views", do="views", session=table.id, viewer={"user": "zoë & co"})
    assert step["request"]["path"].endswith("?after=0&user=zo%C3%AB%20%26%20co")
    scene.turn("views", answer=table.view(after=0))
    assert scene.go("views")["listen"].endswith("/events?after=0&user=zo%C3%AB%20%26%20co")


@scene
def a_seat_with_secrets_that_another_device_gave_up_goes_on_as_a_watcher(scene):
    scene.join(table := Table(scene.http, "liars-dice", players=2))
    token = scene.stage.saved["token"]
    scene.until("streams", "listen", do="streams", player="me")
    table.post("leave", token=token)
    scene.turn("streams", failure=REFUSED)
    steps = scene.until("streams", "tell")
    assert (kinds(steps), tokens(steps)) == ("hang_up look look tell", [token, None])
    assert tokens(scene.until("look", do="look", player="me")) == [None]


@scene
def a_seat_whose_token_was_revoked_keeps_no_watchers_view(scene):
    scene.join(table := Table(scene.http, "liars-dice", players=2), seat=1)
    table.join()
    table.act(0, {"type": "shake"}, 0)
    scene.turn("look", do="look", player="me")
    scene.turn("look", failure=REFUSED)
    steps = scene.until("look")
    assert (tokens(steps), steps[1:], scene.stage.saved["seen"]) == ([None], [{"stop": "unauthorized"}], [])


def played(play, http, redis, app):
    play(scene := Scene(http, redis, app))
    return scene.turns


def record(path, scenes):
    lines = {name: ",\n".join(json.dumps(it, separators=(",", ":")) for it in turns) for name, turns in scenes.items()}
    path.write_text(
        "{\n" + ",\n".join(f'"{name}": [\n{text}\n]' for name, text in lines.items()) + "\n}\n", newline="\n"
    )


if __name__ == "__main__":
    record(socket_scenes.SOCKET_SCENES, {play.__name__: socket_scenes.played(play) for play in socket_scenes.ALL})
    app = App()
    with (
        TemporaryDirectory() as games,
        Redis() as redis,
        Service(
            "--redis", redis.url, "--no-rate-limit", "--apps", app.entry, env=installed_in(Path(games), "liars-dice")
        ) as service,
    ):
        record(SCENES, {play.__name__: played(play, service.http, redis.client, app) for play in ALL})
