"""What only the asyncio client has. The rest of this folder runs on it too."""

import asyncio
import inspect
import resource
import sys
import threading
from unittest import mock

import pytest

import dicewright_client as api
from tests.clients.api.flaky import Holding
from tests.clients.api.games import BANK, ROLL
from tests.clients.api.lockstep.seats import shares_sent
from tests.clients.engine.hosts import output_of
from tests.support.servers import ROOT, Service

TYPED = """
from typing import assert_type
from dicewright_client import AppClient, AsyncAppClient, AsyncPlayer, Player
from dicewright_client.documents import OpenedSession, View

async def claim(name: str, text: str) -> str:
    return text

def blocking(client: AppClient) -> None:
    assert_type(client.create_session("sevens", tag="mine"), OpenedSession)
    player = assert_type(client.join("id", "invite"), Player)
    assert_type(next(player.turns()), View)
    client.join("id", "invite", claim=claim)  # type: ignore[arg-type]

async def awaited(client: AsyncAppClient) -> None:
    assert_type(await client.create_session("sevens", tag="mine"), OpenedSession)
    player = assert_type(await client.join("id", "invite", claim=claim), AsyncPlayer)
    async for view in player.turns():
        assert_type(await player.act(view["legal_moves"][0]), View)
    await player.act({}, moves="none")  # type: ignore[call-arg]
    player.refresh()  # type: ignore[unused-coroutine]
"""


def on_a_loop(url, play, **options):
    async def main():
        async with api.AsyncClient(url, timeout=120, patience=240, **options) as client:
            return await play(client)

    return asyncio.run(main())


async def sit(client, setup, **how):
    table = await client.create_session(**setup)
    return await client.join(table["id"], table["invite"], **how)


@pytest.mark.parametrize(
    ("blocking", "awaited"),
    [(api.Client, api.AsyncClient), (api.AppClient, api.AsyncAppClient), (api.Player, api.AsyncPlayer)],
)
def test_both_kinds_have_the_same_methods(blocking, awaited):
    def methods(kind):
        found = inspect.getmembers(kind, inspect.isfunction)
        return {name: list(inspect.signature(it).parameters) for name, it in found if not name.startswith("_")}

    assert methods(blocking) == methods(awaited)


@pytest.mark.slow
def test_each_kind_has_its_own_types(tmp_path):
    (tmp_path / "app.py").write_text(TYPED)
    assert output_of([sys.executable, "-m", "mypy", tmp_path / "app.py"], ROOT).startswith("Success")


@pytest.mark.parametrize("follow", ["turns", "watch"])
def test_cancelling_a_task_frees_its_connection_and_leaves_the_player(proxy, follow):
    proxy.fault = holding = Holding()

    async def play(client):
        player = await sit(client, {"game": "pool-race", "players": 2})

        async def following():
            async for _ in getattr(player, follow)():
                pass

        task = asyncio.create_task(following())
        assert await asyncio.to_thread(holding.began.wait, 60)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        assert await asyncio.to_thread(holding.hung_up.wait, 20)
        assert (await player.refresh())["status"] == "waiting"

    on_a_loop(proxy.url, play)


def test_a_watcher_that_is_left_unfinished_does_not_trouble_the_loops_end(house, caplog):
    async def play(client):
        player = await sit(client, {"game": "pool-challenge"})
        views = player.watch()
        await anext(views)
        await player.act(ROLL)
        await anext(views)
        return views

    on_a_loop(house.url, play)
    assert [record.message for record in caplog.records if record.name == "asyncio"] == []


def test_a_store_that_blocks_holds_up_neither_the_loop_nor_the_order(proxy):
    async def play(client):
        loop, order = asyncio.get_running_loop(), []

        def save(ticket):
            asyncio.run_coroutine_threadsafe(asyncio.sleep(0), loop).result(20)  # which a blocked loop would not run
            order.append(("save", len(ticket["locks"]), len(shares_sent(proxy))))

        async def claim(name, text):
            await asyncio.sleep(0.01)
            order.append("claim")
            return text

        player = await sit(client, {"game": "pool-challenge", "lockstep": True}, save=save, claim=claim)
        await player.act(ROLL)
        assert order[-4:] == [("save", 0, 0), "claim", ("save", 1, 0), ("save", 1, 1)]

    on_a_loop(proxy.url, play)


