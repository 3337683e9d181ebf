"""Maximum likelihood: P(w | h) = c(h w) / c(h).

After a context that was never seen this is 0/0, so the longest seen context answers.
"""

import numpy as np

from lm.explanation import Step
from lm.smoothing.derivation import Working, count_steps
from lm.smoothing.followers import Followers
from lm.smoothing.method import Estimate, FormulaValues, Method, seen


class MaximumLikelihood(Method):
    name = "mle"
    needs_every_count = False
    title = "maximum likelihood"
    summary = "Relative frequency. What was never seen has probability zero."
    interpolates = False
    not_arpa_because = "it gives probability zero, which has no logarithm"

    def estimate(self, followers: Followers) -> Estimate:
        counts = followers.counts
        totals = followers.total(counts)
        return Estimate(counts / followers.spread(totals), np.zeros(len(totals)), counts, totals)

    def formula(self, at: FormulaValues) -> str:
        return f"{at.count}/{at.context_count}"

    def remark(self, at: FormulaValues) -> str:
        if at.count:
            return f"{seen(at)}, and that share is the whole answer."
        return f"{seen(at)}. Maximum likelihood saves nothing for the unseen, so it stays zero."

    def derive(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        result = working.result("C(h w)/C(h)", self.formula(at))
        return [*count_steps(working, at.count, at.context_count), result]
