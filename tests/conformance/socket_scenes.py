"""The multiplexer's scenes. It only passes views on, so a few made-up fields do for one."""

import json

from dicewright_client._driver.multiplexer import Multiplexer
from dicewright_client._driver.steps import Follow, Request
from tests.conformance.driver_runner import SCENES

SOCKET_SCENES = SCENES.with_name("socket.json")
TIMEOUT = 15
ALL = []


class Stage:
    """The port of one multiplexer."""

    def __init__(self):
        self.time, self.due, self._orders = 0, None, []
        self._multiplexer = Multiplexer(self, TIMEOUT)

    def take(self, turn):
        """What the multiplexer asks of its port in that turn."""
        self.time += turn.get("seconds", 0)
        self._orders, multiplexer = [], self._multiplexer
        match turn:
            case {"api_key": key}:
                self._multiplexer = Multiplexer(self, TIMEOUT, key)
            case {"ask": call, "request": fields}:
                follow = Follow(**fields["follow"]) if "follow" in fields else None
                multiplexer.ask(call, Request(**fields | {"follow": follow}))
            case {"heard": socket, "message": message}:
                multiplexer.heard(socket, json.dumps(message))
            case {"forget": call}:
                multiplexer.forget(call)
            case {"opened": socket}:
                multiplexer.opened(socket)
            case {"lost": socket}:
                multiplexer.lost(socket)
            case {"tick": True}:
                self.due = None
                multiplexer.tick()
        return {"orders": self._orders, "is_usable": self._multiplexer.is_usable}

    def now(self):
        return self.time

    def open(self, socket):
        self._orders.append({"open": socket})

    def send(self, socket, text):
        self._orders.append({"send": socket, "message": json.loads(text)})

    def close(self, socket):
        self._orders.append({"close": socket})

    def wake(self, seconds):
        self.due = self.time + seconds
        self._orders.append({"wake": seconds})

    def answer(self, call, message):
        self._orders.append({"answer": call, "message": message})

    def fail(self, call, code):
        self._orders.append({"fail": call, "code": code})

    def divert(self, call):
        self._orders.append({"divert": call})


class Scene:
    def __init__(self):
        self.stage, self.turns = Stage(), []
        self.sent, self.answers = [], {}

    def turn(self, **turn):
        """The orders in a few words, but for `wake`."""
        taken = self.stage.take(turn)
        self.turns.append({**turn, "taken": taken})
        self.sent += [order for order in taken["orders"] if "send" in order]
        self.answers |= {order["answer"]: order["message"] for order in taken["orders"] if "answer" in order}
        return ", ".join(_words(order) for order in taken["orders"] if "wake" not in order)

    def act(self, call, route="/t/actions", **fields):
        return self.turn(ask=call, request={"method": "POST", "path": f"/v1/sessions{route}", **fields})

    def wait(self, call, after, table="t", outlook=" ", query="", **fields):
        request = {"method": "GET", "path": f"/v1/sessions/{table}?after={after}{query}&wait=25", "wait": 25, **fields}
        return self.turn(ask=call, request=request | {"follow": {"after": after, "outlook": outlook}})

    def reply(self, body=None, status=200, to=-1):
        sent = self.sent[to]
        return self.turn(heard=sent["send"], message={"id": sent["message"]["id"], "status": status, "body": body})

    def push(self, view, **fields):
        return self.turn(heard=1, message={"session": view["id"], "view": view, **fields})

    def connect(self, socket=1):
        self.turn(opened=socket)
        return self.reply()

    def follow(self, call, version):
        assert (self.wait(call, version), self.connect(), self.reply(view(version))) == ("open 1", "follow", "")

    def follow_as(self, call, version, **viewer):
        """The id of the follow. The call's name marks the view that it gets."""
        assert (self.wait(call, version, **viewer), self.reply(secret(call, version))) == ("follow", "")
        return self.sent[-1]["message"]["id"]

    def shown(self, *calls):
        return [self.answers[call]["body"]["state"]["seen_as"] for call in calls]

    def idle(self, seconds):
        end, said = self.stage.time + seconds, []
        while self.stage.due is not None and self.stage.due <= end:
            said.append(self.turn(tick=True, seconds=self.stage.due - self.stage.time))
        self.turn(seconds=end - self.stage.time)
        return ", ".join(filter(None, said))

    def versions(self, call):
        return [update["version"] for update in self.answers[call]["body"]["updates"]]


