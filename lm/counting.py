"""Counts n-grams by sorting.

N-grams that begin with different tokens never meet, so the positions of the text are dealt into
buckets by their token. A bucket fits in the processor's cache, two run at once, and their results
laid end to end are the trie.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from lm.arrays import Ints, PackedInts, ranges, run_starts, sort_with_order, tally
from lm.counts import TALLIED_COUNTS, Counts, sentence_hashes
from lm.progress import Progress, silent
from lm.trie import Trie, child_pointers, word_type
from lm.vocabulary import END, START

THREADS = 2
BUCKET_POSITIONS = 1 << 18
SAMPLE_TOKENS = 30_000


@dataclass
class _Bucket:
    """Pieces of the trie's arrays, by order."""

    words: dict[int, Ints] = field(default_factory=dict)
    child_counts: dict[int, Ints] = field(default_factory=dict)
    raw: dict[int, PackedInts] = field(default_factory=dict)
    continuations: dict[int, PackedInts] = field(default_factory=dict)


def count_ngrams(
    tokens: Ints, vocabulary_size: int, order: int, progress: Progress = silent
) -> Counts:
    """Count `tokens`, which is `<s> ... </s>` for each sentence, up to `order`."""
    frequencies = tally(tokens, vocabulary_size)
    bucket_size = max(BUCKET_POSITIONS, len(tokens) // 250)
    bucket_of_token = ((np.cumsum(frequencies) - frequencies) // bucket_size).astype(np.uint8)
    bucket_at = bucket_of_token[tokens]
    edges = [*np.flatnonzero(run_starts(bucket_of_token)).tolist(), vocabulary_size]

    def count_bucket(ids: tuple[int, int]) -> _Bucket:
        positions = np.flatnonzero(bucket_at == bucket_of_token[ids[0]])
        return _count_bucket(tokens, positions, range(*ids), vocabulary_size, order)

    buckets = []
    pool = ThreadPoolExecutor(THREADS)
    try:
        hashes = pool.submit(_distinct_sentence_hashes, tokens)
        for bucket in pool.map(count_bucket, pairwise(edges)):
            buckets.append(bucket)
            progress("Counting", len(buckets) / (len(edges) - 1))
    finally:
        pool.shutdown(cancel_futures=True)

    # Popping frees each piece as soon as it is copied.
    orders = range(1, order + 1)
    words = {n: np.concatenate([bucket.words.pop(n) for bucket in buckets]) for n in orders}
    children = {0: child_pointers(np.array([vocabulary_size]))}
    for n in orders[:-1]:
        children[n] = child_pointers(np.concatenate([b.child_counts.pop(n) for b in buckets]))
    raw = {n: PackedInts.join([bucket.raw.pop(n) for bucket in buckets]) for n in orders}
    lefts = {n: PackedInts.join([b.continuations.pop(n) for b in buckets]) for n in orders[:-1]}
    return Counts(
        Trie(words, children),
        raw,
        lefts,
        _spectrum(raw, order),
        _spectrum(lefts, order),
        sample_sentences(tokens, SAMPLE_TOKENS),
        hashes.result(),
    )


def _count_bucket(
    tokens: Ints, positions: Ints, first_tokens: range, vocabulary_size: int, order: int
) -> _Bucket:
    """Count the n-grams that begin at `positions`."""
    bucket = _Bucket()
    word_bits = vocabulary_size.bit_length()
    # Every sort is stable, so the occurrences of each n-gram stay in order of the token before
    # them, and its continuation count is the number of runs of that token.
    lefts = tokens[positions - 1].astype(np.int64)
    rows = tokens[positions].astype(np.int64) - first_tokens.start
    keys, moved = sort_with_order(rows << word_bits | lefts)
    rows, positions = keys >> word_bits, positions[moved]
    # An n-gram that begins with <s> gets a different left neighbour at every occurrence.
    left_runs = np.cumsum(run_starts(keys) | (rows == START - first_tokens.start), dtype=np.int32)
    words = np.arange(first_tokens.start, first_tokens.stop)

    for n in range(1, order + 1):
        raw = np.bincount(rows, minlength=len(words))
        if n == 1:
            raw[words == START] = 0
        bucket.words[n] = words.astype(word_type(vocabulary_size))
        bucket.raw[n] = PackedInts.pack(raw)
        if n == order:
            break
        new_left = run_starts(left_runs) | run_starts(rows)
        continuations = np.bincount(rows[new_left], minlength=len(words))
        bucket.continuations[n] = PackedInts.pack(np.minimum(continuations, raw))

        goes_on = np.flatnonzero((words != END)[rows])
        keys, moved = sort_with_order(rows[goes_on] << word_bits | tokens[positions[goes_on] + n])
        moved = goes_on[moved]
        positions, left_runs = positions[moved], left_runs[moved]
        is_new = run_starts(keys)
        distinct = keys[is_new]
        child_counts = np.bincount(distinct >> word_bits, minlength=len(words))
        bucket.child_counts[n] = child_counts.astype(
            np.min_scalar_type(child_counts.max(initial=0))
        )
        rows, words = np.cumsum(is_new) - 1, distinct & ((1 << word_bits) - 1)
    return bucket


def _spectrum(counts: dict[int, PackedInts], order: int) -> Ints:
    spectrum = np.zeros((order + 1, TALLIED_COUNTS), dtype=np.int64)
    for n, packed in counts.items():
        spectrum[n, 1:] = [np.count_nonzero(packed.small == r) for r in range(1, TALLIED_COUNTS)]
    return spectrum


def sample_sentences(tokens: Ints, size: int) -> Ints:
    """Evenly spaced sentences, of about `size` tokens in all. A longer sentence is cut short."""
    step = len(tokens) // size + 1
    starts = np.flatnonzero(tokens == START)
    sizes = np.diff(starts, append=len(tokens))
    sample: Ints = tokens[ranges(starts[::step], np.minimum(sizes[::step], size))]
    sample[-1] = END
    return sample


def _distinct_sentence_hashes(tokens: Ints) -> Ints:
    starts = np.flatnonzero(tokens == START)
    edges = [*starts[run_starts(starts // BUCKET_POSITIONS)].tolist(), len(tokens)]
    hashes = np.concatenate([sentence_hashes(tokens[a:b]) for a, b in pairwise(edges)])
    hashes.sort()
    return hashes[run_starts(hashes)]
