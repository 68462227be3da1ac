"""Seats that give no share, or resign, on a clock that the test turns."""

from itertools import dropwhile

import msgspec
import pytest

from dicewright import IllegalAction
from dicewright_service.runtime.callers import Caller
from dicewright_service.runtime.settings import Settings
from dicewright_service.sessions import lockstep, views
from dicewright_service.sessions.errors import Refused
from dicewright_service.sessions.service import SessionService
from dicewright_service.stores import Database, Stores
from tests.support.lockstep import commit
from tests.support.signers import claims_of

CLOCK = 10


class Game:
    """A lockstep table of Sevens that has begun. Its people have the first seats."""

    def __init__(self, people, computers=0, game="sevens"):
        self.now = 4_000_000_000
        self.stores = Stores.on_sqlite(Database(), lambda: self.now)
        self.sessions = SessionService(self.stores, Settings())
        self.commands, self.used = self.sessions.commands, [0] * people
        setup = {"game": game, "players": people + computers, "lockstep": True}
        setup["clock"] = {"seconds": CLOCK, "on_timeout": "resign"}
        setup["computers"] = [{"seat": people + n, "level": "normal"} for n in range(computers)]
        setup["options"] = {"target": 20} if game == "sevens" else None
        opened = msgspec.json.decode(self.commands.create(setup, Caller("test", local=True), None))
        self.id, self.tokens = opened["id"], []
        for seat in range(people):
            join = {**opened, "player_seed": f"seed {seat}", "share_commitment": commit(f"{seat}:0")}
            self.tokens.append(msgspec.json.decode(self.commands.join(self.id, join, None))["token"])

    def show(self, how):
        table = self.sessions.transactions.look(self.id)
        return msgspec.json.decode(how(table, self.sessions.repository.log(self.id, 0, table.version)))

    @property
    def view(self):
        return self.show(views.view)

    @property
    def transcript(self):
        return self.show(lambda table, log: views.transcript(table, [log]))

    def act(self):
        view = self.view
        move = {"action": view["legal_moves"][-1], "moves_made": view["state"]["moves_made"]}
        self.commands.act(self.id, self.tokens[view["to_move"]], move, None)
        return self

    def share(self, *seats):
        for seat in seats:
            number, move = self.used[seat], self.view["state"]["moves_made"] + 1
            body = {"move": move, "share": f"{seat}:{number}", "next_commitment": commit(f"{seat}:{number + 1}")}
            self.commands.share(self.id, self.tokens[seat], body, None)
            self.used[seat] += 1
        return self

    def resign(self, seat):
        self.commands.resign(self.id, self.tokens[seat], None)
        return self

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.stores.clock.tick()
            for alarm in self.stores.alarms.claim(self.now, self.now + 3, 99):
                self.sessions.transactions.wake(alarm)
        return self

    def play_out(self):
        while (view := self.view)["status"] == "playing":
            self.share(*view["lock"]["waiting_for"]) if "lock" in view else self.act()
        return view


def told(update):
    return [(event["type"], event["seat"]) for event in update["events"]]


@pytest.mark.parametrize(("giver", "late"), [(0, 1), (1, 0)])
def test_of_two_whoever_withholds_loses_whoever_is_to_move(giver, late):
    end = Game(2).act().share(giver).wait(CLOCK).view
    assert end["result"] == {"winners": [giver], "scores": [0, 0], "reason": "timeout", "seat": late}
    assert (end["standings"][late], end["state"]["moves_made"]) == (2, 0)
    assert [(event["type"], event["text"]) for event in end["events"][:2]] == [
        ("timeout", f"Seat {late} runs out of time."),
        ("resigned", f"Seat {late} is out."),
    ]
    assert "lock" not in end
    assert "drops" not in claims_of(end["receipt"])


def test_if_both_withhold_the_table_is_abandoned():
    end = Game(2).act().wait(CLOCK).view
    assert end["result"] == {"winners": [], "scores": [0, 0], "reason": "abandoned"}
    assert [event["text"] for event in end["events"][:2]] == ["Seat 0 runs out of time.", "Seat 1 runs out of time."]


def test_a_lone_person_who_withholds_loses():
    assert Game(1, computers=1).act().wait(CLOCK).view["result"]["winners"] == [1]
    result = Game(1, game="pool-challenge").act().wait(CLOCK).view["result"]
    assert (result["reason"], result["winners"]) == ("timeout", [])


def test_a_lock_starts_the_clock_again_and_a_share_does_not():
    game = Game(2).wait(CLOCK - 1).act().wait(CLOCK - 1).share(0)
    assert game.view["lock"]["waiting_for"] == [1]
    assert game.wait(1).view["result"]["seat"] == 1


def test_the_next_move_has_the_whole_clock():
    game = Game(2).act().wait(CLOCK - 1).share(0, 1).wait(CLOCK - 1)
    assert game.view["status"] == "playing"
    assert game.wait(1).view["result"]["reason"] == "timeout"


