"""What our worker changes in gunicorn's. Broken HTTP is in test_bad_input.py, and stalled readers in test_limits.py."""

import socket
import time
from contextlib import ExitStack, suppress

import psutil
import pytest
from gunicorn.workers.ggevent import GeventWorker

from dicewright_service.http.server import LAST_CALL_SECONDS, Worker
from tests.support.servers import Service, wait_until

PROBE = b"GET /healthz HTTP/1.1\r\nHost: x\r\nX-Request-ID: %b\r\n\r\n"


def connect(service):
    return socket.create_connection(("127.0.0.1", service.port), timeout=30)


@pytest.mark.parametrize("name", [name for name in vars(Worker) if not name.startswith("_")])
def test_each_method_that_we_override_is_gunicorns(name):
    assert hasattr(GeventWorker, name)


def test_an_idle_connection_does_not_hold_up_shutdown():
    with Service("--keepalive-seconds", "3600", "--graceful-seconds", "3600") as service, connect(service) as idle:
        idle.sendall(PROBE % b"idle")
        assert idle.recv(1000).startswith(b"HTTP/1.1 200")
        assert service.stop() == 0


def test_a_request_that_comes_as_idle_connections_are_closed_is_served_or_not_begun():
    with Service("--no-sessions", "--keepalive-seconds", "3600") as service, ExitStack() as stack:
        lines = [stack.enter_context(connect(service)) for _ in range(600)]
        for line in lines:
            line.sendall(PROBE % b"first")
            assert line.recv(1000)
        (worker,) = psutil.Process(service.process.pid).children()
        worker.terminate()
        time.sleep(LAST_CALL_SECONDS - 0.01)
        for line in lines:
            with suppress(OSError):
                line.sendall(PROBE % b"late")
            time.sleep(0.00002)
        worker.wait(60)
        assert '"stack"' not in service.log


def test_callers_who_arrive_together_are_served_between_the_requests_of_a_greedy_one():
    request = PROBE.replace(b"/healthz", b"/v1/games/none")
    with Service("--no-sessions", "--workers", "2") as service, ExitStack() as stack:
        master = psutil.Process(service.process.pid)
        first, second = wait_until(lambda: len(found := master.children()) == 2 and found, "workers")
        second.suspend()
        greedy = stack.enter_context(connect(service))
        greedy.sendall(request % b"warm")
        assert greedy.recv(1000)
        first.suspend()
        greedy.sendall(request % b"greedy" * 500)
        for _ in range(40):
            stack.enter_context(connect(service)).sendall(request % b"newcomer")
        first.resume()
        wait_until(lambda: service.log.count('"greedy"') == 500 and service.log.count('"newcomer"') == 40, "answers")
        assert service.log.rindex('"newcomer"') < service.log.rindex('"greedy"')
