"""Reading the transcript of a game whose rules this engine lacks.

Only the rules know whether a 0 or an empty list in an action is a value, or was put there by a writer that cannot leave
a field out. So actions and options are compared without their blanks, and hashed as they were written.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

from .._documents import MOST_SEATS, MOVE_LIMIT, Document, Move
from .._fields import Fields
from .._game import Game
from .._games import registry
from .._setup import read_game
from .._transcripts import Transcript, hash_of, read_move
from .facts import same
from .tokens import read_token

# No game gives these a blank value, so one that has it shows such a writer.
_NEVER_BLANK = ("rethrow_pairs", "thrown", "choice", "numbers")


class UnknownGame(NamedTuple):
    id: str
    options: Mapping[str, Any]
    signed_moves: list[Move]  # as the server would have hashed them

    def options_among(self, kept: list[object]) -> object:
        """The first of the `kept` options that is the transcript's but for blanks, or else the transcript's."""
        alike = (it for it in kept if isinstance(it, Mapping) and same(_filled(it), _filled(self.options)))
        return next(alike, self.options)


@dataclass(frozen=True)
class _Seats(Game[Any]):
    """Stands in for the game, of which only the number of players is known."""

    id = ""
    actions = ()

    def _lacking(self, *_: object, **__: object) -> NoReturn:
        raise NotImplementedError("a check has asked for rules that this engine lacks")

    start = legal_moves = apply = winners = scores = suggest = read = _lacking


def read_any_game(fields: Fields) -> Game[Any]:
    is_unknown = fields.text("game") not in registry() and fields._says("game") and fields.has("players")
    return _Seats(fields.integer("players", 1, MOST_SEATS)) if is_unknown else read_game(fields)


def read_unknown_game(proof: Fields, transcript: Transcript) -> UnknownGame | None:
    if not isinstance(transcript.setup.game, _Seats):
        return None
    fields = proof.object("transcript")
    options = fields.object("options")._document if fields.has("options") else {}
    written = list(fields.objects("moves", MOVE_LIMIT))
    actions = (move.object("action") for move in written)
    if not any(action.has(name) and not action._says(name) for action in actions for name in _NEVER_BLANK):
        return UnknownGame(fields.text("game"), options, [read_move(move, None) for move in written])
    # If a blank was meant, the hashes differ with nobody at fault.
    receipt = read_token(transcript.receipt, "receipt")
    signed = receipt and receipt.claims.get("moves_hash") == hash_of(transcript.commitment or "", transcript.moves)
    detail = "has blank fields, which only the game's rules can tell from values; give it as the server sent it"
    fields.require(signed or not (receipt or proof._says("locks")), "moves", detail)
    return UnknownGame(fields.text("game"), options, transcript.moves)


def _filled(options: Mapping[str, Any]) -> Document:
    return {name: value for name, value in options.items() if value}
