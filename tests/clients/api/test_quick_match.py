"""One call from a player's token to a started game, on a service whose own callers need a key that no phone has."""

import asyncio
import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import dicewright
import dicewright_client as api
from tests.clients.api.flaky import Call, at, store_away
from tests.clients.api.house import BY_HTTP, BY_SOCKET
from tests.clients.api.lockstep.seats import unforeseen
from tests.clients.api.queues import Queue
from tests.support.apps import App
from tests.support.games import installed_in
from tests.support.halves import slow
from tests.support.servers import Service, wait_until

CLUB = App(guests=True)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    flags = ["--no-rate-limit", "--api-key", "k" * 32, "--apps", CLUB.entry, "--seek-seconds", 300]
    env = installed_in(tmp_path_factory.mktemp("games"), "liars-dice")
    with Service(*flags, "--log-level", "warning", env=env) as server:
        yield server


@pytest.fixture
def queue(house):
    return Queue(house.http, CLUB)


@pytest.fixture
def me(queue):
    return queue.player()


@pytest.fixture
def rival(queue):
    """Already in the queue."""
    (rival := queue.player()).seek()
    return rival


def then(*actions):
    """A fault that passes a request on, once those things have happened."""

    def fault(call):
        for action in actions:
            action()
        call.forward()

    return fault


def when_waiting_at_the_table(*actions):
    left = [then(*actions)]
    return lambda call: (left.pop() if left and call.is_news and "sessions" in call.route else Call.forward)(call)


def seeks(proxy):
    return [request.method for request in proxy.sent_to("/seek")]


def play_out(player):
    for view in player.turns():
        player.act(dicewright.suggest(view["state"]))
    return player


@pytest.mark.parametrize("hosts", [("python", "asyncio"), slow(("python", "node")), slow(("asyncio", "phone"))])
def test_two_strangers_meet_and_finish_with_dice_that_nobody_could_foresee(connect_in, house, proxy, hosts):
    queue = Queue(house.http, CLUB, "sevens", {"target": 10}, lockstep=True)

    def stranger(client):
        token, told = client.create_player(app=CLUB.name)["token"], []
        player = client.quick_match(token, queue.name, lockstep=True, on_status=told.append)
        assert ([seat["taken"] for seat in player.view["seats"]], told[-1]) == ([True, True], "matched")
        play_out(player)
        assert token not in json.dumps([player.ticket, player.proof(), player.view])
        assert client.get_player(token)["ratings"][queue.name]["session"] == player.id
        return player.id, player.seat, unforeseen(player).partition(":")[0]

    with ThreadPoolExecutor() as pool:
        found = sorted(pool.map(stranger, [connect_in(host, proxy.url) for host in hosts]))
    assert found == [(found[0][0], seat, "verified, passed") for seat in range(2)]
    assert not any("X-API-Key" in request.headers for request in proxy.requests + proxy.upgrades)


@pytest.mark.parametrize("host", ["python"])
def test_a_player_who_is_alone_gets_a_computer(client, house):
    queue, told = Queue(house.http, CLUB, "sevens", {"target": 10}, lockstep=True, computer_after=1), []
    player = play_out(client.quick_match(queue.player().token, queue.name, on_status=told.append))
    assert (player.view["seats"][1 - player.seat]["computer"], told[-1]) == ("normal", "matched")
    assert unforeseen(player).startswith("verified, passed")


@BY_SOCKET
def test_lost_answers_and_refusals_that_pass_make_one_match(client, proxy, queue, me, rival):
    limit = 429, {"code": "rate_limited"}, {"Retry-After": "0"}
    seeking = at("/seek", Call.drop_answer, store_away("0"), lambda call: call.answer(*limit))
    joining = at("/seats", lambda call: (rival.join(), call.drop_answer()))
    proxy.fault = lambda call: (seeking if "queues" in call.route else joining)(call)
    player = client.quick_match(me.token, queue.name)
    assert (player.view["status"], seeks(proxy), queue.waiting()) == ("playing", ["PUT"] * 4, 0)
    player.resign()
    assert player.verify()["verdict"] == "verified"


