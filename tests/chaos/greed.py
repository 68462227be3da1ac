"""Greedy players and a greedy caller beside honest tables, with every limit at its default.

Everybody has an address of their own, and nobody retries, so that each refusal shows. There are no faults meanwhile,
since those would slow the honest too. The same games are played on a service of their own, to compare.
"""

import itertools
import secrets
import time
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

import httpx
from websockets.exceptions import WebSocketException
from websockets.frames import Opcode

from tests.support.readers import (
    HUGE_ROLL,
    frame,
    peak_bytes,
    request,
    roll_hugely,
    unread,
    unread_socket,
    unsent_bytes,
)
from tests.support.servers import Service, wait_until
from tests.support.sockets import SocketTransport
from tests.support.tables import Table, expect

# Of each greedy loop. The limits should stop it well before.
MOST_TRIES = 3000
UNREAD = 300
FLOODS = 12
PLAYER = "greedy"  # who rolls and changes seats at once, on one share
THINK_SECONDS = 0.02
HONEST_GAME = {"game": "sevens", "players": 2, "options": {"target": 60}}


@dataclass
class Record:
    refusals: list = field(default_factory=list)  # whatever went wrong for the honest
    endings: dict = field(default_factory=lambda: defaultdict(list))  # why their games ended, by who played
    seconds: dict = field(default_factory=lambda: defaultdict(list))  # that their moves took, likewise
    quiet_seconds: list = field(default_factory=list)  # and those on the other service
    stops: dict = field(default_factory=dict)  # each greedy loop's count, and the status and code of its last answer
    waiting_rematches: int = 0
    growth: int = 0  # of the largest worker, in bytes
    still_connected: int = 0  # of the readers who never read


