"""Counts n-grams by sorting.

N-grams with different first tokens can be counted independently, so the text's positions are
partitioned into buckets, each for a range of token ids. A bucket fits in the processor's cache,
and two are counted at once. Concatenating their results gives the trie's arrays.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lm.arrays import (
    THREADS,
    Ints,
    PackedInts,
    PackedIntsBuffer,
    bincount,
    ranges,
    run_starts,
    sort_with_order,
)
from lm.corpus.blocks import BLOCK
from lm.counts.excerpts import sample_sentences
from lm.counts.tables import COUNT_OF_COUNTS_SIZE, ByOrder, Counts, sentence_blocks, sentence_hashes
from lm.counts.trie import Trie, word_type
from lm.progress import Progress, silent
from lm.text.vocabulary import END, START

BUCKET_POSITIONS = 1 << 16
SAMPLE_TOKENS = 30_000


class _BucketCounts(NamedTuple):
    """One bucket's n-grams of one order."""

    words: Ints
    raw: PackedInts
    continuations: PackedInts | None = None  # None at the top order, like `child_counts`
    child_counts: Ints | None = None


class _Partition:
    """The text's positions by bucket. They are sorted in blocks, so that each takes two bytes."""

    def __init__(self, tokens: Ints, bucket_of_token: Ints) -> None:
        self._blocks = np.arange(0, len(tokens), 1 << 16)
        self._offsets = np.empty(len(tokens), np.uint16)
        self._starts = np.empty((len(self._blocks), 257), np.int64)  # [block, bucket]
        for starts, first in zip(self._starts, self._blocks.tolist(), strict=True):
            buckets = bucket_of_token.take(tokens[first : first + (1 << 16)])
            self._offsets[first : first + len(buckets)] = order = buckets.argsort(kind="stable")
            starts[:-1] = buckets.searchsorted(np.arange(256, dtype=np.uint8), sorter=order)
            starts[-1] = len(buckets)

    def positions(self, bucket: int) -> Ints:
        starts, ends = self._starts[:, bucket : bucket + 2].T
        offsets = self._offsets.take(ranges(self._blocks + starts, ends - starts))
        positions: Ints = self._blocks.repeat(ends - starts) + offsets
        return positions


class _OrderArrays:
    """The arrays of one order, filled bucket by bucket.

    They are allocated for the most n-grams possible. Pages never written take no memory, whereas
    joining the pieces at the end would hold everything twice.
    """

    def __init__(self, capacity: int, vocabulary_size: int) -> None:
        self.size = 0
        self.words = np.empty(capacity, dtype=word_type(vocabulary_size))
        self.children = np.zeros(capacity + 1, dtype=np.uint32)
        self.raw, self.continuations = PackedIntsBuffer(capacity), PackedIntsBuffer(capacity)

    def add(self, piece: _BucketCounts) -> None:
        start, self.size = self.size, self.size + len(piece.words)
        self.words[start : self.size] = piece.words
        self.raw.append(piece.raw)
        if piece.continuations is not None and piece.child_counts is not None:
            self.continuations.append(piece.continuations)
            ends = piece.child_counts.cumsum(dtype=np.uint32) + self.children[start]
            self.children[start + 1 : self.size + 1] = ends


