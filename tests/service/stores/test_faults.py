"""Redis stopped, paused, full, and behind TLS. The two seconds here are a promise of the API, not a speed."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.servers import Cluster, Redis, Service, free_port, program, wait_until
from tests.support.tables import Stream, Table, expect, refusal

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


@contextmanager
def stopped(redis):
    redis.kill()
    yield
    redis.start()


def assert_sessions_are_down_and_the_rest_is_not(service, table, transcript):
    calls = [
        lambda: service.http.get("/readyz"),
        lambda: service.http.post("/v1/sessions", json={"game": "sevens"}),
        lambda: service.http.get(table.path, params={"after": 0, "wait": 30}),
        lambda: service.http.get(f"{table.path}/events"),
        lambda: table.act(0, {"type": "throw"}, 0, key="the move"),
    ]
    with ThreadPoolExecutor(len(calls)) as callers:
        for response in callers.map(lambda call: call(), calls):
            assert refusal(response) == (503, "store_unavailable")
            assert int(response.headers["Retry-After"]) >= 1
            assert response.elapsed.total_seconds() < 2
    assert service.http.get("/healthz").status_code == 200
    assert service.http.post("/v1/start", json={"game": "sevens"}).status_code == 200
    assert expect(service.http.get("/.well-known/jwks.json"), 200)["keys"]
    checks = expect(service.http.post("/v1/verify", json={"transcript": transcript}), 200)["checks"]
    assert {check["name"]: check["status"] for check in checks}["signatures"] == "passed"


def assert_recovers(service, table, stream):
    wait_until(lambda: table.act(0, {"type": "throw"}, 0, key="the move").status_code == 200, "the move")
    wait_until(lambda: service.http.get("/readyz").status_code == 200, "readiness")
    assert table.view()["state"]["moves_made"] == 1
    end = table.play_out()
    assert stream.until(end["version"]) == table.view(after=0)["updates"]
    assert table.verify(0)["verdict"] == "verified"
    assert service.log.count("Booting worker") == 1


@pytest.mark.parametrize("fault", [stopped, Redis.paused])
def test_with_redis_away_sessions_say_503_and_then_recover(fault):
    # A limit that is set applies to localhost too, so its counters are in the outage as well.
    with (
        Redis(*DURABLE, password="hush") as redis,
        Service("--redis", redis.url, "--request-rate", "99/second") as service,
    ):
        table = Table(service.http, players=2, options={"target": 20}).fill()
        transcript = table.transcript()
        with Stream(service.url, table) as stream:
            stream.until(2)
            with fault(redis):
                assert_sessions_are_down_and_the_rest_is_not(service, table, transcript)
                assert "dicewright_store_up 0.0" in service.http.get("/metrics").text
            assert_recovers(service, table, stream)
        assert "Redis is unavailable" in service.log
        assert "hush" not in service.log


@pytest.mark.slow
def test_with_a_whole_cluster_paused_sessions_say_503_and_then_recover():
    with Cluster() as cluster, Service("--redis", cluster.url, "--redis-cluster") as service:
        table = Table(service.http, players=2, options={"target": 20}).fill()
        transcript = table.transcript()
        with Stream(service.url, table) as stream:
            stream.until(2)
            with ExitStack() as pauses:
                for node in cluster.nodes:
                    pauses.enter_context(node.paused())
                assert_sessions_are_down_and_the_rest_is_not(service, table, transcript)
            assert_recovers(service, table, stream)


def test_the_service_starts_before_redis_does():
    port = free_port()
    with Service("--redis", f"redis://127.0.0.1:{port}") as service:
        assert refusal(service.http.get("/readyz")) == (503, "store_unavailable")
        assert service.http.post("/v1/start", json={"game": "sevens"}).status_code == 200
        with Redis(port=port):
            assert Table(service.http, "pool-challenge").fill().play_out()["status"] == "finished"


@pytest.mark.slow
def test_a_lost_wake_up_only_delays_an_update():
    with (
        Redis() as redis,
        Service("--redis", redis.url) as mover,
        Service("--redis", redis.url, "--heartbeat-seconds", "0.5") as service,
    ):
        table = Table(mover.http, players=2).fill()
        with Stream(service.url, table) as stream:
            stream.until(2)
            wait_until(redis.client.pubsub_channels, "the subscription")
            redis.client.execute_command("ACL SETUSER default -publish")
            assert table.move()["updates"] == stream.until(3)[2:]


def test_a_redis_that_is_nearly_full_keeps_its_room_for_open_tables():
    with Redis() as redis, Service("--redis", redis.url) as service:
        table = Table(service.http, players=2, options={"target": 5}).fill()
        redis.client.setrange("ballast", 20_000_000, "x")
        redis.client.config_set("maxmemory", int(redis.client.info()["used_memory"] * 1.1))

        assert refusal(service.http.post("/v1/sessions", json={"game": "sevens"})) == (503, "busy")
        table.move()
        redis.client.config_set("maxmemory", 1_000_000)
        before = table.view(after=0)
        assert refusal(table.post("resign", 0)) == (503, "store_unavailable")
        for _ in range(3):
            assert refusal(service.http.get("/readyz")) == (503, "store_unavailable")
            assert table.view(after=0) == before
        assert "dicewright_store_up 0.0" in service.http.get("/metrics").text
        assert service.log.count("OutOfMemoryError") == 1


def test_a_url_that_asks_for_text_and_a_redis_that_hides_its_memory_will_do():
    # INFO is then an alias of a command that answers text without any figures.
    flags = ("--rename-command", "INFO", "", "--rename-command", "ECHO", "INFO")
    with Redis(*flags) as redis, Service("--redis", f"{redis.url}?decode_responses=true") as service:
        assert redis.client.eval("return redis.call('INFO', 'memory')", 0) == b"memory"
        assert Table(service.http, "pool-challenge").fill().play_out()["status"] == "finished"


@pytest.mark.slow
def test_tls_and_a_password_by_url(tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([program("openssl"), *request.split(), "-keyout", key, "-out", certificate], check=True)
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    url = f"rediss://:secret@127.0.0.1:{port}/0?ssl_ca_certs={certificate}"
    with Redis(*tls, password="secret") as redis, Service("--redis", url, "--table-rate", "9/hour") as service:
        table = Table(service.http, players=2, options={"target": 5})
        with Stream(service.url, table) as stream:
            assert stream.until(table.fill().play_out()["version"])[-1]["status"] == "finished"
        assert redis.client.keys("dicewright:rate:*")
