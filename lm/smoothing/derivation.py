"""What a method needs to derive its figures from counts, and the steps that several share.

The notation is Jurafsky and Martin's: C for counts, N₁ for counts of counts, λ for backoff weights.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from lm.arrays import Ints
from lm.explanation import Step
from lm.smoothing.followers import Followers
from lm.smoothing.good_turing import leave_one_out_discount
from lm.text.spacing import plain
from lm.text.vocabulary import Vocabulary

LISTED = 8  # a longer list of words is cut
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Working:
    """One word at one level of a backoff path. Order 0 is the even share."""

    order: int
    ids: tuple[int, ...]  # h w
    names: tuple[str, ...]
    vocabulary: Vocabulary
    symbol: str  # such as P(tea | we buy)
    probability: float
    below: "Working | None" = None
    sentence_marks: bool = True
    is_top: bool = False  # no longer context was seen

    @property
    def lower(self) -> tuple[str, str]:
        """P(w | h′) as a symbol and as a number."""
        assert self.below is not None
        return self.below.symbol, number(self.below.probability)

    def result(self, formula: str, numbers: str, note: str = "") -> Step:
        return Step(self.symbol, formula, numbers, self.probability, note)

    def listed(self, words: Ints) -> str:
        names = [f"“{plain(self.vocabulary[word])}”" for word in words[:LISTED].tolist()]
        more = f" and {len(words) - LISTED:,} more" if len(words) > LISTED else ""
        return ", ".join(names) + more


def number(value: float) -> str:
    """Four digits, and more just below 1, so that 1 − x keeps its four."""
    if value >= 1000:
        return f"{value:.0f}"
    nines = math.floor(-math.log10(1 - value)) if 0.9 < value < 1 - 1e-12 else 0
    return f"{value:.{4 + nines}g}"


def subscript(index: int) -> str:
    return str(index).translate(_LOWERED)


def count_steps(working: Working, count: int, context_count: int) -> list[Step]:
    context = " ".join(working.names[:-1])
    if working.sentence_marks:
        note = "" if context else "All the tokens of the text, with each </s> but no <s>."
    else:
        note = "Only where a token follows it." if context else "All the tokens of the text."
    return [
        Step("C(h w)", f"C({' '.join(working.names)})", "", count),
        Step("C(h)", f"C({context})" if context else "", "", context_count, note),
    ]


def types_step(working: Working, followers: Followers, counts: Ints) -> Step:
    """T, the number of followers with one of `counts`."""
    words = followers.words[(-counts).argsort(kind="stable")][: (counts > 0).sum()]
    note = "The different words" + " after h" * (working.order > 1)
    note += " whose count here is above 0" * (len(words) < len(counts))
    note += f": {working.listed(words)}." if working.order > 1 else "."
    return Step("T", "", "", len(words), note)


def count_of_counts_steps(
    order: int, count_of_counts: Ints, counts: Sequence[int], counted: str = "count"
) -> list[Step]:
    """N(r) for each r of `counts`; the first says what they are."""
    note = f"How many {order}-grams have the {counted} {counts[0]}."
    return [
        Step(f"N{subscript(r)}", "", "", int(count_of_counts[r]), note * (r == counts[0]))
        for r in counts
    ]


def leave_one_out_step(count_of_counts: Ints, symbol: str = "D", note: str = "") -> Step:
    once, twice = count_of_counts[1:3].tolist()
    value = leave_one_out_discount(count_of_counts)
    if not (once and twice):
        return Step(symbol, "", "", value, f"{note} A fallback, as N₁ or N₂ is 0.".lstrip())
    return Step(symbol, "N₁/(N₁ + 2 × N₂)", f"{once}/({once} + 2 × {twice})", value, note)
