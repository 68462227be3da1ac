"""Transcripts: writing one by replaying actions, and reading one back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from ._actions import action_words, read_action
from ._dice import MOST_DICE, TableDice, lists_its_rolls
from ._documents import (
    HIDDEN_FORMAT,
    LOCKSTEP_FORMAT,
    MOST_SEATS,
    MOVE_LIMIT,
    TRANSCRIPT_FORMAT,
    Document,
    Drop,
    Event,
    Move,
    Result,
    Roll,
)
from ._engine import Step, begin, make_move
from ._errors import IllegalAction, MoreDiceNeeded
from ._fields import Fields
from ._game import Game, hides
from ._secrets import read_roll
from ._seeds import read_seed, read_seeds
from ._setup import SETUP_FIELDS, GameReader, Setup, read_format, read_setup
from ._state import State

_FIELDS = ("format", *SETUP_FIELDS, "commitment", "moves", "result", "session", "promise", "receipt")
_MOVE_FIELDS = ("seat", "action", "rolls", "auto")
_SHARE_FIELDS = ("house_share", "shares")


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
    return watched_replay(setup, actions, lambda dice: None)


def watched_replay(setup: Mapping[str, Any], actions: Sequence[Any], watch: Callable[[int], None]) -> Replay:
    """`replay`, which tells `watch` after each move how many dice it has thrown so far. That may raise, to stop it."""
    last, dice = begin(setup), 0
    moves: list[Move] = []
    for index, document in enumerate(Fields({"actions": actions}).list("actions", most=MOVE_LIMIT)):
        pointer = f"/actions/{index}"
        action, seat = read_action(document, pointer, last.state.game), last.state.position.seat
        last = make_move(last.state, action, pointer)
        if "thrown" in action:  # 10 for a d10's 0, which older engines refuse
            action["thrown"] = [roll["face"] for roll in last.rolls]
        moves.append({"seat": seat, "action": action, "rolls": last.rolls})
        watch(dice := dice + len(last.rolls))
    written = {
        "format": HIDDEN_FORMAT if hides(last.state.game) else TRANSCRIPT_FORMAT,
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
    lockstep: bool = False
    drops: Sequence[Drop] = ()
    hidden: bool = False

    def start(self) -> State:
        return State(self.setup, 0, self.setup.game.start())

    def steps(self) -> Iterator[Step]:
        """Each move's step, on the dice as recorded. Raises `RulesError` at the first that breaks the rules."""
        state = self.start()
        for move in self.moves:
            step = retrace(state, move)
            yield step
            state = step.state


def read_transcript(document: object, pointer: str = "/transcript", game_in: GameReader | None = None) -> Transcript:
    fields = Fields(document, pointer)
    format = read_format(fields, HIDDEN_FORMAT)
    lockstep, hidden = format == LOCKSTEP_FORMAT, format == HIDDEN_FORMAT
    fields.only((*_FIELDS, "drops") if lockstep else _FIELDS, blanks=("drops",))
    setup = read_setup(fields, stored=True, game_in=game_in)
    fields.require(not (lockstep and setup.table_dice), "table_dice", "must be left out of a lockstep game")
    moves = []
    for move in fields.objects("moves", MOVE_LIMIT):
        move.only(_MOVE_FIELDS + _SHARE_FIELDS if lockstep else _MOVE_FIELDS, blanks=_SHARE_FIELDS)
        moves.append(read := read_move(move, setup.game))
        if not hidden and any("seen_by" in roll for roll in read["rolls"]):
            move.refuse("rolls", f"must have no seen_by, unless the transcript has format {HIDDEN_FORMAT}")
    result = read_optional_result(fields)
    names = ("commitment", "session", "promise", "receipt")
    commitment, session, promise, receipt = (fields.text(name) or None if fields.has(name) else None for name in names)
    return Transcript(setup, moves, result, commitment, session, promise, receipt, lockstep, read_drops(fields), hidden)


def read_drops(holder: Fields) -> list[Drop]:
    drops = holder.objects("drops", MOST_SEATS)
    return [{"move": drop.integer("move", 1, MOVE_LIMIT), "seat": drop.integer("seat")} for drop in drops]


def read_move(fields: Fields, game: Game[Any] | None) -> Move:
    seat = fields.integer("seat")
    action = read_action(fields._get("action"), f"{fields._pointer}/action", game)
    rolls = [read_roll(roll) for roll in fields.objects("rolls", MOST_DICE)]
    move: Move = {"seat": seat, "action": action, "rolls": rolls}
    if fields.has("auto") and fields.boolean("auto"):
        move["auto"] = True
    if any(map(fields._says, _SHARE_FIELDS)):
        move["house_share"] = read_seed(fields, "house_share")
        move["shares"] = list(read_seeds(fields, "shares", MOST_SEATS))
    return move


def read_optional_result(holder: Fields) -> Result | None:
    """One that is blank in every field is none."""
    fields = holder.object("result") if holder.has("result") else None
    return read_result(fields) if fields and any(map(fields._says, fields._document)) else None


def read_result(fields: Fields) -> Result:
    fields.only(("winners", "scores", "reason", "seat"))
    result: Result = {
        "winners": list(fields.integers("winners", most=MOST_SEATS)),
        "scores": list(fields.integers("scores", most=MOST_SEATS)),
        "reason": fields.text("reason"),
    }
    if fields._says("seat") or (fields.has("seat") and result["reason"] in ("resigned", "timeout")):
        result["seat"] = fields.integer("seat")
    return result


def move_line(number: int, move: Move) -> str:
    """A move as plain text, which every language writes alike; JSON writers differ.

    >>> move_line(2, {"seat": 0, "action": {"type": "reroll", "faces": [2]}, "rolls": [{"sides": 6, "face": 5}]})
    '2 0 reroll faces=2 d6=5'
    """
    words = [str(number), str(move["seat"]), *action_words(move["action"])]
    words += [f"d{it['sides']}={it['face']}{_seers(it) if 'seen_by' in it else ''}" for it in move["rolls"]]
    if move.get("auto"):
        words.append("auto")
    if "shares" in move:
        shares = sha256("\n".join(move["shares"]).encode()).hexdigest()
        words += [f"house={move['house_share']}", f"shares={shares}"]
    return " ".join(words)


def _seers(roll: Roll) -> str:
    return "@" + ",".join(map(str, roll["seen_by"]))


def chain(so_far: str, number: int, move: Move) -> str:
    """The hash of the moves after one more. It starts as the commitment, and costs the same for every move."""
    return sha256(f"{so_far}\n{move_line(number, move)}\n".encode(errors="replace")).hexdigest()


def hash_of(commitment: str, moves: Sequence[Move]) -> str:
    so_far = commitment
    for number, move in enumerate(moves, 1):
        so_far = chain(so_far, number, move)
    return so_far


def retrace(state: State, move: Move) -> Step:
    """A move's step, on the dice as recorded. Raises `RulesError` if it breaks the rules."""
    if state.to_move is not None and move["seat"] != state.to_move:
        raise IllegalAction(f"it was the turn of seat {state.to_move}, not {move['seat']}")
    faces = [roll["face"] for roll in move["rolls"]]
    if state._setup.table_dice and not lists_its_rolls(move):
        raise IllegalAction("its rolls are not the faces that its action lists as thrown")
    try:
        step = make_move(state, move["action"], "", TableDice(faces))
    except MoreDiceNeeded:
        step = None
    if step is None or step.rolls != move["rolls"]:
        raise IllegalAction("its rolls are not the dice that its action throws")
    return step
