"""Stupid backoff: S(w | h) = c(h w) / c(h) if c(h w) > 0, otherwise 0.4 S(w | h′).

Nothing is taken from the seen words to pay for the rest, so the scores do not sum to 1.
"""

import numpy as np

from lm.explanation import Step
from lm.smoothing.derivation import Working
from lm.smoothing.followers import Followers
from lm.smoothing.method import Estimate, FormulaValues, seen
from lm.smoothing.mle import MaximumLikelihood

PENALTY = 0.4


class StupidBackoff(MaximumLikelihood):
    name = "stupid-backoff"
    title = "stupid backoff"
    summary = "Relative frequency, times 0.4 for each step down. A score, not a probability."
    is_probability = False
    unseen_context_weight = PENALTY
    not_arpa_because = "its scores are not probabilities"

    def estimate(self, followers: Followers) -> Estimate:
        penalties = np.full(len(followers.contexts), PENALTY)
        return super().estimate(followers)._replace(backoff_weights=penalties)

    def remark(self, at: FormulaValues) -> str:
        if at.count:
            return f"{seen(at)}, and that share is the score."
        return f"{seen(at)}, so the score is {PENALTY} times that of the shorter context."

    def derive(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        *counts, result = super().derive(at, working, followers)
        if not at.count:
            lower, lower_number = working.lower
            result = working.result(f"{PENALTY} × {lower}", f"{PENALTY} × {lower_number}")
        return [*counts, result]
