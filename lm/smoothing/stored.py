"""An imported model: P(w | h) = p(h w) if the file lists h w, otherwise b(h) P(w | h′).

The file holds log10 of each probability p and each backoff weight b.
"""

import numpy as np

from lm.arrays import Floats
from lm.counts.tables import BackoffTable
from lm.smoothing.followers import Followers
from lm.smoothing.method import Estimate, FormulaValues, Method, figure


class Stored(Method):
    name = "stored"
    title = "stored probabilities"
    summary = "The probabilities and backoff weights of an imported file."
    interpolates = False

    def estimate(self, followers: Followers) -> Estimate:
        table, order = self.table, followers.order
        assert isinstance(table, BackoffTable)
        mass = _power(table.log_probabilities[order][followers.rows])
        if order == 1:
            return Estimate(mass, np.zeros(1))
        return Estimate(mass, _power(table.log_backoffs[order - 1][followers.contexts]))

    def formula(self, at: FormulaValues) -> str:
        return f"listed: {figure(at.mass)}" if at.mass else "not listed"

    def remark(self, at: FormulaValues) -> str:
        if at.mass:
            return "The model lists this n-gram with its probability, so no lower order is asked."
        return f"Not listed, so the shorter context counts {figure(at.backoff_weight)} times."


def _power(logarithms: Floats) -> Floats:
    return np.power(10.0, logarithms, dtype=np.float64)