def _words(order):
    if "send" in order:
        return order["message"].get("method") or [*order["message"]][1]
    return " ".join(map(str, [*next(iter(order.items())), *([order["code"]] if "code" in order else [])]))


def view(version, after=None, **fields):
    numbers = range((version if after is None else after) + 1, version + 1)
    updates = [{"version": n, "status": "playing", "rolls": [], "events": [{"type": f"e{n}"}]} for n in numbers]
    table = {"id": "t", "status": "playing", "commitment": "", "seats": [], "state": {"moves_made": 0, "position": {}}}
    events = updates[-1]["events"] if updates else []
    return {**table, "version": version, "updates": updates, "rolls": [], "events": events, **fields}


def secret(viewer, version, after=None, **fields):
    """The view of a table that hides."""
    return view(version, after, hidden=True, state={"moves_made": 0, "position": {}, "seen_as": viewer}, **fields)


def scene(play):
    ALL.append(play)
    return play


@scene
def only_short_requests_at_tables_go_by_the_socket(scene):
    assert scene.turn(ask="games", request={"method": "GET", "path": "/v1/games"}) == "divert games"
    assert scene.act("proof", "/t/transcript", method="GET") == "divert proof"
    assert scene.act("poll", "/t?after=1&wait=9", method="GET", wait=9) == "divert poll"
    assert scene.act("long", body={"name": "x" * 20_000}) == "divert long"
    assert (scene.act("open", ""), scene.act("act", token="T", key="K", body={})) == ("open 1", "")
    assert scene.connect() == "POST, POST"
    assert scene.sent[-1]["message"].keys() == {"id", "method", "path", "token", "key", "body"}
    assert (scene.reply(status=409), scene.reply({}, 201, to=-2)) == ("answer act", "answer open")
    assert (scene.idle(59), scene.idle(30), scene.act("later")) == ("", "close 1", "open 2")


@scene
def a_blocked_socket_is_tried_again_ever_more_seldom(scene):
    assert (scene.act("a"), scene.turn(lost=1), scene.act("b")) == ("open 1", "close 1, divert a", "divert b")
    for socket, rest in enumerate((1, 2, 4), 2):
        scene.idle(rest - 0.5)
        assert scene.act("early") == "divert early"
        scene.idle(0.5)
        assert scene.act("due") == f"open {socket}, divert due"
        scene.turn(lost=socket)
    scene.idle(8)
    assert (scene.act("c"), scene.connect(5), scene.act("d")) == ("open 5, divert c", "", "POST")


@scene
def an_opening_that_hangs_holds_calls_up_for_a_second(scene):
    assert (scene.act("a"), scene.turn(opened=1), scene.idle(1)) == ("open 1", "unfollow", "divert a")
    assert (scene.wait("b", 1), scene.idle(14)) == ("divert b", "close 1")


@scene
def a_refused_key_leaves_the_calls_to_http(scene):
    scene.turn(api_key="K")
    assert (scene.act("a"), scene.turn(opened=1), scene.reply(status=401)) == ("open 1", "api_key", "close 1, divert a")


@scene
def an_answer_reaches_all_who_wait_without_its_secrets(scene):
    scene.follow("a", 1)
    assert (scene.wait("b", 1), scene.act("join", "/t/seats")) == ("", "POST")
    assert scene.reply(view(2, 1, seat=1, token="T"), 201) == "answer a, answer b, answer join"
    assert scene.answers["a"]["body"] == scene.answers["b"]["body"] == view(2, 1)
    assert (scene.wait("c", 2), scene.act("rematch", "/t/rematch")) == ("", "POST")
    assert scene.reply(view(3, 2, id="next", invite="I"), 201) == "answer rematch"


@scene
def a_caller_who_was_busy_gets_all_that_came_meanwhile(scene):
    scene.follow("a", 5)
    assert (scene.push(view(6, 5)), scene.push(view(8, 6)), scene.push(view(9, 7))) == ("answer a", "", "")
    assert (scene.wait("b", 6), scene.answers["b"]["body"]) == ("answer b", view(9, 6))
    assert (scene.wait("behind", 4), scene.wait("ahead", 10)) == ("GET", "GET")
    assert (scene.reply(view(9, 4), to=-2), scene.versions("behind")) == ("answer behind", [5, 6, 7, 8, 9])
    assert (scene.wait("c", 9), scene.push(view(12, 11))) == ("", "GET")


