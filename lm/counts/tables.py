"""What a model stores of its n-grams: counts if it was trained, probabilities if imported."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import ClassVar, Self

import numpy as np

from lm.arrays import (
    Arrays,
    Floats,
    Ints,
    Mask,
    PackedInts,
    from_group,
    ranges,
    run_starts,
    to_group,
)
from lm.counts.conventions import USUAL, Conventions
from lm.counts.trie import Trie
from lm.text.vocabulary import END, START, UNKNOWN

COUNT_OF_COUNTS_SIZE = 12  # N(r) is kept for r below this


@dataclass(frozen=True)
class Counts:
    """Counts from which every smoothing method, at any order up to the trie's, is worked out."""

    trie: Trie
    raw: Mapping[int, PackedInts]  # [order][row in the trie]; the unigram <s> counts zero
    # Below the top order: how many different tokens come before an n-gram. Nothing comes
    # before <s>, so an n-gram that begins with it has its raw count here.
    continuations: Mapping[int, PackedInts]
    # [order, r]: N(r), the number of n-grams with count r.
    raw_count_of_counts: Ints
    continuation_count_of_counts: Ints
    sample: Ints  # token ids of some whole training sentences, for fitting weights
    sentence_hashes: Ints  # ascending and distinct; shows if a generated sentence is a copy
    conventions: Conventions = USUAL
    is_partial: bool = False  # from a table that leaves some of a context's followers out

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        trie = Trie.from_arrays(from_group("trie", arrays))

        def by_order(name: str, top: int) -> dict[int, PackedInts]:
            return {n: PackedInts(**from_group(f"{name}.{n}", arrays)) for n in range(1, top + 1)}

        closed, marks, *limits = map(int, arrays.get("conventions", astuple(USUAL)[:4]))
        return cls(
            trie,
            by_order("raw", trie.order),
            by_order("continuations", trie.order - 1),
            arrays["raw_spectrum"],
            arrays["continuation_spectrum"],
            arrays["sample"],
            arrays["sentence_hashes"],
            Conventions(bool(closed), bool(marks), limits[0], limits[1]),
            "is_partial" in arrays,
        )

    def arrays(self) -> Arrays:
        arrays = to_group("trie", self.trie.arrays())
        for name, orders in (("raw", self.raw), ("continuations", self.continuations)):
            for order, packed in orders.items():
                arrays |= to_group(f"{name}.{order}", packed.arrays())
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
class BackoffTable:
    """The contents of an ARPA or Sphinx file: base-10 logarithms by order and row."""

    trie: Trie
    log_probabilities: Mapping[int, Floats]  # -inf for a unigram that the file does not predict
    log_backoffs: Mapping[int, Floats]  # below the top order
    conventions: ClassVar[Conventions] = USUAL

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        def by_order(name: str) -> dict[int, Floats]:
            return {int(order): array for order, array in from_group(name, arrays).items()}

        trie = Trie.from_arrays(from_group("trie", arrays))
        return cls(trie, by_order("log_probabilities"), by_order("log_backoffs"))

    def arrays(self) -> Arrays:
        return {
            **to_group("trie", self.trie.arrays()),
            **{f"log_probabilities.{n}": array for n, array in self.log_probabilities.items()},
            **{f"log_backoffs.{n}": array for n, array in self.log_backoffs.items()},
        }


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
    return long_sentence_hashes(tokens).astype(np.uint32)


def long_sentence_hashes(tokens: Ints) -> Ints:
    starts = np.flatnonzero(tokens == START)
    depths = ranges(np.zeros_like(starts), np.diff(starts, append=len(tokens)))
    mixed = depths.view(np.uint64) << np.uint64(32)
    mixed |= tokens.astype(np.uint64)
    for _ in range(2):
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return np.add.reduceat(mixed, starts)
