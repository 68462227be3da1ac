"""The one engine that plays every game: start, step, legal moves."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._actions import is_legal, objection, read_action
from ._dice import Dice, SeededDice, TableDice
from ._documents import Action, Document, Event, Result, Roll
from ._errors import GameOver, IllegalAction, InvalidState, MoreDiceNeeded
from ._fields import Fields
from ._game import Game
from ._secrets import events_seen_by
from ._seeds import fresh_seed
from ._setup import SETUP_FIELDS, Setup, read_setup
from ._state import State, movers_view, partial_state_error, read_state

StateLike = State | Mapping[str, Any]


class Step:
    """A state, with the `rolls` and `events` of the move that led to it."""

    __slots__ = ("events", "rolls", "state")

    def __init__(self, state: State, rolls: list[Roll] | None = None, events: list[Event] | None = None) -> None:
        self.state = state
        self.rolls = rolls or []
        self.events = events or []

    def play(self, action: str | Mapping[str, Any], **fields: object) -> "Step":
        """The next step. The action is a document, or its type and fields: `play("reroll", faces=[2, 3])`."""
        if isinstance(action, str):
            action = {"type": action}
        return step(self.state, {**action, **fields} if fields else action)

    @property
    def to_move(self) -> int | None:
        return self.state._to_move

    @property
    def legal_moves(self) -> list[Action]:
        return self.state.legal_moves

    @property
    def result(self) -> Result | None:
        return self.state.result

    @property
    def commitment(self) -> str | None:
        return self.state.commitment

    def to_dict(self) -> Document:
        """The Step document, as the service answers it."""
        state = self.state
        document: Document = {
            "state": state.to_dict(),
            "to_move": state._to_move,
            "legal_moves": state.legal_moves,
            "rolls": self.rolls,
            "events": self.events,
        }
        if state._to_move is None:
            del document["to_move"]
            document["result"] = state.result
        if commitment := self.commitment:
            document["commitment"] = commitment
        return document

    def __repr__(self) -> str:
        told = " ".join(event["text"] for event in events_seen_by(self.events, None))
        return f"<Step {self.state.moves_made} of {self.state.game.id}{': ' if told else ''}{told}>"


def start(
    game: str,
    *,
    players: int | None = None,
    options: Mapping[str, int | bool] | None = None,
    seed: str | None = None,
    player_seeds: Sequence[str] | None = None,
    table_dice: bool | None = None,
) -> Step:
    """Begin a game. With no seed a fresh one is drawn, unless the players throw `table_dice` of their own.

    >>> start("pool-challenge", seed="demo").play("roll")
    <Step 1 of pool-challenge: Seat 0 rolls 2 6 3 5 3 3 5 2 3 4: the pool is worth 36.>
    """
    return begin(dict(zip(SETUP_FIELDS, (game, players, options, seed, player_seeds, table_dice), strict=True)))


def step(state: StateLike, action: Mapping[str, Any]) -> Step:
    """Make one move in a state or a state document. A refused action raises, and changes nothing."""
    if type(state) is not State and (state := read_state(state)).is_partial:
        raise partial_state_error(state)
    return make_move(state, read_action(action, "/action", state._setup.game), "/action")


def legal_moves(state: StateLike) -> list[Action]:
    """Every legal action, ready for `step`. The state need not have its seed."""
    return read_state(state).legal_moves


def suggest(state: StateLike) -> Action:
    """The built-in player's move. It sees what the seat to move does, and never the seed."""
    seen = movers_view(read_state(state))
    return seen.game.suggest(seen.position)


def begin(document: object) -> Step:
    fields = Fields(document)
    fields.only(SETUP_FIELDS)
    setup = read_setup(fields)
    if setup.seed is None and not setup.table_dice:
        setup = setup.with_seeds(fresh_seed(), setup.player_seeds)
    return Step(State(setup, 0, setup.game.start()))


