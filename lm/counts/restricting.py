"""Leaves out what a model's conventions do not count: rare words, and sentence marks."""

from dataclasses import replace

import numpy as np

from lm.arrays import Ints, PackedInts, Strings, locate
from lm.counts.conventions import Conventions
from lm.counts.counting import counts_of
from lm.counts.tables import ByOrder, Counts
from lm.counts.trie import Trie
from lm.errors import PredictorError
from lm.text.tokenizer import Tokenizer
from lm.text.vocabulary import END, SPECIAL_TOKENS, START, UNKNOWN, Vocabulary


def limited_vocabulary(
    vocabulary: Vocabulary, counts: Ints, conventions: Conventions, tokenizer: Tokenizer
) -> tuple[Vocabulary, Ints]:
    """The listed or else the common tokens, and each old id's new one: UNKNOWN if left out."""
    if words := conventions.listed:
        listed, _ = Vocabulary.number(Strings.pack(map(tokenizer.fold, words)), tokenizer)
        return listed, np.maximum(listed.find(vocabulary.tokens), UNKNOWN).astype(np.int32)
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


def under_conventions(counts: Counts, conventions: Conventions) -> Counts:
    """From counts that were made with sentence marks, those of a model with these conventions."""
    if conventions.closed_vocabulary and counts.raw[1].small[UNKNOWN]:
        raise PredictorError("The text has the token <unk>, so its vocabulary can't be closed.")
    counts = counts if conventions.sentence_marks else _without_marks(counts)
    return replace(counts, conventions=conventions)


def _without_marks(counts: Counts) -> Counts:
    """The n-grams inside sentences. The marks keep their rows as unigrams, with a count of 0."""
    old, size = counts.trie, counts.trie.vocabulary_size
    is_kept = ~np.isin(old.words[1], (START, END))
    keys, raw = {1: np.arange(size)}, {1: PackedInts.pack(counts.raw[1][:] * is_kept)}
    new_rows = keys[1]  # by old row, in the order below
    for n in range(2, old.order + 1):
        parents = old.parents(n)
        is_kept = is_kept[parents] & (old.words[n] != END)
        keys[n] = new_rows[parents[is_kept]] * size + old.words[n][is_kept]
        raw[n], new_rows = PackedInts.pack(counts.raw[n][:][is_kept]), is_kept.cumsum() - 1
    trie = Trie.of_keys(keys)
    continuations = continuation_counts(trie, raw)
    return counts_of(trie, raw, continuations, counts.sample, counts.sentence_hashes)


def continuation_counts(trie: Trie, raw: ByOrder) -> ByOrder:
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
