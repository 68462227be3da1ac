"""A house that holds the signing key changes each field of each answer in turn, at each point of a game.

The real clients play against it. Each change must be caught, or be on the list of harmless ones. Each goes
through both doors: to one client by the socket and to the other by HTTP, by turns, and the two must say the same.
"""

import json
import re
from pathlib import Path

import pytest

from tests.clients.api.lying_house import (
    in_python,
    lies_about,
)
from tests.clients.engine.hosts import output_of
from tests.conformance import tapes
from tests.support.servers import program

DOORS = ("socket", "http")
EVENT = r"(updates/\d+/)?events/\d+"
RECORDS = (
    tapes.early_at_a_table_of_four,
    tapes.last_at_a_duel,
    tapes.in_lockstep_at_a_duel,
    tapes.in_lockstep_with_a_drop,
)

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


def in_node(tape, lies, doors):
    script = Path(__file__).with_name("lying_house.mjs")
    given = {"tape": tape, "lies": lies, "secret": tapes.SHARE_SECRET, "doors": doors}
    return json.loads(output_of([program("node"), script], stdin=json.dumps(given)))


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_every_change_is_caught_or_harmless_and_both_clients_say_the_same(house):
    uncaught = set()
    for record in RECORDS:
        tape = record(house.http)
        names, lies = zip(("honest", []), *lies_about(tape), strict=True)
        outcomes = list(in_python(tape, lies, DOORS))
        assert outcomes[0]["verdict"] == "verified"
        for name, ours, theirs in zip(names, outcomes, in_node(tape, lies, DOORS[::-1]), strict=True):
            assert ours == theirs or ours.get("code") == theirs.get("code") == "bad_answer", name
        let_by = {name for name, it in zip(names, outcomes, strict=True) if it.get("verdict", "failed") != "failed"}
        uncaught |= {f"locked {name}" for name in let_by} if "share_secret" in tape["wish"] else let_by
        assert len(lies) > 1000

    uncaught -= {"honest", "locked honest"}
    patterns = {reason: f"(locked )?({names})" for reason, names in HARMLESS.items()}
    patterns |= {reason: f"locked ({names})" for reason, names in HARMLESS_IN_LOCKSTEP.items()}
    excused = {reason: {name for name in uncaught if re.fullmatch(names, name)} for reason, names in patterns.items()}
    missed = sorted(uncaught.difference(*excused.values()))
    assert not missed, "\n".join(missed)
    assert [reason for reason, names in excused.items() if not names] == []
