"""Modified Kneser-Ney: P(w | h) = (r − D(r)) / c*(h) + γ(h) P(w | h′), where r = c*(h w).

D(r) = r − (r + 1) Y N(r + 1) / N(r)        for r = 1, 2 and 3; larger counts take D(3)
Y    = N(1) / (N(1) + 2 N(2))
γ(h) = Σ D(c*(h w)) / c*(h)                 over the words seen after h

c* is as in Kneser-Ney. Chen and Goodman found that one discount does not suit all counts.
"""

from functools import cached_property

import numpy as np

from lm.arrays import Floats, Ints
from lm.smoothing.kneser_ney import KneserNey

FALLBACK = (0.0, 0.5, 1.0, 1.5)  # for text too small or too regular to estimate from


class ModifiedKneserNey(KneserNey):
    name = "modified-kneser-ney"
    title = "modified Kneser-Ney"
    summary = "Kneser-Ney with separate discounts for counts of 1, 2, and 3 or more."
    parameters = ()

    def discounts(self, order: int, counts: Ints) -> Floats:
        return self._tables[order].take(counts, mode="clip")

    @cached_property
    def _tables(self) -> dict[int, Floats]:
        return {n: np.array(_discounts(self.count_of_counts(n))) for n in range(1, self.order + 1)}


def _discounts(count_of_counts: Ints) -> tuple[float, ...]:
    n = count_of_counts.tolist()
    if not (n[1] and n[2] and n[3]):
        return FALLBACK
    y = n[1] / (n[1] + 2 * n[2])
    discounts = {r: r - (r + 1) * y * n[r + 1] / n[r] for r in (1, 2, 3)}
    # A discount of exactly zero could leave a context nothing to pass on.
    return (0.0, *discounts.values()) if all(0 < d <= r for r, d in discounts.items()) else FALLBACK
