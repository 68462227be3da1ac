"""Nobody is shown what a failover could take back. The service is asked only over HTTP."""

import itertools
import json
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests.support.apps import App, Receiver, board_path
from tests.support.replicated import ReplicatedCluster, Sentinels
from tests.support.servers import Service, wait_until
from tests.support.tables import Stream, Table, expect

pytestmark = pytest.mark.slow
both_kinds = pytest.mark.parametrize("kind", [Sentinels, ReplicatedCluster])

ROLL = {"type": "roll"}
# Well short of the ten seconds after which a replica that is frozen no longer counts.
LAG_SECONDS = 2.5


class Patient(httpx.HTTPTransport):
    """Repeats a request that got a 503, under one idempotency key."""

    def handle_request(self, request):
        request.headers.setdefault("Idempotency-Key", secrets.token_hex(16))
        give_up = time.monotonic() + 90
        while (response := super().handle_request(request)).status_code == 503 and time.monotonic() < give_up:
            response.read()
            time.sleep(0.05)
        return response


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def serve(stack, *flags):
    """A service, whose `patient` is a client that outlasts its 503s."""
    service = stack.enter_context(Service(*flags, "--no-rate-limit"))
    patient = httpx.Client(base_url=service.url, transport=Patient(), timeout=60, trust_env=False)
    service.patient = stack.enter_context(patient)
    return service


def key_of(table):
    return f"{{{table.id}}}"


def streamed(stream):
    sent = (json.loads(line.removeprefix("data: ")) for line in list(stream.lines) if line.startswith("data: "))
    return [update for update in sent if "rolls" in update]


class Game:
    """A table at which the dice are thrown again and again. `shown` has the update of each answer."""

    def __init__(self, service):
        self.table = Table(service.patient, "pool-race", options={"dice": 5}).fill()
        self.shown, self.refusal = [], None

    def play(self, over):
        view = self.table.view()
        while not over.wait(0.02):
            dice = view["state"]["position"]["dice"]
            action = {"type": "reroll", "faces": dice} if dice else ROLL
            answer = self.table.act(view["to_move"], action, view["state"]["moves_made"])
            if not answer.is_success:
                self.refusal = answer.text
                return
            view = answer.json()
            self.shown += view["updates"]


@contextmanager
def losing_nothing(stack, store, flags=None):
    """Two services play on every primary before, during and after the block. Then each log must have all it showed."""
    services = [serve(stack, *(flags or store.flags)) for _ in range(2)]
    games = []
    while len(games) < 4 or {store.primary(key_of(game.table)) for game in games} != set(store.primaries()):
        games.append(Game(services[len(games) % 2]))
    streams = [stack.enter_context(Stream(services[0].url, game.table)) for game in games]

    def see_each_move():
        wanted = [(game, len(game.shown) + 10) for game in games]
        wait_until(lambda: all(game.refusal or len(game.shown) >= count for game, count in wanted), "moves", 90)

    over = threading.Event()
    with ThreadPoolExecutor(len(games)) as threads:
        plays = [threads.submit(game.play, over) for game in games]
        try:
            see_each_move()
            yield
            see_each_move()
        finally:
            over.set()
    for play in plays:
        play.result()

    # A service that is new has no connection to a primary that was replaced, and remembers no table.
    fresh, faults = serve(stack, *store.flags), []
    for game, stream in zip(games, streams, strict=True):
        view = expect(fresh.patient.get(game.table.path, params={"after": 0}), 200)
        log = {update["version"]: update for update in view["updates"]}
        for who, shown in (("its player", game.shown), ("its stream", streamed(stream))):
            if lost := [update for update in shown if log.get(update["version"]) != update]:
                faults.append(f"{len(lost)} of the {len(shown)} updates that {who} was shown are lost")
        if view["status"] != "playing":
            faults.append(f"the table ended with {view['updates'][-1]['events']}")
        if game.refusal:
            faults.append(f"a move was refused: {game.refusal}")
    assert faults == []


@pytest.mark.parametrize("replicas", [1, 2])
def test_a_planned_failover_by_a_sentinel_loses_nothing(stack, replicas):
    store = stack.enter_context(Sentinels(replicas=replicas))
    with losing_nothing(stack, store):
        store.fail_over(old := store.primary())
        wait_until(lambda: old.role == "slave", "the old primary to step down")


def test_a_planned_failover_by_a_sentinel_that_the_url_does_not_list_loses_nothing(stack):
    store = stack.enter_context(Sentinels(sentinels=3))
    listed, _, unlisted = store.sentinels
    with losing_nothing(stack, store, ["--redis", store.url_of(listed.port)]):
        store.fail_over(old := store.primary(), unlisted)
        wait_until(lambda: old.role == "slave", "the old primary to step down")


def test_planned_failovers_of_a_cluster_lose_nothing(stack):
    store = stack.enter_context(ReplicatedCluster())
    with losing_nothing(stack, store):
        for old in store.primaries():
            store.fail_over(old)
            store.settle()


@both_kinds
def test_a_primary_that_is_killed_while_its_replica_lags_loses_nothing(stack, kind):
    store = stack.enter_context(kind(down_after=5))
    with losing_nothing(stack, store):
        with store.lagging(old := store.primary()):
            time.sleep(LAG_SECONDS)
            old.kill()
        store.wait_for_successor(old)
        store.bring_back(old)


@both_kinds
def test_primaries_serve_on_when_their_replicas_are_killed(stack, kind):
    store = stack.enter_context(kind())
    with losing_nothing(stack, store):
        for primary in store.primaries():
            store.replicas(primary)[0].kill()


