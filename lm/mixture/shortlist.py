"""The commonest words of a range of ids, with their backgrounds laid out for scoring at once."""

from itertools import accumulate
from typing import TypeAlias

import numpy as np

from lm.arrays import Floats, Mask
from lm.mixture.sources.source import Background

# The backgrounds of a mixture, each with the number of factors that a context has for it.
Layout: TypeAlias = tuple[tuple[Background, int], ...]
_RARE = 5e-4  # the probability that each group is taken to have, in choosing the words


class Shortlist:
    """Any choice of words gives the same search result; a good one gives it sooner.

    Its methods take a context's factors on all the backgrounds, joined into one array.
    """

    def __init__(self, layout: Layout, is_word: Mask, start: int, end: int, size: int) -> None:
        backgrounds = [background for background, _ in layout]
        span = slice(start, end)
        shares = [background.scaled(span, 1.0) * is_word[span] for background in backgrounds]
        prominence = np.zeros(end - start)
        for background, values in zip(backgrounds, shares, strict=True):
            if background.groups is None:
                np.maximum(prominence, values, out=prominence)
            else:  # a word that makes up much of a rare group would keep the ceiling high
                limits = 1.0 if background.limits is None else background.limits
                np.maximum(prominence, background.scaled(span, limits) * _RARE, out=prominence)
        listed = np.sort(np.argpartition(-prominence, size)[:size])
        listed = listed[is_word[span][listed]]
        self.words = listed + start
        self.is_left_out = is_word[span].copy()  # by id, from `start`
        self.is_left_out[listed] = False

        # [background, word]: the word's share, and where its factor is.
        self._shares = np.array([values[listed] for values in shares])
        *firsts, total = accumulate((count for _, count in layout), initial=0)
        self._firsts = np.array(firsts)
        self._slots = np.empty(self._shares.shape, dtype=np.min_scalar_type(total))
        self._slots[:] = self._firsts[:, None]
        ceilings = []  # for each factor, the largest share of a word that is left out
        for row, ((background, count), values) in enumerate(zip(layout, shares, strict=True)):
            values[listed] = 0
            if background.groups is None:
                ceilings.append(values.max(keepdims=True))
            else:
                self._slots[row] = firsts[row] + background.groups[self.words].astype(np.intp)
                ceilings.append(np.zeros(count))
                np.maximum.at(ceilings[-1], background.groups[span], values)
        self._ceilings = np.concatenate(ceilings)

    def scores(self, added: Floats, factors: Floats) -> Floats:
        """The probabilities of `words`. `added` is what the context adds to each id."""
        terms = factors.take(self._slots)
        terms *= self._shares
        terms[0] += added.take(self.words)
        scores: Floats = np.add.reduce(terms)
        return scores

    def reach(self, factors: Floats) -> float:
        """The most that the backgrounds give a word that is left out, with room for rounding."""
        largest: list[float] = np.maximum.reduceat(self._ceilings * factors, self._firsts).tolist()
        return sum(largest) * 1.0001
