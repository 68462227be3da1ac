"""One line of the benchmark table."""

from typing import NamedTuple


class Row(NamedTuple):
    """Our figure beside a peer's, in one unit. A bound is on their ratio, or on ours alone with no peer."""

    what: str
    ours: float
    unit: str
    peer: str = ""
    theirs: float | None = None
    at_most: float | None = None
    at_least: float | None = None

    @property
    def figure(self) -> float:
        return self.ours if self.theirs is None else self.ours / self.theirs

    @property
    def met(self) -> bool:
        low = self.at_least is not None and self.figure < self.at_least
        high = self.at_most is not None and self.figure > self.at_most
        return not (low or high)
