"""An imported model: P(w | h) = p(h w) if the file lists h w, otherwise b(h) P(w | h′).

The file holds log10 of each probability p and each backoff weight b.
"""

import math

import numpy as np

from lm.arrays import Floats
from lm.counts.tables import BackoffTable
from lm.explanation import Step
from lm.smoothing.derivation import Working, number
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

    def derive(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        if at.mass:
            note = "The file lists the logarithm."
            return [working.result("", f"10^({math.log10(at.mass):.6f})", note)]
        weight, (lower, lower_number) = at.backoff_weight, working.lower
        if not weight:
            return [working.result("", "", "The file does not list it.")]
        note = "The file lists the logarithm of this backoff weight, but not the n-gram."
        return [
            Step("α(h)", "", f"10^({math.log10(weight):.6f})", weight, note),
            working.result(f"α(h) × {lower}", f"{number(weight)} × {lower_number}"),
        ]


def _power(logarithms: Floats) -> Floats:
    return np.power(10.0, logarithms, dtype=np.float64)
