"""The exact top words of a mixture, without working out the probability of every word."""

import numpy as np

from lm.arrays import Floats, Ints, run_starts
from lm.document import MAX_NEW_WORDS
from lm.mixture import Blend
from lm.path import ZERO
from lm.sources.source import Background
from lm.vocabulary import Vocabulary

COMMON_WORDS = 1500


class Ranker:
    """A probability is some scaled backgrounds plus what the context adds to that word.

    Outside the common words the backgrounds are small, with a known ceiling. So in a wide range
    only the common words, and those whose additions come within that ceiling of the top, can win.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.is_word = vocabulary.is_word
        self._added = np.zeros(len(vocabulary) + MAX_NEW_WORDS)
        self._touched: list[Ints] = []
        self._backgrounds: list[tuple[Background, Floats | float]] = []
        self._reach: float | None = None  # the most that the backgrounds give a rare word
        self._common: Ints | None = None
        self._ceilings: dict[int, tuple[Background, Floats]] = {}

    def load(self, blend: Blend) -> None:
        for words in self._touched:
            self._added[words] = 0
        self._touched, self._backgrounds, self._reach = [], [], None
        for _, weight, prediction in blend.parts:
            if weight:
                additions, background, factors = prediction.terms()
                for words, values, factor in additions:
                    self._touched.append(words.copy())  # the document reuses its arrays
                    np.add.at(self._added, words, weight * factor * values)
                if background is not None:
                    self._backgrounds.append((background, weight * factors))

    def top(self, start: int, end: int, new_words: list[int], count: int) -> tuple[Ints, Floats]:
        """The likeliest words among a range of the vocabulary and some past it, best first."""
        if end - start > 2 * COMMON_WORDS and count < COMMON_WORDS:
            words = self._contenders(start, end, count)
            probabilities = self.probabilities(words)
        else:
            words, probabilities = np.arange(start, end), self.probabilities(slice(start, end))
        if new_words:
            words = np.append(words, new_words)
            probabilities = np.append(probabilities, self._added[new_words])
        kept = (probabilities >= max(_kth_largest(probabilities, count), ZERO)).nonzero()[0]
        kept = kept[(-probabilities[kept]).argsort(kind="stable")[:count]]
        return words[kept], probabilities[kept]

    def probabilities(self, words: Ints | slice) -> Floats:
        """Of tokens in the vocabulary; 0 for those that are not words."""
        return np.multiply(self.of_tokens(words), self.is_word[words])

    def of_tokens(self, tokens: Ints | slice) -> Floats:
        total = self._added[tokens].copy()
        for background, factors in self._backgrounds:
            total += background.scaled(tokens, factors)
        return total

    def _contenders(self, start: int, end: int, count: int) -> Ints:
        common = self._common_words()
        common = common[common.searchsorted(start) : common.searchsorted(end)]
        probabilities = self.probabilities(common)
        floor = _kth_largest(probabilities, count)
        if self._reach is None:
            self._reach = sum((self._ceiling(b) * f).max() for b, f in self._backgrounds) * 1.000001
        rare = (self._added[start:end] >= floor - self._reach).nonzero()[0] + start
        words = np.sort(np.concatenate([common[probabilities >= floor], rare]))
        contenders: Ints = words[run_starts(words)]
        return contenders

    def _common_words(self) -> Ints:
        """Any choice gives the same result; a good one gives it sooner."""
        if self._common is None:
            prominence = np.zeros(len(self.is_word), dtype=np.float32)
            for background, _ in self._backgrounds:
                # A word that is much of its group stands out whenever the group does.
                damping = 1.0 if background.groups is None else 0.002
                np.maximum(prominence, background.shares * damping, out=prominence)
            prominence *= self.is_word
            # Per range of the vocabulary too, so that every first letter has its common words.
            rows = prominence[: len(prominence) // 256 * 256].reshape(-1, 256)
            local = rows.argmax(axis=1) + 256 * np.arange(len(rows))
            leading = np.argpartition(-prominence, COMMON_WORDS)[:COMMON_WORDS]
            self._common = np.union1d(leading, local[prominence[local] > 2e-6])
        return self._common

    def _ceiling(self, background: Background) -> Floats:
        """For each group, the largest share of a word that is not common."""
        if id(background) not in self._ceilings:
            shares = background.shares * self.is_word
            shares[self._common_words()] = 0
            ceilings = shares.max(keepdims=True)
            if background.groups is not None:
                ceilings = np.zeros(int(background.groups.max()) + 1, dtype=shares.dtype)
                np.maximum.at(ceilings, background.groups, shares)
            self._ceilings[id(background)] = background, ceilings.astype(np.float64)
        return self._ceilings[id(background)][1]


def _kth_largest(values: Floats, k: int) -> float:
    return float(np.partition(values, -k)[-k]) if len(values) >= k else 0.0
