"""The interface of a smoothing method: P(w | h) = α(w | h) + γ(h) P(w | h′).

A method gives the mass α for each word seen after a context, and the context's backoff weight γ.
`lm.model.backoff` runs the recursion.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from lm.arrays import Floats, Ints
from lm.counts.tables import BackoffTable, Counts, never_predicted
from lm.errors import PredictorError, out_of_range
from lm.explanation import Step
from lm.smoothing.derivation import Working
from lm.smoothing.followers import Followers
from lm.text.vocabulary import END, SPECIAL_TOKENS, UNKNOWN


@dataclass(frozen=True)
class Parameters:
    """Values given by the user. A method works out those that are None."""

    add_k: float | None = None
    discount: float | None = None
    weights: tuple[float, ...] | None = None  # highest order first
    vocabulary_size: int | None = None  # V, for any method, if there are words beyond those seen

    def __post_init__(self) -> None:
        if self.add_k is not None and not 1e-12 <= self.add_k <= 1e12:
            raise out_of_range("add_k", "The k of add-k", "be above 0, such as 1 or 0.01")
        if self.discount is not None and not 0 <= self.discount <= 1:
            raise PredictorError("The discount must be at least 0 and at most 1, such as 0.75.")
        if self.weights is not None and not (
            all(weight >= 0 for weight in self.weights) and 0 < math.fsum(self.weights) <= 1 + 1e-9
        ):
            raise PredictorError("The weights must not be negative, and must sum to at most 1.")

    def at_order(self, order: int) -> "Parameters":
        """The same, with the weights made to fit another top order.

        Orders that are cut off hand their weight to the rest, as they do after an unseen context.
        Orders that are added get none.
        """
        if self.weights is None or len(self.weights) == order:
            return self
        kept, left = self.weights[-order:], 1 - math.fsum(self.weights[:-order])
        if math.fsum(kept) > 0:
            weights = tuple(weight / max(left, math.fsum(kept)) for weight in kept)
        else:  # nothing was given to these orders, so the highest of them answers alone
            weights = (1.0, *kept[1:])
        return replace(self, weights=(0.0,) * (order - len(weights)) + weights)


class Estimate(NamedTuple):
    """A method's result for some contexts of one order."""

    mass: Floats  # for each follower: α(w | h)
    backoff_weights: Floats  # for each context: γ(h)
    counts: Ints | None = None  # for each follower: the count that the method uses
    context_counts: Floats | None = None  # for each context: the sum of those counts
    discounts: Floats | None = None  # for each follower: what is taken off its count
    added_counts: Ints | None = None  # for each context: what Katz adds to its count
    left_over: Floats | None = None  # for each context: 1 − Σ α(w | h), where that is not γ(h)


@dataclass(frozen=True)
class FormulaValues:
    """The numbers that go into a method's formula, for one word after one context."""

    order: int
    opens_sentence: bool  # the context begins with <s>
    count: int
    raw_count: int
    context_count: int
    followers: int  # different words seen after the context
    discount: float
    backoff_weight: float
    mass: float
    added_count: int = 0
    left_over: float | None = None
    reach: float = 1.0  # the product of the backoff weights of the longer contexts


class Method(ABC):
    """A smoothing method, set up for some counts and a top order."""

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    parameters: ClassVar[tuple[str, ...]] = ()  # the fields of Parameters that it reads
    interpolates: ClassVar[bool] = True  # False: the first order that saw the word answers alone
    uses_lower_orders: ClassVar[bool] = True  # False: γ leads to the uniform distribution
    needs_lower_mass: ClassVar[bool] = False  # `estimate` reads `Followers.lower_mass`
    is_probability: ClassVar[bool] = True  # False: its scores do not sum to 1
    formula_is_weighted: ClassVar[bool] = False  # `formula` includes `FormulaValues.reach`
    unseen_context_weight: ClassVar[float] = 1.0  # γ for a context that was never seen
    needs_every_count: ClassVar[bool] = True  # it asks how many n-grams there are of some kind
    not_arpa_because: ClassVar[str] = ""  # if set, the reason why it can't be exported

    def __init__(self, table: Counts | BackoffTable, order: int, given: Parameters) -> None:
        self.table = table
        self.order = order
        self.given = given
        self.never_predicted = never_predicted(table.conventions)
        own = table.trie.vocabulary_size - len(self.never_predicted)
        self.vocabulary_size = own if given.vocabulary_size is None else given.vocabulary_size
        if not own <= self.vocabulary_size <= 10**12:
            marks = [SPECIAL_TOKENS[t] for t in (UNKNOWN, END) if t not in self.never_predicted]
            counting = f", counting {' and '.join(marks)}" if marks else ""
            needed = f"be from {own:,} to 10^12: the model has {own:,} tokens{counting}"
            raise out_of_range("vocabulary_size", "--vocabulary-size", needed)

    @property
    def counts(self) -> Counts:
        assert isinstance(self.table, Counts)
        return self.table

    @abstractmethod
    def estimate(self, followers: Followers) -> Estimate: ...

    @abstractmethod
    def formula(self, at: FormulaValues) -> str:
        """The word's mass at this level, with the numbers put in."""

    @abstractmethod
    def remark(self, at: FormulaValues) -> str:
        """The same in plain words."""

    @abstractmethod
    def derive(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        """P(w | h) from the counts and P(w | h′), with every figure on the way."""


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def figure(value: float) -> str:
    return f"{value:.3g}" if value < 100 else f"{value:.0f}"


def seen(at: FormulaValues) -> str:
    """“Seen 3 times in 40”: the words with which most remarks begin."""
    if not at.raw_count:
        return f"Not among the {at.context_count:,} seen here"
    return f"Seen {times(at.raw_count)} in {at.context_count:,}"