@scene
def a_new_deadline_or_a_share_is_news(scene):
    scene.follow("a", 1)
    assert (scene.push(view(2, 1, lock={"waiting_for": [0, 1]})), scene.wait("b", 2, outlook=" 0,1")) == (
        "answer a",
        "",
    )
    assert scene.push(view(2, lock={"waiting_for": [1]})) == "answer b"
    scene.push(view(2, lock={"waiting_for": [1]}, move_deadline="later"))
    assert (scene.wait("c", 2, outlook=" 1"), scene.versions("c")) == ("answer c", [])


@scene
def only_what_is_waited_on_is_followed(scene):
    scene.follow("a", 1)
    assert (scene.push(view(2, 1)), scene.idle(1), scene.idle(1)) == ("answer a", "", "unfollow")
    assert (scene.wait("b", 2), scene.wait("c", 2), scene.turn(forget="b")) == ("follow", "", "")
    assert (scene.turn(forget="c"), scene.reply(view(3, 2), to=-2)) == ("unfollow", "")
    assert (scene.wait("d", 3), scene.reply(view(4, 3, status="finished"))) == ("follow", "answer d, unfollow")


@scene
def a_wait_that_runs_out_asks_again_and_finds_a_dead_socket(scene):
    scene.follow("a", 1)
    assert (scene.idle(25), scene.reply(view(1)), scene.wait("b", 1)) == ("follow", "answer a", "")
    assert (scene.idle(25), scene.wait("other", 1, "u")) == ("follow", "follow")
    assert scene.idle(15) == "unfollow, fail b timed_out, close 1, open 2"
    assert scene.connect(2) == "follow"


@scene
def one_slow_answer_does_not_end_the_socket(scene):
    scene.follow("a", 1)
    assert (scene.act("slow"), scene.idle(1), scene.push(view(1))) == ("POST", "", "")
    assert (scene.idle(14), scene.reply(view(2, 1))) == ("fail slow timed_out", "answer a")


@scene
def a_look_that_timed_out_is_next_made_by_http(scene):
    assert (scene.act("a", "/t?after=0", method="GET"), scene.connect()) == ("open 1", "GET")
    assert scene.idle(15) == "fail a timed_out, close 1"
    assert scene.act("b", "/t?after=0", method="GET") == "divert b"


@scene
def a_program_that_was_asleep_does_not_trust_its_socket(scene):
    assert (scene.act("a"), scene.connect(), scene.reply({})) == ("open 1", "POST", "answer a")
    scene.turn(seconds=600)
    assert scene.act("b") == "close 1, open 2"


@scene
def a_loss_fails_every_call_and_the_next_opens_another(scene):
    scene.follow("a", 1)
    scene.act("b")
    assert scene.turn(lost=1) == "fail b unreachable, unfollow, fail a unreachable, close 1"
    assert (scene.act("c"), scene.connect(2)) == ("open 2", "POST")
    assert scene.turn(heard=2, message="no object") == "fail c unreachable, close 2"


@scene
def a_reconnect_fails_nothing(scene):
    scene.follow("a", 1)
    assert (scene.act("read"), scene.act("crossed", key="K")) == ("POST", "POST")
    assert (scene.turn(heard=1, message={"reconnect": True}), scene.reply(status=503)) == ("open 2", "")
    assert (scene.reply(view(2, 1), to=-2), scene.connect(2)) == ("answer read, close 1", "follow, POST")
    assert (scene.sent[-2]["message"]["after"], scene.sent[-1]["message"]["key"]) == (1, "K")


@scene
def a_problem_ends_a_follow(scene):
    scene.follow("a", 3)
    assert scene.turn(heard=1, message={"session": "t", "problem": {"status": 404}}) == "unfollow, answer a"
    assert (scene.wait("b", 3), scene.reply(status=429), scene.answers["b"]["status"]) == (
        "follow",
        "unfollow, answer b",
        429,
    )
    assert (scene.wait("wrong", 9), scene.wait("c", 3), scene.reply(status=422)) == ("follow", "", "unfollow, GET, GET")
    assert (scene.wait("d", 3), scene.reply({"no": "view"})) == ("follow", "unfollow, answer d")


