"""The computers, the clock and the quotas act on no secret."""

import pytest

import dicewright
from dicewright_service.runtime import offload
from dicewright_service.sessions import computers
from dicewright_service.sessions.errors import NoRoom
from dicewright_service.sessions.opening import Opening
from dicewright_service.sessions.quotas import Quotas
from tests.support.games import module_of, plugged_in
from tests.support.hidden import SHAKE, bid
from tests.support.worker import Worker

_games = plugged_in("liars-dice", "tricks")


def test_a_computer_is_handed_only_what_its_seat_sees(monkeypatch):
    handed = []

    def choose(state, *_):
        handed.append(state)
        return state.legal_moves[0]

    monkeypatch.setattr(offload, "run", lambda function, *given: function(*given))
    monkeypatch.setattr(computers, "choose", choose)
    worker, levels = Worker(), ("easy", "normal", "best")
    table = worker.open("liars-dice", players=4, computers=[{"seat": at, "level": it} for at, it in enumerate(levels)])
    worker.join(table)
    worker.ring(table["id"])
    assert [(state.to_move, state.viewer, state.seed) for state in handed] == [(at, at, None) for at in (0, 0, 1, 2)]


def test_so_is_the_clock(monkeypatch):
    game, cups = module_of("liars-dice").LiarsDice, []
    monkeypatch.setattr(game, "suggest", lambda _, position: cups.append(position.cups) or bid(1))
    worker = Worker()
    table = worker.open("liars-dice", options={"dice": 1}, clock={"seconds": 1, "on_timeout": "move"})
    first, _ = worker.join(table), worker.join(table)
    (own,), _ = worker.act(first, SHAKE)["state"]["position"]["cups"]
    worker.wait(1)
    worker.ring(table["id"])
    assert cups == [((own,), (0,))]


def test_a_seat_over_its_quota_cannot_learn_whether_its_call_would_end_the_game(monkeypatch):
    worker = Worker()
    table = worker.open("liars-dice", options={"dice": 1})
    first, second = worker.join(table), worker.join(table)
    for action in (SHAKE, bid(1)):
        worker.act(first, action)
    monkeypatch.setattr(Quotas, "_renew", lambda *_: NoRoom("rate_limited", "no room"))
    with pytest.raises(NoRoom):
        worker.act(second, {"type": "call"})


def test_what_is_charged_does_not_depend_on_the_deck(monkeypatch):
    def charged(seed):
        monkeypatch.setattr(Opening, "start", lambda *_: dicewright.start("tricks", seed=seed).state)
        worker = Worker()
        table = worker.open("tricks")
        seat, _ = worker.join(table), worker.join(table)
        worker.act(seat, {"type": "deal"})
        (stored,) = worker.sessions.repository.log(table["id"], 2, 3).packed()
        written = worker.load(table["id"]).seats[0].meter.written
        assert written > len(stored)
        return written

    assert len({charged(str(seed)) for seed in range(8)}) == 1
