"""A worker's one connection to Redis, and the batches that share it."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import redis
from gevent import GreenletExit
from redis.exceptions import NoScriptError

from dicewright_service.stores import StoreUnavailable
from dicewright_service.stores.batches import Batches
from dicewright_service.stores.redis.clients import pack, pool_for
from dicewright_service.stores.redis.pipeline import WARM_SECONDS, Command, Doubt, Pipeline
from tests.support.servers import wait_until


@pytest.fixture
def doubt():
    return Doubt()


@pytest.fixture
def pipeline(redis_server, doubt):
    with closing(Pipeline(pool_for(redis_server.url), doubt, lambda _: None)) as pipeline:
        yield pipeline


def test_a_connection_that_was_closed_while_it_lay_idle_costs_no_command_but_is_in_doubt(pipeline, doubt, redis_server):
    first, guarded = pipeline.ask("CLIENT", "ID"), Command(pack("ECHO", "guarded"), guarded=True)
    assert (pipeline.ask("CLIENT", "ID"), pipeline.send([guarded]), doubt.since) == (first, [b"guarded"], None)
    redis_server.client.client_kill_filter(_id=first)
    time.sleep(2 * WARM_SECONDS)
    assert pipeline.send([guarded, Command(pack("ECHO", "other"))]) == [None, b"other"]
    assert pipeline.send([guarded]) == [None]
    doubt.lift(doubt.since)
    assert pipeline.send([guarded]) == [b"guarded"]


def test_errors_and_broken_connections_mix_up_no_replies(pipeline):
    for number in range(20):
        for command, error in [(["NONSENSE"], redis.ResponseError), (["EVALSHA", "0" * 40, 0], NoScriptError)]:
            with pytest.raises(error):
                pipeline.send([Command(pack(*command)), Command(pack("ECHO", "unread"))])
        with pytest.raises(redis.ConnectionError):
            pipeline.send([Command(pack("QUIT")), Command(pack("ECHO", "lost"))])
        assert pipeline.ask("ECHO", number) == b"%d" % number


def behind_another(do, jobs):
    """Each job's result or the type of its error, when they all come while another batch is being done."""
    is_busy, go = threading.Event(), threading.Event()

    def hold_first(jobs, _began):
        return [(is_busy.set(), go.wait())] if jobs == ["first"] else do(jobs)

    batches = Batches(hold_first)
    with ThreadPoolExecutor(len(jobs) + 1) as threads:
        threads.submit(batches.submit, ["first"])
        is_busy.wait()
        asked = []
        for job in jobs:
            asked.append(threads.submit(batches.submit, [job]))
            wait_until(lambda: len(getattr(batches._gathering, "jobs", ())) == len(asked), "it to queue")
        go.set()
    assert batches.submit(["first"])
    return [type(each.exception()) if each.exception() else each.result()[0] for each in asked]


def test_jobs_that_wait_together_are_done_together_and_each_gets_its_own_result():
    def do(jobs):
        return [ValueError() if job == "bad" else f"{job} of {len(jobs)}" for job in jobs]

    assert behind_another(do, ["one", "bad", "two"]) == ["one of 3", ValueError, "two of 3"]


def test_a_batch_that_gave_up_waiting_gives_the_next_no_turn(monkeypatch):
    monkeypatch.setattr("dicewright_service.stores.batches.QUEUE_SECONDS", 0.01)
    is_busy, go = threading.Event(), threading.Event()
    batches = Batches(lambda jobs, _: (is_busy.set(), jobs == ["first"] and go.wait(), jobs)[-1])
    with ThreadPoolExecutor() as threads:
        threads.submit(batches.submit, ["first"])
        is_busy.wait()
        late = [threads.submit(batches.submit, [job]).exception() for job in ("second", "third")]
        go.set()
    assert [type(error) for error in late] == [StoreUnavailable] * 2
    assert batches.submit(["fourth"]) == ["fourth"]


@pytest.mark.parametrize(("fault", "others"), [(OSError, OSError), (GreenletExit, StoreUnavailable)])
def test_nobody_waits_for_a_batch_that_failed_or_whose_request_was_ended(fault, others):
    def do(_jobs):
        raise fault

    assert behind_another(do, ["one", "two"]) == [fault, others]
