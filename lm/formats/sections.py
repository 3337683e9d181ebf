"""A model in backoff form, an order at a time: P(w | h) and γ(h w) for each n-gram h w.

Count pruning leaves out rare n-grams, and their mass goes to the context's backoff weight.
Discounts and totals stay those of the whole counts. With P̃ and γ̃ for the pruned model:

γ̃(h) = γ(h) + Σ α(w | h), over the words dropped       if the method interpolates, as in KenLM
P̃(w | h) = α(w | h) + γ̃(h) P̃(w | h′)

γ̃(h) = (1 − Σ P(w | h)) / (1 − Σ P̃(w | h′)), over the words kept       if it backs off
P̃(w | h) = P(w | h)
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints, Mask
from lm.counts.tables import Counts
from lm.errors import PredictorError
from lm.model.ngram_model import Model
from lm.model.scoring import score_ngrams
from lm.text.vocabulary import END, SPECIAL_TOKENS, UNKNOWN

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
        probabilities, _, weights = score_ngrams(model, padded)
        yield Section(rows, probabilities[:, -2].copy(), weights[:, -1].copy())


def kept_ngrams(model: Model, thresholds: Sequence[int]) -> dict[int, Mask]:
    """[order][row]: whether the n-gram's count is above the threshold of its order.

    The last threshold also holds for higher orders.
    """
    if not isinstance(model.table, Counts):
        raise PredictorError("Pruning goes by counts, and an imported model has none.")
    if not 0 < len(thresholds) <= model.order:
        raise PredictorError(
            f"Give at most one pruning threshold an order: this is a {model.order}-gram model."
        )
    # This keeps the context and the suffix of every n-gram that is kept.
    if any(lower > higher for lower, higher in pairwise([0, *thresholds])):
        raise PredictorError(
            "Pruning thresholds must be 0 or more, and must not fall as the order rises: 0,1,1."
        )
    kept = {}
    for order in range(1, model.order + 1):
        counts = model.table.raw[order][:]
        threshold = thresholds[min(order, len(thresholds)) - 1]
        kept[order] = counts > (threshold or -1)  # 0 keeps even a word that was never seen
    kept[1][: len(SPECIAL_TOKENS)] = True
    return kept


def pruned_sections(model: Model, kept: dict[int, Mask]) -> Iterator[Section]:
    """The kept n-grams of each order, from the unigrams up."""
    trie, lower = model.trie, _whole_section(model, 1)
    pruned_lower = _pruned_unigrams(model, kept[1])
    suffixes: Ints = np.empty(0, np.int64)  # for each n-gram h w, the row of h′ w
    for order in range(2, model.order + 1):
        section, contexts = _whole_section(model, order), trie.parents(order)
        words = trie.words[order].astype(np.int64)
        if order == 2:
            suffixes = words
        else:
            wanted = suffixes[contexts] * trie.vocabulary_size + words
            suffixes = trie.keys(order - 1).searchsorted(wanted)
        if model.method.interpolates:
            passed_on = lower.backoff_weights[contexts] * lower.probabilities[suffixes]
            mass = np.maximum(section.probabilities - passed_on, 0)
            dropped = np.bincount(contexts, mass * ~kept[order], len(lower.rows))
            weights: Floats = lower.backoff_weights + dropped
            probabilities = mass + weights[contexts] * pruned_lower[suffixes]
        else:
            probabilities = section.probabilities
            left, left_below = (
                1 - np.bincount(contexts, values * kept[order], len(lower.rows))
                for values in (probabilities, pruned_lower[suffixes])
            )
            weights = np.maximum(left, 0) / np.maximum(left_below, 1e-15)
        yield Section(lower.rows, pruned_lower, weights).at(np.flatnonzero(kept[order - 1]))
        lower, pruned_lower = section, probabilities
    top = Section(lower.rows, pruned_lower, lower.backoff_weights)
    yield top.at(np.flatnonzero(kept[model.order]))


def _whole_section(model: Model, order: int) -> Section:
    empty = Section(np.empty(0, np.int64), np.empty(0), np.empty(0))
    return Section(*map(np.concatenate, zip(empty, *scored_blocks(model, order), strict=True)))


def _pruned_unigrams(model: Model, kept: Mask) -> Floats:
    """A dropped word leaves the vocabulary, so its whole probability is handed on."""
    probabilities = model.unigram * kept
    freed = model.unigram[~kept].sum()
    if model.method.interpolates:  # to the uniform distribution over the tokens that are left
        is_predicted = kept & (model.uniform > 0)
        probabilities[is_predicted] += freed / np.count_nonzero(is_predicted)
    else:
        probabilities[UNKNOWN] += freed
    return probabilities
