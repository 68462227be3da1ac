"""The documents of the rules. Each is one flat schema, since the Kotlin, Swift and Dart generators botch `oneOf`."""

from typing import Any

from marshmallow import fields

from dicewright.host import BUILT_IN, MOST_SEATS, MOVE_LIMIT, options_of

from .fields import Boolean, Document, Documents, Integer, List, Nested, Schema, Seed, Text


def integers(about: str, **kwargs: Any) -> List:
    return List(about, Integer(), **kwargs)


def objects(about: str, schema: type[Any], **kwargs: Any) -> List:
    return List(about, Nested("", schema), **kwargs)


def _option_fields() -> dict[str, Any]:
    options = {name: option for game in BUILT_IN for name, option in options_of(game).items()}
    games = {name: ", ".join(f"`{game.id}`" for game in BUILT_IN if name in options_of(game)) for name in options}
    return {
        name: (Boolean if isinstance(option.default, bool) else Integer)(f"An option of {games[name]}.")
        for name, option in options.items()
    }


Options = Schema.from_dict(_option_fields(), name="Options")
Options.__doc__ = "A game's options. `GET /v1/games` has their meanings, ranges and defaults."


class Action(Schema):
    """What a seat does. Take one from `legal_moves`; an unknown field is refused."""

    type = Text("The kind of action, such as `roll`, `reroll`, `bank`, `throw` or `strike`.", required=True)
    faces = integers("The faces of the dice that it picks: in Dice Pool, those to throw again.")
    rethrow_pairs = Integer("Throwing Sevens: how many of the last throw's pairs to throw again.")
    boost = Integer("The advanced duel: the die to add to the d20, 4 or 6.")
    die = Integer("Duels: the sides of the die to throw for damage, or to strike.")
    thrown = integers(
        "On table dice: the faces that the real dice showed, in the order thrown. 0 is a d10's 10 and a d100's 100."
    )
    choice = Text("What it chooses by name, such as a category to score in: 1 to 40 of a-z, 0-9, `_` and `-`.")
    notation = Text("The tray: what to roll, such as `4d6kh3`. Free text of up to 200 characters.")
    label = Text("The tray: what the roll is for. Free text of up to 100 characters; show it only as text.")
    numbers = fields.Dict(
        values=fields.Integer(),
        metadata={
            "description": "Up to eight whole numbers, such as a bid's count and face. Names are as a `choice`'s."
        },
    )


def _who_sees() -> tuple[List, Boolean]:
    return (
        integers("In a game that hides: the only seats that see it, ascending. Absent if everybody does."),
        Boolean("True if `seen_by` is empty. Without this, an empty `seen_by` counts as left out."),
    )


class Roll(Schema):
    """One die, as thrown."""

    sides = Integer("How many sides the die has.", required=True)
    face = Integer("What it showed, or 0 if you may not see that.", required=True)
    seen_by, seen_by_nobody = _who_sees()


class Position(Schema):
    """Where the game stands. Which fields it has depends on the game, and another package's may add more."""

    seat = Integer("The seat to move while the game runs.", required=True)
    scores = integers("Pool and sevens: each seat's score.")
    dice = integers("Pool and sevens: the faces in play, ascending; in sevens, the unpaired ones.")
    record = Integer("`pool-challenge`: the score to beat.")
    holder = Integer("`pool-challenge`: the seat that holds the record, if any does.")
    misses = integers("`pool-challenge`: each seat's misses since the record last fell.")
    pairs = Integer("Sevens: how many pairs the last throw made.")
    throws = Integer("Sevens: how often the seat has thrown in this turn.")
    throw_limit = Integer("Sevens: how often it may.")
    leader = Integer("Sevens: the seat that leads this round.")
    phase = Text("Duels: what comes next: `roll`, `damage` or `strike`.")
    damage_dice = List("Duels: for each seat, the sides of the dice that it has left, ascending.", integers(""))
    held = integers("Duels: each seat's held points.")
    first_roll = Integer("`duel-quick`: seat 0's d20, until seat 1 has rolled.")
    first_stands = Boolean("`duel-quick`: whether that is a critical hit or a fumble that stands.")
    second_damage = Boolean("`duel-quick`: whether another damage roll follows this one.")
    same_die = Integer("`duel-quick`: the die that the second damage roll must name.")
    rolls_left = Integer("The other duels: the d20 rolls still to come in this turn.")
    d4_boosts = integers("`duel-advanced`: each seat's unspent d4 boosts.")
    d6_boosts = integers("`duel-advanced`: each seat's unspent d6 boosts.")
    ended = Boolean("The tray: whether it has been ended.")