def make_move(state: State, action: Action, pointer: str, dice: Dice | None = None) -> Step:
    """Make a well-formed move, on the state's own dice unless others are given."""
    setup, position = state._setup, state._position
    game, seat = setup.game, state._to_move
    if seat is None:
        raise GameOver("the game is over", pointer)
    legal = game.legal_moves(position)
    thrown = action.get("thrown")
    if thrown is not None:
        if not setup.table_dice:
            raise IllegalAction("is only for a game on table dice", f"{pointer}/thrown", legal)
        action = action.copy()
        del action["thrown"]
    if not is_legal(game, action, legal):
        name, reason = objection(game, action, legal)
        raise IllegalAction(reason, f"{pointer}/{name}", legal)

    number = state._moves_made + 1
    if dice is None:
        dice = _table_dice(setup, thrown) if setup.key is None else SeededDice(setup.key, number)
    events: list[Event] = []
    try:
        after = State(setup, number, game.apply(position, action, dice, events))
    except IllegalAction as error:
        raise IllegalAction(error.detail, pointer + error.pointer, legal) from None
    except MoreDiceNeeded as error:
        raise MoreDiceNeeded(error.detail, pointer + error.pointer, error.sides) from None
    if thrown and len(thrown) > len(dice.rolls):
        detail = f"lists {len(thrown)} dice, but this move throws {len(dice.rolls)}"
        raise IllegalAction(detail, f"{pointer}/thrown", legal)
    if not game._hides:
        _refuse_secrets(game, dice, events)
    return Step(after, dice.rolls, events) if after._to_move is not None else _last_step(after, seat, dice, events)


def _refuse_secrets(game: Game[Any], dice: Dice, events: list[Event]) -> None:
    """Nobody would keep them, in a game that is not known to hide."""
    has_secrets = dice._has_secrets
    for told in events:
        has_secrets |= "seen_by" in told
    if has_secrets:
        advice = "write seen_by(position, seat), or give seen_by=None to show it to everybody"
        raise TypeError(f"{game.id} hides a roll, a shuffle or an event, but not its position: {advice}")


def _last_step(state: State, seat: int, dice: Dice, events: list[Event]) -> Step:
    result = state.result
    assert result is not None
    if result["reason"] == "move_limit":
        state = cut_short(state)
    return Step(state, dice.rolls, [*events, game_over(result, seat)])


def cut_short(state: State) -> State:
    """The last state of a game that ends in mid-turn, with that turn cleared away."""
    return State(state._setup, state._moves_made, state.game.cut_short(state._position))


def game_over(result: Result, seat: int) -> Event:
    """The last event of every game. Its seat is the one that moved last."""
    winners = result["winners"]
    if len(winners) > 1:
        text = f"{' and '.join(f'Seat {winner}' for winner in winners)} share the win."
    else:
        text = f"Seat {winners[0]} wins." if winners else "The game ends with no winner."
    figures = {"winners": list(winners), "scores": list(result["scores"]), "reason": result["reason"]}
    return {"type": "game_over", "seat": seat, "text": text, **figures}


def early_result(state: State, reason: str, seat: int | None, *, lockstep: bool = False) -> Result | None:
    """The result of a running game that is ended by something other than a move, if it can end so."""
    players = state.game.players
    result: Result = {"winners": [], "scores": list(state.game.scores(state.position)), "reason": reason}
    if reason == "abandoned" or (reason == "cancelled" and state.moves_made == 0):
        return result
    # At a larger table the computer plays the seat out, and the game goes on.
    if players > 2 or seat is None or not 0 <= seat < players:
        return None
    # At a lockstep table, a seat that is waited for can run out of time in another's turn.
    if reason == "resigned" or (reason == "timeout" and (lockstep or seat == state.to_move)):
        return {**result, "winners": [other for other in range(players) if other != seat], "seat": seat}
    return None


def due_result(state: State, stated: Result | None, *, lockstep: bool = False) -> Result | None:
    """The rules' result or, in a running game, the one that the `stated` ending would give there."""
    return state.result or (stated and early_result(state, stated["reason"], stated.get("seat"), lockstep=lockstep))


def _table_dice(setup: Setup, thrown: list[int] | None) -> Dice:
    if not setup.table_dice:
        raise InvalidState("is required to make a move, unless the game is on table dice", "/state/seed")
    return TableDice(thrown or ())
