"""Writing a table's present names into all that it has stored, so that a name which was replaced is kept nowhere."""

from collections.abc import Callable, Iterable
from itertools import chain, takewhile

import msgspec

from dicewright.host import Document, named_text

from .sight import Log, sight_of
from .table import Table


class Names:
    """What each seat is called at each version. Whoever left before the start is no longer called anything."""

    def __init__(self, table: Table, pieces: Iterable[Log]) -> None:
        self._names = [seat.name for seat in table.seats]
        log = chain.from_iterable(map(sight_of(table).updates, pieces))
        early = takewhile(lambda update: update["status"] == "waiting", map(msgspec.json.decode, log))
        self._left_at = {it["seat"]: it["version"] for it in early if it["events"][0]["type"] == "left"}

    def in_update(self, text: bytes) -> bytes:
        return _rewritten(text, self._name_update)

    def in_view(self, text: bytes) -> bytes:
        return _rewritten(text, self._name_view)

    def in_webhook(self, text: bytes) -> bytes:
        return _rewritten(text, lambda webhook: self._name_view(webhook["data"]))

    def _at(self, version: int) -> list[str | None]:
        return [name if version > self._left_at.get(seat, -1) else None for seat, name in enumerate(self._names)]

    def _name_update(self, update: Document) -> None:
        names = self._at(update["version"])
        for event in update.get("events", ()):
            event["named_text"] = named_text(event["text"], names)
            if event["type"] == "joined":
                _name(event, names[event["seat"]])

    def _name_view(self, view: Document) -> None:
        for update in (view, *view["updates"]):
            self._name_update(update)
        for seat, name in zip(view["seats"], self._at(view["version"]), strict=True):
            _name(seat, name if seat["taken"] or "user" in seat else None)


def _name(holder: Document, name: str | None) -> None:
    if name:
        holder["name"] = name
    else:
        holder.pop("name", None)


def _rewritten(text: bytes, alter: Callable[[Document], None]) -> bytes:
    document = msgspec.json.decode(text)
    alter(document)
    return msgspec.json.encode(document)
