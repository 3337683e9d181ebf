"""Laplace and add-k: P(w | h) = (c(h w) + k) / (c(h) + k V).

As a backoff recursion: the mass is c(h w) / (c(h) + k V), and the weight k V / (c(h) + k V) goes
straight to the uniform distribution.
"""

from lm.explanation import Step
from lm.smoothing.derivation import Working, count_steps, number
from lm.smoothing.followers import Followers
from lm.smoothing.method import Estimate, FormulaValues, Method, figure, seen


class Laplace(Method):
    name = "laplace"
    needs_every_count = False
    title = "Laplace"
    summary = "Adds k, by default 1, to the count of every word in the vocabulary."
    parameters = ("add_k",)
    uses_lower_orders = False
    not_arpa_because = "it shares the spare mass evenly, and ARPA can only pass it to a lower order"

    @property
    def k(self) -> float:
        return self.given.add_k or 1.0

    def estimate(self, followers: Followers) -> Estimate:
        counts = followers.counts
        totals = followers.total(counts)
        added = self.k * self.vocabulary_size
        mass = counts / followers.spread(totals + added)
        return Estimate(mass, added / (totals + added), counts, totals)

    def formula(self, at: FormulaValues) -> str:
        return f"{at.count}/({at.context_count} + {figure(self.k * self.vocabulary_size)})"

    def remark(self, at: FormulaValues) -> str:
        k, size = f"{self.k:g}", self.vocabulary_size
        return (
            f"{seen(at)}. Each of {size:,} words gets {k} more, so in all it has "
            f"({at.count} + {k})/({at.context_count} + {k}×{size})."
        )

    def derive(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        k, size, total = number(self.k), self.vocabulary_size, at.context_count
        added, whole = f"{k} × {size}", f"({total} + {k} × {size})"
        note = "The part of the whole that the added counts make up."
        return [
            *count_steps(working, at.count, total),
            Step("k", "", "", self.k, "As given." if self.given.add_k else "Add-one."),
            Step("λ(h)", "k × V/(C(h) + k × V)", f"{added}/{whole}", at.backoff_weight, note),
            working.result("(C(h w) + k)/(C(h) + k × V)", f"({at.count} + {k})/{whole}"),
        ]
