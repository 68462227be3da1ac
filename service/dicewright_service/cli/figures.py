"""The values of advice and reviews, with no more digits than their `precision`."""

import math
from typing import NamedTuple

from dicewright.host import Document


class Figures(NamedTuple):
    chances: bool
    precision: float

    @classmethod
    def of(cls, document: Document, precision: float | None = None) -> "Figures":
        return cls(document["objective"] == "win_probability", precision or document["precision"])

    def worth(self, value: float) -> str:
        """Never rounds a chance to a certainty."""
        if self.chances and 0 < value < self.precision:
            return f"<{self._rounded(self.precision)}"
        if self.chances and 1 - self.precision < value < 1:
            return f">{self._rounded(1 - self.precision)}"
        return self._rounded(value)

    def change(self, value: float) -> str:
        size = self._rounded(abs(value))
        if abs(value) <= self.precision / 2:
            return f"about {size}" if value else size
        return f"{'-' if value < 0 else '+'}{size}"

    def _rounded(self, value: float) -> str:
        scale, unit = (100, "%") if self.chances else (1, "")
        places = -round(math.log10(scale * self.precision))
        return f"{round(scale * value, places):z.{max(0, places)}f}{unit}"