class Run:
    """`url` and `port` are where callers arrive. `app` is in the apps file of the `replicas`."""

    def __init__(self, stack, url, port, replicas, app):
        self.record = Record()
        self._stack, self._url, self._port, self._replicas, self._app = stack, url, port, replicas, app
        self._numbers = itertools.count(1)
        app.http = self._caller()
        app.http.headers["X-API-Key"] = app.keys[0]
        self._one_try = app.put_board(**HONEST_GAME, max_games_per_user=1)

    def play(self, quiet):
        before = [peak_bytes(replica) for replica in self._replicas]
        self._long = Table(self._caller(), "tray").fill()
        roll_hugely(self._long, 80)
        greeds = (self.huge_rolls, self.joins_and_leaves, self.rematches, self.tables_and_long_answers, self.floods)
        honest = (
            self.strangers,
            self.strangers_on_a_socket,
            self.users_of_the_app,
            self.users_of_the_app,
            self.a_reader,
        )
        with ThreadPoolExecutor(len(greeds) + len(honest) + 1) as threads:
            greedy = [threads.submit(self._until_stopped, greed) for greed in greeds]

            def again_and_again(play, http):
                """The last time is after the greedy have done their worst."""
                is_last = False
                while not is_last:
                    is_last = all(each.done() for each in greedy)
                    self._honestly(play, http)

            others = [threads.submit(again_and_again, play, self._caller_for(play)) for play in honest]
            others.append(threads.submit(again_and_again, self._in_peace, quiet.http))
        for each in (*greedy, *others):
            each.result()
        self.record.growth = max(peak_bytes(each) - peak for each, peak in zip(self._replicas, before, strict=True))

    def wait_for_drops(self, seconds):
        """By the replicas. A caller cannot tell when nginx has closed, since that waits behind what it has not read."""

        def count():
            return sum(size > 0 for replica in self._replicas for size in unsent_bytes(replica.port).values())

        with suppress(TimeoutError):
            wait_until(lambda: not count(), "the readers to be dropped", seconds)
        self.record.still_connected = count()

    def strangers(self, http):
        self._play_out("strangers", Table(http, **HONEST_GAME).fill())

    def strangers_on_a_socket(self, http):
        self._play_out("strangers on a socket", Table(http, **HONEST_GAME).fill())

    def users_of_the_app(self, http):
        users = [secrets.token_hex(4) for _ in range(2)]
        table = self._seated(http, users, **HONEST_GAME, board=self._one_try)
        self._play_out("users of the app", table)

    def a_reader(self, http):
        """Of the very table that the greedy caller asks for."""
        answer = http.get(self._long.path, params={"after": 0})
        assert (answer.status_code, answer.content.count(b'"notation":"1000d6"},')) == (200, 80), answer.text[:300]
        time.sleep(1)

    def huge_rolls(self, http):
        tray = self._seated(http, [PLAYER], game="tray")
        for made in itertools.count():
            yield tray.act(0, HUGE_ROLL, made, key=_long_key())

    def joins_and_leaves(self, http):
        while True:
            opened = expect(self._app.try_open(PLAYER, players=8), 201)
            table = Table(http, opened=opened | opened["invites"][0])
            for _ in range(97):
                seed = {"player_seed": secrets.token_hex(128), "commitment": opened["commitment"]}
                yield (joined := table.try_join(headers={"Idempotency-Key": _long_key()}, **seed))
                yield table.post("leave", token=joined.json()["token"], key=_long_key())

    def rematches(self, http):
        """Of one game, and of the last few that it cancelled. Then its rival has the try that those may have held."""
        board = self._app.put_board(**HONEST_GAME, max_games_per_user=2)
        table = self._seated(http, ["sore loser", "rival"], **HONEST_GAME, board=board, tag="chain")
        expect(table.post("resign", 0), 200)
        cancelled = deque(maxlen=8)
        try:
            while True:
                yield (answer := table.post("rematch", 0))
                for each in cancelled:
                    yield each.post("rematch", token=each.opened["host_token"])
                cancelled.append(new := Table(http, opened=answer.json()))
                yield new.post("cancel", token=new.opened["host_token"])
        finally:

            def its_rival(phone):
                self._play_out("a rival", self._seated(phone, ["rival", "friend"], **HONEST_GAME, board=board))

            self._honestly(its_rival, self._caller())
            listed = self._app.listed(tag="chain", status="waiting")
            self.record.waiting_rematches = sum(
                "result" not in http.get(f"/v1/sessions/{it['id']}").json() for it in listed
            )

    def tables_and_long_answers(self, http):
        """Both through the front door, and straight to a replica."""
        address = http.headers["X-Forwarded-For"]
        asked = [
            request(self._long.path + rest, headers={"X-Forwarded-For": address})
            for rest in ("?after=0", "/transcript", "/events")
        ]
        for number in range(2 * UNREAD):
            port = (self._port, self._replicas[0].port)[number % 2]
            if number % 5:
                unread(self._stack, port, asked[number % len(asked)], address)
            else:
                line = unread_socket(self._stack, port, address, {"X-Forwarded-For": address})
                line.sendall(frame({"id": 1, "follow": self._long.id, "after": 0}))
            time.sleep(0.005)  # as often as its rate allows
        while True:
            yield http.post("/v1/sessions", json={"game": "sevens"}, headers={"Idempotency-Key": _long_key()})

    def floods(self, http):
        """Of the smallest messages and of pings, on sockets that it never reads. They use up its rate by HTTP too."""
        with ExitStack() as stack:
            yield http.get("/v1/games/sevens")
            lines = [unread_socket(stack, self._port, http.headers["X-Forwarded-For"]) for _ in range(FLOODS)]
            for line, data in zip(lines, itertools.cycle([frame(b"x"), frame(b"{}"), frame(b"", Opcode.PING)])):
                with suppress(ConnectionError):
                    line.sendall(data * 5000)
            while True:
                time.sleep(0.02)
                yield http.get("/v1/games/sevens")

    def _until_stopped(self, greed):
        answers = greed(self._caller_for(greed))
        for count, answer in enumerate(answers):
            if answer.is_error or count == MOST_TRIES:
                self.record.stops[greed.__name__] = (count, answer.status_code, answer.json().get("code"))
                answers.close()
                return

    def _honestly(self, play, http):
        try:
            play(http)
        except (AssertionError, httpx.HTTPError, WebSocketException, TimeoutError) as error:
            self.record.refusals.append(f"{play.__name__.replace('_', ' ')}: {error!r}")
            time.sleep(1)

    def _in_peace(self, http):
        _timed_game(Table(http, **HONEST_GAME).fill(), self.record.quiet_seconds)

    def _play_out(self, who, table):
        self.record.endings[who].append(_timed_game(table, self.record.seconds[who])["result"]["reason"])
        table.transcript()

    def _seated(self, http, users, **setup):
        """At a table of the app's, each by their own invite."""
        table = Table(http, opened=expect(self._app.try_open(*users, **setup), 201))
        for each in table.opened["invites"]:
            table.join(invite=each["invite"])
        return table

    def _caller_for(self, play):
        return self._caller(by_socket=play in (self.huge_rolls, self.rematches, self.strangers_on_a_socket))

    def _caller(self, *, by_socket=False):
        address = f"127.0.2.{next(self._numbers)}"
        limits = httpx.Limits(keepalive_expiry=2)
        wire = httpx.HTTPTransport(verify=False, local_address=address, limits=limits)
        if by_socket:
            wire = SocketTransport(self._url, source_address=(address, 0))
        how = {"headers": {"X-Forwarded-For": address}, "timeout": 120, "trust_env": False}
        return self._stack.enter_context(httpx.Client(base_url=self._url, transport=wire, **how))


@contextmanager
def played(front, replicas, app, patience=90):
    """Yields the record, which is complete at the end. The readers are dropped meanwhile, or else waited for."""
    with ExitStack() as stack:
        run = Run(stack, front.url, front.port, replicas, app)
        with Service() as quiet:
            run.play(quiet)
        yield run.record
        run.wait_for_drops(patience)


def _timed_game(table, seconds):
    view = table.view()
    while view["status"] == "playing":
        time.sleep(THINK_SECONDS)
        began = time.perf_counter()
        view = table.move(view, key=secrets.token_hex(16))
        seconds.append(time.perf_counter() - began)
    return view


def _long_key():
    return secrets.token_hex(127)
