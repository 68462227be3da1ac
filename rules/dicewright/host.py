"""What a host of games needs beyond the public names: the service, the odds and the clients import these.

They are released together with the rules, so these names may change. Other programs should keep to `dicewright`.
"""

from ._actions import LIST_FIELDS, read_action
from ._dice import MOST_DICE
from ._documents import (
    HIDDEN_FORMAT,
    LOCKSTEP_FORMAT,
    MOST_SEATS,
    MOVE_LIMIT,
    STATE_FORMAT,
    TRANSCRIPT_FORMAT,
    Document,
    Drop,
    Lock,
)
from ._engine import cut_short, early_result, game_over, make_move
from ._errors import extras_of
from ._fields import escape, mismatch, out_of_range, quote, shows_nothing, unknown, whole
from ._game import hides, imagines, named_text, options_of
from ._games import BUILT_IN, installed, registry
from ._games.duel import BOOSTS, DAMAGE_DICE, Advanced, Quick, QuickPosition, Traditional, TurnPosition
from ._games.notation.reading import read_notation
from ._games.notation.tree import Chain, Comparison, Group, Handful, Modifier, Node, Number
from ._games.pool import Challenge, ChallengePosition, Pool, Race, RacePosition
from ._games.sevens import DICE as SEVENS_DICE
from ._games.sevens import LEADER_THROWS, Sevens, set_aside
from ._games.sevens import Position as SevensPosition
from ._games.tray import Tray
from ._proof.game_checks import check_dice
from ._proof.seat import Seat
from ._proof.ticket import NOT_LOCKSTEP, draw_ticket, join_request, proof_of, read_ticket, returning_ticket, take_seat
from ._proof.trust import ON_TRUST
from ._proof.verdict import verify_own
from ._secrets import events_seen_by, rolls_seen_by
from ._seeds import MOST_SEED_BYTES, NO_PLAYER_SEED, seed_defect
from ._setup import SETUP_FIELDS
from ._shares import NO_SHARE, house_share, shared_dice, throws_dice
from ._standings import standings
from ._state import movers_view, read_state, shared_document
from ._transcripts import Transcript, chain, read_transcript, watched_replay

__all__ = [
    "BUILT_IN",
    "HIDDEN_FORMAT",
    "LIST_FIELDS",
    "LOCKSTEP_FORMAT",
    "MOST_DICE",
    "MOST_SEATS",
    "MOST_SEED_BYTES",
    "MOVE_LIMIT",
    "NOT_LOCKSTEP",
    "NO_PLAYER_SEED",
    "NO_SHARE",
    "ON_TRUST",
    "SETUP_FIELDS",
    "STATE_FORMAT",
    "TRANSCRIPT_FORMAT",
    "Chain",
    "Comparison",
    "Document",
    "Drop",
    "Group",
    "Handful",
    "Lock",
    "Modifier",
    "Node",
    "Number",
    "Seat",
    "Transcript",
    "chain",
    "check_dice",
    "cut_short",
    "draw_ticket",
    "early_result",
    "escape",
    "events_seen_by",
    "extras_of",
    "game_over",
    "hides",
    "house_share",
    "imagines",
    "installed",
    "join_request",
    "make_move",
    "mismatch",
    "movers_view",
    "named_text",
    "options_of",
    "out_of_range",
    "proof_of",
    "quote",
    "read_action",
    "read_notation",
    "read_state",
    "read_ticket",
    "read_transcript",
    "registry",
    "returning_ticket",
    "rolls_seen_by",
    "seed_defect",
    "shared_dice",
    "shared_document",
    "shows_nothing",
    "standings",
    "take_seat",
    "throws_dice",
    "unknown",
    "verify_own",
    "watched_replay",
    "whole",
]

# The built-in games, for their solvers.
__all__ += [
    "BOOSTS",
    "DAMAGE_DICE",
    "LEADER_THROWS",
    "SEVENS_DICE",
    "Advanced",
    "Challenge",
    "ChallengePosition",
    "Pool",
    "Quick",
    "QuickPosition",
    "Race",
    "RacePosition",
    "Sevens",
    "SevensPosition",
    "Traditional",
    "Tray",
    "TurnPosition",
    "set_aside",
]
