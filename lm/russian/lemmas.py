"""Counts over lemmas, so that what is known of one form of a Russian word serves for the others."""

import numpy as np

from lm.arrays import Floats, Ints
from lm.russian.morphology import Parses

_DISCOUNT = 0.8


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
