"""Seeded random games, and damage to their documents, for any registered game."""

import json

import dicewright

CATALOGUE = {game["id"]: game for game in dicewright.catalogue()}

ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 3, 4, 5, 6, 7, 10, 12, 20, 21, 600, 19_999, 20_000, 2**53, -(10**400)),
    *(2.0, 2.5, 1e308, float("nan"), float("inf"), "", "2", "roll", "damage", "strike", "\x1b[2J", "\ud800"),
    *([], [[]], [0], [2, 2], [6, 4], [None], [[4], []], {}, {"type": "roll"}),
]


def random_setup(game, rng, **fixed):
    """Any players and options, with the numbers kept small so that games are short."""
    entry = CATALOGUE[game]
    options = {
        option["name"]: rng.random() < 0.5
        if option["type"] == "boolean"
        else rng.randint(option["min"], min(option["max"], option["min"] + rng.choice((2, 30))))
        for option in entry["options"]
    }
    players = rng.randint(entry["players"]["min"], entry["players"]["max"])
    seeds = {"seed": f"seed {rng.random()}", "player_seeds": [f"seat {seat}" for seat in range(players)]}
    return {"game": game, "players": players, "options": options, **seeds, **fixed}


def part_fields(game):
    return {action["type"]: action["any_part"] for action in CATALOGUE[game]["actions"] if "any_part" in action}


def random_action(state, rng):
    action = rng.choice(state.legal_moves)
    if name := part_fields(state.game.id).get(action["type"]):
        action[name] = rng.sample(action[name], rng.randint(1, len(action[name])))
    return action


def random_game(setup, rng):
    """The actions of a whole game, and its steps from the start on."""
    actions, steps = [], [dicewright.start(**setup)]
    while steps[-1].result is None:
        actions.append(random_action(steps[-1].state, rng))
        steps.append(dicewright.step(steps[-1].state, actions[-1]))
    return actions, steps


def through_json(document):
    return json.loads(json.dumps(document))


def places(document):
    """Every list or object inside a document, with each of its keys."""
    for key in document if isinstance(document, dict) else range(len(document)):
        yield document, key
        if isinstance(document[key], dict | list):
            yield from places(document[key])


def damage(document, choose):
    """Make one change, in place. `choose` picks one item of a list."""
    if not (found := list(places(document))):
        return
    holder, key = choose(found)
    harm = choose(["replace", "replace", "nudge", "nudge", "nudge", "drop", "repeat", "borrow"])
    if harm == "nudge" and type(holder[key]) in (int, bool):
        holder[key] = not holder[key] if type(holder[key]) is bool else holder[key] + choose([-2, -1, 1, 2])
    elif harm == "drop":
        del holder[key]
    elif harm == "repeat" and isinstance(holder, list):
        holder.insert(key, through_json(holder[key]))
    elif harm == "borrow":
        other, its_key = choose(found)
        holder[key] = through_json(other[its_key])
    else:
        holder[key] = through_json(choose(ODD_VALUES))


def is_refused_or_sound(document, rng, moves=4):
    """Whether a state document is refused. One that is not must play on, and stay acceptable."""
    try:
        state = dicewright.State.from_dict(document)
    except (dicewright.InvalidState, dicewright.UnsupportedFormat) as error:
        refusal = error
    else:
        play_on(state, rng, moves)
        return False
    assert refusal.pointer.startswith("/") or not isinstance(document, dict)
    assert refusal.detail.isprintable()
    return True


def play_on(state, rng, moves):
    state = dicewright.State.from_dict({**state.to_dict(), "seed": state.seed or "any", "table_dice": False})
    for _ in range(moves):
        assert dicewright.State.from_dict(through_json(dicewright.Step(state).to_dict())["state"]) == state
        if state.to_move is None:
            return
        dicewright.step(state, dicewright.suggest(state))
        state = dicewright.step(state, random_action(state, rng)).state
