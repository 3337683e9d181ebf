"""Witten-Bell: P(w | h) = (c(h w) + T(h) P(w | h′)) / (c(h) + T(h)).

T(h) is the number of different words seen after h: how often h was followed by something new.
"""

from lm.explanation import Step
from lm.smoothing.derivation import Working, count_steps, number, types_step
from lm.smoothing.followers import Followers
from lm.smoothing.method import Estimate, FormulaValues, Method, seen, times


class WittenBell(Method):
    name = "witten-bell"
    title = "Witten-Bell"
    summary = "A context that was often followed by something new passes more to the next order."

    def estimate(self, followers: Followers) -> Estimate:
        counts, types = followers.counts, followers.sizes
        totals = followers.total(counts)
        mass = counts / followers.spread(totals + types)
        return Estimate(mass, types / (totals + types), counts, totals)

    def formula(self, at: FormulaValues) -> str:
        return f"{at.count}/({at.context_count} + {at.followers})"

    def remark(self, at: FormulaValues) -> str:
        return (
            f"{seen(at)}. A new word turned up here {times(at.followers)}, "
            "and that much is kept for the shorter context."
        )

    def derive(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        total, (lower, lower_number) = f"({at.context_count} + {at.followers})", working.lower
        return [
            *count_steps(working, at.count, at.context_count),
            types_step(working, followers, followers.counts),
            Step("λ(h)", "T/(C(h) + T)", f"{at.followers}/{total}", at.backoff_weight),
            working.result(
                f"C(h w)/(C(h) + T) + λ(h) × {lower}",
                f"{at.count}/{total} + {number(at.backoff_weight)} × {lower_number}",
            ),
        ]