@both_kinds
def test_a_primary_serves_on_when_its_replica_stays_frozen(stack, kind):
    store = stack.enter_context(kind())
    with losing_nothing(stack, store):
        stack.enter_context(store.replicas(store.primary())[0].paused())


def frozen_replica(store, table):
    (replica,) = store.replicas(store.primary(key_of(table)))
    return replica.paused()


def keep_asking(threads, requests):
    """Each in turn for `LAG_SECONDS`, not waiting for answers. Gives the bodies of the 200s that came in that time."""
    asked, requests, until = [], itertools.cycle(requests), time.monotonic() + LAG_SECONDS
    while time.monotonic() < until:
        asked.append(threads.submit(next(requests)))
        time.sleep(0.05)
    answers = [each.result() for each in asked if each.done()]
    assert {answer.status_code for answer in answers} <= {200, 503}
    return [answer.json() for answer in answers if answer.is_success]


@both_kinds
def test_nobody_sees_a_roll_while_the_only_replica_is_frozen(stack, kind):
    store = stack.enter_context(kind(down_after=30))
    ours, other = (serve(stack, *store.flags) for _ in range(2))
    threads = stack.enter_context(ThreadPoolExecutor(100))
    table = Table(ours.patient, "pool-challenge").fill()
    before, requests = table.view()["version"], []
    for http in (ours.http, other.http):
        requests += [
            lambda http=http: table.act(0, ROLL, 0, key="the-one-roll-of-this-test", http=http),
            lambda http=http: http.get(table.path),
            lambda http=http: http.get(f"{table.path}/transcript"),
            lambda http=http: http.get(table.path, params={"after": before, "wait": 30}),
        ]
    streams = [stack.enter_context(Stream(service.url, table, after=before)) for service in (ours, other)]
    poll = threads.submit(other.patient.get, table.path, params={"after": before, "wait": 60})

    with frozen_replica(store, table):
        bodies = keep_asking(threads, requests)
        seen = {
            "a move, a view or a long-poll": any(body.get("version", 0) > before for body in bodies),
            "a transcript": any(body.get("moves") for body in bodies),
            "a long-poll that was waiting": poll.done(),
            "a stream": any(map(streamed, streams)),
        }
    assert [where for where, is_seen in seen.items() if is_seen] == []

    (roll,) = expect(table.act(0, ROLL, 0, key="the-one-roll-of-this-test"), 200)["updates"]
    assert roll["rolls"]
    assert expect(poll.result(), 200)["updates"] == table.view(after=before)["updates"] == [roll]
    assert [stream.next() for stream in streams] == [roll, roll]


def connected_app(stack, store, webhook_url=None):
    app = App(webhook_url)
    service = serve(stack, *store.flags, "--apps", app.entry)
    stack.enter_context(app.connect(service.url, transport=Patient()))
    return app


def one_move_from_its_end(app, user, board):
    table = app.open(user, board=board).fill()
    table.act(0, ROLL, 0).raise_for_status()
    return table


def bank(table):
    return expect(table.act(0, {"type": "bank"}, 1), 200)["result"]["scores"][0]


def scores(entries):
    return {entry["user"]: (entry["games"], entry["score"]) for entry in entries if "score" in entry}


@both_kinds
def test_no_webhook_board_or_list_shows_a_result_while_the_only_replica_is_frozen(stack, kind):
    store, receiver = stack.enter_context(kind(down_after=30)), stack.enter_context(Receiver())
    app = connected_app(stack, store, receiver.url)
    threads = stack.enter_context(ThreadPoolExecutor(100))
    table = one_move_from_its_end(app, "ada", board := app.put_board(options={"attempts": 1}))
    pages = [lambda: app.http.get(board_path(board)), lambda: app.http.get("/v1/sessions?status=finished")]

    with frozen_replica(store, table):
        score = threads.submit(bank, table)
        bodies = keep_asking(threads, pages)
        seen = {
            "a board": any(scores(body.get("entries", [])) for body in bodies),
            "a list": any(body.get("sessions") for body in bodies),
            "a webhook": any(each["type"] == "session.finished" for each in receiver.taken(table.id)),
        }
    assert [where for where, is_seen in seen.items() if is_seen] == []

    receiver.until_finished(table.id)
    assert scores(app.entries(board)) == {"ada": (1, score.result())}
    assert [each["id"] for each in app.listed(status="finished")] == [table.id]


def test_scores_outlive_the_boards_node_when_it_is_killed_while_its_replica_lags(stack):
    store = stack.enter_context(ReplicatedCluster(down_after=5))
    app, old = connected_app(stack, store), store.primary("{boards}")
    threads = stack.enter_context(ThreadPoolExecutor(100))
    board = app.put_board(options={"attempts": 1}, max_games_per_user=1)
    opened = ((user, one_move_from_its_end(app, user, board)) for user in map("user-{}".format, itertools.count()))
    tables = dict(itertools.islice(((user, it) for user, it in opened if store.primary(key_of(it)) is not old), 3))

    with store.lagging(old):
        results = {user: threads.submit(bank, table) for user, table in tables.items()}
        bodies = keep_asking(threads, [lambda: app.http.get(board_path(board))])
        old.kill()
    store.wait_for_successor(old)

    shown = {user: score for body in bodies for user, score in scores(body["entries"]).items()}
    assert shown.items() <= scores(app.entries(board, limit=100)).items()
    due = {user: (1, result.result()) for user, result in results.items()}
    wait_until(lambda: scores(app.entries(board, limit=100)) == due, "every score to be counted once")
