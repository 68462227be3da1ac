"""The seat's vectors: each is a frozen tape with a few edits, and the words that the seat must then say."""

import json
from pathlib import Path

import pytest

from tests.conformance.seat_runner import outcome
from tests.conformance.tapes import REMOVED, edit, edited, signed_again
from tests.support.games import register
from tests.support.signers import STRANGER, claims_of

FOLDER = Path(__file__).parent / "seat"
TAPES = json.loads((FOLDER / "tapes.json").read_text())

ZEROS = "0" * 64


def relocked(call, place, value):
    """A change to a lock, both in its update and in the view."""
    return {f"{call}/lock/{place}": value, f"{call}/updates/0/lock/{place}": value}


# The duel's calls are: 0 look, 1 join, 2 refresh after the other's move, 3 act, 4 resign.
# At the table of four: 0 look, 1 join, 2 a seat changes hands, 3 the start, 4 a resignation and its auto moves, ...
# In "locked": 2 the other's lock, 3 the last share and move 1, 4 act, 5 a share, 6 move 2, 7 resign.
# In "dropped": 2 a lock, 3 a share, 4 the drop of seat 1, move 1, and the end.
# A path that goes into a token changes that claim, and signs the token again.
CASES = [
    ("duel", {}, "verified"),
    ("four", {}, "verified"),
    ("gone", {}, "committed"),
    ("duel", {"2/updates/0/events/0/text": "Other words.", "2/events/0/text": "Other words.", "2/new": 1}, "verified"),
    ("duel", {"0/commitment": "b89"}, "/commitment"),
    ("duel", {"1/token": REMOVED}, "/token"),
    ("duel", {"2/updates/0/move": 2}, "/updates/0/move"),
    ("duel", {"2/updates/0/move": REMOVED, "2/updates/0/action": REMOVED}, "/updates/0/move"),
    ("duel", {"3/updates": [], "3/rolls": [], "3/events": []}, "/updates"),
    ("duel", {"1/promise": STRANGER.sign(claims_of(TAPES["duel"]["calls"][1]["answer"]["promise"]))}, "not signed"),
    ("duel", {"1/promise/commitment": "0" * 64}, "does not have this table's commitment"),
    ("duel", {"1/promise/player_seeds/1": "other"}, "does not have your seed at seat 1"),
    ("duel", {"1/promise/player_seeds/0": "picked"}, "has changed the seed of seat 0"),
    ("four", {"1/promise/player_seeds/2": "picked"}, "gives a seed to the computer at seat 2"),
    ("duel", {"1/promise/clock": None}, "does not have this table's clock"),
    ("duel", {"1/promise/deadline": REMOVED}, "has no deadline"),
    ("duel", {"2/id": "0" * 32}, "session is not as promised"),
    ("duel", {"2/state/table_dice": True}, "on table dice"),
    ("duel", {"2/clock/seconds": 1}, "clock is not as promised"),
    ("duel", {"2/promise/game": "sevens"}, "latest promise is false"),
    ("duel", {"2/promise/player_seeds/0": "picked"}, "does not agree with its table"),
    ("four", {"3/seats/3/computer": "easy"}, "which seats its computers play"),
    ("four", {"2/seats/1/player_seed": "x", "2/promise/player_seeds/1": "x"}, "does not have your seed at seat 1"),
    ("four", {"3/state/player_seeds/3": "x"}, "player seeds are not those of its seats"),
    (
        "four",
        {"4/seats/3/player_seed": "x", "4/promise/player_seeds/3": "x", "4/state/player_seeds/3": "x"},
        "changed a player seed since the start",
    ),
    ("four", {"2/status": "playing"}, "status does not agree with its seats"),
    ("four", {"4/seats/0/resigned": False}, "made move 1 for a player, with no clock or resignation"),
    ("duel", {"2/rolls": []}, "told update 3 in two different ways"),
    ("duel", {"2/updates/0/seat": 1}, "move 1 breaks the rules"),
    ("duel", {"2/updates/0/events/0/seat": 1, "2/events/0/seat": 1}, "events of move 1 are not what happened"),
    ("duel", {"2/to_move": 0, "2/updates/0/to_move": 0}, "turn or result after move 1"),
    ("duel", {"2/state/position/held/0": 5}, "position after move 1 does not follow"),
    ("duel", {"2/legal_moves": [{"type": "hold"}]}, "legal moves after move 1"),
    ("duel", {"3/updates/0/action/type": "hold"}, "told move 2 in two different ways"),
    ("duel", {"3/state/seed": "early"}, "while the game goes on"),
    ("duel", {"4/state/seed": "other"}, "has not revealed the seed"),
    ("duel", {"4/updates/0/events/1/winners": [1], "4/events/1/winners": [1]}, "told the result in two different ways"),
    ("duel", {"4/standings": [2, 1]}, "standings do not follow"),
    ("duel", {"4/receipt": REMOVED}, "receipt is missing"),
    ("duel", {"4/receipt/resigned": []}, "differ on who resigned"),
    ("duel", {"4/receipt/moves": 99}, "receipt is not for the moves"),
    ("duel", {"4/receipt/moves_hash": "0" * 64}, "receipt is not for the moves"),
    ("duel", {"4/receipt/result/winners": [1]}, "receipt is not for the result"),
    ("duel", {"4/receipt/iat": 5_000_000_000}, "failed"),
    ("duel", {"4/seats/0/resigned": True}, "seats and its result differ on who resigned"),
    ("duel", {"2/updates/0/action/x": 1}, "/updates/0/action/x"),
    ("duel", {"2/state/position/x": [[1]]}, "/state/position/x"),
    (
        "duel",
        {f"2/{name}": REMOVED for name in ("updates/0/move", "updates/0/action", "updates/0/rolls", "rolls")},
        "not shown move 1",
    ),
    ("four", {"-1/receipt/iat": 1}, "two different receipts"),
    ("gone", {"2/updates/0/events/0/type": "joined"}, "does not have your seed at seat 0"),
    ("locked", {}, "verified"),
    ("dropped", {}, "verified"),
    ("locked", {"1/promise/lockstep": REMOVED}, "does not have this table's lockstep"),
    ("locked", {"2/lockstep": REMOVED}, "choice of lockstep is not as promised"),
    ("locked", {"2/lock/move": 2}, "/lock/move"),
    ("locked", {"2/lock/commitments/0": "x"}, "/lock/commitments/0"),
    ("locked", {"2/lock": REMOVED}, "legal moves after move 0"),
    ("locked", {"2/to_move": 0, "2/updates/0/to_move": 0}, "lock and its turn after move 0"),
    ("locked", {"2/lock/house_commitment": ZEROS}, "locked move 1 in two different ways"),
    ("locked", relocked(2, "moves_hash", ZEROS), "does not follow the moves that it showed"),
    ("locked", relocked(2, "commitments/1", ZEROS), "does not have your commitment"),
    ("locked", relocked(2, "commitments/0", "-"), "one commitment for each person who is in"),
    ("locked", relocked(2, "seat", 1), "lock of move 1 breaks the rules"),
    ("locked", relocked(2, "action/type", "hold"), "lock of move 1 breaks the rules"),
    ("locked", relocked(2, "house_commitment", ZEROS), "another share for the house"),
    ("locked", relocked(4, "action/type", "hold"), "another action than the one that you sent"),
    ("locked", {"5/lock/commitments/0": ZEROS}, "one of your shares for two different locks"),
    ("locked", {"3/updates/0/shares/0": "other"}, "another share for seat 0"),
    ("locked", {"3/updates/0/shares/0": "-"}, "lacks the share of seat 0"),
    ("locked", {"3/updates/0/shares/1": "other"}, "a share for your seat that is not yours"),
    ("locked", {"3/updates/0/shares": REMOVED, "3/updates/0/house_share": REMOVED}, "one share for each seat"),
    ("locked", {"3/updates/0/shares": REMOVED}, "one share for each seat"),
    ("dropped", relocked(2, "commitments/3", ZEROS), "one commitment for each person who is in"),
    ("dropped", {"4/updates/0/events/1/type": "resigned"}, "lacks the share of seat 1, which was not dropped"),
    ("dropped", {"4/updates/0/status": "waiting"}, "waiting again"),
    ("dropped", {"4/receipt/drops": REMOVED}, "not for the drops that it announced"),
]

