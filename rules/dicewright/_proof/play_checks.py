"""The checks of a transcript against the game as the player lived it."""

from collections import Counter
from collections.abc import Iterable

from .._documents import Document
from .._state import State
from .._state import _seen_as as view_of
from .case import Case
from .facts import same
from .findings import Doubt, Finding, failed, naming, passed, skipped
from .sightings import WATCHER, SeenPosition, Sighting, is_true_move, is_true_position, move_as_seen

_STALE = skipped("You saw more of the game than this transcript has; fetch it again.")
_MASKED = skipped("This transcript still hides dice, so not all that you saw was checked; fetch it after the end.")
_OWN_SECRETS = "Each hidden roll that you were shown is the one that was played."


def check_seen(case: Case) -> Finding | None:
    seen, moves = case.proof.seen, case.transcript.moves
    if not seen:
        return skipped("The proof holds no move as a player saw it.") if seen is not None or case.is_session else None
    untrue = [sighting.number for sighting in seen if not _is_recorded(case, sighting)]
    if untrue and case.is_running and min(untrue) > len(moves):
        return _STALE
    if untrue:
        return failed(f"Move {min(untrue)} is not recorded as you saw it.", min(untrue))
    if case.first_masked:
        return _MASKED
    unseen = len(moves) - len({sighting.number for sighting in seen})
    notes = [f" You did not see {unseen} of the {len(moves)}."] if unseen else []
    notes += [f" Entries that are not moves were passed over: {over}."] if (over := case.proof.passed_over) else []
    # Without the rules, a position could have shown other faces than the rolls did.
    has_secrets = case.play and any("seen_by" in roll for sighting in seen for roll in sighting.move["rolls"])
    proves = _OWN_SECRETS if has_secrets else ""
    return passed("Every move that you saw is recorded as you saw it." + "".join(notes), proves)


def check_positions(case: Case) -> Finding | None:
    """An app draws its dice from the position as often as from the rolls, so a lie could be told there too."""
    shown = case.proof.positions
    if not shown:
        return (
            skipped("The proof holds no position as a player saw it.") if shown is not None or case.is_session else None
        )
    if not case.play:
        return _check_positions_without_rules(case, shown)
    last, error, steps = case.play
    untrue = [it.made for it in shown if it.made not in steps or not _follows(case, it, steps[it.made].state)]
    if not untrue:
        return passed("Every position that you saw follows from the moves.")
    if min(untrue) > last.moves_made and case.first_masked:
        return _MASKED
    if min(untrue) > last.moves_made and (error or case.is_running):
        return skipped("The moves do not lead to every position that you saw.") if error else _STALE
    return failed(f"The position after move {min(untrue)} is not the one that you saw.", min(untrue) or None)


def _check_positions_without_rules(case: Case, shown: list[SeenPosition]) -> Finding:
    if foreign := [it.made for it in shown if not _views(case, it.seen_as)]:
        return failed(f"You were shown another seat's position after move {min(foreign)}.", min(foreign) or None)
    firsts: dict[tuple[int, str | None], Document] = {}
    if twice := [made for made, it, seen_as in shown if not same(firsts.setdefault((made, seen_as), it), it)]:
        return failed(f"You were shown two different positions after move {min(twice)}.", min(twice) or None)
    if not case.is_running and (later := [made for made, _ in firsts if made > len(case.transcript.moves)]):
        return failed(f"You saw a position after move {min(later)}, which the transcript lacks.", min(later))
    doubt = Doubt("rules", "That the positions and events that you saw follow from the moves: only the rules can say.")
    return skipped("Without the rules, the positions that you saw were not checked.", doubt)


def check_ending(case: Case) -> Finding | None:
    results = case.proof.results
    if not results:
        return skipped("The proof does not hold the result as a player saw it.") if case.is_session else None
    if case.is_running:
        return _STALE
    if any(result != case.transcript.result for result in results):
        return failed("The result is not the one that you were shown.")
    return passed("The result is the one that you were shown.")


def check_own_moves(case: Case) -> Finding | None:
    """A move that this device did not send is no lie, since a seat can be played from two."""
    proof = case.proof
    if not case.is_session and proof.sent is None:
        return None
    if proof.seat is None or case.has_left:
        return skipped(
            "The proof is of no seat.", Doubt("moves", "That the players chose these moves: that is the house's word.")
        )
    mine = [(number, move) for number, move in enumerate(case.transcript.moves, 1) if move["seat"] == proof.seat]
    sent = {_key(number, action.items()) for number, action in proof.sent or ()}
    made = [number for number, move in mine if move.get("auto")]
    unsent = [n for n, move in mine if not move.get("auto") and _key(n, move["action"].items()) not in sent]
    tried = Counter(key.partition(" ")[0] for key in sent)
    rivalled = [n for n, move in mine if tried[str(n)] > 1 and not move.get("auto")]
    causes = []
    if unsent and proof.sent is None:
        causes.append("the proof does not hold the moves that you sent")
    elif unsent:
        causes.append(
            f"this device has no record of sending {naming('move', unsent)}, though another of yours may have"
        )
    if rivalled:
        causes.append(f"you sent more than one action for {naming('move', rivalled)}, and the house could pick")
    if made:
        why = "after you resigned" if proof.resigned else "on its own word that you ran out of time or resigned"
        causes.append(f"the house made {naming('move', made)} for you, {why}")
    if causes:
        doubts = (Doubt("moves", f"That you chose all your seat's moves: {cause}.") for cause in causes)
        return skipped(f"Not every move is known to be yours: {'; '.join(causes)}.", *doubts)
    return passed("You sent every move of your seat.", "You chose every move of your seat." if mine else "")


def check_caught(case: Case) -> Finding | None:
    caught = case.proof.caught
    # A client knew whom it was talking to. Whoever reads its proof may not.
    return (
        failed(f"During play, your client found that {caught[0].replace('the server', 'the house')}.")
        if caught
        else None
    )


def _is_recorded(case: Case, seen: Sighting) -> bool:
    if seen.number > len(case.transcript.moves):
        return False
    move, step = case.transcript.moves[seen.number - 1], case.play.steps.get(seen.number) if case.play else None
    if case.first_masked and seen.number >= case.first_masked:
        return move_as_seen(seen.move, WATCHER) == move_as_seen(move, WATCHER)
    return any(is_true_move(seen._replace(seen_as=it), move, step) for it in _views(case, seen.seen_as))


def _follows(case: Case, seen: SeenPosition, state: State) -> bool:
    return any(is_true_position(seen._replace(seen_as=it), state) for it in _views(case, seen.seen_as))


def _views(case: Case, seen_as: str | None) -> list[str | None]:
    """Those in which the player may have been shown a thing. A plain copy of an update does not say whose it was."""
    if not case.transcript.hidden:
        return [None]
    seats = range(case.facts["players"]) if case.proof.seat is None else [case.proof.seat]
    own = [None, *map(view_of, seats), WATCHER]
    return own if seen_as is None else [it for it in own if it == seen_as]


def _key(number: int, fields: Iterable[tuple[str, object]]) -> str:
    return f"{number} {sorted(fields)}"
