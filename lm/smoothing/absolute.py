"""Absolute discounting: P(w | h) = max(c(h w) − D, 0) / c(h) + (D T(h) / c(h)) P(w | h′).

T(h) is the number of different words seen after h, so the weight is exactly what was taken off.
"""

from typing import ClassVar

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import Step
from lm.smoothing.derivation import (
    Working,
    count_of_counts_steps,
    count_steps,
    leave_one_out_step,
    number,
    types_step,
)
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
        return np.asarray(self.counts.raw_count_of_counts[order])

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
        if not at.backoff_weight:
            return f"{seen(at)}. The discount is 0, so nothing is spared for unseen words."
        if not at.count:
            return f"{seen(at)}. It shares in what is taken off the words that were."
        return f"{seen(at)}; {figure(at.discount)} is taken off, to spare some for other words."

    def derive(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        c, (lower, lower_number) = self.count_symbol(at), working.lower
        steps = self.count_steps(at, working)
        if not at.context_count:
            return [*steps, working.result(lower, "", "This context has no count to share out.")]
        formula, numbers = f"λ(h) × {lower}", f"{number(at.backoff_weight)} × {lower_number}"
        if at.count:
            formula = f"({c}(h w) − {self.discount_symbol(at)})/{c}(h) + {formula}"
            numbers = f"({at.count} − {number(at.discount)})/{at.context_count} + {numbers}"
        steps += self.weight_steps(at, working, followers)
        return [*steps, working.result(formula, numbers)]

    def count_symbol(self, at: FormulaValues) -> str:
        return "C"

    def discount_symbol(self, at: FormulaValues) -> str:
        return "D"

    def count_steps(self, at: FormulaValues, working: Working) -> list[Step]:
        return count_steps(working, at.count, at.context_count)

    def count_of_counts_steps(self, at: FormulaValues, largest: int) -> list[Step]:
        symbol = self.count_symbol(at)
        counted = "count" if symbol == "C" else f"count {symbol} ="
        counts = range(1, largest + 1)
        return count_of_counts_steps(at.order, self.count_of_counts(at.order), counts, counted)

    def weight_steps(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        """From the counts of counts to the discount, and from that to λ(h)."""
        if self.given.discount is None:
            steps = self.count_of_counts_steps(at, 2)
            steps.append(leave_one_out_step(self.count_of_counts(at.order)))
        else:
            steps = [Step("D", "", "", self.given.discount, "As given.")]
        types = types_step(working, followers, self.counts_used(followers))
        numbers = f"{number(steps[-1].value)} × {types.value}/{at.context_count}"
        formula = f"D × T/{self.count_symbol(at)}(h)"
        return [*steps, types, Step("λ(h)", formula, numbers, at.backoff_weight)]