def test_a_save_whose_caller_is_cancelled_is_not_overtaken(house):
    async def play(client):
        saved, began, go_on = [], asyncio.Event(), asyncio.Event()

        async def save(ticket):
            if len(ticket["seen"]) == 1 and not began.is_set():
                began.set()
                await go_on.wait()
            saved.append((len(ticket["sent"]), len(ticket["seen"])))

        player = await sit(client, {"game": "pool-challenge"}, save=save)
        rolling = asyncio.create_task(player.act(ROLL))
        await began.wait()
        rolling.cancel()
        banking = asyncio.create_task(player.act(BANK))
        await asyncio.wait([rolling])
        await asyncio.wait([banking], timeout=0.1)
        go_on.set()
        await banking
        assert saved[-3:] == [(1, 1), (2, 1), (2, 2)]

    on_a_loop(house.url, play)


@pytest.mark.slow
def test_one_loop_holds_a_thousand_seats():
    """All wait at once, half of them in lockstep. Then every table throws."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    threads = threading.active_count()

    def follows():
        lines = service.http.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith("dicewright_streams"))

    async def table(client, lockstep, go):
        opened = await client.create_session("pool-race", players=2, lockstep=lockstep, clock={"seconds": 3600})
        players = [await client.join(opened["id"], opened["invite"]) for _ in range(2)]

        async def watching(player):
            async for view in player.watch(after=player.view["version"]):
                if view["state"]["moves_made"]:
                    break

        async with asyncio.TaskGroup() as group:
            for player in players:
                group.create_task(watching(player))
            await go.wait()
            await players[0].act(ROLL, wait=False)
        return [(len(player.ticket["seen"]), len(player.ticket.get("locks", ()))) for player in players]

    async def play(client):
        go = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            tables = [group.create_task(table(client, bool(number % 2), go)) for number in range(500)]
            while await asyncio.to_thread(follows) < 500:
                await asyncio.sleep(0.5)
            assert threading.active_count() <= threads + 2
            go.set()
        return [it.result() for it in tables]

    with Service("--log-level", "warning") as service:
        keys = service.http.get("/.well-known/jwks.json").json()
        assert on_a_loop(service.url, play, keys=keys) == [[(1, 0)] * 2, [(1, 1)] * 2] * 250


@pytest.mark.parametrize("kind", [api.AsyncClient, api.AsyncAppClient, api.AsyncPlayer])
def test_each_call_is_a_coroutine_function(kind):
    iterators = {"watch", "watch_for", "turns", "updates", "sessions", "board_entries", "public_board_entries"}
    methods = {name for name, _ in inspect.getmembers(kind, inspect.isfunction) if not name.startswith("_")}
    assert {name for name in methods if inspect.iscoroutinefunction(getattr(kind, name))} == methods - iterators


def test_an_autospec_is_awaited_and_checks_its_arguments():
    client = mock.create_autospec(api.AsyncAppClient, instance=True)
    asyncio.run(client.create_session("sevens", tag="mine"))
    client.create_session.assert_awaited_once_with("sevens", tag="mine")
    with pytest.raises(TypeError):
        asyncio.run(client.join("no invite"))


def test_a_cancelled_join_does_not_save_over_the_next(house):
    async def play(client):
        saved, began, landed = [], asyncio.Event(), asyncio.Event()

        async def save(ticket):
            if not began.is_set():
                began.set()
                await asyncio.sleep(0.3)
                landed.set()
            saved.append(ticket)

        table = await client.create_session("pool-challenge")
        joining = asyncio.create_task(client.join(table["id"], table["invite"], save=save))
        await began.wait()
        joining.cancel()
        await asyncio.wait([joining])
        player = await client.join(table["id"], table["invite"], save=save)
        await landed.wait()
        assert (joining.cancelled(), saved[-1]) == (True, player.ticket)

    on_a_loop(house.url, play)


def test_a_save_may_close_its_own_player(house):
    async def play(client):
        async def save(ticket):
            if "result" in ticket:
                await player.close()

        player = await sit(client, {"game": "pool-challenge"}, save=save)
        assert (await asyncio.wait_for(player.resign(), 20))["status"] == "finished"
        with pytest.raises(RuntimeError, match="the player is closed"):
            await player.refresh()

    on_a_loop(house.url, play)


def test_closing_a_client_stops_a_call_that_is_still_connecting(proxy):
    async def play(client):
        calling = asyncio.create_task(client.list_games())
        await asyncio.sleep(0)
        await client.close()
        with pytest.raises(RuntimeError, match="the client is closed"):
            await calling

    on_a_loop(proxy.url, play)
    assert proxy.requests == []
