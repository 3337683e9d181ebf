"""Corpus statistics from a model's counts: Zipf's law, sparsity, Good-Turing, continuations."""

from dataclasses import dataclass

import numpy as np

from lm.arrays import Ints
from lm.counts.ngrams import Ngrams
from lm.counts.tables import COUNT_OF_COUNTS_SIZE, Counts
from lm.errors import PredictorError
from lm.smoothing.good_turing import good_turing
from lm.text.vocabulary import START

_ZIPF_POINTS = 160
_CLINGING_WORDS = 10


@dataclass(frozen=True)
class Rank:
    rank: int
    word: str
    count: int


@dataclass(frozen=True)
class Sparsity:
    order: int
    seen: int
    possible: int
    seen_once: float  # the share of those seen


@dataclass(frozen=True)
class GoodTuringRow:
    r: int
    ngrams: int  # N(r)
    r_star: float | None


@dataclass(frozen=True)
class ClingingWord:
    """A frequent word that follows few different words, like "Francisco" after "San"."""

    word: str
    count: int
    follows: int  # its continuation count: how many different tokens precede it
    mostly_after: str
    overstatement: float  # its relative frequency over its continuation probability


@dataclass(frozen=True)
class Statistics:
    words: int
    different_words: int
    zipf: tuple[Rank, ...]  # at ranks evenly spaced on a logarithmic scale
    zipf_slope: float | None
    sparsity: tuple[Sparsity, ...]
    good_turing_order: int
    good_turing: tuple[GoodTuringRow, ...]
    occurrences: int  # N at that order
    unseen_mass: float  # N(1) / N
    clinging: tuple[ClingingWord, ...]


def statistics(ngrams: Ngrams, good_turing_order: int | None = None) -> Statistics:
    counts, vocabulary = ngrams.counts, ngrams.vocabulary
    top = counts.trie.order
    order = min(2, top) if good_turing_order is None else good_turing_order
    if not 1 <= order <= top:
        raise PredictorError(f"This model has orders 1 to {top}, not {order}.")
    uses = counts.raw[1][:] * vocabulary.is_word
    ranked = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
    ranks = np.unique(np.geomspace(1, max(len(ranked), 1), _ZIPF_POINTS).round().astype(int))
    ranks = ranks[ranks <= len(ranked)]
    sampled = ranked[ranks - 1]
    slope = np.polyfit(np.log(ranks), np.log(uses[sampled]), 1)[0] if len(ranks) > 2 else None
    count_of_counts, packed = counts.raw_count_of_counts[order], counts.raw[order]
    occurrences = int(packed.small.sum(dtype=np.int64) + (packed.large - 255).sum(dtype=np.int64))
    return Statistics(
        words=int(uses.sum()),
        different_words=len(ranked),
        zipf=tuple(
            Rank(rank, ngrams.spell(word, START), int(uses[word]))
            for rank, word in zip(ranks.tolist(), sampled.tolist(), strict=True)
        ),
        zipf_slope=None if slope is None else float(slope),
        sparsity=tuple(_sparsity(counts, n) for n in range(1, top + 1)),
        good_turing_order=order,
        good_turing=tuple(
            GoodTuringRow(r, int(count_of_counts[r]), good_turing(r, count_of_counts))
            for r in range(1, COUNT_OF_COUNTS_SIZE - 2)
        ),
        occurrences=occurrences,
        unseen_mass=int(count_of_counts[1]) / max(occurrences, 1),
        clinging=_clinging(ngrams, counts, uses) if top > 1 else (),
    )


def _sparsity(counts: Counts, order: int) -> Sparsity:
    seen = int(np.count_nonzero(counts.raw[order].small))
    tokens = int(np.count_nonzero(counts.raw[1].small))
    once = int(counts.raw_count_of_counts[order, 1])
    return Sparsity(order, seen, tokens**order, once / max(seen, 1))


def _clinging(ngrams: Ngrams, counts: Counts, uses: Ints) -> tuple[ClingingWord, ...]:
    """The words whose frequency most exceeds their Kneser-Ney continuation probability."""
    follows, trie = counts.continuations[1][:], counts.trie
    uses = uses * (follows > 0)  # without sentence marks, a word may follow nothing
    ratio = uses / np.maximum(follows, 1) * follows.sum() / counts.raw[1][:].sum()
    found = []
    for word in np.argsort(-ratio, kind="stable")[:_CLINGING_WORDS].tolist():
        if ratio[word] > 1:
            bigrams = np.flatnonzero(trie.words[2] == word)
            commonest = bigrams[[counts.raw[2][bigrams].argmax()]]
            before = int(trie.ngrams(2, commonest)[0, 0])
            name, after = ngrams.spell(word, before), ngrams.spell(before, START)
            count, variety = int(uses[word]), int(follows[word])
            found.append(ClingingWord(name, count, variety, after, float(ratio[word])))
    return tuple(found)