class TrayDie(Schema):
    """One die of a tray's roll."""

    face = Integer("What it shows. A Fate die shows -1, 0 or 1, and digits the number that they make.", required=True)
    status = Text("`kept`, `dropped` or `rerolled`. Only a kept die counts.", required=True)
    value = Integer("What it counts in place of its face, after compounding, penetrating, `min` or `max`.")
    added = integers("The faces that compounding added to it, in order.")
    digits = integers("If it is read as digits: the face of each, in order. A 10 is read as 0.")
    exploded = Boolean("True if it made another die be thrown.")
    success = Boolean("True if it counts as a success.")
    failure = Boolean("True if it takes a success away.")


class TrayPart(Schema):
    """Some dice, a whole number, or a sign such as `*`, `(` or `}kh1`, in a term of a tray's roll."""

    notation = Text("The part, without spaces.", required=True)
    value = Integer("What the dice or the number came to, before any group kept or dropped them. A sign has none.")
    sides = Integer("The sides of its dice. For digits, how many numbers they can make.")
    digit_sides = integers("If its dice are read as digits: the sides of each digit's die.")
    dice = objects("Its dice, in the order thrown.", TrayDie)
    dropped = Boolean("True if it is in a member that a group dropped.")


class TrayTerm(Schema):
    """What a tray's roll adds or subtracts: some dice, a whole number, or something made of `parts`."""

    notation = Text("The term, without spaces or a sign.", required=True)
    sign = Integer("1 if it is added, and -1 if it is subtracted.", required=True)
    value = Integer("What it comes to, such as the sum of the kept dice or the count of successes.", required=True)
    sides = Integer("The sides of its dice. For digits, how many numbers they can make.")
    digit_sides = integers("If its dice are read as digits: the sides of each digit's die.")
    dice = objects("Its dice, in the order thrown, unless it has `parts`.", TrayDie)
    parts = objects("The parts of a product, a group or a comparison, from left to right.", TrayPart)


class Event(Schema):
    """Something that happened, with the figures behind it. Show `text` for a type that you do not know."""

    type = Text("What happened, such as `roll`, `turn_end`, `strike`, `joined` or `game_over`.", required=True)
    seat = Integer("The seat that it concerns.", required=True)
    text = Text("A line of English, in which each seat is written as `Seat N`.", required=True)
    named_text = Text("In a session: the same line, with the name of each seat that has one. It is only ever text.")
    thrown = integers("The faces just thrown, in order.")
    dice = integers("The dice left: faces in pool and sevens, and the opponent's damage dice after a strike.")
    sum = Integer("The sum of `dice`.")
    lost = Integer("How many dice showed a 1 and left the pool.")
    pairs = Integer("How many pairs the throw made.")
    paired = integers("Their faces, two by two.")
    score = Integer("What the turn scored.")
    total = Integer("The seat's total, or that of a tray's roll.")
    terms = objects("The terms of a tray's roll, from left to right.", TrayTerm)
    compared = Integer("If a tray's roll compares two totals: the left one. `total` is then 1 if it passes, or 0.")
    line = Text("A tray's roll in one line, such as `4d6kh3: 6 5 3 (1) = 14`.")
    label = Text("The label of a tray's roll. It is a player's own words, so show it only as text.")
    record = Integer("The record.")
    misses = Integer("The seat's misses.")
    throw_limit = Integer("How often the other seats may throw in this round.")
    face = Integer("What a duel's die showed.")
    boost = Integer("The sides of the boost die.")
    bonus = Integer("What the boost die showed.")
    need = Integer("The lowest total that hits.")
    hit = Boolean("Whether the roll hit.")
    stands = Boolean("Whether the critical hit or fumble was confirmed.")
    damage_rolls = Integer("How many damage rolls the attack has.")
    rolls_left = Integer("How many d20 rolls the seat has.")
    die = Integer("The sides of the damage die, or of the struck die.")
    held = Integer("The seat's held points.")
    winners = integers("The winning seats.")
    scores = integers("Each seat's final score.")
    reason = Text("Why the game ended.")
    name = Text("The name of the player who joined.")
    session = Text("The id of the rematch.")
    seen_by, seen_by_nobody = _who_sees()


