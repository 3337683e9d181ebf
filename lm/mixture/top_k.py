"""The exact top k words of a mixture, without working out the probability of every word.

A word's probability is a sum of scaled backgrounds, plus what the context adds to it. Outside the
commonest words the backgrounds are small, with a known ceiling. So in a wide range of ids, only the
common words can win, and those whose additions come within that ceiling of the k-th best.
"""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from lm.arrays import Floats, Ints, run_starts
from lm.mixture.history import MAX_NEW_WORDS
from lm.mixture.interpolation import MixedPrediction
from lm.mixture.sources.source import Background
from lm.model.backoff import ZERO
from lm.text.vocabulary import Vocabulary

COMMON_WORDS = 2000
_DOMINANT = 0.04  # a word with more of its group is scored apart, to keep the group's ceiling low
_STANDOUT = 1e-4  # and it is always a candidate where the context gives it more than this


class SearchSpace:
    """The arrays, each as long as the lexicon, that every `TopK` over it uses in turn."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.is_word = vocabulary.is_word
        self._added = np.zeros(len(vocabulary) + MAX_NEW_WORDS)
        self._loaded: list[tuple[Ints, Floats]] = []
        self._common: Ints | None = None
        self._outlines: WeakKeyDictionary[Background, tuple[Ints, Floats]] = WeakKeyDictionary()

    def summed(self, additions: list[tuple[Ints, Floats]]) -> Floats:
        """For each word, the sum of its values. Valid until a call with another list."""
        if additions is not self._loaded:
            for words, _ in self._loaded:
                self._added[words] = 0
            self._loaded = additions
            for words, values in additions:
                np.add.at(self._added, words, values)
        return self._added

    def common_words(self, backgrounds: Iterable[Background]) -> Ints:
        """Chosen once. Any choice gives the same result; a good one gives it sooner."""
        if self._common is None:
            prominence = np.zeros(len(self.is_word))
            for background in backgrounds:
                if background.groups is None:
                    np.maximum(prominence, background.scaled(slice(None), 1.0), out=prominence)
            ranked = np.argpartition(-prominence * self.is_word, COMMON_WORDS)
            self._common = ranked[:COMMON_WORDS].copy()
        return self._common

    def outline(self, background: Background, common: Ints) -> tuple[Ints, Floats]:
        """Of the other words: those that dominate their group, and each group's largest share."""
        if background not in self._outlines:
            is_rare = self.is_word.copy()
            is_rare[common] = False
            shares = background.shares * is_rare[background.words]
            dominant = np.flatnonzero(shares > _DOMINANT)
            shares[dominant] = 0
            if background.ids is not None:
                dominant = background.ids.to_lexicon[dominant]
            ceilings = shares.max(keepdims=True)
            if background.groups is not None:
                ceilings = np.zeros(int(background.groups.max()) + 1, dtype=shares.dtype)
                np.maximum.at(ceilings, background.groups, shares)
            self._outlines[background] = dominant, ceilings.astype(np.float64)
        return self._outlines[background]


class TopK:
    """The mixture in one context, in a form that is quick to search."""

    def __init__(self, space: SearchSpace, mixed: MixedPrediction) -> None:
        self.space = space
        self._additions: list[tuple[Ints, Floats]] = []
        self._backgrounds: list[tuple[Background, Floats | float]] = []
        self._bound: tuple[Ints, float] | None = None
        for _, weight, prediction in mixed.parts:
            if weight:
                additions, background, factors = prediction.terms()
                # The words are copied, as the document's next edit overwrites its arrays.
                self._additions += [(w.copy(), weight * f * values) for w, values, f in additions]
                if background is not None:
                    self._backgrounds.append((background, weight * factors))

    @property
    def _added(self) -> Floats:
        return self.space.summed(self._additions)

    def top(self, start: int, end: int, new_words: list[int], count: int) -> tuple[Ints, Floats]:
        """The likeliest words among a range of the vocabulary and some past it, best first."""
        if end - start > 2 * COMMON_WORDS and count < COMMON_WORDS:
            words = self._candidates(start, end, count)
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
        return np.multiply(self.of_tokens(words), self.space.is_word[words])

    def of_tokens(self, tokens: Ints | slice) -> Floats:
        total = self._added[tokens].copy()
        for background, factors in self._backgrounds:
            total += background.scaled(tokens, factors)
        return total

    def _candidates(self, start: int, end: int, count: int) -> Ints:
        leaders, reach = self._bound = self._bound or self._find_bound()
        leaders = leaders[(leaders >= start) & (leaders < end)]
        probabilities = self.probabilities(leaders)
        floor = _kth_largest(probabilities, count)
        rare = (self._added[start:end] >= floor - reach).nonzero()[0] + start
        words = np.sort(np.concatenate([leaders[probabilities >= floor], rare]))
        candidates: Ints = words[run_starts(words)]
        return candidates

    def _find_bound(self) -> tuple[Ints, float]:
        """Words that must be scored here, and the most that the backgrounds give any other."""
        common = self.space.common_words(background for background, _ in self._backgrounds)
        standouts, reach = [np.zeros(0, dtype=np.int64)], 0.0
        for background, factors in self._backgrounds:
            dominant, ceilings = self.space.outline(background, common)
            values = background.scaled(dominant, factors)
            stands_out = values > _STANDOUT
            standouts.append(dominant[stands_out])
            reach += max(values[~stands_out].max(initial=0), (ceilings * factors).max())
        return np.append(common, np.unique(np.concatenate(standouts))), reach * 1.0001


def _kth_largest(values: Floats, k: int) -> float:
    return float(np.partition(values, -k)[-k]) if len(values) >= k else 0.0
