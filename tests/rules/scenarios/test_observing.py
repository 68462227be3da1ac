"""A step as a seat sees it, in games that hide nothing."""

from tests.conformance.playthrough import SETUPS, moves, setup_of
from tests.inputs.writers import firebase, nil_slices

POOL = {"game": "pool-race", "options": {"dice": 2}, "seed": "demo"}


def rolled(routes):
    return routes.answer("step", {"state": routes.answer("start", POOL)["state"], "action": {"type": "roll"}})


def without_seed(step):
    return {**step, "state": {name: value for name, value in step["state"].items() if name != "seed"}}


def test_only_the_seed_is_withheld(routes):
    for game in SETUPS:
        first, *_, last = (step.to_dict() for _, step in moves(setup_of(game)))
        assert routes.answer("observe", {"step": first}) == without_seed(first)
        assert routes.answer("observe", {"step": last, "seat": 0}) == without_seed(last)


def test_a_step_may_have_been_observed_or_stored_or_replayed(routes):
    step = rolled(routes)
    replayed = routes.answer("replay", {**POOL, "actions": [{"type": "roll"}]})
    blanks = {"seen_by": [], "seen_by_nobody": False}
    filled = {name: [{**it, **blanks} for it in step[name]] for name in ("rolls", "events")}
    filled["state"] = {**step["state"], "seen_as": ""}
    for given in (without_seed(step), firebase(step), nil_slices(step), replayed, step | filled):
        assert routes.answer("observe", {"step": given, "seat": 1}) == without_seed(step)


def test_what_follows_from_the_state_is_worked_out_again(routes):
    step = rolled(routes)
    wrong = {"to_move": 1, "legal_moves": [{"type": "cheat"}], "commitment": "another"}
    assert routes.answer("observe", {"step": step | wrong}) == without_seed(step)
    on_the_table = routes.table("pool-race", dice=2).play("roll", 3, 4).step
    assert routes.answer("observe", {"step": on_the_table | {"commitment": ""}}) == on_the_table


def test_an_event_keeps_a_figure_of_any_name(routes):
    step = rolled(routes)
    step["events"][0] |= {"__proto__": {"seen_by": [0]}, "constructor": 2}
    assert routes.answer("observe", {"step": step}) == without_seed(step)


def test_a_faulty_step_or_seat_is_refused(routes):
    step = rolled(routes)
    for seat in (-1, 2, True, "0", 0.5):
        assert routes.blame("observe", {"step": step, "seat": seat}) == ("invalid_request", "/seat")
    for change, pointer in [
        ({"state": None}, "state"),
        ({"seed": "demo"}, "seed"),
        ({"rolls": [{"sides": 6}]}, "rolls/0/face"),
        ({"events": [{"type": "roll", "seat": 0}]}, "events/0/text"),
        ({"rolls": [{"sides": 6, "face": 1, "seen_by": [0]}]}, "rolls"),
        ({"events": [{**step["events"][0], "seen_by_nobody": True}]}, "events"),
    ]:
        assert routes.blame("observe", {"step": step | change}) == ("invalid_request", f"/step/{pointer}")
    damaged = {**step, "state": {**step["state"], "moves_made": -1}}
    assert routes.blame("observe", {"step": damaged}) == ("invalid_state", "/step/state/moves_made")


def test_no_state_of_theirs_is_partial_and_nothing_is_left_to_reveal(routes):
    state = without_seed(rolled(routes))["state"]
    for change, field in [({"seen_as": "watcher"}, "seen_as"), ({"format": 2, "seen_as": "watcher"}, "format")]:
        assert routes.blame("legal-moves", {"state": state | change}) == ("invalid_state", f"/state/{field}")
    assert routes.answer("describe", {"state": state, "revealed": True}) == routes.answer("describe", {"state": state})
    assert routes.blame("describe", {"state": state, "revealed": "yes"}) == ("invalid_request", "/revealed")