# In "cups" the player has seat 1: 2 the other's shake and bid, 3 act, 4 the call and the end.
# In "cards" it has seat 0: 2 the start, 3 its deal, 4 the end, with the deal told again.
OWN_DIE, OWN_EVENT = "2/updates/0/rolls/1", "2/updates/0/events/1"
THEIRS, MINE = TAPES["cups"]["transcript"]["moves"][0]["rolls"]
OTHER_FACE, FACE_DOWN = MINE["face"] % 6 + 1, {"sides": 6, "face": 0}
OTHER_CUP = {f"{call}/state/position/cups/1/0": OTHER_FACE for call in (2, 3)}
NO_CUP = dict.fromkeys(OTHER_CUP, 0)
THEIR_EVENT = {"type": "cup", "seat": 0, "text": "", "dice": [THEIRS["face"]]}
WRONG_DIE, WRONG_POSITION = "dice of move 1 are not those that you should have seen", "position after move 2 does not"
UNNOTICED = "dice_verified"
# Each has the words of a seat that has the game's rules, and then those of one that lacks them, if they differ.
HIDDEN_CASES = [
    ("cups", {}, "verified", "dice_verified"),
    ("cards", {}, "verified", "dice_verified"),
    # One cup is shown, and another is scored.
    ("cups", {f"{OWN_DIE}/face": OTHER_FACE}, WRONG_DIE, "seed does not give the dice of move 1"),
    ("cups", OTHER_CUP, WRONG_POSITION, UNNOTICED),
    ("cups", {f"{OWN_EVENT}/dice/0": OTHER_FACE}, "events of move 1 are not what happened", UNNOTICED),
    (
        "cups",
        {**OTHER_CUP, f"{OWN_DIE}/face": OTHER_FACE, f"{OWN_EVENT}/dice/0": OTHER_FACE},
        WRONG_DIE,
        "seed does not give the dice of move 1",
    ),
    # The seat is shown what is not its own.
    ("cups", {"2/updates/0/rolls/0": THEIRS}, "a roll or an event that is not for you"),
    ("cups", {"2/updates/0/rolls/0": {**THEIRS, "seen_by": [1]}}, WRONG_DIE, "receipt is not for the moves"),
    ("cups", {"2/updates/0/rolls/0/face": THEIRS["face"]}, WRONG_DIE, "receipt is not for the moves"),
    ("cups", {OWN_EVENT: {**THEIR_EVENT, "seen_by": [0]}}, "a roll or an event that is not for you"),
    ("cups", {"2/updates/0/events/0/seen_by": [1]}, "events of move 1 are not what happened", UNNOTICED),
    ("cups", {"3/state/position/cups/0/0": THEIRS["face"]}, "shows more than you may see", UNNOTICED),
    ("cups", {"2/state/seen_as": "seat 0"}, "view after move 2 is not yours"),
    ("cups", {"2/state/seen_as": "seat 9"}, "view after move 2 is not yours"),
    ("cups", {"3/state/seen_as": "watcher"}, "view after move 3 is not yours"),
    ("cups", {"1/state/seen_as": REMOVED, "1/state/format": 1}, "view after move 0 is not yours"),
    ("cups", {"2/state/seen_as": REMOVED}, "/state/seen_as"),
    ("cups", {"2/state/seen_as": "me"}, "/state/seen_as"),
    # Its own is withheld.
    ("cups", {f"{OWN_DIE}/face": 0}, "withholds a roll that is for you"),
    ("cups", {OWN_DIE: FACE_DOWN}, WRONG_DIE, "failed"),
    ("cups", NO_CUP, WRONG_POSITION, UNNOTICED),
    ("cups", {OWN_EVENT: REMOVED}, "events of move 1 are not what happened", UNNOTICED),
    ("cups", {"4/state/format": 2, "4/state/seen_as": "seat 1"}, "still hides a part of the game"),
    ("cups", {"2/legal_moves/0": REMOVED}, "legal moves after move 2", UNNOTICED),
    ("cups", {"3/legal_moves": [{"type": "call"}]}, "legal moves after move 3", UNNOTICED),
    ("cups", {"2/updates/0/to_move": 1}, "turn or result after move 1", UNNOTICED),
    ("cups", {"2/hidden": REMOVED}, "hiding of dice is not as promised"),
    ("cups", {"1/promise/hidden": REMOVED}, "/state/format"),
    ("cups", {"4/receipt/hidden": REMOVED}, "differ on whether dice were hidden"),
    ("cups", {"4/receipt/moves_hash": ZEROS}, "receipt is not for the moves", "failed"),
    ("cards", {"4/updates/0/rolls/0": {"sides": 12, "face": 0}}, WRONG_DIE, "seed does not give the dice of move 1"),
    ("cards", {"4/updates/0/events/1/cards/0": 13}, "told move 1 in two different ways"),
    ("cards", {"4/updates/0/rolls/0": {"sides": 12, "face": 1, "seen_by": [0]}}, "told move 1 in two different ways"),
    ("duel", {"1/hidden": True, "1/promise/hidden": True}, "is not yours"),
    ("locked", {"1/promise/hidden": True}, "hides dice at a lockstep table"),
]


