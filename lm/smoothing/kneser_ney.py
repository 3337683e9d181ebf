"""Kneser-Ney: P(w | h) = max(c*(h w) − D, 0) / c*(h) + (D T(h) / c*(h)) P(w | h′).

c*(h w) = c(h w)          at the top order
        = N1+(• h w)      below it: the number of different words seen before h w

c*(h) sums c*(h w) over all w, and T(h) is the number of different words seen after h. A lower order
matters when the longer context is new, so it should favour words that turn up in many contexts.
"""

from lm.arrays import Ints
from lm.smoothing.absolute import AbsoluteDiscounting
from lm.smoothing.followers import Followers
from lm.smoothing.method import FormulaValues, times


class KneserNey(AbsoluteDiscounting):
    name = "kneser-ney"
    title = "Kneser-Ney"
    summary = "Absolute discounting; lower orders count how many different words come before."

    def counts_used(self, followers: Followers) -> Ints:
        return followers.counts if followers.order == self.order else followers.continuations

    def count_of_counts(self, order: int) -> Ints:
        counts = self.counts
        by_order = (
            counts.raw_count_of_counts
            if order == self.order
            else counts.continuation_count_of_counts
        )
        count_of_counts: Ints = by_order[order]
        return count_of_counts

    def remark(self, at: FormulaValues) -> str:
        if at.order == self.order or at.opens_sentence or not at.count:
            return super().remark(at)
        words = "1 word" if at.count == 1 else f"{at.count:,} different words"
        return f"Follows {words} (seen {times(at.raw_count)}); the variety is what counts."
