"""Vectors: requests with their answers, which hold another engine, or a later version of a game, to these rules."""

import json
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from .._descriptions import describe
from .._dice import rolls
from .._documents import Document
from .._engine import Step, begin, step, suggest
from .._errors import RulesError
from .._fields import Fields
from .._game import Game, hides, options_of, seats_of
from .._games import registry
from .._observing import observe
from .._proof.verdict import verify
from .._state import State, read_state
from .._transcripts import replay
from ._damage import PLAIN_VALUES, damage, odd_actions
from ._playing import Played, played, some_states, through_json

SENSIBLE_GAMES = 40
MOST_KINDS = 150
MANY_DICE = 6  # moves that throw more are not told apart by that
MOST_REPLAYED = 400  # moves
MOST_SUGGESTIONS = 60
DAMAGED_STATES = 150

ROUTES: dict[str, Callable[..., Document]] = {
    "start": lambda request: begin(request).to_dict(),
    "step": lambda request: step(request["state"], request["action"]).to_dict(),
    "legal-moves": lambda request: Step(read_state(request["state"])).to_dict(),
    "replay": lambda request: replay(
        {name: value for name, value in request.items() if name != "actions"}, request.get("actions", ())
    ).to_dict(),
    "rolls": lambda request: rolls(**request),
    "verify": lambda request, **checker: verify(request, **checker).to_dict(),
    "describe": lambda request: describe(**request),
    "observe": lambda request: observe(**request).to_dict(),
    "suggest": lambda request: {"action": suggest(request["state"])},
}


def outcome(route: str, request: Document, **checker: object) -> Document:
    """What the engine makes of a request, as a vector records it: `{"answer": ...}` or `{"refusal": ...}`."""
    try:
        return {"answer": ROUTES[route](request, **checker)}
    except RulesError as error:
        return {"refusal": {"code": error.code, "pointer": error.pointer, **error._extras()}}


def passes(vector: Document) -> bool:
    due = {name: vector[name] for name in ("answer", "refusal") if name in vector}
    found = outcome(vector["route"], vector["request"], **vector.get("checker", {}))
    # As text, since to Python 1 and true are equal.
    return json.dumps(found, sort_keys=True) == json.dumps(due, sort_keys=True)


def record(game: str) -> str:
    """The vectors of the installed game with this id, as a JSON list with one to a line. They never vary."""
    rules = registry()[Fields({"game": game}).text("game", registry())]
    vectors = (
        {"name": f"{route} #{number}", "route": route, "request": request, **outcome(route, through_json(request))}
        for number, (route, request) in enumerate(_requests(rules), 1)
    )
    return "[\n" + ",\n".join(json.dumps(vector, separators=(",", ":")) for vector in vectors) + "\n]\n"


def _requests(game: type[Game[Any]]) -> Iterator[tuple[str, Document]]:
    plain = {"game": game.id, "seed": "vectors"}
    yield "start", plain
    yield from (("start", each.setup) for each in played(game))
    yield from _around_the_ranges(game, plain)
    games = [*played(game), *(_sensible_game({**plain, "seed": f"vectors {it}"}) for it in range(SENSIBLE_GAMES))]
    for setup, actions, _ in (games[0], games[-1]):
        yield "replay", {**setup, "actions": actions[:MOST_REPLAYED]}
    yield from _moves_of_each_kind(games)
    yield from _suggested_numbers(games)
    yield from _observations(games)
    yield from _mistakes(game)


def _around_the_ranges(game: type[Game[Any]], plain: Document) -> Iterator[tuple[str, Document]]:
    seats = seats_of(game)
    yield from (("start", {**plain, "players": players}) for players in (seats.low - 1, seats.high + 1))
    for name, (default, low, high, _) in options_of(game).items():
        for value in (not default,) if type(default) is bool else (low - 1, low, high, high + 1):
            yield "start", {**plain, "options": {name: value}}


def _sensible_game(setup: Document) -> Played:
    """Sensible play reaches what random play seldom does."""
    game = Played(setup, [], [begin(setup)])
    while game.steps[-1].result is None:
        game.actions.append(suggest(game.steps[-1].state))
        game.steps.append(game.steps[-1].play(game.actions[-1]))
    return game


