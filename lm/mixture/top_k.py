"""The exact top k words of a mixture, without working out the probability of every word.

A word's probability is a sum of scaled backgrounds, plus what the context adds to it. Outside the
commonest words the backgrounds are small, with a known ceiling. So in a wide range of ids, only the
common words can win, and those whose additions come within that ceiling of the k-th best.
"""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from lm.arrays import Floats, Ints, Mask, locate, run_starts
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
            self._common = np.sort(ranked[:COMMON_WORDS])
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
                np.maximum.at(ceilings, background.groups[background.words], shares)
            self._outlines[background] = dominant, ceilings.astype(np.float64)
        return self._outlines[background]


class TopK:
    """The mixture in one context, in a form that is quick to search."""

    def __init__(self, space: SearchSpace, mixed: MixedPrediction) -> None:
        self.space = space
        self._additions: list[tuple[Ints, Floats]] = []
        self._backgrounds: list[tuple[Background, Floats | float]] = []
        self._bound: tuple[Ints, Floats, float] | None = None
        self._scored: tuple[int, Floats] = 0, np.zeros(0)  # a range's first id and probabilities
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
        words, probabilities = self._candidates(start, end, count)
        if new_words:
            words = np.append(words, new_words)
            probabilities = np.append(probabilities, self._added[new_words])
        return best_of(words, probabilities, count)

    def largest_addition(self) -> float:
        """The most that the context adds to any token. It is quicker to find than the top word."""
        added = self._added
        return max((added[words].max(initial=0) for words, _ in self._additions), default=0.0)

    def probabilities(self, words: Ints | slice) -> Floats:
        """Of tokens in the vocabulary; 0 for those that are not words."""
        return np.multiply(self.of_tokens(words), self.space.is_word[words])

    def of_tokens(self, tokens: Ints | slice) -> Floats:
        total = self._added[tokens].copy()
        for background, factors in self._backgrounds:
            total += background.scaled(tokens, factors)
        return total

    def of_all(self, size: int) -> Floats:
        """Of the first `size` tokens, new ones included. It needs no lock."""
        total, known = np.zeros(size), slice(0, len(self.space.is_word))
        for words, values in self._additions:
            np.add.at(total, words, values)
        for background, factors in self._backgrounds:
            if background.ids is None:
                total[known] += background.scaled(known, factors)
            else:  # it has few of the lexicon's words
                total[background.words] += background.scaled(background.words, factors)
        return np.maximum(total, 0)

    def _candidates(self, start: int, end: int, count: int) -> tuple[Ints, Floats]:
        """Words of a range, ascending, among which are its best; and their probabilities."""
        is_wide = end - start > 2 * COMMON_WORDS
        if count < COMMON_WORDS and (is_wide or self._bound):
            leaders, scores, reach = self._bound = self._bound or self._find_bound()
            first, last = leaders.searchsorted((start, end)).tolist()
            leaders, scores = leaders[first:last], scores[first:last]
            floor = _kth_largest(scores, count)
            if is_wide or floor > reach:
                rare = (self._added[start:end] >= floor - reach).nonzero()[0] + start
                rare = rare[locate(leaders, rare) < 0]
                if not len(rare):
                    return leaders, scores
                words = np.concatenate([leaders, rare])
                order = words.argsort(kind="stable")
                return words[order], np.concatenate([scores, self.probabilities(rare)])[order]
        # Each further letter narrows the range, so the last one's probabilities often serve.
        origin, scores = self._scored
        if not origin <= start <= end <= origin + len(scores):
            origin, scores = self._scored = start, self.probabilities(slice(start, end))
        return np.arange(start, end), scores[start - origin : end - origin]

    def _find_bound(self) -> tuple[Ints, Floats, float]:
        """The words always scored, their scores, and the most that backgrounds give any other."""
        common = self.space.common_words(background for background, _ in self._backgrounds)
        standouts, reach = [np.zeros(0, dtype=np.int64)], 0.0
        for background, factors in self._backgrounds:
            dominant, ceilings = self.space.outline(background, common)
            values = background.scaled(dominant, factors)
            stands_out = values > _STANDOUT
            standouts.append(dominant[stands_out])
            reach += max(values[~stands_out].max(initial=0), (ceilings * factors).max())
        leaders = np.sort(np.concatenate([common, *standouts]), kind="stable")
        leaders = leaders[run_starts(leaders)]
        return leaders, self.probabilities(leaders), reach * 1.0001


class DenseTopK:
    """The same search, in a distribution that is already worked out for every token."""

    def __init__(self, of_tokens: Floats, is_word: Mask) -> None:
        self._of_tokens, self._is_word = of_tokens, is_word

    def top(self, start: int, end: int, new_words: list[int], count: int) -> tuple[Ints, Floats]:
        new = np.array([word for word in new_words if word < len(self._is_word)], np.int64)
        words = np.concatenate([np.arange(start, end), new])
        scores = np.concatenate([self.probabilities(slice(start, end)), self.probabilities(new)])
        return best_of(words, scores, count)

    def largest_addition(self) -> float:
        return float(self._of_tokens.max())

    def probabilities(self, words: Ints | slice) -> Floats:
        return np.multiply(self._of_tokens[words], self._is_word[words])

    def of_tokens(self, tokens: Ints | slice) -> Floats:
        return self._of_tokens[tokens].copy()


def best_of(words: Ints, probabilities: Floats, count: int) -> tuple[Ints, Floats]:
    kept = (probabilities >= max(_kth_largest(probabilities, count), ZERO)).nonzero()[0]
    kept = kept[(-probabilities[kept]).argsort(kind="stable")[:count]]
    return words[kept], probabilities[kept]


def _kth_largest(values: Floats, k: int) -> float:
    return float(np.partition(values, -k)[-k]) if len(values) >= k else 0.0
