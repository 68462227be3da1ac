"""Transcripts: writing one by replaying actions, and reading one back."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from ._actions import ACTION_FIELDS, read_action
from ._dice import MOST_DICE, MOST_SEATS, TableDice
from ._documents import FORMAT, MOVE_LIMIT, Document, Event, Move, Result, Roll
from ._engine import Step, begin, make_move
from ._errors import IllegalAction, MoreDiceNeeded
from ._fields import Fields
from ._setup import SETUP_FIELDS, Setup, read_format, read_setup
from ._state import State

_FIELDS = ("format", *SETUP_FIELDS, "commitment", "moves", "result", "session", "promise", "receipt")


class Replay(Step):
    """The last step of a replay, with the whole game as `transcript`."""

    __slots__ = ("transcript",)

    def __init__(self, state: State, rolls: list[Roll], events: list[Event], transcript: Document) -> None:
        super().__init__(state, rolls, events)
        self.transcript = transcript

    def to_dict(self) -> Document:
        return {**super().to_dict(), "transcript": self.transcript}


def replay(setup: Mapping[str, Any], actions: Sequence[Mapping[str, Any]]) -> Replay:
    """Play `actions` from the start of `setup`.

    >>> replay({"game": "pool-challenge", "seed": "demo"}, [{"type": "roll"}, {"type": "bank"}]).result
    {'winners': [0], 'scores': [36], 'reason': 'finished'}
    """
    last = begin(setup)
    moves: list[Move] = []
    for index, document in enumerate(Fields({"actions": actions})._list("actions", most=MOVE_LIMIT)):
        pointer = f"/actions/{index}"
        action, seat = read_action(document, pointer), last.state.position.seat
        last = make_move(last.state, action, pointer)
        moves.append({"seat": seat, "action": action, "rolls": last.rolls})
    written = {
        "format": FORMAT,
        **last.state.setup,
        "commitment": last.commitment,
        "moves": moves,
        "result": last.result,
    }
    transcript = {name: value for name, value in written.items() if value is not None}
    return Replay(last.state, last.rolls, last.events, transcript)


class Transcript(NamedTuple):
    """A transcript that is well-formed. Whether it is true is for `verify` to say."""

    setup: Setup
    moves: list[Move]
    result: Result | None
    commitment: str | None
    session: str | None
    promise: str | None
    receipt: str | None

    def start(self) -> State:
        return State(self.setup, 0, self.setup.game.start())

    def steps(self) -> Iterator[Step]:
        """Each move's step, on the dice as recorded. Raises `RulesError` at the first that breaks the rules."""
        state = self.start()
        for move in self.moves:
            step = _retrace(state, move)
            yield step
            state = step.state


def read_transcript(document: object, pointer: str = "/transcript") -> Transcript:
    fields = Fields(document, pointer)
    read_format(fields)
    fields._only(_FIELDS)
    setup = read_setup(fields)
    moves = []
    for move in fields._objects("moves", MOVE_LIMIT):
        move._only(("seat", "action", "rolls", "auto"))
        moves.append(read_move(move))
    result = read_result(fields._object("result")) if fields.has("result") else None
    texts = (
        fields.text(name) if fields.has(name) else None for name in ("commitment", "session", "promise", "receipt")
    )
    return Transcript(setup, moves, result, *texts)


def read_move(fields: Fields) -> Move:
    seat = fields.integer("seat")
    action = read_action(fields._get("action"), f"{fields._pointer}/action")
    rolls: list[Roll] = []
    for roll in fields._objects("rolls", MOST_DICE):
        roll._only(("sides", "face"))
        rolls.append({"sides": roll.integer("sides"), "face": roll.integer("face")})
    move: Move = {"seat": seat, "action": action, "rolls": rolls}
    if fields.has("auto") and fields.boolean("auto"):
        move["auto"] = True
    return move


def read_result(fields: Fields) -> Result:
    fields._only(("winners", "scores", "reason", "seat"))
    result: Result = {
        "winners": list(fields.integers("winners", most=MOST_SEATS)),
        "scores": list(fields.integers("scores", most=MOST_SEATS)),
        "reason": fields.text("reason"),
    }
    if fields.has("seat"):
        result["seat"] = fields.integer("seat")
    return result


def move_line(number: int, move: Move) -> str:
    """A move as plain text, which every language writes alike; JSON writers differ.

    >>> move_line(2, {"seat": 0, "action": {"type": "reroll", "faces": [2]}, "rolls": [{"sides": 6, "face": 5}]})
    '2 0 reroll faces=2 d6=5'
    """
    action: Mapping[str, Any] = move["action"]
    words = [str(number), str(move["seat"]), action["type"]]
    for name in ACTION_FIELDS[1:]:
        if (value := action.get(name)) is not None:
            words.append(f"{name}={','.join(map(str, value)) if isinstance(value, list) else value}")
    words += [f"d{roll['sides']}={roll['face']}" for roll in move["rolls"]]
    return " ".join([*words, "auto"] if move.get("auto") else words)


def chain(so_far: str, number: int, move: Move) -> str:
    """The hash of the moves after one more. It starts as the commitment, and costs the same for every move."""
    return sha256(f"{so_far}\n{move_line(number, move)}\n".encode(errors="replace")).hexdigest()


def _retrace(state: State, move: Move) -> Step:
    if state.to_move is not None and move["seat"] != state.to_move:
        raise IllegalAction(f"it was the turn of seat {state.to_move}, not {move['seat']}")
    faces = [roll["face"] for roll in move["rolls"]]
    if state._setup.table_dice and move["action"].get("thrown", []) != faces:
        raise IllegalAction("its rolls are not the faces that its action lists as thrown")
    try:
        step = make_move(state, move["action"], "", TableDice(faces))
    except MoreDiceNeeded:
        step = None
    if step is None or step.rolls != move["rolls"]:
        raise IllegalAction("its rolls are not the dice that its action throws")
    return step
