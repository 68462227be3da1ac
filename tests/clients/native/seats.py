"""Short tables for the libraries to sit at."""

import json
from pathlib import Path

import pytest

from tests.clients.native.driver import Thrown

RACE = {"game": "pool-race", "options": {"dice": 3, "target": 8}, "clock": {"seconds": 600}}
ALONE = {"game": "pool-challenge", "clock": {"seconds": 600}}


def join(client, table, tickets, **how):
    return client.join(id=table["id"], invite=table["invite"], tickets=tickets, **how)


def sit_alone(client, tickets, own_store=None, **more):
    """A table of Dice Pool for one, which ends after a roll and a bank, and its player."""
    table = client.create_session(table=ALONE | more)
    return table, join(client, table, tickets, own_store=own_store)


def ticket_file(tickets):
    (path,) = Path(tickets).glob("*/ticket.json")
    return path


def saved(tickets):
    """The ticket on the disk, with its changes."""
    ticket, *changes = (json.loads(line) for line in ticket_file(tickets).read_text().split("\n") if line.strip())
    for change in changes:
        ticket |= {name: ticket[name] + it if isinstance(it, list) else it for name, it in change.items()}
    return ticket


def thrown(call, *arguments, **given):
    with pytest.raises(Thrown) as caught:
        call(*arguments, **given)
    return caught.value


def statuses(verification):
    return {check["name"]: check["status"] for check in verification["checks"]}
