"""Random setups and actions, and random damage to documents."""

import copy

import dicewright

CATALOGUE = dicewright.catalogue()
SEEDS = ["demo", "-", " ", "é", "e\u0301", "骰子", "🎲" * 64, "x" * 256, "%41", '"\\', "\x7f\u2028\uffff", "__proto__"]
NAMES = ["__proto__", "constructor", "toString", "length", "_schema", "", "a/b~c", "🎲" * 45, "sead", "holder", "die"]
NAMES += ["same_die", "first_roll", "d4_boosts", "thrown", "faces", "boost", "rethrow_pairs", "seed", "auto", "seat"]
NAMES += ["numbers", "count", "seen_as", "seen_by", "seen_by_nobody"]
VALUES = [None, True, False, -1, 0, -0.0, 1, 2, 2.0, 2.5, 3, 4, 6, 7, 12, 20, 257, 19_999, 20_000, 20_001]
VALUES += [2**53 - 1, 2**53, 1e300, 10**400, "", "3", "a\nb", "é" * 129, "🎲" * 64, "constructor", "sevens"]
VALUES += ["roll", "damage", "strike", "bank", "resigned", "timeout", "abandoned", "cancelled"]
VALUES += [[], [1], [2, 2], [6, 5], [None], [[]], [[], []], ["a", "b"], [1] * 1001, {}, {"type": "roll"}]
VALUES += ["watcher", "seat 0", "seat 1", {"count": 0}, {"constructor": 1}]


def random_setup(random, entry):
    options = {}
    for option in entry["options"]:
        if option["type"] == "boolean":
            options[option["name"]] = random.random() < 0.5
        else:
            # Mostly low, or the games would be long. Forty dice need a second block of bytes.
            options[option["name"]] = random.randint(option["min"], min(option["max"], random.choice([3, 40])))
    players = random.randint(entry["players"]["min"], entry["players"]["max"])
    setup = {"game": entry["id"], "players": players, "options": options}
    if random.random() < 0.25:
        return {**setup, "table_dice": True}
    player_seeds = random.choices(SEEDS, k=random.choice([0, players]))
    return {**setup, "seed": random.choice([*SEEDS, str(random.random())]), "player_seeds": player_seeds}


def random_action(random, legal):
    action = dict(random.choice(legal))
    if "faces" in action:
        action["faces"] = random.sample(action["faces"], random.randint(1, len(action["faces"])))
    return action


def with_table_dice(random, state, action):
    """The action with as many random faces as it throws, if the game is on table dice."""
    while state["table_dice"]:
        try:
            dicewright.step(state, action)
            break
        except dicewright.MoreDiceNeeded as more:
            face = random.choice([1, more.sides, random.randint(1, more.sides)])
            action = {**action, "thrown": [*action.get("thrown", []), face]}
    return action


def random_game(random, entry):
    """A setup, and each step with the action taken in it, until the end or for 150 moves."""
    setup = random_setup(random, entry)
    step, played = dicewright.start(**setup).to_dict(), []
    while step["legal_moves"] and len(played) < 150:
        state = step["state"]
        action = dicewright.suggest(state) if random.random() < 0.4 else random_action(random, step["legal_moves"])
        played.append((state, with_table_dice(random, state, action)))
        step = dicewright.step(*played[-1]).to_dict()
    return setup, played, step["state"]


def damaged(random, document):
    """A copy with one to three faults, some gross and some slight."""
    holder = [copy.deepcopy(document)]
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        parent, key = holder, 0
        while isinstance(inner := parent[key], dict | list) and inner and random.random() < 0.93:
            parent, key = inner, random.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        _damage(random, parent, key, removable=parent is not holder)
    return holder[0]


def _damage(random, parent, key, removable):
    value, chance = parent[key], random.random()
    if chance < 0.1 and removable:
        del parent[key]
    elif chance < 0.2 and isinstance(parent, dict):
        parent[random.choice(NAMES)] = copy.deepcopy(random.choice(VALUES))
    elif chance < 0.2 and removable:
        parent.insert(key, copy.deepcopy(random.choice(parent)))
    elif chance < 0.7 and isinstance(value, int):
        parent[key] = not value if isinstance(value, bool) else value + random.choice([-2, -1, -1, 1, 1, 2, 30])
    else:
        parent[key] = copy.deepcopy(random.choice(VALUES))