def _moves_of_each_kind(games: list[Played]) -> Iterator[tuple[str, Document]]:
    """Moves are of a kind if they name the same things, throw as many dice, and have the same events and zeros."""
    kinds: set[str] = set()
    for _, actions, steps in games:
        for before, action, after in zip(steps, actions, steps[1:], strict=False):
            told = [[name for name, figure in event.items() if figure and name != "seat"] for event in after.events]
            types = [event["type"] for event in after.events]
            named = {name: value for name, value in action.items() if name not in ("faces", "numbers")}
            named |= dict.fromkeys(action.get("numbers", ()))
            thrown = min(len(after.rolls), MANY_DICE)
            if (kind := repr((named, thrown, types, told))) not in kinds and len(kinds) < MOST_KINDS:
                kinds.add(kind)
                state = before.state.to_dict()
                yield "step", {"state": state, "action": action}
                yield "suggest", {"state": state}
                if len(kinds) % 3 == 1 or after.result:
                    yield "describe", {"state": after.state.to_dict()}


def _suggested_numbers(games: list[Played]) -> Iterator[tuple[str, Document]]:
    """Moves of one kind may have many numbers, and which to name is most of such a player's skill."""
    states = {
        repr(action): before.state
        for _, actions, steps in games
        for before, made in zip(steps, actions, strict=False)
        if "numbers" in made and "numbers" in (action := suggest(before.state))
    }
    for state in list(states.values())[:MOST_SUGGESTIONS]:
        yield "suggest", {"state": state.seen_by(state.to_move).to_dict()}


def _observations(games: list[Played]) -> Iterator[tuple[str, Document]]:
    """A game's last step and, if it hides, a step for each way of keeping secrets, as each kind of viewer sees it."""
    yield "observe", {"step": games[-1].steps[-1].to_dict(), "seat": 0}
    kinds: set[str] = set()
    for whole in (it for game in games for it in game.steps[1:-1]):
        told = [(it.get("type"), min(2, len(it.get("seen_by", "all")))) for it in (*whole.rolls, *whole.events)]
        kind = repr([*dict.fromkeys(told)]) if hides(whole.state.game) else ""
        if kind not in kinds and len(kinds) < MOST_KINDS:
            kinds.add(kind)
            yield from _views_of(whole)


def _views_of(whole: Step) -> Iterator[tuple[str, Document]]:
    mover, players = whole.state.position.seat, whole.state.game.players
    yield "observe", {"step": whole.to_dict(), "seat": players}
    for seat in dict.fromkeys((mover, (mover + 1) % players, None)):
        yield "observe", {"step": whole.to_dict()} | ({} if seat is None else {"seat": seat})
        if (seen := observe(whole, seat)).state.is_partial:
            state = seen.state.to_dict()
            yield from ((route, {"state": state}) for route in ("legal-moves", "describe", "suggest"))
            yield "observe", {"step": seen.to_dict(), "seat": mover}
    if hides(whole.state.game):
        state = whole.state.seen_by(mover).to_dict()
        yield "step", {"state": state, "action": suggest(state)}
        yield from (("describe", {"state": it, "revealed": True}) for it in (state, whole.state.to_dict()))


def _mistakes(game: type[Game[Any]]) -> Iterator[tuple[str, Document]]:
    """One request for each way of being refused, or of being accepted after all."""
    rng, seen = Random(game.id), set()
    for state in some_states(game, DAMAGED_STATES):
        for route, request in _mistakes_in(state, rng):
            refusal = outcome(route, through_json(request)).get("refusal", {})
            pointer = "".join(letter for letter in refusal.get("pointer", "") if not letter.isdigit())
            if (way := (route, refusal.get("code"), pointer)) not in seen:
                seen.add(way)
                yield route, request


def _mistakes_in(state: State, rng: Random) -> Iterator[tuple[str, Document]]:
    yield "step", {"state": state.to_dict(), "action": rng.choice(odd_actions(state))}
    damaged = state.to_dict()
    damage(damaged["position"], rng.choice, PLAIN_VALUES)
    yield "legal-moves", {"state": damaged}
    if hides(state.game):
        damaged = state.seen_by(rng.choice([None, *range(state.game.players)])).to_dict()
        damage(rng.choice([damaged, damaged["position"]]), rng.choice, PLAIN_VALUES)
        yield "describe", {"state": damaged}
