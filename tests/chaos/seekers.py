"""Guests of an app who seek, meet and play for as long as the faults go on. Some cancel, and some do not come."""

import json
import random
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import httpx

import dicewright
from dicewright_client import AlreadyMatched, AppClient, Client, SeekEnded, SessionOver
from tests.chaos.network import Network
from tests.chaos.table import TOO_LATE
from tests.support.apps import App, Receiver
from tests.support.calling import client_for
from tests.support.servers import wait_until

# Once the faults are over, seekers who get no further for this long are stranded.
PATIENCE = 90
BRIEF = {"game": "sevens", "options": {"target": 10}, "ranking": "rating"}
QUEUES = {
    "two": {**BRIEF, "players": 2, "queue": {"lockstep": True, "clock": {"seconds": 300}}},
    "three": {**BRIEF, "players": 3, "queue": {"clock": {"seconds": 3}}},
    "or a computer": {**BRIEF, "players": 2, "queue": {"clock": {"seconds": 3}, "computer_after": 1}},
}
# For pairs whose match a chosen replica must make, which others would take from it.
APART = "apart"
BOARDS = {**QUEUES, APART: QUEUES["two"]}


class Match(NamedTuple):
    session: str
    invite: str


class Game(NamedTuple):
    session: str
    verdict: str
    rating: dict | None  # in that queue, as the player was shown it the moment that the game had ended


@dataclass
class Record:
    """What one seeker did and was told."""

    name: str
    queue: str
    user: str = ""
    doing: str = ""  # empty once it has gone home
    matches: list = field(default_factory=list)  # in every answer to a seek
    games: list = field(default_factory=list)
    habits: Counter = field(default_factory=Counter)
    errors: list = field(default_factory=list)

    def tap(self, response):
        """An httpx hook, so that what `quick_match` is told is recorded too."""
        if response.status_code == 500:
            self.errors.append(f"{response.request.method} {response.url.path} was answered 500")
        is_answer_to_seek = response.is_success and response.url.path.endswith("/seek")
        if is_answer_to_seek and (answer := json.loads(response.read())).get("status") == "matched":
            self.matches.append(Match(answer["session"], answer["invite"]))


class Seeker:
    def __init__(self, crowd, number, queue):
        self.record = Record(f"seeker {number}", queue, doing="becoming a guest")
        self._crowd, self._number, self._queue = crowd, number, queue
        self._luck = random.Random(f"{crowd.seed} seeker {number}")
        self._client = self._token = None
        self._waits = (1, 5, 30)

    def run(self, url, visit):
        network = Network(self._luck.random(), self._crowd.spoilt_share)
        hooks = {"response": [self.record.tap]}
        with httpx.Client(transport=network, event_hooks=hooks, trust_env=False) as http:
            self._client = Client(url, http=http, patience=600)
            try:
                guest = self._client.create_player(self.record.name, app=self._crowd.app.name)
                self.record.user, self._token = guest["user"], guest["token"]
                visit(self)
            except Exception as error:
                self.record.errors.append(f"while {self.record.doing}: {error!r}")
        self.record.doing = ""

    def plays(self):
        self._play(self._sit_by_hand())

    def uses_quick_match(self):
        self._play(self._client.quick_match(self._token, self._queue))

    def does_not_come(self):
        if match := self._seek():
            self._until_not_waiting(match["session"])

    def cancels(self):
        """Whether or not it has been matched by then."""
        self._ask(self._queue, wait=self._luck.randrange(2))
        self._client.leave_queue(self._token, self._queue)

    def changes_queues(self):
        self._ask(self._luck.choice([queue for queue in QUEUES if queue != self._queue]), wait=0)
        self.plays()

    def resigns(self):
        self._play(self._sit_by_hand(), first_move=lambda player: player.resign())

    def walks_away(self):
        """Only from a short clock."""
        is_short = not QUEUES[self._queue]["queue"].get("lockstep")
        self._play(self._sit_by_hand(), first_move=lambda player: is_short and list(player.watch()))

    HABITS = (plays, uses_quick_match, does_not_come, cancels, changes_queues, resigns, walks_away)

    def visit_again_and_again(self):
        habit = self.HABITS[self._number % len(self.HABITS)]
        while not (self._crowd.calm.is_set() and self.record.habits):
            self._do(habit)
            self.record.doing = "resting"
            self._crowd.rest(self._luck)
            habit = self._luck.choice((*self.HABITS, Seeker.plays, Seeker.uses_quick_match))
        self._do(Seeker.plays)

    def visit_a_dying_replica(self, url):
        with client_for(url) as http, suppress(httpx.TransportError):
            while True:
                http.put(f"/v1/queues/{self._queue}/seek?wait=5", headers={"Authorization": f"Bearer {self._token}"})
                time.sleep(0.1)
        self._do(Seeker.plays)

    def make_up_the_numbers(self):
        """At the end, so that everybody else is owed a game."""
        self._waits = (1,)
        while not self._crowd.served.is_set():
            self._do(Seeker.plays)
        self._client.leave_queue(self._token, self._queue)

    def _do(self, habit):
        self.record.doing = f"seeking, as one who {habit.__name__.replace('_', ' ')}"
        self.record.habits[habit.__name__] += 1
        with suppress(SeekEnded, AlreadyMatched):  # from `quick_match`, as in `_ask`
            habit(self)

    def _ask(self, queue, wait):
        """A late copy of one of its own requests can end its seek, or begin one elsewhere."""
        try:
            answer = self._client.seek(self._token, queue, wait=wait)
        except SeekEnded:
            return None
        except AlreadyMatched as refusal:
            self._client.leave_queue(self._token, refusal.problem["queue"])
            return None
        return answer if answer["status"] == "matched" else None

    def _seek(self):
        while not self._crowd.served.is_set():
            if match := self._ask(self._queue, wait=self._luck.choice(self._waits)):
                return match
        return None

    def _sit_by_hand(self):
        while match := self._seek():
            with suppress(SessionOver):
                player = self._client.join(match["session"], match["invite"])
                view = self._until_not_waiting(player.id)
                if any(event["type"] == "started" for update in view["updates"] for event in update["events"]):
                    return player
                player.close()
        return None

    def _until_not_waiting(self, id):
        view = self._client.get_session(id)
        while view["status"] == "waiting":
            view = self._client.get_session(id, after=view["version"], wait=20)
        return self._client.get_session(id, after=0)

    def _play(self, player, first_move=None):
        if not player:
            return
        self.record.doing = f"playing at {player.id}"
        with player:
            for view in player.turns():
                with suppress(*TOO_LATE):
                    if not (first_move and first_move(player)):
                        self._crowd.calm.wait(self._luck.uniform(0, 0.5))
                        player.act(dicewright.suggest(view["state"]))
            rating = self._client.get_player(self._token)["ratings"].get(self._queue)
            self.record.games.append(Game(player.id, player.verify()["verdict"], rating))


