"""Counts over lemmas, so that what is known of one form of a Russian word serves for the others."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Floats, Ints, Mask, run_starts
from lm.general.morphology import Parses

_DISCOUNT = 0.8
MAX_FOLLOWERS = 300


def number_lemmas(tokens: list[str], parses: Parses, likeliest: Ints) -> Ints:
    """A number for each token, from 0 without gaps, that the other forms of its lemma share."""
    plain = "\n".join(tokens).replace("ё", "е").split("\n")
    cuts = (x[likeliest].tolist() for x in (parses.words, parses.prefixes, parses.suffixes))
    numbering: dict[str, int] = {}
    stems = [
        numbering.setdefault(plain[word][start : -end or None], len(numbering))
        for word, start, end in zip(*cuts, strict=True)
    ]
    keys = -1 - np.arange(len(tokens))  # a token outside the dictionary is a lemma by itself
    keys[parses.words[likeliest]] = np.array(stems, np.int64) << 16 | parses.paradigms[likeliest]
    return np.unique(keys, return_inverse=True)[1].astype(np.int32)


def shared_uses(uses: Floats, lemma_of: Ints, prior: Floats) -> Floats:
    """Absolute discounting within a lemma: each form gives a little, which `prior` shares out."""
    given = np.minimum(uses, _DISCOUNT)
    each = np.bincount(lemma_of, given) / np.bincount(lemma_of, prior)
    shared: Floats = uses - given + each[lemma_of] * prior
    return shared


@dataclass(frozen=True)
class LemmaPairs:
    """Bigram counts of lemmas, sorted by the first lemma and then by falling count."""

    firsts: Ints
    followers: Ints  # the lexicon id of one form of the second lemma
    counts: Ints

    @classmethod
    def count(cls, stream: Ints, lemma_of: Ints, can_follow: Mask) -> Self:
        at = np.flatnonzero(can_follow[stream[1:]])
        firsts, followers = lemma_of[stream[at]], stream[at + 1]
        keys = firsts.astype(np.int64) << 32 | lemma_of[followers]
        _, examples, counts = np.unique(keys, return_index=True, return_counts=True)
        order = np.lexsort((-counts, firsts[examples]))
        rows = np.arange(len(order))
        ranks = rows - np.maximum.accumulate(rows * run_starts(firsts[examples[order]]))
        order = order[ranks < MAX_FOLLOWERS]
        kept = examples[order]
        return cls(firsts[kept], followers[kept].astype(np.int32), counts[order].astype(np.int32))

    def after(self, lemma: int) -> tuple[Ints, Ints]:
        """The followers of a lemma, and their counts."""
        start, end = self.firsts.searchsorted(np.array([lemma, lemma + 1], self.firsts.dtype))
        return self.followers[start:end], self.counts[start:end]