def test_a_match_that_the_rival_declines_is_followed_by_another(client, proxy, queue, me, rival):
    saved, told, second = [], [], queue.player()

    def second_comes():
        wait_until(lambda: "waiting" in told, "a new seek")
        second.seek(wait=60)
        second.join()

    proxy.fault = when_waiting_at_the_table(rival.leave)
    threading.Thread(target=second_comes, daemon=True).start()
    player = client.quick_match(me.token, queue.name, save=saved.append, on_status=told.append)
    assert told == ["matched", "waiting", "matched"]
    assert saved[0]["session"] != saved[-1]["session"] == player.id
    player.resign()
    assert player.verify()["verdict"] == "verified"


@pytest.mark.slow
def test_a_no_show_is_followed_by_another_match():
    with (
        Service("--apps", CLUB.entry, "--seek-seconds", 2) as service,
        api.Client(service.url) as client,
        ThreadPoolExecutor() as pool,
    ):
        queue = Queue(service.http, CLUB)
        missed = pool.submit(queue.player().seek, wait=60)
        found = pool.submit(client.quick_match, queue.player().token, queue.name)
        id = missed.result()["session"]
        wait_until(lambda: client.get_session(id)["status"] == "finished", "the table's end")
        assert client.quick_match(queue.player().token, queue.name).id == found.result().id != id


def test_an_app_that_restarts_takes_its_seat_up(connect, proxy, queue, me, rival):
    saved = []

    def save_and_die(ticket):
        if "token" in ticket:
            raise OSError("the disk is full")
        saved.append(ticket)

    proxy.fault = at("/seats", then(rival.join))
    with pytest.raises(OSError, match="full"):
        connect().quick_match(me.token, queue.name, save=save_and_die)
    asked = seeks(proxy)
    for _ in range(2):
        player = connect().quick_match(me.token, queue.name, save=saved.append, ticket=saved[-1])
    assert (player.id, player.view["status"], seeks(proxy)) == (saved[0]["session"], "playing", asked)
    player.resign()
    assert player.verify()["verdict"] == "verified"


def test_a_ticket_file_is_read_before_it_is_written(connect_in, proxy, queue, me, rival, tmp_path):
    proxy.fault = at("/seats", then(rival.join))
    first, again = (
        connect_in("python", proxy.url).quick_match(me.token, queue.name, save=api.TicketFile(tmp_path / "ticket"))
        for _ in range(2)
    )
    assert (first.ticket["token"], seeks(proxy)) == (again.ticket["token"], ["PUT"])


def test_a_ticket_of_a_table_that_has_gone_is_passed_over(client, proxy, queue, me, rival):
    saved, cancel = [], threading.Event()
    proxy.fault = when_waiting_at_the_table(cancel.set)
    with pytest.raises(api.NoMatch):
        client.quick_match(me.token, queue.name, save=saved.append, cancel=cancel)
    rival.seek()
    proxy.fault = at("/seats", then(rival.join))
    player = client.quick_match(me.token, queue.name, ticket={**saved[-1], "session": "0" * 32})
    assert player.view["status"] == "playing"


def holding_the_long_poll(action):
    return at("/seek", Call.forward, lambda call: (action(), call.stall()))


def test_cancelling_leaves_the_queue_with_a_long_poll_in_flight(client, proxy, queue, me):
    cancel = threading.Event()
    proxy.fault = holding_the_long_poll(cancel.set)
    with pytest.raises(api.NoMatch, match="cancelled"):
        client.quick_match(me.token, queue.name, cancel=cancel)
    assert (seeks(proxy), queue.waiting()) == (["PUT", "PUT", "DELETE"], 0)


@BY_SOCKET
def test_cancelling_at_a_table_that_waits_frees_the_rival(client, proxy, queue, me, rival):
    cancel = threading.Event()
    proxy.fault = when_waiting_at_the_table(cancel.set)
    with pytest.raises(api.NoMatch):
        client.quick_match(me.token, queue.name, cancel=cancel)
    assert (rival.seek(), queue.waiting()) == ({"status": "waiting"}, 1)


def starting_and(action, rival):
    """A fault that lets the join start the game, and keeps its answer back."""

    def fault(call):
        rival.join()
        call.drop_answer()
        action()
        call.stall()

    return at("/seats", fault)


@BY_HTTP
def test_cancelling_just_as_the_game_starts_gives_the_seat(client, proxy, queue, me, rival):
    cancel = threading.Event()
    proxy.fault = starting_and(cancel.set, rival)
    player = client.quick_match(me.token, queue.name, cancel=cancel)
    assert (player.view["status"], seeks(proxy)) == ("playing", ["PUT", "DELETE"])
    player.resign()
    assert player.verify()["verdict"] == "verified"