class Crowd:
    """The app and its seekers. It reads `tables` and `ladders` at the end."""

    def __init__(self, size, seed, seconds, spoilt_share):
        self.seed, self.spoilt_share, self._longest_rest = seed, spoilt_share, max(10, seconds / 3)
        self.receiver = Receiver()
        self.app = App(self.receiver.url, guests=True)
        self.calm, self.served, self._bell = threading.Event(), threading.Event(), threading.Event()
        self.stranded, self.tables, self.ladders = [], [], {}
        self.records, self._size = [], size

    def send_a_pair(self, url, first_to):
        self._send(url, [APART] * 2, partial(Seeker.visit_a_dying_replica, url=first_to))

    def rest(self, luck):
        if not self.calm.is_set():
            self._bell.wait(luck.uniform(0, self._longest_rest))

    def rush(self):
        """All who are resting seek at once."""
        bell, self._bell = self._bell, threading.Event()
        bell.set()

    @contextmanager
    def seeking(self, url):
        with self.receiver, AppClient(url, api_key=self.app.keys[0], patience=600) as client:
            for name, board in BOARDS.items():
                client.put_board(name, board)
            self._send(url, islice(cycle(QUEUES), self._size), Seeker.visit_again_and_again)
            yield
            self.calm.set()
            self.rush()
            owed = list(self.records)
            # One too few for a table, so that they cannot play among themselves.
            spares = [name for name, board in BOARDS.items() for _ in range(board["players"] - 1)]
            self._send(url, spares, Seeker.make_up_the_numbers)
            _wait_for(owed)
            self.stranded = [f"{record.name} is still {record.doing}" for record in owed if record.doing]
            self.served.set()
            _wait_for(self.records)
            self._look_back(client)

    def _send(self, url, queues, visit):
        for queue in queues:
            self.records.append((seeker := Seeker(self, len(self.records), queue)).record)
            threading.Thread(target=seeker.run, args=(url, visit), daemon=True).start()

    def _look_back(self, client):
        """A list and a ladder are up to date once a table's last webhook has been sent."""

        def is_settled():
            finished = {it["data"]["id"] for it in self.webhooks if it["type"] == "session.finished"}
            self.tables = list(client.sessions())
            told = {match.session for record in self.records for match in record.matches}
            return finished >= told | {table["id"] for table in self.tables}

        with suppress(TimeoutError):
            wait_until(is_settled, "the last webhooks", PATIENCE)
        self.ladders = {name: list(client.board_entries(name)) for name in BOARDS}

    @property
    def webhooks(self):
        return [each.webhook for each in list(self.receiver.tries)]


def _wait_for(records):
    """Until all have gone home, or none has for too long."""

    def count():
        return sum(bool(record.doing) for record in records)

    with suppress(TimeoutError):
        while left := count():
            wait_until(lambda: count() < left, "a seeker", PATIENCE)
