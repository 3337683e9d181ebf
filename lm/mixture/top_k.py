"""The exact top k words of a mixture, without working out the probability of every word.

A word's probability is a sum of scaled backgrounds, plus what the context adds to it. Outside a
`Shortlist` of the commonest words the backgrounds are small, with a known ceiling. So in a wide
range of ids, only those words can win, and others whose additions come within that ceiling of the
k-th best. If the ceiling itself is that high, a longer list is tried.

Every way of scoring here adds the terms in one order, so a word's probability is always the same.
"""

import math
from functools import lru_cache

import numpy as np

from lm.arrays import Floats, Ints, Mask
from lm.mixture.history import MAX_NEW_WORDS
from lm.mixture.interpolation import MixedPrediction
from lm.mixture.shortlist import Layout, Shortlist
from lm.mixture.sources.source import Background
from lm.model.backoff import ZERO
from lm.text.vocabulary import Vocabulary

_NARROW = 1500  # a range with no more ids is scored whole
_FEW = 8  # this many words are scored sooner one by one than as an array
_SCATTERED = 8  # visiting ids here and there costs this many times more than going through them


class SearchSpace:
    """The arrays, each as long as the lexicon, that every `TopK` over it uses in turn."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.is_word = is_word = vocabulary.is_word
        self._added = np.zeros(len(vocabulary) + MAX_NEW_WORDS)
        self._loaded: Ints = np.zeros(0, dtype=np.intp)

        @lru_cache(maxsize=128)
        def shortlist(layout: Layout, start: int, end: int, size: int) -> Shortlist:
            return Shortlist(layout, is_word, start, end, size)

        self.shortlist = shortlist

    def summed(self, words: Ints, values: Floats) -> Floats:
        """For each word, the sum of its values. Valid until a call with other words."""
        if words is not self._loaded:
            self._added[self._loaded] = 0
            self._loaded = words
            np.add.at(self._added, words, values)
        return self._added


class TopK:
    """The mixture in one context, in a form that is quick to search."""

    def __init__(self, space: SearchSpace, mixed: MixedPrediction) -> None:
        self.space = space
        self._backgrounds: list[tuple[Background, Floats | float]] = []
        self._scored: tuple[int, Floats] = 0, np.zeros(0)  # a range's first id and probabilities
        words, values = [np.zeros(0, dtype=np.intp)], [np.zeros(0)]
        for _, weight, prediction in mixed.parts:
            if weight:
                additions, background, factors = prediction.terms()
                words += [some for some, _, _ in additions]
                values += [weight * factor * some for _, some, factor in additions]
                if background is not None:
                    self._backgrounds.append((background, weight * factors))
        self._words, self._values = np.concatenate(words), np.concatenate(values)
        each = [f if isinstance(f, np.ndarray) else [f] for _, f in self._backgrounds]
        self._layout = tuple(
            (background, len(f)) for (background, _), f in zip(self._backgrounds, each, strict=True)
        )
        self._factors = np.concatenate(each or [[]])

    @property
    def _added(self) -> Floats:
        return self.space.summed(self._words, self._values)

    def top(self, start: int, end: int, new_words: list[int], count: int) -> tuple[Ints, Floats]:
        """The likeliest words among a range of the vocabulary and some past it, best first."""
        words, probabilities = self._candidates(start, end, count)
        if new_words:
            words = np.concatenate([words, new_words])
            probabilities = np.concatenate([probabilities, self._added.take(new_words)])
        return best_of(words, probabilities, count)

    def largest_addition(self) -> float:
        """The most that the context adds to any token. It is quicker to find than the top word."""
        return float(self._added.take(self._words).max(initial=0))

    def probability(self, token: int) -> float:
        total: float = self._added.item(token)
        if token < len(self.space.is_word):
            for background, factors in self._backgrounds:
                total += background.scaled_one(token, factors)
        return total

    def probabilities(self, words: Ints | slice) -> Floats:
        """Of tokens in the vocabulary; 0 for those that are not words."""
        return np.multiply(self.of_tokens(words), self.space.is_word[words])

    def of_tokens(self, tokens: Ints | slice) -> Floats:
        if not isinstance(tokens, slice) and len(tokens) <= _FEW:
            return np.array([self.probability(token) for token in tokens.tolist()])
        total = self._added[tokens].copy()
        for background, factors in self._backgrounds:
            total += background.scaled(tokens, factors)
        return total

    def of_all(self, size: int) -> Floats:
        """Of the first `size` tokens, new ones included. It needs no lock."""
        total, known = np.zeros(size), slice(0, len(self.space.is_word))
        np.add.at(total, self._words, self._values)
        for background, factors in self._backgrounds:
            # A counted model has few of the lexicon's words.
            words = known if background.ids is None else background.ids.to_lexicon
            total[words] += background.scaled(words, factors)
        return np.maximum(total, 0)

    def _candidates(self, start: int, end: int, count: int) -> tuple[Ints, Floats]:
        """Words of a range, ascending, among which are its best; and their probabilities."""
        # Each further letter narrows the range, so the last one's probabilities often serve.
        origin, scores = self._scored
        if not origin <= start <= end <= origin + len(scores):
            size = 6 * math.isqrt(end - start)
            while self._layout and end - start > max(_NARROW, 3 * size):
                if size > count and (found := self._shortlisted(start, end, count, size)):
                    return found
                size *= 6
            origin, scores = self._scored = start, self.probabilities(slice(start, end))
        return np.arange(start, end), scores[start - origin : end - origin]

    def _shortlisted(
        self, start: int, end: int, count: int, size: int
    ) -> tuple[Ints, Floats] | None:
        """`_candidates`, or None if a word could get in by its backgrounds alone."""
        shortlist = self.space.shortlist(self._layout, start, end, size)
        scores = shortlist.scores(self._added, self._factors)
        floor, reach = _kth_largest(scores, count), shortlist.reach(self._factors)
        if floor <= reach:
            return None
        leaders = (scores >= floor).nonzero()[0]
        words, scores = shortlist.words[leaders], scores[leaders]
        rare = self._with_addition(start, end, floor - reach)
        rare = rare[shortlist.is_left_out[rare]]
        if not len(rare):
            return words, scores
        rare += start
        words = np.concatenate([words, rare])
        order = words.argsort()
        return words[order], np.concatenate([scores, self.of_tokens(rare)])[order]

    def _with_addition(self, start: int, end: int, least: float) -> Ints:
        """The ids of a range to which the context adds at least so much, counted from `start`."""
        if end - start < _SCATTERED * len(self._words):
            return (self._added[start:end] >= least).nonzero()[0]
        words = self._words[self._added.take(self._words) >= least].tolist()
        return np.array([word - start for word in set(words) if start <= word < end], dtype=np.intp)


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

    def probability(self, token: int) -> float:
        return float(self._of_tokens[token]) if token < len(self._of_tokens) else 0.0

    def probabilities(self, words: Ints | slice) -> Floats:
        return np.multiply(self._of_tokens[words], self._is_word[words])

    def of_tokens(self, tokens: Ints | slice) -> Floats:
        return self._of_tokens[tokens].copy()


def best_of(words: Ints, probabilities: Floats, count: int) -> tuple[Ints, Floats]:
    if len(words) > 4 * count:  # sorting them all would take longer
        kept = (probabilities >= max(_kth_largest(probabilities, count), ZERO)).nonzero()[0]
        words, probabilities = words[kept], probabilities[kept]
    best = (-probabilities).argsort(kind="stable")[:count]
    if len(best) and probabilities.item(best.item(-1)) < ZERO:
        best = best[probabilities[best] >= ZERO]
    return words[best], probabilities[best]


def _kth_largest(values: Floats, k: int) -> float:
    if len(values) < k:
        return 0.0
    values = values.copy()
    values.partition(-k)
    return float(values.item(-k))
