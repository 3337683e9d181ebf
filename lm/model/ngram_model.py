"""An n-gram model over token ids: a table of n-grams, a smoothing method and a top order."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property, lru_cache

import numpy as np

from lm.arrays import Floats, Ints
from lm.counts.tables import BackoffTable, Counts
from lm.counts.trie import MISSING
from lm.errors import ArgumentError, PredictorError
from lm.model.backoff import BackoffPath, back_off
from lm.model.level import FIRST, Level
from lm.smoothing import DEFAULT_METHOD, METHODS, method_named
from lm.smoothing.method import Method, Parameters
from lm.smoothing.stored import Stored
from lm.text.vocabulary import START
from lm.weak import weakly

CACHED_LEVELS = 2048


class Model:
    """Making one is instant, as each level is worked out from the counts when first needed."""

    def __init__(
        self,
        table: Counts | BackoffTable,
        smoothing: str | None = None,
        order: int | None = None,
        parameters: Parameters | None = None,
    ) -> None:
        self.table = table
        self.trie = table.trie
        self.order = self.trie.order if order is None else order
        if not 1 <= self.order <= self.trie.order:
            problem = f"This model has orders 1 to {self.trie.order}, not {self.order}."
            raise ArgumentError(
                f"{problem} A higher order needs a model trained at that order.",
                f"{problem} A higher order needs training with --order.",
            )
        self.method = _method(table, smoothing, self.order, parameters or Parameters())
        self._level = lru_cache(maxsize=CACHED_LEVELS)(weakly(self._find_level))

    def path(self, context: Sequence[int]) -> BackoffPath:
        """The backoff path after `context`: token ids of one sentence, from <s> at the earliest."""
        context = tuple(context[max(0, len(context) - self.order + 1) :])
        if context[:1] == (START,) and not self.table.conventions.sentence_marks:
            context = context[1:]
        top = len(context) + 1
        orders = range(1 if self.method.uses_lower_orders else top, top + 1)
        levels = {n: self._level(context[top - n :]) for n in orders}
        return BackoffPath(self.method, context, levels)

    def base(self, path: BackoffPath) -> Floats:
        """The distribution at the bottom of `path`, which no context has a part in."""
        return self.unigram if 1 in path.levels else self.uniform

    def distribution(self, context: Sequence[int]) -> Floats:
        path = self.path(context)
        return path.distribution(self.base(path))

    @cached_property
    def uniform(self) -> Floats:
        shares = np.full(self.trie.vocabulary_size, 1 / self.method.vocabulary_size)
        shares[self.method.never_predicted] = 0
        return shares

    @cached_property
    def unigram(self) -> Floats:
        level = self.unigram_level
        mass, seen = np.zeros(len(self.uniform)), np.zeros(len(self.uniform), dtype=bool)
        mass[level.words], seen[level.words] = level.mass, True
        return back_off(mass, level.estimate.backoff_weights, seen, self.uniform, self.method)

    @cached_property
    def is_unigram(self) -> Ints:
        """1 for each token that the lowest order has seen."""
        is_seen = np.zeros(self.trie.vocabulary_size, dtype=np.uint8)
        is_seen[self.unigram_level.words] = 1
        return is_seen

    @cached_property
    def unigram_level(self) -> Level:
        return Level(self.method, 1, FIRST)

    def _find_level(self, context: tuple[int, ...]) -> Level | None:
        if not context:
            return self.unigram_level
        row = self.trie.find(context)
        children = self.trie.children[len(context)]
        # An imported context may have a backoff weight and no followers.
        if row == MISSING or (children.item(row) == children.item(row + 1) and self.is_counted):
            return None
        lower = self._level(context[1:]) if self.method.needs_lower_mass else None
        return Level(self.method, len(context) + 1, np.array([row]), lower)

    @property
    def is_counted(self) -> bool:
        return isinstance(self.table, Counts)


def lacks(counts: Counts, method: type[Method], given: Parameters) -> str:
    """What the method needs that a file of counts did not have; or nothing."""
    if counts.is_partial and method.needs_every_count:
        return (
            "every n-gram of the text, and the file of counts leaves some out. "
            "Use mle, laplace, stupid-backoff, or interpolation with weights"
        )
    needs_text = "weights" in method.parameters and given.weights is None and not len(counts.sample)
    return "text to fit its weights on, or else the weights" if needs_text else ""


def _method(
    table: Counts | BackoffTable, smoothing: str | None, order: int, given: Parameters
) -> Method:
    method: type[Method]
    if isinstance(table, Counts):
        method = method_named(smoothing or ("mle" if table.is_partial else DEFAULT_METHOD))
        if lacking := lacks(table, method, given):
            raise PredictorError(f"{method.title[0].upper()}{method.title[1:]} needs {lacking}.")
    elif smoothing in (None, Stored.name):
        method = Stored
    else:
        raise PredictorError(
            "An imported model holds probabilities, not counts, so its smoothing can't be changed."
        )
    if method is Stored and given.vocabulary_size is not None:
        raise PredictorError("An imported model holds probabilities, so its vocabulary is fixed.")
    for name, value in asdict(given).items():
        if value is not None and name not in (*method.parameters, "vocabulary_size"):
            takers = [m.name for m in METHODS.values() if name in m.parameters]
            raise ArgumentError(
                f"{name} goes with smoothing={' or '.join(map(repr, takers))}.",
                f"--{name.replace('_', '-')} goes with --smoothing {' or '.join(takers)}.",
            )
    return method(table, order, given)