class Result(Schema):
    """How a game ended."""

    winners = integers("The winning seats, ascending. There may be none, or several.", required=True)
    scores = integers("Each seat's score.", required=True)
    reason = Text(
        "`finished` or `move_limit`; in a session also `resigned`, `timeout`, `abandoned` or `cancelled`.",
        required=True,
    )
    seat = Integer("The seat that resigned or ran out of time.")


class SetupFields:
    game = Text("The game's id.", example="pool-challenge", required=True)
    players = Integer("How many seats there are. The default is the game's.", metadata={"minimum": 1})
    options = Document("", Options)
    seed = Seed("1 to 256 bytes of text with no control character. Whoever knows it knows the dice.")
    player_seeds = Documents("None, or one for each seat, in seat order.", Seed(), metadata={"maxItems": MOST_SEATS})
    table_dice = Boolean("The players throw real dice and list them in each action. Such a game has no seed.")


class State(Schema, SetupFields):
    """All that is needed to go on with a game. Hand it back as you got it."""

    format = Integer("Pins the dice and the rules. It is 1, or 2 with `seen_as`.", required=True)
    players = Integer("How many seats there are.", required=True)
    options = Document("", Options, required=True)
    moves_made = Integer("How many moves have been made.", 0, MOVE_LIMIT, required=True)
    position = Nested("", Position, required=True)
    seen_as = Text(
        "`seat N` or `watcher`, if this is only what one of those sees of a running game that hides. "
        "Each hidden face is then 0, and no move can be made on it."
    )


class Step(Schema):
    """A state, and what the move that led to it did."""

    state = Nested("", State, required=True)
    to_move = Integer("The seat to move. Absent when nobody is.")
    legal_moves = objects(
        "Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. "
        "A tray lists one example of a roll.",
        Action,
        required=True,
    )
    rolls = objects("The dice that this move threw, in order.", Roll, required=True)
    events = objects("What happened, in order.", Event, required=True)
    result = Nested("", Result)
    commitment = Text("The hash that pins the seed, in a seeded game.")


class ShareFields:
    house_share = Text("At a lockstep table, for a move that threw: the house's share, which is its dice's seed.")
    shares = List("With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none.", Text())


class Drop(Schema):
    """A seat that was put out while a locked move waited for its share."""

    move = Integer("The locked move.", required=True)
    seat = Integer("The seat.", required=True)


class Move(Schema, ShareFields):
    """One move of a transcript."""

    seat = Integer("The seat that moved.", required=True)
    action = Nested("", Action, required=True)
    rolls = objects("The dice that it threw, in order.", Roll, required=True)
    auto = Boolean("True if the server moved for a player who ran out of time or resigned.")


class Transcript(Schema, SetupFields):
    """A whole game, as far as it has gone."""

    format = Integer(
        "Pins the dice and the rules. It is 1, or 2 for a lockstep table, or 3 for a game that hides.", required=True
    )
    commitment = Text("The hash that pins the seed, in a seeded game.")
    moves = objects("Every move, in order.", Move, required=True)
    drops = objects("At a lockstep table: the seats that were dropped, if any were.", Drop)
    result = Nested("", Result)
    session = Text("The id of the session that it was played in.")
    promise = Text("The session's last promise, as a JWS.")
    receipt = Text("The server's signed word on the moves and the result, as a JWS.")
