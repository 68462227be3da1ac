"""A house that holds the signing key changes each field of each answer in turn, at each point of a game.

The real clients play against it. Each change must be caught, or be on the list of harmless ones. Each goes
through both doors: to one client by the socket and to the other by HTTP, by turns, and the two must say the same.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.clients.api.lying_house import (
    in_python,
    lies_about,
)
from tests.clients.engine.added_games import HIDING
from tests.clients.engine.hosts import output_of
from tests.clients.engine.twins import flags_to_register
from tests.conformance import tapes
from tests.support.games import register
from tests.support.servers import program

DOORS = ("socket", "http")
EVENT = r"(updates/\d+/)?events/\d+"
RECORDS = (
    tapes.early_at_a_table_of_four,
    tapes.last_at_a_duel,
    tapes.in_lockstep_at_a_duel,
    tapes.in_lockstep_with_a_drop,
)
# These are read by the same code whether or not a table hides, and each costs a signature or a whole game.
AT_ANY_TABLE = r"(keys|look) .*|\w+ (seats/|(promise|receipt)/(?!hidden|moves)).*"

# Each is the name of an answer, a field, and "added", "removed" or "changed". A token's claims count as its fields.
HARMLESS = {
    "The look before a join is shown to nobody, and only the table's facts are taken from it.": (
        r"look (?!commitment|seats/\d+/(seat|computer) |state/(game|players|options/\w+) ).*"
    ),
    "Wording is free, and names prove nothing. An app that must not be misled shows the figures.": (
        rf"\w+ ({EVENT}/(text|named_text|name)|seats/\d+/name) .*"
    ),
    "Who came, went and resigned, and which table is the rematch, are the server's word, as the verdict says.": (
        r"\w+ (table:.*|rematch \w+|seats/\d+/resigned \w+)"
    ),
    "A player cannot check the server's times. A late ending fails, and the join's deadline is the one that counts.": (
        r"\w+ (expires_at|move_deadline|promise/iat|receipt/iat|promise/deadline) \w+"
    ),
    "A later promise is for whoever joined last.": r"(?!join)\w+ promise/seat \w+",
    "A wrong token only gets the player's requests refused.": "join token changed",
    "Only the key that signs counts.": r"keys keys(/0/(kid|alg) \w+|/0/use removed|/[1-9].*)",
    "It is left out or has its default, so the player is told less, and nothing false.": (
        r"\w+ (.*standings|(state/)?table_dice|promise/clock|receipt/resigned|players|options(/\w+)?|empty:.*) removed"
    ),
    "The player kept a promise and a receipt, and those count.": r"transcript (receipt/resigned.*|promise removed)",
}
HARMLESS_IN_LOCKSTEP = {
    "Who is waited for is the server's word, and no part of a lock.": r"\w+ lock/waiting_for.*",
    "A lock counts where the view has it. Its update, and the turn in an update about a seat, only tell of it.": (
        r"refresh updates/\d+/(lock removed|to_move (added|removed))"
    ),
    "A share makes no update, so its answer can be the table a moment earlier or later.": "share version changed",
}
HARMLESS_WITH_SECRETS = {
    "Before the start nothing has been thrown, and a view may cross with the seat's leaving.": (
        "join state/seen_as changed"
    ),
    "It says the same: a seat is named twice, or an empty row follows the last.": r"\w+ (.*/seen_by/1|empty:.*) added",
}
NEEDS_THE_RULES = {
    "Only the rules can say, as the verdict does.": (
        rf"(join|act|refresh) (state/position/|legal_moves|{EVENT}|(updates/\d+/)?standings|updates/\d+/to_move).*"
    ),
}


def in_node(tape, lies, doors, flags):
    script = Path(__file__).with_name("lying_house.mjs")
    given = {"tape": tape, "lies": lies, "secret": tapes.SHARE_SECRET, "doors": doors}
    return json.loads(output_of([program("node"), *flags, script], stdin=json.dumps(given)))


def let_by(tape, honest="verified", node_flags=(), but=""):
    """The names of the lies that neither client catches."""
    told = list(lies_about(tape))
    assert len(told) > 1000
    names, lies = zip(("honest", []), *(lie for lie in told if not re.fullmatch(but, lie[0])), strict=True)
    with ThreadPoolExecutor() as pool:
        in_typescript = pool.submit(in_node, tape, lies, DOORS[::-1], node_flags)
        outcomes = list(in_python(tape, lies, DOORS))
    assert outcomes[0]["verdict"] == honest
    for name, ours, theirs in zip(names, outcomes, in_typescript.result(), strict=True):
        assert ours == theirs or ours.get("code") == theirs.get("code") == "bad_answer", name
    return {name for name, it in zip(names[1:], outcomes[1:], strict=True) if it.get("verdict", "failed") != "failed"}


def excuses_for(uncaught, patterns):
    """The reasons that were needed. No lie may be left without one."""
    excused = {reason: {name for name in uncaught if re.fullmatch(names, name)} for reason, names in patterns.items()}
    missed = sorted(uncaught.difference(*excused.values()))
    assert not missed, "\n".join(missed)
    return {reason for reason, names in excused.items() if names}


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_every_change_is_caught_or_harmless_and_both_clients_say_the_same(house):
    uncaught = set()
    for record in RECORDS:
        names = let_by(tape := record(house.http))
        uncaught |= {f"locked {name}" for name in names} if "share_secret" in tape["wish"] else names
    patterns = {reason: f"(locked )?({names})" for reason, names in HARMLESS.items()}
    patterns |= {reason: f"locked ({names})" for reason, names in HARMLESS_IN_LOCKSTEP.items()}
    assert excuses_for(uncaught, patterns) == set(patterns)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_so_is_every_change_at_a_table_that_hides(den, monkeypatch, tmp_path):
    register(monkeypatch, *HIDING)
    uncaught, flags = set(), flags_to_register(tmp_path)
    for record in (tapes.one_round_of_liars_dice, tapes.cards_dealt):
        uncaught |= let_by(record(den.http), "verified", flags, but=AT_ANY_TABLE)
    assert excuses_for(uncaught, HARMLESS | HARMLESS_WITH_SECRETS) >= set(HARMLESS_WITH_SECRETS)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_without_the_rules_no_roll_or_action_can_be_changed(den):
    uncaught = let_by(tapes.one_round_of_liars_dice(den.http), "dice_verified", but=AT_ANY_TABLE)
    assert excuses_for(uncaught, HARMLESS | HARMLESS_WITH_SECRETS | NEEDS_THE_RULES) >= set(NEEDS_THE_RULES)
