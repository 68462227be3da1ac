"""What only an added game has: a shuffle, secrets, partial states and legal numbers."""

from tests.inputs.writers import firebase, nil_slices
from tests.rules.scenarios.findings import found
from tests.support.games import plugged_in

ADDED_GAMES = ("liars-dice", "tricks")
_games = plugged_in(*ADDED_GAMES)

NOBODY = {"seen_by": [], "seen_by_nobody": True}
HIDDEN = {"sides": 6, "face": 0}
DEAL = {"game": "tricks", "seed": "demo", "actions": [{"type": "deal"}]}


def shaken(routes, *faces):
    return routes.table("liars-dice", 3, dice=2).play("shake", *(faces or (5, 2, 3, 3, 6, 1)))


def bid(table, count, face):
    return table.play("bid", numbers={"count": count, "face": face})


def seen(routes, step, seat=None):
    return routes.answer("observe", {"step": step} if seat is None else {"step": step, "seat": seat})


def test_a_shuffle_swaps_each_place_from_the_last_with_the_one_that_its_die_shows(routes):
    def order(*faces):
        position = routes.table("tricks").play("deal", *faces).position
        return position["hands"], position["deck"]

    assert order(*range(12, 1, -1)) == ([[1, 2], [3, 4]], [5, 6, 7, 8, 9, 10, 11, 12])
    assert order(*[1] * 11) == ([[2, 3], [4, 5]], [6, 7, 8, 9, 10, 11, 12, 1])
    assert order(5, 11, 10, 2, *range(8, 1, -1)) == ([[1, 9], [3, 4]], [12, 6, 7, 8, 2, 10, 11, 5])
    assert routes.table("tricks").refusal("deal", 1, 1)["sides"] == 10
    rolls = routes.answer("rolls", {"seed": "demo", "move": 1, "sides": list(range(12, 1, -1))})["rolls"]
    assert routes.answer("replay", DEAL)["rolls"] == [{**roll, **NOBODY} for roll in rolls]


def test_nobody_sees_a_shuffle_however_the_step_was_stored(routes):
    dealt = routes.answer("replay", DEAL)
    mine = seen(routes, dealt, 1)
    assert mine["rolls"] == [{"sides": sides, "face": 0} for sides in range(12, 1, -1)]
    assert [(event["type"], event["seat"]) for event in mine["events"]] == [("deal", 0), ("draw", 1)]
    assert (mine["state"]["position"]["deck"], mine["commitment"]) == ([0] * 8, dealt["commitment"])
    for write in (firebase, nil_slices):
        assert seen(routes, write(dealt), 1) == seen(routes, write(mine), 1) == mine


def test_a_transcript_has_format_3_and_is_held_to_who_saw_each_roll(routes):
    transcript = routes.answer("replay", DEAL)["transcript"]
    assert transcript["format"] == 3
    assert found(routes, transcript) == found(routes, firebase(transcript)) == ["consistent"]
    (move,) = transcript["moves"]
    for marks in ({}, {"seen_by": [0]}):
        rolls = [{"sides": 12, "face": move["rolls"][0]["face"], **marks}, *move["rolls"][1:]]
        assert found(routes, {**transcript, "moves": [{**move, "rolls": rolls}]})[0] == "failed"


def test_a_seat_sees_its_own_cup_and_a_watcher_none(routes):
    step = shaken(routes).step
    second, watcher = seen(routes, step, 1), seen(routes, step)
    assert second["rolls"] == [HIDDEN, HIDDEN, *[{"sides": 6, "face": 3, "seen_by": [1]}] * 2, HIDDEN, HIDDEN]
    assert [event["text"] for event in second["events"]] == ["Seat 0 shakes the cups.", "Seat 1 has 3 3."]
    assert second["state"]["position"]["cups"] == [[0, 0], [3, 3], [0, 0]]
    assert [(it["state"]["format"], it["state"]["seen_as"]) for it in (second, watcher)] == [
        (2, "seat 1"),
        (2, "watcher"),
    ]
    assert (watcher["rolls"], len(watcher["events"])) == ([HIDDEN] * 6, 1)
    assert [it["legal_moves"] for it in (second, watcher, seen(routes, step, 0))] == [[], [], step["legal_moves"]]
    assert seen(routes, second) == watcher
    for given in (second, watcher):
        assert routes.blame("observe", {"step": given, "seat": 0}) == ("invalid_request", "/seat")


