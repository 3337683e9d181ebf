"""Absolute discounting: P(w | h) = max(c(h w) − D, 0) / c(h) + (D T(h) / c(h)) P(w | h′).

T(h) is the number of different words seen after h, so the weight is exactly what was taken off.
"""

from typing import ClassVar

import numpy as np

from lm.arrays import Floats, Ints
from lm.smoothing.followers import Followers
from lm.smoothing.good_turing import leave_one_out_discount
from lm.smoothing.method import Estimate, FormulaValues, Method, figure, seen


class AbsoluteDiscounting(Method):
    name = "absolute"
    title = "absolute discounting"
    summary = "Takes a fixed amount off every count and passes it to the next order."
    parameters: ClassVar[tuple[str, ...]] = ("discount",)

    def estimate(self, followers: Followers) -> Estimate:
        counts = self.counts_used(followers)
        # Without sentence marks, what only ever begins a sentence has a continuation count of 0.
        discounts = np.minimum(self.discounts(followers.order, counts), counts)
        totals = followers.total(counts)
        divisors = np.maximum(totals, 1)
        mass = (counts - discounts) / followers.spread(divisors)
        weights = np.where(totals, followers.total(discounts) / divisors, 1.0)
        return Estimate(mass, weights, counts, totals, discounts)

    def counts_used(self, followers: Followers) -> Ints:
        return followers.counts

    def count_of_counts(self, order: int) -> Ints:
        """N(r) for the counts that this order uses."""
        count_of_counts: Ints = self.counts.raw_count_of_counts[order]
        return count_of_counts

    def discounts(self, order: int, counts: Ints) -> Floats:
        discount = self.given.discount
        if discount is None:
            discount = leave_one_out_discount(self.count_of_counts(order))
        return np.full(len(counts), float(discount))

    def formula(self, at: FormulaValues) -> str:
        if not at.count:
            return f"0/{at.context_count}"
        return f"({at.count} − {figure(at.discount)})/{at.context_count}"

    def remark(self, at: FormulaValues) -> str:
        if not at.count:
            return f"{seen(at)}. It shares in what is taken off the words that were."
        return f"{seen(at)}; {figure(at.discount)} is taken off, to spare some for other words."
