"""What a model stores of its n-grams: counts if it was trained, probabilities if imported."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import ClassVar, Self, TypeAlias

import numpy as np

from lm.arrays import (
    Arrays,
    Floats,
    Ints,
    Mask,
    PackedInts,
    Storable,
    flatten,
    ranges,
    restore,
    run_starts,
)
from lm.counts.conventions import USUAL, Conventions
from lm.counts.trie import Trie
from lm.text.vocabulary import END, START, UNKNOWN

ByOrder: TypeAlias = Mapping[int, PackedInts]
COUNT_OF_COUNTS_SIZE = 12  # N(r) is kept for r below this


@dataclass(frozen=True)
class Counts:
    """Counts from which every smoothing method, at any order up to the trie's, is worked out."""

    trie: Trie
    raw: ByOrder  # [order][row in the trie]; the unigram <s> counts zero
    # Below the top order: how many different tokens come before an n-gram. Nothing comes
    # before <s>, so an n-gram that begins with it has its raw count here.
    continuations: ByOrder
    # [order, r]: N(r), the number of n-grams with count r.
    raw_count_of_counts: Ints
    continuation_count_of_counts: Ints
    sample: Ints  # token ids of some whole training sentences, for fitting weights
    sentence_hashes: Ints  # ascending and distinct; shows if a generated sentence is a copy
    conventions: Conventions = USUAL
    is_partial: bool = False  # from a table that leaves some of a context's followers out

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        closed, marks, *limits = map(int, arrays.get("conventions", astuple(USUAL)[:4]))
        return cls(
            restore(Trie, "trie", arrays),
            restore(ByOrder, "raw", arrays),
            restore(ByOrder, "continuations", arrays),
            arrays["raw_spectrum"],
            arrays["continuation_spectrum"],
            arrays["sample"],
            arrays["sentence_hashes"],
            Conventions(bool(closed), bool(marks), limits[0], limits[1]),
            "is_partial" in arrays,
        )

    def arrays(self) -> Arrays:
        arrays = flatten({"trie": self.trie, "raw": self.raw, "continuations": self.continuations})
        if self.conventions != USUAL:
            *kept, most, listed = vars(self.conventions).values()  # the words are in the vocabulary
            arrays["conventions"] = np.array([*kept, most or len(listed)], dtype=np.int64)
        if self.is_partial:
            arrays["is_partial"] = np.ones(1, bool)
        return arrays | {
            "raw_spectrum": self.raw_count_of_counts,
            "continuation_spectrum": self.continuation_count_of_counts,
            "sample": self.sample,
            "sentence_hashes": self.sentence_hashes,
        }


@dataclass(frozen=True)
class BackoffTable(Storable):
    """The contents of an ARPA or Sphinx file: base-10 logarithms by order and row."""

    trie: Trie
    log_probabilities: Mapping[int, Floats]  # -inf for a unigram that the file does not predict
    log_backoffs: Mapping[int, Floats]  # below the top order
    conventions: ClassVar[Conventions] = USUAL


def never_predicted(conventions: Conventions) -> list[int]:
    """The special tokens that are no part of V, and have probability zero."""
    unknown = [UNKNOWN] if conventions.closed_vocabulary else []
    return [*unknown, START] if conventions.sentence_marks else [*unknown, START, END]


def is_scored(tokens: Ints, conventions: Conventions) -> Mask:
    """Which of the tokens `<s> ... </s>` are factors of their sentence's probability."""
    scored: Mask = tokens != START
    return scored if conventions.sentence_marks else scored & (tokens != END)


def sentence_depths(tokens: Ints) -> Ints:
    """How many tokens of its sentence stand before each token, <s> included."""
    positions = np.arange(len(tokens))
    return positions - np.maximum.accumulate(np.where(tokens == START, positions, 0))


def sentence_blocks(tokens: Ints, size: int) -> list[Ints]:
    """`tokens` in runs of whole sentences, each of about `size` tokens."""
    starts = np.flatnonzero(tokens == START)
    return np.split(tokens, starts[run_starts(starts // size)][1:])


def sentence_hashes(tokens: Ints) -> Ints:
    """A 32-bit hash of each `<s> ... </s>` in `tokens`."""
    starts = np.flatnonzero(tokens == START)
    depths = ranges(np.zeros_like(starts), np.diff(starts, append=len(tokens)))
    mixed = depths.view(np.uint64) << np.uint64(32)
    mixed |= tokens.astype(np.uint64)
    for _ in range(2):
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return np.add.reduceat(mixed, starts).astype(np.uint32)