def test_a_locks_clock_stands_still_in_an_outage():
    game = Game(2).act().share(0).wait(CLOCK - 3)
    game.now += 3600
    assert game.wait(1).view["lock"]["waiting_for"] == [1]
    assert game.wait(CLOCK - 1).view["status"] == "playing"
    assert game.wait(1).view["result"]["seat"] == 1


def test_a_late_share_loses_to_the_clock_though_no_alarm_has_rung():
    game = Game(3).act().share(0, 1)
    for _ in range(CLOCK):
        game.now += 1
        game.stores.clock.tick()
    with pytest.raises(Refused, match="seat_resigned"):
        game.share(2)
    assert game.view["updates"][-1]["shares"] == ["0:0", "1:0", "-"]


def test_at_a_larger_table_the_late_are_dropped_and_come_last():
    game = Game(4).act().share(0, 2).wait(CLOCK)
    # More follow if the throw happens to end the turn.
    locked, first, second, thrown, *_ = dropwhile(lambda update: "lock" not in update, game.view["updates"])
    for seat, update in [(1, first), (3, second)]:
        assert told(update) == [("timeout", seat), ("resigned", seat), ("dropped", seat)]
        assert update["seat"] == seat
        assert not {"to_move", "lock", "move"} & set(update)
    assert (thrown["action"], thrown["shares"]) == (locked["lock"]["action"], ["0:0", "-", "2:0", "-"])

    end, transcript = game.play_out(), game.transcript
    assert transcript["drops"] == claims_of(end["receipt"])["drops"] == [{"move": 1, "seat": 1}, {"move": 1, "seat": 3}]
    assert min(end["standings"][1::2]) == 3
    later = [update["lock"]["commitments"] for update in end["updates"] if "lock" in update][1:]
    assert {tuple(commitments[1::2]) for commitments in later} == {("-", "-")}
    assert {(move["seat"], "auto" in move) for move in transcript["moves"]} == {(n, n % 2 == 1) for n in range(4)}


def test_the_move_of_a_dropped_seat_is_thrown_as_it_chose():
    thrown = Game(3).act().share(1, 2).wait(CLOCK).transcript["moves"][0]
    assert (thrown["seat"], thrown["shares"], thrown.get("auto")) == (0, ["-", "1:0", "2:0"], None)


def test_a_seat_that_makes_no_move_is_out_and_is_not_dropped():
    game = Game(3).wait(CLOCK)
    assert (game.view["lock"]["commitments"][0], game.view["lock"]["waiting_for"]) == ("-", [1, 2])
    transcript = game.share(1, 2).transcript
    assert transcript["moves"][0]["auto"]
    assert "drops" not in transcript


def test_to_resign_while_waited_for_is_to_be_dropped_and_the_lock_stays():
    game = Game(4).act()
    lock = game.view["lock"]
    assert game.resign(3).resign(1).view["lock"] == {**lock, "waiting_for": [0, 2]}
    assert told(game.view["updates"][-1]) == [("resigned", 1), ("dropped", 1)]
    transcript = game.share(0).resign(2).transcript
    assert transcript["moves"][0]["shares"] == ["0:0", "-", "-", "-"]
    assert [drop["seat"] for drop in transcript["drops"]] == [1, 2, 3]


def test_a_share_stays_in_when_its_seat_resigns_afterwards():
    transcript = Game(3).act().share(1).resign(1).share(0, 2).transcript
    assert transcript["moves"][0]["shares"] == ["0:0", "1:0", "2:0"]
    assert "drops" not in transcript


def test_of_two_a_resignation_ends_the_game_with_the_lock_not_thrown():
    end = Game(2).act().share(0).resign(1).view
    assert (end["result"]["reason"], end["result"]["winners"], end["state"]["moves_made"]) == ("resigned", [0], 0)


@pytest.mark.parametrize(
    ("play", "dropped"),
    [
        (lambda game: game.act().wait(CLOCK), [0]),
        (lambda game: game.act().share(0).resign(0).wait(CLOCK), []),
        (lambda game: game.resign(1).resign(0), []),
        (lambda game: game.resign(1).wait(CLOCK), []),
    ],
)
def test_with_no_person_left_the_table_is_abandoned(play, dropped):
    end = play(Game(2, computers=1)).view
    receipt = claims_of(end["receipt"])
    assert (end["result"]["reason"], receipt["moves"], receipt["resigned"]) == ("abandoned", 0, [0, 1])
    assert [drop["seat"] for drop in receipt.get("drops", [])] == dropped


def test_a_game_that_refuses_a_move_after_throwing_leaves_no_table_stuck(monkeypatch):
    def refuse(*_):
        raise IllegalAction("not with those dice")

    monkeypatch.setattr(lockstep, "make_move", refuse)
    assert Game(2).act().share(0, 1).view["result"]["reason"] == "abandoned"
