"""Modified Kneser-Ney: P(w | h) = (r − D(r)) / c*(h) + γ(h) P(w | h′), where r = c*(h w).

D(r) = r − (r + 1) Y N(r + 1) / N(r)        for r = 1, 2 and 3; larger counts take D(3)
Y    = N(1) / (N(1) + 2 N(2))
γ(h) = Σ D(c*(h w)) / c*(h)                 over the words seen after h

c* is as in Kneser-Ney. Chen and Goodman found that one discount does not suit all counts.
"""

from functools import cached_property

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import Step
from lm.smoothing.derivation import Working, leave_one_out_step, number, subscript
from lm.smoothing.followers import Followers
from lm.smoothing.kneser_ney import KneserNey
from lm.smoothing.method import FormulaValues

FALLBACK = (0.0, 0.5, 1.0, 1.5)  # for text too small or too regular to estimate from
_CLASSES = {1: "₁", 2: "₂", 3: "₃₊"}  # the counts that have a discount of their own


class ModifiedKneserNey(KneserNey):
    name = "modified-kneser-ney"
    title = "modified Kneser-Ney"
    summary = "Kneser-Ney with separate discounts for counts of 1, 2, and 3 or more."
    parameters = ()

    def discounts(self, order: int, counts: Ints) -> Floats:
        return self._tables[order].take(counts, mode="clip")

    @cached_property
    def _tables(self) -> dict[int, Floats]:
        return {n: np.array(_discounts(self.count_of_counts(n))) for n in range(1, self.order + 1)}

    def discount_symbol(self, at: FormulaValues) -> str:
        return f"D{_CLASSES[min(at.count, 3)]}"

    def weight_steps(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        count_of_counts, c = self.count_of_counts(at.order), self.count_symbol(at)
        n, discounts = count_of_counts.tolist(), _discounts(count_of_counts)
        steps = self.count_of_counts_steps(at, 4)
        if discounts is FALLBACK:
            note = "A fallback for all three: these counts of counts give no usable discounts."
            for r, name in _CLASSES.items():
                steps.append(Step(f"D{name}", "", "", discounts[r], note * (r == 1)))
        else:
            steps.append(y := leave_one_out_step(count_of_counts, "Y"))
            for r, name in _CLASSES.items():
                formula = f"{r} − {r + 1} × Y × N{subscript(r + 1)}/N{subscript(r)}"
                numbers = f"{r} − {r + 1} × {number(y.value)} × {n[r + 1]}/{n[r]}"
                steps.append(Step(f"D{name}", formula, numbers, discounts[r]))
        types = np.bincount(np.minimum(self.counts_used(followers), 3), minlength=4).tolist()
        note = f"How many words v have {c}(h v) = 1; then 2, and 3 or more."
        for r, name in _CLASSES.items():
            steps.append(Step(f"T{name}", "", "", types[r], note * (r == 1)))
        formula = " + ".join(f"D{name} × T{name}" for name in _CLASSES.values())
        numbers = " + ".join(f"{number(discounts[r])} × {types[r]}" for r in _CLASSES)
        numbers = f"({numbers})/{at.context_count}"
        return [*steps, Step("λ(h)", f"({formula})/{c}(h)", numbers, at.backoff_weight)]


def _discounts(count_of_counts: Ints) -> tuple[float, ...]:
    n = count_of_counts.tolist()
    if not (n[1] and n[2] and n[3]):
        return FALLBACK
    y = n[1] / (n[1] + 2 * n[2])
    discounts = {r: r - (r + 1) * y * n[r + 1] / n[r] for r in (1, 2, 3)}
    # A discount of exactly zero could leave a context nothing to pass on.
    return (0.0, *discounts.values()) if all(0 < d <= r for r, d in discounts.items()) else FALLBACK
