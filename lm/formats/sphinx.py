"""Reads CMU Sphinx's binary trigram files.

They are little-endian, with logarithms to base 1.0001, and their trie runs from an n-gram's last
word backwards. Each n-gram above order 1 is a bit-packed record whose probability and backoff
are quantized: each is a 16-bit index into a table of bins.
"""

import math
import struct

import numpy as np

from lm.arrays import Ints
from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.formats.listing import Listing, assemble

MAGIC = b"Trie Language Model"
_HEADER = struct.Struct(f"<{len(MAGIC)}sB3I4x")  # magic, order, each order's n-gram count
_UNIGRAM = np.dtype([("probability", "<f4"), ("backoff", "<f4"), ("first_child", "<u4")])
_BIN_BITS = 16
_TO_LOG10 = math.log10(1.0001)


def read_sphinx(data: bytes) -> Ngrams:
    if data[len(MAGIC) : len(MAGIC) + 1] != b"\x03":
        raise PredictorError("only Sphinx files of order 3 can be read; convert others to ARPA")
    try:
        return assemble(*_parse(data))
    except (ValueError, IndexError, struct.error) as error:
        raise PredictorError("the Sphinx file is truncated or damaged") from error


def _parse(data: bytes) -> tuple[list[str], list[Listing]]:
    *_, word_count, bigram_count, trigram_count = _HEADER.unpack_from(data)
    bins = np.frombuffer(data, "<f4", 3 << _BIN_BITS, _HEADER.size).reshape(3, -1)
    at = _HEADER.size + bins.nbytes
    unigrams = np.frombuffer(data, _UNIGRAM, word_count + 1, at)
    at += unigrams.nbytes
    word_bits = word_count.bit_length()
    widths = [word_bits, _BIN_BITS, _BIN_BITS, trigram_count.bit_length()]
    (before, backoff_bins, bigram_bins, pointers), at = _records(data, at, bigram_count, widths)
    (first, trigram_bins), at = _records(data, at, trigram_count, [word_bits, _BIN_BITS])
    # One of CMU's own models has a few words that are not UTF-8. So spelled, they stay apart.
    words = data[at + 4 :].decode(errors="backslashreplace").split("\0")[:-1]
    if len(words) != word_count:
        raise ValueError("the list of words has the wrong length")

    # The header's counts size the blocks; the child pointers say how much of them is filled.
    last = _parents(unigrams["first_child"], bigram_count)
    bigrams = np.stack([before[: len(last)], last], axis=1)
    suffixes = _parents(pointers[: len(last) + 1], trigram_count)
    # The same model lists four trigrams twice.
    keys = suffixes.astype(np.int64) * word_count + first[: len(suffixes)]
    once = np.unique(keys, return_index=True)[1]
    trigrams = np.column_stack([first[once], bigrams[suffixes[once]]])
    bigram_bins, backoff_bins = bigram_bins[: len(bigrams)], backoff_bins[: len(bigrams)]
    unigram_figures = (unigrams[name][:-1] * _TO_LOG10 for name in ("probability", "backoff"))
    bigram_probabilities, bigram_backoffs, trigram_probabilities = bins * _TO_LOG10
    return words, [
        Listing(np.arange(word_count)[:, None], *unigram_figures),
        Listing(bigrams, bigram_probabilities[bigram_bins], bigram_backoffs[backoff_bins]),
        Listing(trigrams, trigram_probabilities[trigram_bins[once]], np.zeros(len(trigrams))),
    ]


def _records(data: bytes, at: int, count: int, widths: list[int]) -> tuple[list[Ints], int]:
    """The fields of `count + 1` bit-packed records, and the offset after their block."""
    size = ((count + 1) * sum(widths) + 7) // 8 + 8
    if at + size > len(data):
        raise ValueError("a block runs past the end")
    windows: Ints = np.ndarray((size - 7,), "<i8", data, at, (1,))  # eight bytes from each byte
    bits = np.arange(count + 1) * sum(widths)
    fields = []
    for width in widths:
        fields.append(((windows[bits >> 3] >> (bits & 7)) & ((1 << width) - 1)).astype(np.int32))
        bits += width
    return fields, at + size


def _parents(first_children: Ints, limit: int) -> Ints:
    """The parent row of each child, from each parent's pointer to its first child."""
    if first_children.max() > limit:
        raise ValueError("a pointer runs past its block")
    sizes: Ints = np.diff(first_children.astype(np.int64))
    return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
