"""Katz backoff with Good-Turing discounts.

P(w | h) = r* / c(h)          if r = c(h w) > 0
         = α(h) P(w | h′)     otherwise

α(h) = (1 − Σ P(w | h)) / (1 − Σ P(w | h′)), both sums over the words seen after h
"""

from functools import cached_property

import numpy as np

from lm.arrays import Floats
from lm.smoothing.followers import Followers
from lm.smoothing.good_turing import good_turing, leave_one_out_discount
from lm.smoothing.method import Estimate, FormulaValues, Method, figure, seen

TRUSTED = 6  # counts from here up are not discounted


class Katz(Method):
    name = "katz"
    title = "Katz backoff"
    summary = "Good-Turing counts at the longest context that saw the word; no lower order adds."
    interpolates = False
    needs_lower_mass = True

    def estimate(self, followers: Followers) -> Estimate:
        r = followers.counts
        discounts = self._discounts[followers.order][np.minimum(r, TRUSTED)]
        unseen_exist = followers.sizes < self.vocabulary_size
        discounts *= followers.spread(unseen_exist)
        freed = followers.total(discounts)
        # If no count is discounted, nothing is left for unseen words; adding 1 to c(h) frees some.
        extra = (freed == 0) & unseen_exist
        totals = followers.total(r) + extra
        unseen_below = np.maximum(1 - followers.total(followers.lower_mass), 1e-15)
        alpha = (freed + extra) / totals / unseen_below
        return Estimate((r - discounts) / followers.spread(totals), alpha, r, totals, discounts)

    @cached_property
    def _discounts(self) -> Floats:
        """[order, r]: r − r*. Where r* is undefined or no smaller than r, a fixed discount."""
        table = np.zeros((self.order + 1, TRUSTED + 1))
        for order in range(1, self.order + 1):
            count_of_counts = self.counts.raw_count_of_counts[order]
            for r in range(1, TRUSTED):
                r_star = good_turing(r, count_of_counts) or r
                table[order, r] = (
                    r - r_star if r_star < r else leave_one_out_discount(count_of_counts)
                )
        return table

    def formula(self, at: FormulaValues) -> str:
        if not at.count:
            return f"r=0, α={figure(at.backoff_weight)}"
        return f"r={at.count}, r*={figure(at.count - at.discount)}/{at.context_count}"

    def remark(self, at: FormulaValues) -> str:
        r, alpha = at.count, f"α = {figure(at.backoff_weight)}"
        if not r:
            return f"{seen(at)}, so Katz backs off: the shorter context counts {alpha} times."
        count_of_counts = self.counts.raw_count_of_counts[at.order]
        r_star = figure(r - at.discount)
        if not at.discount:
            why = "That is often enough to trust: r* = r"
        elif (good_turing(r, count_of_counts) or r) < r:
            ratio = f"{count_of_counts[r + 1]}/{count_of_counts[r]}"
            why = f"Good-Turing makes that r* = {r + 1} × {ratio} = {r_star}"
        else:
            why = f"N({r}) and N({r + 1}) give no usable r*, so a fixed discount leaves {r_star}"
        return f"{seen(at)}. {why}. Katz stops here; only unseen words back off, with {alpha}."
