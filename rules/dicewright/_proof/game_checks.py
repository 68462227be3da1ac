"""The checks of a transcript against itself."""

from .._dice import Dice, SeededDice, lists_its_rolls
from .._documents import Move
from .._engine import due_result
from .._fields import quote
from .._game import hides
from .._seeds import DiceKey, commitment
from .._shares import share_from, shared_dice
from .._transcripts import Transcript
from .case import Case
from .findings import Doubt, Finding, failed, passed, skipped
from .lockstep_checks import wrong_share

_ENDINGS = {
    "timeout": "a player ran out of time",
    "resigned": "a player resigned",
    "abandoned": "the table had to be abandoned",
    "cancelled": "the host cancelled the table",
}


def check_commitment(case: Case) -> Finding:
    seed = case.transcript.setup.seed
    if seed is None:
        return skipped("There is no seed to hash.")
    if case.transcript.commitment is None:
        return failed("The transcript has a seed but no commitment.")
    if case.transcript.commitment != commitment(seed):
        return failed("The seed does not hash to the transcript's commitment.")
    return passed("The seed hashes to the transcript's commitment.")


def check_dice(transcript: Transcript) -> Finding:
    key = transcript.setup.key
    if wrong := (transcript.lockstep and wrong_share(transcript)) or first_wrong_die(key, transcript.moves):
        return wrong
    if not transcript.lockstep:
        return passed("The seeds give every roll.") if key else skipped("There is no seed to work the dice out from.")
    if key is None:
        return skipped("The shares give every roll, but there is no seed to work the house's shares out from.")
    return passed("The shares give every roll, and the seeds give the house's shares.")


def first_wrong_die(key: DiceKey | None, moves: list[Move]) -> Finding | None:
    """With no `key`, only dice that come from shares can be checked."""
    for number, move in enumerate(moves, 1):
        if "shares" in move:
            if key and move["house_share"] != share_from(key, number):
                return failed(f"The house's share of move {number} is not the one that the seeds give.", number)
            wrong = wrong_die(shared_dice(move["house_share"], move["shares"], number), number, move)
        else:
            wrong = wrong_die(SeededDice(key, number), number, move) if key else None
        if wrong:
            return wrong
    return None


def wrong_die(dice: Dice, number: int, move: Move) -> Finding | None:
    for index, roll in enumerate(move["rolls"], 1):
        face = dice.throw(roll["sides"]) if 2 <= roll["sides"] <= 256 else "no such die"
        if face != roll["face"] and not (roll["face"] == 0 and "seen_as" in move):  # a seat's own copy may lack it
            source = "shares" if "shares" in move else "seeds"
            return failed(f"Die {index} of move {number} shows {roll['face']}; the {source} give {face}.", number)
    return None


def check_moves(case: Case) -> Finding:
    if not case.play:
        return _impossible_move(case) or _lacking_the_rules(case)
    last, error, _ = case.play
    if hides(last.game) != case.transcript.hidden:
        return failed("The transcript's format and the rules differ on whether dice are hidden.")
    if error:
        return failed(f"Move {last.moves_made + 1} breaks the rules: {error.detail}.", last.moves_made + 1)
    if number := case.first_masked:
        doubt = Doubt("rules", "That the moves are legal: only the hidden dice can say, and they are shown at the end.")
        unchecked = f"Move {number} has dice that are still hidden, so the moves from there on were not checked."
        return _impossible_move(case) or skipped(unchecked, doubt)
    return passed("Every move is legal.")


def _impossible_move(case: Case) -> Finding | None:
    """What holds in every game."""
    setup, lowest = case.transcript.setup, 0 if case.first_masked else 1
    for number, move in enumerate(case.transcript.moves, 1):
        if not 0 <= move["seat"] < setup.game.players:
            return failed(f"Move {number} is by seat {move['seat']}, and the table has no such seat.", number)
        if not all(2 <= roll["sides"] <= 256 and lowest <= roll["face"] <= roll["sides"] for roll in move["rolls"]):
            return failed(f"Move {number} has a roll that no die can give.", number)
        if any(seat >= setup.game.players for roll in move["rolls"] for seat in roll.get("seen_by", ())):
            return failed(f"Move {number} has a roll for a seat that the table lacks.", number)
        if not lists_its_rolls(move) if setup.table_dice else move["action"].get("thrown"):
            return failed(f"Move {number} lists faces as thrown that are not its table dice.", number)
    return None


def _lacking_the_rules(case: Case) -> Finding:
    unchecked = "the moves' legality, the choice of dice and the result were not checked"
    hiding = Doubt("rules", "That each roll was shown to the right seats: only the rules say who sees it.")
    return skipped(
        f"This checker lacks the rules of {quote(case.facts['game'])}, so {unchecked}.",
        Doubt("rules", "That the moves are legal: this checker lacks the game's rules. One that has them can say."),
        Doubt("rules", "That each move threw the right dice: only the rules say how many, and of how many sides."),
        *[hiding] * case.transcript.hidden,
    )


def check_result(case: Case) -> Finding:
    if not case.play:
        doubt = Doubt("rules", "That the result follows from the moves: only the rules can say.")
        return skipped("Without the rules, the result was not checked.", doubt, *_houses_word(case))
    last, error, _ = case.play
    stated = case.transcript.result
    if error:
        return skipped("The moves do not lead to a result.")
    if stated != due_result(last, stated, lockstep=case.transcript.lockstep):
        return failed("The result is not the one that the moves lead to.")
    if stated is None:
        return skipped("The game is not over.")
    return passed("The result follows from the moves.")._replace(doubts=_houses_word(case))


def _houses_word(case: Case) -> tuple[Doubt, ...]:
    stated = case.transcript.result
    if not stated or (reason := stated["reason"]) not in _ENDINGS:
        return ()
    own_doing = (
        reason == "resigned"
        and case.proof.resigned
        and not case.proof.is_hearsay
        and stated.get("seat") == case.proof.seat
    )
    return () if own_doing else (Doubt("ending", f"That {_ENDINGS[reason]}: that is the house's word."),)