def edit_of(tape, place, value):
    call, *path = (int(step) if step.lstrip("-").isdigit() else step for step in place.split("/"))
    call %= len(tape["calls"])
    if path[0] in ("promise", "receipt") and path[1:]:
        value, path = signed_again(tape["calls"][call]["answer"][path[0]], path[1:], value), path[:1]
    return edit(["calls", call, "answer", *path], value)


def case_of(name, changes, words):
    edits = [edit_of(TAPES[name], place, value) for place, value in changes.items()]
    found = outcome(edited(TAPES[name], edits))
    assert words in (found.get("lie") or found.get("malformed") or found["verdict"]), (changes, found)
    due = [call for call in TAPES[name]["calls"][: found["passed"] + 2] if call["call"] == "share"]
    assert "malformed" in found or len(found.get("shares", ())) == len(due), (changes, found)
    assert "lie" not in found or found.get("verdict", "failed") == "failed"
    return {"tape": name, "edits": edits, "outcome": found}


def recorded():
    """The text of seat/cases.json."""
    cases = [case_of(*case) for case in CASES]
    cases += [case_of(name, changes, words[-1]) for name, changes, *words in HIDDEN_CASES]
    with pytest.MonkeyPatch.context() as patch:
        register(patch, "liars-dice", "tricks")
        cases += [{"own_games": True, **case_of(name, changes, words)} for name, changes, words, *_ in HIDDEN_CASES]
    return "[\n" + ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases) + "\n]\n"
