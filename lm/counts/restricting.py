"""Leaves out what a model's conventions do not count: rare words, and sentence marks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lm.arrays import Ints, PackedInts, Strings, locate
from lm.counts.conventions import Conventions
from lm.counts.counting import count_of_counts
from lm.counts.tables import Counts
from lm.counts.trie import Trie, child_pointers
from lm.errors import PredictorError
from lm.text.tokenizer import Tokenizer
from lm.text.vocabulary import END, SPECIAL_TOKENS, START, UNKNOWN, Vocabulary


def without_rare_tokens(
    vocabulary: Vocabulary, counts: Ints, conventions: Conventions
) -> tuple[Vocabulary, Ints]:
    """The smaller vocabulary, and the new id of each old one: UNKNOWN for a rare token."""
    specials = len(SPECIAL_TOKENS)
    uses = counts[specials:]
    # Of equally common tokens, the first in the alphabet stay.
    commonest = np.argsort(-uses, kind="stable")[: conventions.max_vocabulary or None]
    common = commonest[uses[commonest] >= conventions.min_count]
    if not len(common):
        raise PredictorError(
            f"No word is seen {conventions.min_count:,} times, so all would become <unk>. "
            f"The commonest has a count of {uses.max(initial=0):,}."
        )
    kept = np.append(np.arange(specials), np.sort(common) + specials)
    new_ids = np.full(len(vocabulary), UNKNOWN, dtype=np.int32)
    new_ids[kept] = np.arange(len(kept))
    spelled = vocabulary.tokens.take(kept)
    return Vocabulary(spelled, vocabulary.keys[kept], vocabulary.is_word[kept]), new_ids


def only_listed(
    vocabulary: Vocabulary, words: Sequence[str], tokenizer: Tokenizer
) -> tuple[Vocabulary, Ints]:
    """As `without_rare_tokens`, for a vocabulary of exactly these words, seen or not."""
    listed, _ = Vocabulary.number(Strings.pack(map(tokenizer.fold, words)), tokenizer)
    return listed, np.maximum(listed.find(vocabulary.tokens), UNKNOWN).astype(np.int32)


def under_conventions(counts: Counts, conventions: Conventions) -> Counts:
    """From counts that were made with sentence marks, those of a model with these conventions."""
    if conventions.closed_vocabulary and counts.raw[1].small[UNKNOWN]:
        raise PredictorError("The text has the token <unk>, so its vocabulary can't be closed.")
    counts = replace(counts, conventions=conventions)
    return counts if conventions.sentence_marks else _without_marks(counts)


def _without_marks(counts: Counts) -> Counts:
    """The n-grams inside sentences. The marks keep their rows as unigrams, with a count of 0."""
    old, top = counts.trie, counts.trie.order
    is_unmarked = ~np.isin(old.words[1], (START, END))
    words, children = {1: old.words[1]}, {0: old.children[0]}
    raw = {1: PackedInts.pack(counts.raw[1][:] * is_unmarked)}
    rows = np.arange(old.vocabulary_size)  # the old rows that stay, in the order below
    for n in range(2, top + 1):
        parents = old.parents(n)
        is_unmarked = is_unmarked[parents] & (old.words[n] != END)
        sizes = np.bincount(parents[is_unmarked], minlength=len(old.words[n - 1]))
        children[n - 1] = child_pointers(sizes[rows])
        rows = np.flatnonzero(is_unmarked)
        words[n], raw[n] = old.words[n][rows], PackedInts.pack(counts.raw[n][rows])
    trie = Trie(words, children)
    continuations = continuation_counts(trie, raw)
    return replace(
        counts,
        trie=trie,
        raw=raw,
        continuations=continuations,
        raw_count_of_counts=count_of_counts(raw, top),
        continuation_count_of_counts=count_of_counts(continuations, top),
    )


def continuation_counts(trie: Trie, raw: Mapping[int, PackedInts]) -> dict[int, PackedInts]:
    """For each n-gram below the top order, how many longer ones end in it; see `Counts`."""
    continuations = {}
    # For each n-gram of the current order, the row of the same without its first token.
    suffixes = np.zeros(trie.vocabulary_size, dtype=np.int64)
    opens = trie.words[1] == START
    for n in range(1, trie.order):
        keys = suffixes[trie.parents(n + 1)] * trie.vocabulary_size + trie.words[n + 1]
        suffixes = locate(trie.keys(n), keys)
        preceded = np.bincount(suffixes, minlength=len(trie.words[n]))
        continuations[n] = PackedInts.pack(np.where(opens, raw[n][:], preceded))
        opens = opens[trie.parents(n + 1)]
    return continuations
