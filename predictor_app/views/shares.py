"""Writes a column of figures and their total, all to the same decimal place."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from predictor_app.views.text import powers_of_ten

NOTHING = "–"
_MOST_DECIMALS = 5


@dataclass(frozen=True)
class Shares:
    parts: list[str]
    total: str

    @property
    def width(self) -> int:
        return max(len(figure) for figure in (*self.parts, self.total))


def amount(value: float, is_probability: bool = True) -> str:
    """Three significant digits: a percentage, or a plain number for a score or a tiny one."""
    return shares([value], is_probability).total


def shares(values: Sequence[float], is_probability: bool = True) -> Shares:
    """`values` and their sum, each rounded by itself, so that equal values look equal."""
    scale, suffix = (100, "%") if is_probability else (1, "")
    total = math.fsum(values) * scale
    if total <= 0:
        return Shares([NOTHING] * len(values), f"0{suffix}")
    magnitude = int(f"{total:.2e}".partition("e")[2])
    decimals = max(1, 2 - magnitude)

    def written(units: int) -> str:
        if decimals > _MOST_DECIMALS:
            return powers_of_ten(f"{units / 100:.2f}e{magnitude - 2 * is_probability}")
        return f"{units / 10**decimals:.{decimals}f}{suffix}"

    units = [round(value * scale * 10**decimals) for value in values]
    parts = [
        written(count) if count else f"<{written(1)}" if value else NOTHING
        for count, value in zip(units, values, strict=True)
    ]
    return Shares(parts, written(round(total * 10**decimals)))