@scene
def each_push_goes_to_the_follow_that_it_names(scene):
    scene.follow("watcher", 1)
    ada, bob = scene.follow_as("ada", 1, token="A"), scene.follow_as("bob", 1, query="&user=b%C3%B6b+2")
    assert [it["message"] for it in scene.sent[-2:]] == [
        {"id": ada, "follow": "t", "after": 1, "token": "A"},
        {"id": bob, "follow": "t", "after": 1, "user": "böb 2"},
    ]
    assert [scene.push(secret("nobody", 2, 1), follow_id=id) for id in (99, str(ada), [ada], True)] == [""] * 4
    assert scene.push(secret("watcher", 2, 1)) == "answer watcher"
    assert scene.push(secret("bob", 2, 1), follow_id=bob) == "answer bob"
    assert scene.push(secret("ada", 2, 1), follow_id=ada) == "answer ada"
    assert scene.shown("watcher", "ada", "bob") == ["watcher", "ada", "bob"]
    assert (scene.wait("again", 1, token="A"), scene.shown("again")) == ("answer again", ["ada"])


@scene
def an_answer_with_secrets_reaches_only_its_own_seat(scene):
    scene.follow("watcher", 1)
    scene.follow_as("ada", 1, token="A"), scene.follow_as("bob", 1, query="&user=bob")
    assert (scene.act("join", "/t/seats"), scene.reply(secret("cy", 2, 1), 201)) == ("POST", "answer join")
    assert (scene.act("look", "/t", method="GET"), scene.reply(secret("watcher", 2, 1))) == ("GET", "answer look")
    assert (scene.act("like", token="bob"), scene.reply(secret("cy", 2, 1))) == ("POST", "answer like")
    assert (scene.act("act", token="A"), scene.reply(secret("ada", 2, 1))) == ("POST", "answer ada, answer act")
    assert (scene.act("for", body={"user": "bob"}), scene.turn(forget="for")) == ("POST", "")
    assert (scene.reply(secret("bob", 2, 1)), scene.shown("ada", "bob")) == ("answer bob", ["ada", "bob"])


@scene
def an_answer_with_no_secrets_reaches_its_own_seat_and_the_watchers(scene):
    scene.follow("watcher", 1)
    scene.follow_as("ada", 1, token="A")
    assert (scene.act("act", token="A"), scene.reply(view(2, 1))) == ("POST", "answer ada, answer watcher, answer act")


@scene
def an_answer_that_comes_too_late_makes_each_seat_ask_for_itself(scene):
    scene.follow("watcher", 1)
    old = scene.follow_as("ada", 1, token="A")
    assert (scene.act("slow", token="B"), scene.idle(1), scene.push(view(1))) == ("POST", "", "")
    assert (scene.idle(14), scene.reply(secret("bob", 2, 1))) == ("fail slow timed_out", "follow")
    assert (scene.push(secret("ada", 2, 1), follow_id=old), scene.reply(secret("ada", 2, 1))) == ("", "answer ada")
    assert scene.wait("next", 2, token="A") == ""
    assert scene.push(secret("ada", 3, 2), follow_id=scene.sent[-1]["message"]["id"]) == "answer next"


@scene
def a_dead_token_ends_only_its_own_follow(scene):
    scene.follow("watcher", 1)
    ada, bob = scene.follow_as("ada", 1, token="A"), scene.follow_as("bob", 1, token="B")
    ending = {"session": "t", "follow_id": ada, "problem": {"status": 401}}
    assert (scene.turn(heard=1, message=ending), scene.sent[-1]["message"]["token"]) == ("unfollow, answer ada", "A")
    assert (scene.push(secret("ada", 2, 1), follow_id=ada), scene.turn(forget="watcher")) == ("", "unfollow")
    assert (scene.push(secret("watcher", 2, 1)), scene.push(secret("bob", 2, 1), follow_id=bob)) == ("", "answer bob")


@scene
def each_seat_is_followed_again_on_the_next_socket(scene):
    scene.follow("watcher", 1)
    scene.follow_as("ada", 1, token="A")
    assert (scene.turn(heard=1, message={"reconnect": True}), scene.connect(2)) == ("close 1, open 2", "follow, follow")
    assert [it["message"].get("token") for it in scene.sent[-2:]] == [None, "A"]


@scene
def masked_updates_never_go_with_the_view_that_reveals_them(scene):
    scene.follow("watcher", 1)
    assert (scene.push(secret("watcher", 2, 1)), scene.push(secret("all", 3, 2, status="finished"))) == (
        "answer watcher",
        "unfollow",
    )
    assert scene.wait("busy", 1) == "follow"


def played(play):
    play(scene := Scene())
    return scene.turns
