"""Callers who fall silent, flood or never read are dropped, cost little memory, and hold up nobody else."""

import json
import threading
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.frames import Opcode

from dicewright_service.http.backpressure import MOST_HELD_BYTES
from tests.support.readers import frame, is_open, peak_bytes, roll_hugely, unread_socket
from tests.support.servers import Service, wait_until
from tests.support.sockets import Socket
from tests.support.tables import Table

pytestmark = pytest.mark.slow

GREEDY = "127.0.0.2"
# The worker cannot have more than this beyond what it starts with. Held whole, these callers' news would be gigabytes.
MEMORY_CAP = 3 * MOST_HELD_BYTES


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def capped(stack, *flags):
    service = stack.enter_context(Service(*flags))
    (worker,) = psutil.Process(service.process.pid).children()
    worker.rlimit(psutil.RLIMIT_DATA, (worker.memory_info().data + MEMORY_CAP,) * 2)
    return service


def streams(service):
    (line,) = [line for line in service.http.get("/metrics").text.splitlines() if line.startswith("dicewright_streams")]
    return float(line.split()[1])


def assert_unharmed(service):
    assert '"level":"error"' not in service.log
    assert '"status":50' not in service.log
    assert service.log.count("Booting worker") == 1
    wait_until(lambda: streams(service) == 0, "every place to be given back")


def test_a_silent_peer_and_a_message_that_never_ends_are_dropped_and_an_idle_peer_is_not(stack):
    service = capped(stack, "--heartbeat-seconds", "0.2", "--stall-seconds", "1")
    table = Table(service.http).fill()
    with Socket(service.url) as idle:
        idle.follow(table)
        silent, half_a_frame, endless = lines = [unread_socket(stack, service.port) for _ in range(3)]
        silent.sendall(frame({"id": 1, "follow": table.id}) + frame({"id": 2, "follow": Table(service.http).id}))
        half_a_frame.sendall(frame(b" " * 1000)[:500])
        endless.sendall(frame(b"{", fin=False))

        def have_gone():
            with suppress(OSError):
                half_a_frame.sendall(b"x")
            with suppress(OSError):
                endless.sendall(frame(b" ", Opcode.CONT, fin=False) + frame(b"", Opcode.PONG))
            return not any(map(is_open, lines))

        wait_until(have_gone, "all three to be dropped", 10)
        assert table.move() == idle.push()["view"]
    assert_unharmed(service)


@pytest.mark.parametrize(
    "broken",
    [b"\x81\x02{}", b"\xff" * 20, frame(b"x", Opcode.CONT), b"\x81\xff" + (2**62).to_bytes(8)],
    ids=["unmasked", "no opcode", "continues nothing", "exabytes"],
)
def test_a_frame_that_breaks_the_protocol_closes_the_socket(stack, service, broken):
    line = unread_socket(stack, service.port)
    line.sendall(broken)
    closing = line.recv(200)
    assert (closing[0], int.from_bytes(closing[2:4])) in ((0x88, 1002), (0x88, 1009))
    assert line.recv(1) == b""


def test_floods_that_are_never_read_stay_within_bounds_while_a_game_goes_on(stack):
    service = capped(stack, "--stall-seconds", "3", "--log-level", "warning")
    tray = Table(service.http, "tray").fill()
    roll_hugely(tray, 1)
    view = {"id": 1, "method": "GET", "path": Table(service.http).path}
    floods = [frame(b"", Opcode.PING), frame(b"junk"), frame(view), frame(view | {"body": {"x": "x" * 60_000}})]
    floods += [frame({"id": 1, "follow": tray.id, "after": 0})]

    def flood(line, data):
        with suppress(OSError):
            for _ in range(3000):
                line.sendall(data * (1 + 50_000 // len(data)))

    lines = [(unread_socket(stack, service.port), data) for data in floods * 4]
    threads = [threading.Thread(target=flood, args=each) for each in lines]
    for thread in threads:
        thread.start()
    table = Table(service.http, "pool-challenge").fill()
    with Socket(service.url) as socket:
        socket.follow(table)
        assert socket.pushed_until(table.play_out()["version"])[-1]["status"] == "finished"
    for thread in threads:
        thread.join()
    wait_until(lambda: not any(is_open(line) for line, _ in lines), "the floods to be dropped")
    assert '"level":"error"' not in service.log
    wait_until(lambda: streams(service) == 0, "every place to be given back")


def test_followers_who_never_read_cost_little_and_one_who_is_only_slow_misses_nothing(stack):
    service = capped(stack, "--stall-seconds", "600")
    tray = Table(service.http, "tray").fill()
    before = peak_bytes(service)
    with ExitStack() as greedy:
        for _ in range(300):
            unread_socket(greedy, service.port, GREEDY).sendall(frame({"id": 1, "follow": tray.id}))
        slow = greedy.enter_context(Socket(service.url, max_queue=0))
        slow.follow(tray)
        updates = roll_hugely(tray, 60)
        assert len(json.dumps(updates)) * 300 > 4 * MEMORY_CAP
        views = slow.pushed_until(updates[-1]["version"])
        assert [update for view in views for update in view["updates"]] == updates
        assert len(views) < len(updates)  # it was behind, and its news was told together
    assert peak_bytes(service) - before < 2 * MOST_HELD_BYTES
    assert_unharmed(service)
