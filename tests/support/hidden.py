"""A table of Liar's Dice, and whose secrets something holds."""

from .tables import Table, expect

SHAKE = {"type": "shake"}


def bid(count, face=2):
    return {"type": "bid", "numbers": {"count": count, "face": face}}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def shaken(http, **setup):
    table = Table(http, "liars-dice", **setup).fill()
    expect(table.act(0, SHAKE, 0), 200)
    return table


def cups_in(document):
    """The seats whose cups show anywhere in it: in a position, a roll or an event."""
    if isinstance(document, list):
        return {seat for item in document for seat in cups_in(item)}
    if not isinstance(document, dict):
        return set()
    in_position = (seat for seat, cup in enumerate(document.get("cups", ())) if any(cup))
    return {*in_position, *document.get("seen_by", ()), *cups_in(list(document.values()))}
