"""Katz backoff with Good-Turing discounts.

P(w | h) = d(r) r / c(h)      if r = c(h w) > 0
         = α(h) P(w | h′)     otherwise

d(r) is Good-Turing's r* / r, rescaled so that counts above the cut-off k can keep d(r) = 1
α(h) = (1 − Σ P(w | h)) / (1 − Σ P(w | h′)), both sums over the words seen after h
"""

from functools import cached_property

import numpy as np

from lm.arrays import Floats
from lm.explanation import Step
from lm.smoothing.derivation import Working
from lm.smoothing.followers import Followers
from lm.smoothing.good_turing import CUT_OFF, good_turing, katz_ratios, leave_one_out_discount
from lm.smoothing.katz_derivation import katz_steps
from lm.smoothing.method import Estimate, FormulaValues, Method, figure, seen


class Katz(Method):
    name = "katz"
    title = "Katz backoff"
    summary = "Good-Turing counts at the longest context that saw the word; no lower order adds."
    interpolates = False
    needs_lower_mass = True

    def estimate(self, followers: Followers) -> Estimate:
        r = followers.counts
        discounts = self._discounts[followers.order][np.minimum(r, CUT_OFF + 1)]
        unseen_exist = followers.sizes < self.vocabulary_size
        discounts *= followers.spread(unseen_exist)
        freed = followers.total(discounts)
        # If no count is discounted, nothing is left for unseen words; adding 1 to c(h) frees some.
        extra = (freed == 0) & unseen_exist
        totals = followers.total(r)
        mass = (r - discounts) / followers.spread(totals + extra)
        left_over = (freed + extra) / (totals + extra)
        alpha = left_over / np.maximum(1 - followers.total(followers.lower_mass), 1e-15)
        return Estimate(mass, alpha, r, totals, discounts, extra.astype(np.int8), left_over)

    @cached_property
    def ratios(self) -> list[dict[int, float]]:
        """[order][r]: d(r) for r up to k."""
        return [katz_ratios(counts) for counts in self.counts.raw_count_of_counts]

    @cached_property
    def _discounts(self) -> Floats:
        """[order, r]: r − d(r) r. An order without usable d(r) takes a fixed D off instead."""
        table = np.zeros((self.order + 1, CUT_OFF + 2))
        for order in range(1, self.order + 1):
            for r, ratio in self.ratios[order].items():
                table[order, r] = r - ratio * r
            if not self.ratios[order]:
                table[order, 1:-1] = leave_one_out_discount(self.counts.raw_count_of_counts[order])
        return table

    def formula(self, at: FormulaValues) -> str:
        total = f"({at.context_count} + 1)" if at.added_count else at.context_count
        if not at.discount:
            return f"{at.count}/{total}"
        if ratios := self.ratios[at.order]:
            return f"{figure(ratios[at.count])} × {at.count}/{total}"
        return f"({at.count} − {figure(at.discount)})/{total}"

    def remark(self, at: FormulaValues) -> str:
        r, ratios = at.count, self.ratios[at.order]
        added = " No count here is discounted, so 1 is added to the total, for unseen words."
        added *= at.added_count
        if not r:
            alpha = figure(at.backoff_weight)
            return f"{seen(at)}, so Katz backs off to α = {alpha} times the shorter context.{added}"
        if r > (k := len(ratios) or CUT_OFF):
            why = f"That is above the cut-off k = {k}, so it is kept whole"
        elif not at.discount:
            why = "Every word was seen here, so nothing is set aside"
        elif ratios:
            r_star = figure(good_turing(r, self.counts.raw_count_of_counts[at.order]) or 0)
            why = f"From r* = {r_star} and the cut-off k = {k}, it keeps d = {figure(ratios[r])}"
        else:
            why = f"The counts of counts give no usable d, so {figure(at.discount)} is taken off"
        return f"{seen(at)}. {why}.{added}"

    def derive(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        return katz_steps(at, working, followers, self.counts.raw_count_of_counts[at.order])
