"""Each check of the apps fails on the fault that it is for."""

import copy
from types import SimpleNamespace

import pytest

from tests.chaos import app_checks
from tests.chaos.apps import Backend, playing
from tests.support.apps import Receiver
from tests.support.servers import Service


@pytest.fixture(scope="module")
def honest():
    backend = Backend(0, seed=1, size=1, spoilt_share=0)
    with Service("--apps", backend.app.entry) as service, playing(service.url, [backend]):
        pass
    return backend


def lose_a_webhook(backend):
    lost = backend.receiver.tries[-1].body
    backend.receiver.tries = [each for each in backend.receiver.tries if each.body != lost]


def count_a_game_twice(backend):
    backend.boards["round/0"][0]["games"] += 1


def void_a_table(backend):
    backend.views[backend.opened[0]]["updates"][-1]["events"].append({"type": "voided"})


@pytest.mark.parametrize(
    ("spoil", "check"),
    [
        (lose_a_webhook, app_checks.no_webhook_was_lost),
        (lambda it: it.receiver.tries.reverse(), app_checks.each_webhook_waited_for_the_one_before),
        (lambda it: it.app.secrets.insert(0, "whsec_AAAA"), app_checks.each_webhook_was_signed_and_kept_its_id),
        (count_a_game_twice, app_checks.each_game_counted_once),
        (lambda it: it.boards["round/0"][0].update(score=601), app_checks.each_game_counted_once),
        (lambda it: it.views.update(extra=it.views[it.opened[0]]), app_checks.nobody_had_a_try_too_many),
        (lambda it: it.listed.pop(), app_checks.each_app_listed_just_its_tables),
        (void_a_table, app_checks.no_apps_table_was_voided),
    ],
)
def test_a_check_passes_an_honest_run_and_fails_a_spoilt_one(honest, spoil, check):
    kept = {name: getattr(honest, name) for name in ("app", "opened", "views", "boards", "listed")}
    backend = SimpleNamespace(**copy.deepcopy(kept), receiver=Receiver())
    backend.receiver.tries = list(honest.receiver.tries)
    assert (list(check(backend)), honest.errors, len(honest.refused)) == ([], [], 3)
    spoil(backend)
    assert list(check(backend))
