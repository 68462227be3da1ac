"""Twin games differ only in what somebody may not see. All that they are sent, on every route, must be the same."""

import base64
import itertools
import json
import re
import secrets
from contextlib import ExitStack

import pytest

from dicewright_service.http.routes import ALL
from tests.support.apps import AppTable
from tests.support.halves import slow
from tests.support.servers import wait_until
from tests.support.sockets import Socket
from tests.support.tables import Stream

# The set-up, the moves, the first game's seed, and for each seat a seed that changes all but what that seat sees.
GAMES = {
    "liars-dice": (
        {"options": {"dice": 2}},
        [{"type": "shake"}, *({"type": "bid", "numbers": {"count": 1, "face": face}} for face in (2, 3, 4))],
        "0",
        ("24", "42", "10"),
    ),
    "tricks": (
        {},
        [{"type": "deal"}, *({"type": "play", "numbers": {"card": card}} for card in (3, 2, 4))],
        "0",
        ("11750", "1005", "18095"),
    ),
}
SEATS = ("seat 0", "the app for seat 1", "seat 2")
USERS = ("ada", "bob", "cy")
ONLOOKERS = ("watcher", "host", "app", "other app")
ILLEGAL = ({"type": "bid", "numbers": {"count": 99, "face": 2}}, {"type": "play", "numbers": {"card": 99}})

# Any other route must be called in these games, so a new one fails here until it is.
READS_NO_TABLE = {
    "getWebhookStatus",
    "resumeWebhooks",
    "getKeys",
    "health",
    "ready",
    "listGames",
    "getGame",
    "notation",
}
READS_NO_TABLE |= {
    "start",
    "step",
    "legalMoves",
    "observe",
    "describe",
    "replay",
    "rolls",
    "verify",
    "advice",
    "review",
}
# Of a table, these give only the id and an invite, and only before its start.
READS_NO_TABLE |= {"listQueues", "seek", "leaveQueue"}
ROUTES = {route.operation: route for route in itertools.chain(*ALL)}

TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")


class Party:
    """Somebody at the table, with all that they have been sent. Each has a socket and a stream on each replica."""

    def __init__(self, game, key=""):
        self.game, self.key = game, key
        self.token = self.user = self.player_token = ""
        self.heard, self.posts, self.streams = [], [], []
        self.sockets = [game.stack.enter_context(Socket(replica.url)) for replica in game.replicas]
        self._asking = game.stack.enter_context(Socket(game.replicas[1].url))  # where no answer stands in for a push
        self._turns = itertools.count()
        for socket in (*self.sockets, self._asking):
            socket.ask(api_key=key)
        game.called.add("openSocket")

    @property
    def headers(self):
        return {"X-API-Key": self.key, "Authorization": f"Bearer {self.token}".strip()}

    @property
    def as_user(self):
        return {"user": self.user} if self.user else {}

    def call(self, operation, body=None, *, key=None, **query):
        """By each replica and each door in turn, beginning with the first replica."""
        route, turn = ROUTES[operation], next(self._turns)
        path = route.path.format(**self.game.names)
        if turn % 3 == 2 and path.startswith("/v1/sessions"):
            path += "?" + "&".join(f"{name}={value}" for name, value in query.items())
            answer = self._asking.ask(method=route.method, path=path, body=body, token=self.token, key=key)
            status, document = answer["status"], answer["body"]
        else:
            headers = self.headers | ({"Idempotency-Key": key} if key else {})
            http = self.game.replicas[turn % 2].http
            answer = http.request(route.method, path, json=body, params=query, headers=headers)
            status, document = answer.status_code, answer.json()
            self.game.was_chunked |= "transfer-encoding" in answer.headers
        self.game.called.add(operation)
        self.heard.append([operation, status, document])
        return status, document

    def do(self, operation, body=None):
        """Something that must succeed, and that is retried from then on."""
        key = secrets.token_hex(16)
        status, answer = self.call(operation, body, key=key)
        assert status < 300, answer
        self.posts.append((operation, body, key))
        return answer

    def as_player(self, operation, body=None, **how):
        seats_token, self.token = self.token, self.player_token
        status, answer = self.call(operation, body, **how)
        self.token = seats_token
        assert status < 300, answer
        return answer

    def listen(self):
        for replica, socket in zip(self.game.replicas, self.sockets, strict=True):
            socket.send(follow=self.game.table.id, after=0, token=self.token, **self.as_user)
            stream = Stream(replica.url, self.game.table, self.headers, **self.as_user)
            self.streams.append(self.game.stack.enter_context(stream))
        self.game.called.add("streamSession")

    def poll(self, version):
        """The second look is carried out after the long-poll has begun to wait."""
        path, user = self.game.table.path, f"&user={self.user}" if self.user else ""
        for socket in self.sockets:
            socket.send(method="GET", path=f"{path}?after={version}&wait=60{user}", token=self.token)
            socket.ask(method="GET", path=f"{path}?{user}", token=self.token)

    def catch_up(self, version, messages):
        """Take so many from each socket, in an order that is not up to chance."""
        for socket in self.sockets:
            self.heard += sorted((socket.next() for _ in range(messages)), key=lambda message: message.get("id", 0))
        for stream in self.streams[-2:]:
            stream.until(version)

    def try_everything(self, view):
        made = view["state"]["moves_made"]
        self.call("getSession", after=view["version"] - 1, **self.as_user)
        self.call("act", {"action": ILLEGAL[view["state"]["game"] == "tricks"], "moves_made": made, **self.as_user})
        self.retry(self.posts[-1:])

    def retry(self, posts):
        for operation, body, key in posts:
            self.call(operation, body, key=key)

    def try_the_rest(self, others):
        """The whole log, what is refused in a running game, and what others have asked for, with their keys."""
        for operation in ("getSession", "getTranscript") * 3:
            self.call(operation, after=0, **self.as_user)
        self.call("giveShare", {"move": 1, "share": "s", "next_commitment": "0" * 64})
        for operation in ("leaveSession", "cancelSession", "rematch", "getPublicBoard"):
            self.call(operation)
        for operation, body, key in [post for other in others for post in other.posts if post[0] == "act"]:
            self.call(operation, {**body, "user": self.user or None}, key=key)
        self.call("getSession", after=0, user=USERS[0])
        if self.key != self.game.house.app.keys[0]:
            self.call("abortSession")


