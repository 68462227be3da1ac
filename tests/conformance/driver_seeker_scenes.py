"""The driver's scenes of a quick match, which driver_scenes.py records with the rest."""

from tests.clients.api.queues import Queue
from tests.conformance.driver_director import AWAY, LOST, kind, kinds

ALL = []


def scene(play):
    ALL.append(play)
    return play


class Match:
    """A queue of its own for two, with a rival."""

    def __init__(self, scene, **settings):
        self.scene, self.queue = scene, Queue(scene.http, scene.app, **settings)
        self.me, self.rival = self.queue.player(), self.queue.player()

    def find(self, task, *until, lockstep=False, **turn):
        sought = {"token": self.me.token, "queue": self.queue.name, "lockstep": lockstep}
        return self.scene.until(task, *until, do="find", sought=sought, **turn)

    def up_to_the_join(self, task="me"):
        self.rival.seek()
        return self.find(task, "seats")[-1]["request"]

    def seated(self, task="me"):
        """At a table that waits for the rival."""
        self.up_to_the_join(task)
        assert kinds(self.scene.until(task, "look")) == "seats save look"


def told(steps):
    return [step["tell"] for step in steps if "tell" in step]


@scene
def a_seeker_waits_joins_fairly_and_waits_for_the_start(scene):
    match = Match(scene, lockstep=True)
    assert told(match.find("me", "tell")) == ["waiting"]
    assert [scene.go("me")["request"]["wait"] for _ in range(2)] == [25, 25]
    match.rival.seek()
    steps = scene.until("me", "seats")
    assert (kinds(steps), told(steps)) == ("seek tell jwks.json look save seats", ["matched"])
    assert kinds(scene.until("me", "look")) == "seats save look"
    assert kind(scene.go("me")) == "look"
    match.rival.join()
    assert kinds(scene.until("me")) == "look save done"


@scene
def only_the_first_seek_runs_out_of_patience(scene):
    match = Match(scene)
    match.find("lost", "seek")
    assert sum(scene.fail("lost", LOST, 60)) < 30
    assert scene.until("leave", do="leave_queue") == [{"done": None}]
    match.find("me", "tell")
    scene.go("me")
    assert sum(scene.fail("me", AWAY, 45)) >= 45
    assert "wait" not in scene.until("me", "seek")[-1]["request"]
    scene.go("me")
    steps = [scene.turn("me", answer={"status": "waiting"}), scene.go("me")]  # from a process that is stopping
    assert kinds(steps) == "pause seek"
    assert scene.turn("me", answer={"status": "matched"}) == {"stop": "bad_answer"}
    assert kinds(scene.until("leave", do="leave_queue")) == "unseek done"


@scene
def a_seeker_seeks_again_once_its_table_has_come_to_nothing(scene):
    match = Match(scene)
    match.seated()
    first = scene.stage.saved
    match.rival.leave()
    steps = scene.until("me", "seek")
    assert (kinds(steps), told(steps)) == ("look save tell seek", ["waiting"])
    stale = {"status": "matched", "session": first["session"], "invite": first["invite"]}
    assert kind(scene.turn("me", answer=stale)) == "pause"

    match.rival.seek()
    scene.until("me", "seats")
    match.rival.leave()
    assert kinds(scene.until("me", "seek")) == "seats tell seek"
    match.rival.seek()
    scene.until("me", "seats")
    match.rival.join()
    assert kinds(scene.until("me")) == "seats save done"
    assert scene.stage.saved["player_seed"] != first["player_seed"]


@scene
def a_join_whose_answer_is_lost_is_followed_by_no_seek(scene):
    match = Match(scene)
    request = match.up_to_the_join()
    match.rival.join()
    scene.ask(request)
    assert sum(scene.fail("me", LOST, 45)) >= 45
    assert kinds(scene.until("me")) == "seats save done"


@scene
def a_restart_takes_up_a_live_seat_and_passes_over_a_dead_one(scene):
    match, restart = Match(scene), {"saved": True, "another_client": True}
    scene.ask(match.up_to_the_join("first"))  # and the app dies
    assert kinds(match.find("second", "seats", **restart)) == "look tell seats"
    scene.until("second", "look")
    match.rival.leave()
    assert kinds(match.find("third", "seek", **restart)) == "look seek"
    match.seated("fourth")
    match.rival.join()
    assert kinds(match.find("fifth", **restart)) == "look tell look save done"
    assert kinds(other := Match(scene).find("elsewhere", **restart)) == "look stop"
    assert other[-1] == {"stop": "bad_ticket"}
    match.find("gone", "look", **restart)
    assert kind(scene.turn("gone", failure={"code": "not_found", "status": 404})) == "seek"
    scene.until("resign", do="resign", player="fifth")
    assert kinds(match.find("after", "seek", **restart)) == "seek"


@scene
def giving_up_ends_a_table_that_waits_and_keeps_one_that_has_started(scene):
    match = Match(scene)
    match.seated()
    assert (kinds(steps := scene.until("early", do="give_up")), steps[-1]) == ("unseek look done", {"done": None})
    assert match.rival.seek() == {"status": "waiting"}

    request = match.up_to_the_join("again")
    match.rival.join()
    scene.ask(request)
    assert kinds(steps := scene.until("late", do="give_up")) == "unseek look seats save look done"
    assert steps[-1]["done"]


@scene
def a_client_remembers_the_seat_of_a_call_that_was_cut_short(scene):
    match = Match(scene)
    match.seated()
    match.rival.join()
    scene.turn("leave", do="leave_queue")
    assert sum(scene.fail("leave", LOST, 60)) < 3
    assert scene.turns[-1]["step"] == {"done": None}
    assert kinds(match.find("next")) == "look tell look save done"
    assert kinds(match.find("after that", "seek")) == "seek"


@scene
def a_seeker_leaves_alone_the_match_that_another_device_has_taken(scene):
    match = Match(scene)
    match.up_to_the_join()
    match.me.join()
    assert kinds(scene.until("me")) == "seats stop"
    assert scene.until("leave", do="leave_queue") == [{"done": None}]
    match.rival.join()
    assert kinds(match.find("next", "seek", saved=True, another_client=True)).endswith("seats seek")


@scene
def a_seeker_who_insists_on_lockstep_declines_an_ordinary_table(scene):
    match = Match(scene)
    match.rival.seek()
    assert match.find("me", lockstep=True)[-1] == {"stop": "not_lockstep"}
    assert kinds(scene.until("leave", do="leave_queue")) == "unseek done"
    assert match.rival.seek() == {"status": "waiting"}


@scene
def a_reclaimed_seat_is_saved_and_catches_up(scene):
    match = Match(scene)
    match.me.seek()
    match.rival.join()
    id = match.me.join()["id"]
    steps = scene.until("me", do="reclaim", session=id, token=match.me.token)
    assert kinds(steps) == "jwks.json reclaim save look save done"
    assert scene.stage.saved["returned"]
