"""The exact top words of a mixture, without working out the probability of every word."""

import numpy as np

from lm.arrays import Floats, Ints, run_starts
from lm.mixture.history import MAX_NEW_WORDS
from lm.mixture.interpolation import MixedPrediction
from lm.mixture.sources.source import Background
from lm.model.backoff import ZERO
from lm.text.vocabulary import Vocabulary

COMMON_WORDS = 2000
_DOMINANT = 0.04  # of its group
_STANDOUT = 1e-4


class TopK:
    """A probability is some scaled backgrounds plus what the context adds to that word.

    Outside the common words the backgrounds are small, with a known ceiling. So in a wide range
    only the common words, and those whose additions come within that ceiling of the top, can win.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.is_word = vocabulary.is_word
        self._added = np.zeros(len(vocabulary) + MAX_NEW_WORDS)
        self._touched: list[Ints] = []
        self._backgrounds: list[tuple[Background, Floats | float]] = []
        self._bound: tuple[Ints, float] | None = None
        self._common: Ints | None = None
        self._outlines: dict[int, tuple[Ints, Floats]] = {}  # the sources keep the keys alive

    def load(self, blend: MixedPrediction) -> None:
        for words in self._touched:
            self._added[words] = 0
        self._touched, self._backgrounds, self._bound = [], [], None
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
        leaders, reach = self._bound = self._bound or self._find_bound()
        leaders = leaders[(leaders >= start) & (leaders < end)]
        probabilities = self.probabilities(leaders)
        floor = _kth_largest(probabilities, count)
        rare = (self._added[start:end] >= floor - reach).nonzero()[0] + start
        words = np.sort(np.concatenate([leaders[probabilities >= floor], rare]))
        contenders: Ints = words[run_starts(words)]
        return contenders

    def _find_bound(self) -> tuple[Ints, float]:
        """Words that must be scored here, and the most that the backgrounds give any other."""
        standouts, reach = [np.zeros(0, dtype=np.int64)], 0.0
        for background, factors in self._backgrounds:
            dominant, ceilings = self._outline(background)
            values = background.scaled(dominant, factors)
            stands_out = values > _STANDOUT
            standouts.append(dominant[stands_out])
            reach += max(values[~stands_out].max(initial=0), (ceilings * factors).max())
        return np.append(self._common_words(), np.unique(np.concatenate(standouts))), reach * 1.0001

    def _common_words(self) -> Ints:
        """Any choice gives the same result; a good one gives it sooner."""
        if self._common is None:
            prominence = np.zeros(len(self.is_word))
            for background, _ in self._backgrounds:
                if background.groups is None:
                    np.maximum(prominence, background.shares, out=prominence)
            self._common = np.argpartition(-prominence * self.is_word, COMMON_WORDS)[:COMMON_WORDS]
        return self._common

    def _outline(self, background: Background) -> tuple[Ints, Floats]:
        """Beyond the common words: those that are much of their group, and a ceiling a group."""
        if id(background) not in self._outlines:
            shares = background.shares * self.is_word
            shares[self._common_words()] = 0
            dominant = np.flatnonzero(shares > _DOMINANT)
            shares[dominant] = 0
            ceilings = shares.max(keepdims=True)
            if background.groups is not None:
                ceilings = np.zeros(int(background.groups.max()) + 1, dtype=shares.dtype)
                np.maximum.at(ceilings, background.groups, shares)
            self._outlines[id(background)] = dominant, ceilings.astype(np.float64)
        return self._outlines[id(background)]


def _kth_largest(values: Floats, k: int) -> float:
    return float(np.partition(values, -k)[-k]) if len(values) >= k else 0.0