def test_a_finished_game_hides_nothing(routes):
    over = bid(routes.table("liars-dice", dice=1).play("shake", 4, 2), 2, 6).play("call")
    assert over.result["winners"] == [1]
    assert seen(routes, over.step) == over.step
    partial = {**over.state, "format": 2, "seen_as": "watcher"}
    assert routes.blame("legal-moves", {"state": partial}) == ("invalid_state", "/state/format")


def test_a_partial_state_is_only_what_its_viewer_sees_and_cannot_be_played_on(routes):
    table = shaken(routes)
    mine, theirs = (seen(routes, table.step, seat)["state"] for seat in (0, 1))
    action = routes.answer("suggest", {"state": mine})["action"]
    for route, request in [
        ("step", {"state": mine, "action": action}),
        ("describe", {"state": mine, "moves": [{"seat": 0, "action": action}]}),
        ("suggest", {"state": theirs}),
    ]:
        assert routes.blame(route, request) == ("invalid_state", "/state/seen_as")
    for change, field in [
        ({"seen_as": None}, "seen_as"),
        ({"seen_as": "seat 3"}, "seen_as"),
        ({"seen_as": 0}, "seen_as"),
        ({"seen_as": "seat 1"}, "position"),
        ({"position": table.position}, "position"),
        ({"seed": "demo", "table_dice": False}, "seed"),
        ({"format": 1, "seen_as": None}, "position/cups/1/0"),
    ]:
        assert routes.blame("legal-moves", {"state": mine | change}) == ("invalid_state", f"/state/{field}")


def test_a_computer_and_a_description_have_only_the_movers_cup(routes):
    honest, bluffing = (bid(shaken(routes, *cup, 3, 3, *cup), 3, 6) for cup in ((6, 6), (2, 4)))
    states = [honest.state, bluffing.state, seen(routes, honest.step, 1)["state"]]
    for route in ("suggest", "describe"):
        first, *others = (routes.answer(route, {"state": state}) for state in states)
        assert others == [first, first]
    shown = [(die["seat"], die["face"], die.get("hidden")) for die in first["dice"]]
    assert shown == [*[(0, 0, True)] * 2, *[(1, 3, None)] * 2, *[(2, 0, True)] * 2]
    revealed = routes.answer("describe", {"state": bluffing.state, "revealed": True})
    assert [die["face"] for die in revealed["dice"]] == [2, 4, 3, 3, 2, 4]
    assert routes.blame("describe", {"state": states[2], "revealed": True}) == ("invalid_request", "/revealed")


def test_numbers_are_legal_only_as_listed_and_make_one_picker(routes):
    table = bid(shaken(routes), 5, 4)
    assert table.play("bid", numbers={"face": 2, "count": 6.0}).step == bid(table, 6, 2).step
    for numbers, name in [
        ({"count": 4, "face": 6}, "count"),
        ({"count": 5, "face": 4}, "face"),
        ({"count": 6}, "face"),
        ({}, "count"),
        ({"count": 6, "face": 6, "constructor": 1}, "constructor"),
        ({"count": 6, "face": 6, "__proto__": 1}, "__proto__"),
    ]:
        assert table.illegal("bid", numbers=numbers) == f"numbers/{name}"
    assert table.illegal("bid", numbers={"count": 0, "face": 0}) == "numbers/count"
    assert table.play("call", numbers={"count": 0, "face": 0}).step == table.play("call").step
    assert table.illegal("call", numbers={"count": 1}) == "numbers"
    numbers = [{"name": "count", "values": [5, 6]}, {"name": "face", "values": [2, 3, 4, 5, 6]}]
    pickers = routes.answer("describe", {"state": table.state})["pickers"]
    assert pickers == [{"action": {"type": "bid"}, "label": "Bid", "numbers": numbers}]
    assert "pickers" not in routes.answer("describe", {"state": bid(table, 6, 6).state})