def count_ngrams(
    tokens: Ints, vocabulary_size: int, order: int, progress: Progress = silent
) -> Counts:
    """Count `tokens`, which is `<s> ... </s>` for each sentence, up to `order`."""
    frequencies = bincount(tokens, vocabulary_size)
    bucket_size = max(BUCKET_POSITIONS, len(tokens) // 250 + 1)
    bucket_of_token = ((np.cumsum(frequencies) - frequencies) // bucket_size).astype(np.uint8)
    buckets = _Partition(tokens, bucket_of_token)
    edges = [*np.flatnonzero(run_starts(bucket_of_token)).tolist(), vocabulary_size]

    def count_bucket(ids: tuple[int, int]) -> list[_BucketCounts]:
        positions = buckets.positions(int(bucket_of_token[ids[0]]))
        return _count_bucket(tokens, positions, range(*ids), vocabulary_size, order)

    capacity = len(tokens) + vocabulary_size
    orders = {n: _OrderArrays(capacity, vocabulary_size) for n in range(1, order + 1)}
    pool = ThreadPoolExecutor(THREADS)
    try:
        hashes = pool.submit(_distinct_hashes, tokens)
        for done, pieces in enumerate(pool.map(count_bucket, pairwise(edges)), start=1):
            for filling, piece in zip(orders.values(), pieces, strict=True):
                filling.add(piece)
            progress("Counting", done / (len(edges) - 1))
    finally:
        pool.shutdown(cancel_futures=True)

    lower = {n: filled for n, filled in orders.items() if n < order}
    words = {n: filled.words[: filled.size] for n, filled in orders.items()}
    children = {n: filled.children[: filled.size + 1] for n, filled in lower.items()}
    raw = {n: filled.raw.packed() for n, filled in orders.items()}
    continuations = {n: filled.continuations.packed() for n, filled in lower.items()}
    trie = Trie(words, {0: np.array([0, vocabulary_size], np.uint32), **children})
    sample = sample_sentences(tokens, SAMPLE_TOKENS)
    return counts_of(trie, raw, continuations, sample, hashes.result())


def counts_of(
    trie: Trie, raw: ByOrder, continuations: ByOrder, sample: Ints, hashes: Ints
) -> Counts:
    spectra = _count_of_counts(raw, trie.order), _count_of_counts(continuations, trie.order)
    return Counts(trie, raw, continuations, *spectra, sample, hashes)


def _count_bucket(
    tokens: Ints, positions: Ints, first_tokens: range, vocabulary_size: int, order: int
) -> list[_BucketCounts]:
    """Count the n-grams that begin at `positions`."""
    pieces, word_bits = [], vocabulary_size.bit_length()
    previous, first, *following = _windows(tokens, positions, order + 1)
    # For each occurrence, `at` has its index in those columns and `rows` its n-gram's row in this
    # bucket. `words` has the last token of each row, and `starts` its first occurrence.
    # Every sort is stable, so the occurrences of each n-gram stay in order of the token before
    # them, and its continuation count is the number of runs of that token.
    rows = first.astype(np.int64) - first_tokens.start
    keys, at = sort_with_order(rows << word_bits | previous)
    rows = keys >> word_bits
    words = np.arange(first_tokens.start, first_tokens.stop, dtype=np.uint32)
    starts = rows.searchsorted(np.arange(len(words) + 1))
    # Each <s> is a run of its own, so n-grams that begin with it keep raw counts.
    is_start = first == START
    previous[is_start] = np.flatnonzero(is_start)

    for n, next_token in enumerate([*following, None], start=1):
        raw = np.diff(starts)
        if n == 1:
            raw[words == START] = 0
        if next_token is None:
            break
        is_new = np.append(run_starts(previous.take(at)), True)
        is_new[starts] = True
        runs = np.diff(is_new.cumsum(dtype=np.int32).take(starts))
        counted = PackedInts.pack(raw), PackedInts.pack(np.minimum(runs, raw))

        goes_on = np.flatnonzero((words != END).take(rows))
        rows, at = rows.take(goes_on), at.take(goes_on)
        rows <<= word_bits
        rows |= next_token.take(at)
        keys, permutation = sort_with_order(rows, is_nearly_sorted=n > 2)
        at, is_new = at.take(permutation), run_starts(keys)
        starts = np.flatnonzero(np.append(is_new, True))
        keys = keys.take(starts[:-1])
        child_counts = np.bincount(keys >> word_bits, minlength=len(words)).astype(np.uint32)
        pieces.append(_BucketCounts(words, *counted, child_counts))
        rows, words = is_new.cumsum() - 1, (keys & ((1 << word_bits) - 1)).astype(np.uint32)
    return [*pieces, _BucketCounts(words, PackedInts.pack(raw))]


def _windows(tokens: Ints, positions: Ints, width: int) -> Ints:
    """Row i has the tokens at `positions + i - 1`.

    Memory is slow to reach at random, so each window is fetched once, while it is in the cache.
    """
    columns = np.empty((width, len(positions)), np.uint32)
    offsets = np.arange(-1, width - 1)[:, None]
    for start in range(0, len(positions), 1 << 11):
        part = slice(start, start + (1 << 11))
        columns[:, part] = tokens.take(positions[part] + offsets, mode="clip")
    return columns


def _count_of_counts(counts: ByOrder, order: int) -> Ints:
    table = np.zeros((order + 1, COUNT_OF_COUNTS_SIZE), dtype=np.int64)
    for n, packed in counts.items():
        for start in range(0, len(packed), BLOCK):
            block = packed.small[start : start + BLOCK]
            table[n, 1:] += [np.count_nonzero(block == r) for r in range(1, COUNT_OF_COUNTS_SIZE)]
    return table


def _distinct_hashes(tokens: Ints) -> Ints:
    hashes = np.concatenate([*map(sentence_hashes, sentence_blocks(tokens, 1 << 15))])
    hashes.sort()
    return hashes[run_starts(hashes)]
