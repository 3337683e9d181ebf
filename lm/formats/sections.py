"""A model in backoff form, an order at a time: P(w | h) and γ(h w) for each n-gram h w."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints
from lm.model.ngram_model import Model
from lm.model.scoring import score
from lm.text.vocabulary import END

ROWS_AT_A_TIME = 1 << 18


class Section(NamedTuple):
    """Some n-grams of one order."""

    rows: Ints  # in the trie
    probabilities: Floats
    backoff_weights: Floats  # of each n-gram as a context; unused at the top order

    def at(self, index: Ints | slice) -> "Section":
        return Section(self.rows[index], self.probabilities[index], self.backoff_weights[index])

    def blocks(self) -> Iterator["Section"]:
        for start in range(0, len(self.rows), ROWS_AT_A_TIME):
            yield self.at(slice(start, start + ROWS_AT_A_TIME))


def scored_blocks(model: Model, order: int) -> Iterator[Section]:
    """All the n-grams of an order, in blocks that bound memory."""
    size = len(model.trie.words[order])
    for start in range(0, size, ROWS_AT_A_TIME):
        rows = np.arange(start, min(size, start + ROWS_AT_A_TIME))
        # An n-gram's backoff weight is found by scoring a token after it; any token will do.
        padded = np.column_stack([model.trie.ngrams(order, rows), np.full(len(rows), END)])
        scores = score(model, padded.ravel(), np.tile(np.arange(order + 1), len(rows)))
        yield Section(
            rows,
            scores.probabilities[order - 1 :: order + 1].copy(),
            scores.backoff_weights[order :: order + 1].copy(),
        )


def whole_section(model: Model, order: int) -> Section:
    empty = Section(np.empty(0, np.int64), np.empty(0), np.empty(0))
    return Section(*map(np.concatenate, zip(empty, *scored_blocks(model, order), strict=True)))
