"""The names of alarms and reminders."""

from typing import NamedTuple


class Alarm(NamedTuple):
    """That a table, or its outbox, needs looking at. It is set before the commit of that revision, which may fail."""

    id: str
    revision: int
    at: float

    @classmethod
    def named(cls, name: str) -> "Alarm":
        id, revision, at = name.split(":")[:3]  # one that 0.1.0 stored may have a word after these
        return cls(id, int(revision), float(at))

    @property
    def name(self) -> str:
        return f"{self.id}:{self.revision}:{self.at}"
