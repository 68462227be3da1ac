"""The checks that need only the transcript and what the player kept of the dice."""

from collections.abc import Iterator
from typing import NamedTuple

from ._dice import SeededDice
from ._documents import Move, Result
from ._errors import RulesError
from ._fields import quote
from ._seeds import NO_PLAYER_SEED, commitment
from ._state import State
from ._transcripts import Transcript, move_line


class Check(NamedTuple):
    """One finding. `status` is `passed`, `failed` or `skipped`, and `move` is where it failed, counting from 1."""

    name: str
    status: str
    detail: str
    move: int | None = None


def passed(name: str, detail: str) -> Check:
    return Check(name, "passed", detail)


def failed(name: str, detail: str, move: int | None = None) -> Check:
    return Check(name, "failed", detail, move)


def skipped(name: str, detail: str) -> Check:
    return Check(name, "skipped", detail)


def check_commitment(transcript: Transcript) -> Check:
    seed = transcript.setup.seed
    if seed is None:
        return skipped("commitment", "There is no seed to hash.")
    if transcript.commitment is None:
        return failed("commitment", "The transcript has a seed but no commitment.")
    if transcript.commitment != commitment(seed):
        return failed("commitment", "The seed does not hash to the transcript's commitment.")
    return passed("commitment", "The seed hashes to the transcript's commitment.")


def check_dice(transcript: Transcript) -> Check:
    key = transcript.setup.key
    if key is None:
        return skipped("dice", "There is no seed to work the dice out from.")
    for number, move in enumerate(transcript.moves, 1):
        dice = SeededDice(key, number)
        for index, roll in enumerate(move["rolls"], 1):
            face = dice.throw(roll["sides"]) if 2 <= roll["sides"] <= 256 else "no such die"
            if face != roll["face"]:
                return failed(
                    "dice", f"Die {index} of move {number} shows {roll['face']}; the seeds give {face}.", number
                )
    return passed("dice", "The seeds give every roll.")


def check_play(transcript: Transcript) -> Iterator[Check]:
    state = transcript.start()
    try:
        for step in transcript.steps():
            state = step.state
    except RulesError as error:
        number = state.moves_made + 1
        yield failed("moves", f"Move {number} breaks the rules: {error}.", number)
        yield skipped("result", "The moves do not lead to a result.")
        return
    yield passed("moves", "Every move is legal.")
    stated = transcript.result
    if stated != (state.result or (stated and early_result(state, stated["reason"], stated.get("seat")))):
        yield failed("result", "The result is not the one that the moves lead to.")
    elif stated is None:
        yield skipped("result", "The game is not over.")
    else:
        yield passed("result", "The result follows from the moves.")


def early_result(state: State, reason: str, seat: int | None) -> Result | None:
    """The result of a running game that is ended by something other than a move, if it can end so."""
    players = state.game.players
    result: Result = {"winners": [], "scores": list(state.game.scores(state.position)), "reason": reason}
    if reason == "abandoned" or (reason == "cancelled" and state.moves_made == 0):
        return result
    # At a larger table the computer plays the seat out, and the game goes on.
    if players > 2 or seat is None or not 0 <= seat < players:
        return None
    if reason == "resigned" or (reason == "timeout" and seat == state.to_move):
        return {**result, "winners": [other for other in range(players) if other != seat], "seat": seat}
    return None


def check_kept_commitment(transcript: Transcript, kept: str | None) -> Check:
    if kept is None:
        return skipped("kept_commitment", "You gave no commitment from before the game.")
    if kept.lower() != transcript.commitment:
        cause = "differs from the transcript's" if len(kept) == 64 else "is not 64 hex digits"
        return failed("kept_commitment", f"The commitment that you kept {cause}.")
    return passed("kept_commitment", "The commitment is the one that you kept.")


def check_player_seed(transcript: Transcript, seat: int | None, kept: str | None) -> Check:
    if seat is None or kept is None or kept == NO_PLAYER_SEED:
        return skipped("player_seed", "You gave no seed of your own.")
    if transcript.setup.player_seeds[seat : seat + 1] != (kept,):
        return failed("player_seed", f"Your seed {quote(kept)} does not stand at seat {seat}.")
    return passed("player_seed", f"Your seed stands at seat {seat}.")


def check_seen(transcript: Transcript, seen: list[tuple[int, Move]]) -> Check:
    moves = transcript.moves
    for number, move in sorted(seen, key=lambda sighting: sighting[0]):
        if number > len(moves) or move_line(number, moves[number - 1]) != move_line(number, move):
            return failed("seen", f"Move {number} is not recorded as you saw it.", number)
    return passed("seen", "Every move that you saw is recorded as you saw it.")
