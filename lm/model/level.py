"""One order of the backoff recursion: what a method gives the words seen after some contexts."""

from functools import cached_property
from typing import Self

import numpy as np

from lm.arrays import Floats, Ints, index_of
from lm.smoothing.followers import Followers
from lm.smoothing.method import FormulaValues, Method

FIRST = np.zeros(1, dtype=np.int64)  # the row of the empty context, or the slot of a lone one


class Level:
    """A method's estimate for some contexts of one order, given as `rows` of the order below.

    Katz also needs the level of the next shorter contexts: `lower.followers.contexts[slot]` is a
    context without its first token, for the slot at the same index of `slots`.
    """

    def __init__(
        self, method: Method, order: int, rows: Ints, lower: Self | None = None, slots: Ints = FIRST
    ) -> None:
        self.followers = followers = Followers(method.table, order, rows)
        if method.needs_lower_mass and lower is None:
            followers.lower_mass = np.full(len(followers.words), 1 / method.vocabulary_size)
        elif method.needs_lower_mass and lower is not None:
            found = lower.followers.find(followers.spread(slots), followers.words)
            followers.lower_mass = lower.mass[found]
        self.estimate = method.estimate(followers)
        self.words = followers.words
        self.mass: Floats = self.estimate.mass
        # For each follower, P(w | h) − γ(h) P(w | h′). That is its mass if the method interpolates;
        # otherwise `BackoffPath.multiplied_out` works it out on first use.
        self.additions = self.mass

    # The methods below are for a level that holds a single context.

    @property
    def backoff_weight(self) -> float:
        return float(self.estimate.backoff_weights.item(0))

    @cached_property
    def raw_total(self) -> int:
        """How often the context was seen; 0 if the model has no counts."""
        return 0 if self.estimate.context_counts is None else int(self.followers.counts.sum())

    def formula_values(self, word: int, opens_sentence: bool, reach: float = 1.0) -> FormulaValues:
        index, estimate = index_of(self.words, word), self.estimate

        def of_word(values: Floats | None) -> float:
            return float(values[index]) if index >= 0 and values is not None else 0.0

        counted = estimate.context_counts is not None
        return FormulaValues(
            order=self.followers.order,
            opens_sentence=opens_sentence,
            count=int(of_word(estimate.counts)),
            raw_count=int(of_word(self.followers.counts)) if counted else 0,
            context_count=0 if estimate.context_counts is None else int(estimate.context_counts[0]),
            followers=len(self.words),
            discount=of_word(estimate.discounts),
            backoff_weight=self.backoff_weight,
            mass=of_word(self.mass),
            added_count=0 if estimate.added_counts is None else int(estimate.added_counts[0]),
            left_over=None if estimate.left_over is None else float(estimate.left_over[0]),
            reach=reach,
        )