class Game:
    """An app's table on a board. Seats 0 and 2 have devices, and the app plays for seat 1."""

    def __init__(self, house, stack):
        self.house, self.stack, self.replicas = house, stack, (house.first, house.second)
        self.called, self.was_chunked = set(), False
        self.names = {"app": house.app.name, "board": secrets.token_hex(8), "user": USERS[1]}
        keys = {SEATS[1]: house.app.keys[0], "app": house.app.keys[0], "other app": house.other.keys[0]}
        self.parties = {name: Party(self, keys.get(name, "")) for name in (*SEATS, *ONLOOKERS)}
        self.app, self.seats = self.parties["app"], [self.parties[name] for name in SEATS]
        self.seats[1].user = USERS[1]

    def play(self, game, seed, comings_and_goings):
        setup, moves, *_ = GAMES[game]
        self.open({"game": game, "players": 3, **setup}, seed, comings_and_goings)
        for party in self.parties.values():
            party.listen()
            party.catch_up(self.view["version"], 1)
        for made, action in enumerate(moves):
            mover = self.seats[seat := self.view["to_move"]]
            self.change(mover.do, "act", {"action": action, "moves_made": made, **mover.as_user})
            if self.view["to_move"] != seat:
                self.wait_for_webhook()
        for party in self.parties.values():
            party.try_the_rest(self.seats)
        self.app.call("listSessions", tag=self.names["board"])
        self.app.call("getBoard")
        self.app.call("listBoards")
        self.app.heard += self.house.receiver.taken(self.table.id)
        self.lose_a_device(self.seats[2])
        self.be_a_player(self.seats[0])
        self.change(self.app.call, "deleteUser")
        self.change(self.seats[1].do, "resign", self.seats[1].as_user)
        self.change(self.seats[2 - self.view["to_move"]].do, "resign")
        self.app.call("deleteBoard")
        for party in self.parties.values():
            party.call("getSession", after=0, **party.as_user)
            party.retry(party.posts)
            party.heard += [stream.updates for stream in party.streams]
        self.seats[0].as_player("deletePlayer")
        assert self.view["status"] == "playing"
        return {name: self.without_ids(party.heard) for name, party in self.parties.items()}

    def open(self, setup, seed, comings_and_goings):
        board = self.names["board"]
        self.house.app.http.delete(f"/v1/users/{USERS[0]}").raise_for_status()  # or her list has other tests' tables
        self.house.app.put_board(board, **setup, public=True)
        reserved = [{"seat": seat, "user": user, "name": "🎲" * 40} for seat, user in enumerate(USERS)]
        (file := self.house.first.folder / "seed").write_text(seed)
        opened = self.app.do("createSession", {**setup, "reserved": reserved, "board": board, "tag": board})
        file.unlink()
        self.app.call("putBoard", {**setup, "public": True})
        self.table, self.names["id"] = AppTable(self.house.first.http, opened=opened), opened["id"]
        self.parties["host"].token = opened["host_token"]
        first, by_app, last = self.seats
        for _ in range(comings_and_goings):
            first.token = first.do("joinSession", {"invite": self.table.invite(0)})["token"]
            first.do("leaveSession")
            del first.posts[2:]
        first.token = first.do("joinSession", {"invite": self.table.invite(0)})["token"]
        by_app.do("joinSession", by_app.as_user)
        last.token = last.do("joinSession", {"invite": self.table.invite(2)})["token"]
        self.view = self.table.view()
        self.wait_for_webhook()

    def change(self, do, *request):
        for party in self.parties.values():
            party.poll(self.view["version"])
        do(*request)
        self.view = self.table.view()
        for party in self.parties.values():
            party.catch_up(self.view["version"], 2)
            party.try_everything(self.view)

    def lose_a_device(self, party):
        invite = self.app.do("reinvite", {"user": USERS[2]})["invite"]
        party.catch_up(self.view["version"], 1)
        party.try_everything(self.view)
        party.token = party.do("joinSession", {"invite": invite})["token"]
        self.come_back(party)

    def be_a_player(self, party):
        party.player_token = self.app.call("createPlayer", {"user": USERS[0]})[1]["token"]
        key = secrets.token_hex(16)
        token = party.as_player("reclaimSeat", key=key)["token"]
        party.catch_up(self.view["version"], 1)
        assert party.call("getSession")[0] == 401
        party.token = token
        self.come_back(party)
        self.change(party.as_player, "renamePlayer", {"name": "Ada"})
        party.as_player("setPlayerName", {"name": "Ada"})
        party.as_player("getPlayer")
        assert [table["id"] for table in party.as_player("listPlayerSessions")["sessions"]] == [self.table.id]
        for _ in range(3):
            assert party.as_player("reclaimSeat", key=key)["state"]["seen_as"] == "seat 0"

    def come_back(self, party):
        assert [stream.next() for stream in party.streams] == [None, None]
        party.listen()
        self.view = self.table.view()
        for each in self.parties.values():
            each.catch_up(self.view["version"], 1)

    def wait_for_webhook(self):
        def has_come():
            turns = [it for it in self.house.receiver.taken(self.table.id) if it["type"] == "session.turn"]
            return turns and turns[-1]["data"]["version"] == self.view["version"]

        wait_until(has_come, "the webhook of a turn")

    def without_ids(self, heard):
        """Each id, token and invite, and the commitment, becomes its number in the order of coming."""
        known = [self.table.id, self.view["commitment"], self.names["board"]]

        def plain(value, name=""):
            if name in ("promise", "receipt"):
                header, claims, _ = (base64.urlsafe_b64decode(f"{part}==") for part in value.split("."))
                return [json.loads(header), plain(json.loads(claims))]
            if isinstance(value, dict):
                return [(name, plain(member, name)) for name, member in value.items()]
            if isinstance(value, list):
                return [plain(item) for item in value]
            if name in ("token", "host_token", "invite", "request_id") and value not in known:
                known.append(value)
            is_time = name in ("iat", "deadline") or (isinstance(value, str) and TIME.fullmatch(value))
            return "a time" if is_time else f"id {known.index(value)}" if value in known else value

        return plain(heard)


@pytest.mark.parametrize(("name", "is_long"), [("tricks", False), slow("liars-dice", True)])
def test_nobody_is_sent_anything_that_depends_on_what_they_may_not_see(house, name, is_long):
    def heard_with(seed):
        with ExitStack() as stack:
            heard = (game := Game(house, stack)).play(name, seed, 45 if is_long else 1)
        assert game.called | READS_NO_TABLE == set(ROUTES), "play each route that reads a table in these games"
        assert game.was_chunked == is_long
        return heard

    *_, seed, twins = GAMES[name]
    first = heard_with(seed)
    for same, twin in zip(SEATS, twins, strict=True):
        heard = heard_with(twin)
        for party in (same, *ONLOOKERS):
            for ours, theirs in zip(heard[party], first[party], strict=True):
                assert ours == theirs, party
        assert [seat for seat in SEATS if heard[seat] == first[seat]] == [same], "each seat is shown its own"
    assert not re.search("seen_by|cups|hands|Traceback|stack", house.first.log + house.second.log)