@BY_HTTP
def test_cancelling_does_not_wait_for_a_dead_connection(connect, proxy, queue, me, monkeypatch):
    monkeypatch.setattr("dicewright_client._quick_match.LEAVING_SECONDS", 0.1)
    cancel = threading.Event()
    proxy.fault = lambda call: (cancel.set(), call.stall())
    with pytest.raises(api.NoMatch):
        connect(timeout=3600).quick_match(me.token, queue.name, cancel=cancel)


@pytest.mark.parametrize("host", ["python", "asyncio"])
def test_a_time_limit_ends_the_wait(client, queue, me):
    with pytest.raises(api.NoMatch, match=r"after 0\.2 seconds"):
        client.quick_match(me.token, queue.name, give_up_after=0.2)
    with pytest.raises(ValueError, match="give_up_after"):
        client.quick_match(me.token, queue.name, give_up_after=-1)


@BY_HTTP
def test_an_interrupt_leaves_the_queue_and_the_next_call_has_the_game_that_started(proxy, queue, me, rival):
    proxy.fault = starting_and(partial(signal.pthread_kill, threading.get_ident(), signal.SIGUSR1), rival)
    before = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    try:
        with api.Client(proxy.url, timeout=60) as client:
            with pytest.raises(KeyboardInterrupt):
                client.quick_match(me.token, queue.name)
            assert client.quick_match(me.token, queue.name).view["status"] == "playing"
    finally:
        signal.signal(signal.SIGUSR1, before)
    assert seeks(proxy) == ["PUT", "DELETE"]


def test_a_cancelled_task_leaves_the_queue(proxy, queue, me):
    async def seek_and_cancel():
        cancel = partial(asyncio.get_running_loop().call_soon_threadsafe, asyncio.current_task().cancel)
        proxy.fault = holding_the_long_poll(cancel)
        async with api.AsyncClient(proxy.url) as client:
            await client.quick_match(me.token, queue.name, on_status=hear)

    async def hear(_status):
        counts.append(queue.waiting())

    counts = []
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(seek_and_cancel())
    assert [*counts, queue.waiting()] == [1, 0]


def test_a_refusal_is_raised_without_the_token(client, proxy, queue, me):
    for token, name, kind in ((me.token[::-1], queue.name, api.Unauthorized), (me.token, "a/b", api.NotFound)):
        with pytest.raises(kind) as caught:
            client.quick_match(token, name)
        assert token not in repr((caught.value, str(caught.value), vars(caught.value)))
    with pytest.raises(ValueError, match="queue must not be empty"):
        client.quick_match(me.token, "")
    assert seeks(proxy) == ["PUT"] * 2


@pytest.mark.parametrize(("proxy", "game"), [("socket", "duel-quick"), slow("http", "liars-dice")], indirect=["proxy"])
def test_a_reclaimed_seat_plays_on_and_claims_no_more_than_it_saw(client, house, proxy, game):
    queue = Queue(house.http, CLUB, game)
    tokens = [queue.player().token for _ in range(2)]
    matches = [client.seek(token, queue.name) for token in (*tokens, tokens[0])]
    lost, other = (client.join(match["session"], match["invite"]) for match in (matches[2], matches[1]))

    def move(*players):
        (mover,) = (player for player in players if player.refresh() and player.my_turn)
        mover.act(mover.view["legal_moves"][0])

    move(lost, other)
    saved, proxy.fault = [], at("/reclaim", Call.drop_answer)
    found = client.reclaim(lost.id, tokens[0], save=saved.append)
    assert (found.seat, len(found.ticket["seen"]), tokens[0] in json.dumps(saved)) == (lost.seat, 1, False)
    with pytest.raises(api.Unauthorized):
        lost.resign()
    move(found, other)
    found = client.resume(saved[-1])
    found.resign()
    other.refresh()
    best = "" if game == "duel-quick" else "dice_"  # without the game's rules on the device
    assert (other.verify()["verdict"], found.verify()["verdict"]) == (f"{best}verified", f"{best}consistent")
    assert "commitment" in found.verify()["on_trust"]


def test_a_lockstep_seat_cannot_be_reclaimed(client, house):
    queue = Queue(house.http, CLUB, lockstep=True)
    me, rival = queue.player(), queue.player()
    me.seek()
    rival.join()
    with pytest.raises(api.CannotReclaim, match="lockstep"):
        client.reclaim(me.join()["id"], me.token)
