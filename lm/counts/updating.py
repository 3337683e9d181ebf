"""Brings counts up to date with a text in which few sentences have changed.

The n-grams of the sentences that came and went are looked up in the old trie, and its arrays are
copied with those rows changed. The result is exactly that of counting the new text.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from lm.arrays import THREADS, Ints, Mask, PackedInts, locate, look_up, ranges, splice
from lm.corpus.blocks import BLOCK
from lm.counts.counting import counts_of, distinct_sentence_hashes
from lm.counts.tables import Counts, long_sentence_hashes, sentence_blocks
from lm.counts.trie import Trie, child_pointers, word_type
from lm.text.token_index import ABSENT
from lm.text.vocabulary import END, START

# Past this share of the tokens, counting everything again is quicker.
MOST_CHANGED = 0.005


@dataclass
class _NgramChanges:
    """The distinct n-grams of one order in the changed sentences, in the trie's order."""

    words: Ints  # the last token of each, as a new id
    rows: Ints  # its row in the old trie, or the row before which it belongs
    is_old: Mask
    is_kept: Mask
    raw: Ints  # this and the next two are what each count grows by
    continuations: Ints
    children: Ints

    def applied(self, values: Ints, growth: Ints) -> Ints:
        """`values`, by old row, as they become. The argument may be overwritten."""
        values[self.rows[self.is_old]] += growth[self.is_old].astype(values.dtype)
        return self.spliced(values, growth)

    def applied_to_packed(self, counts: PackedInts, growth: Ints) -> PackedInts:
        """The same for counts, of which only the changed and the large ones are unpacked."""
        values = growth.copy()
        values[self.is_old] += counts[self.rows[self.is_old]]
        # shifts[i]: how far the changes before the i-th have moved the rows.
        shifts = np.append(0, (self.is_kept.astype(int) - self.is_old).cumsum())
        is_same = locate(self.rows[self.is_old], counts.rows) < 0
        same = counts.rows[is_same].astype(int)
        same += shifts[self.rows.searchsorted(same, "right")]
        rows = np.append(same, (self.rows + shifts[:-1])[self.is_kept])
        order = rows.argsort(kind="stable")
        packed = PackedInts.pack(np.append(counts.large[is_same], values[self.is_kept])[order])
        small, rows = self.spliced(counts.small, growth), rows[order]
        small[rows] = packed.small
        return PackedInts(small, rows[packed.rows].astype(np.uint32), packed.large)

    def spliced(self, values: Ints, of_new: Ints) -> Ints:
        is_new = ~self.is_old
        return splice(values, self.rows[~self.is_kept], self.rows[is_new], of_new[is_new])


def update_counts(
    old: Counts, old_tokens: Ints, new_ids: Ints, tokens: Ints, vocabulary_size: int
) -> Counts | None:
    """The counts of `tokens`, from those of `old_tokens`; None if too much has changed.

    `new_ids` has the new id of each old token, or ABSENT.
    """
    if (np.diff(new_ids[new_ids != ABSENT]) < 0).any():  # the old tokens were sorted otherwise
        return None
    gone = np.flatnonzero(new_ids == ABSENT)
    # In these ids the old tokens that are gone come after all the new ones.
    joint_ids = new_ids.astype(np.uint32)
    joint_ids[gone] = vocabulary_size + np.arange(len(gone))
    removed, added = _changed_sentences(_renumber(joint_ids, old_tokens), tokens)
    if len(removed) + len(added) > MOST_CHANGED * len(tokens):
        return None
    signs = np.repeat([-1, 1], [len(removed), len(added)])
    changes = _changes(old, np.append(removed, added), signs, joint_ids, vocabulary_size)
    renumbered, order = new_ids.astype(word_type(vocabulary_size)), old.trie.order

    def words(n: int) -> Ints:
        return changes[n].spliced(_renumber(renumbered, old.trie.words[n]), changes[n].words)

    def children(n: int) -> Ints:
        sizes = np.diff(old.trie.children[n])
        return child_pointers(changes[n].applied(sizes, changes[n].children))

    def raw(n: int) -> PackedInts:
        return changes[n].applied_to_packed(old.raw[n], changes[n].raw)

    def continuations(n: int) -> PackedInts:
        return changes[n].applied_to_packed(old.continuations[n], changes[n].continuations)

    orders, root = range(1, order + 1), child_pointers(np.array([vocabulary_size]))
    with ThreadPoolExecutor(THREADS) as pool:
        hashes = pool.submit(distinct_sentence_hashes, tokens)
        trie = Trie(
            dict(enumerate(pool.map(words, orders), 1)),
            dict(enumerate([root, *pool.map(children, orders[:-1])])),
        )
        return counts_of(
            trie,
            dict(enumerate(pool.map(raw, orders), 1)),
            dict(enumerate(pool.map(continuations, orders[:-1]), 1)),
            tokens,
            hashes.result(),
        )


def _renumber(new_ids: Ints, ids: Ints) -> Ints:
    if np.array_equal(new_ids, np.arange(len(new_ids))):
        return ids.astype(new_ids.dtype, copy=False)
    return look_up(new_ids, ids)


def _changed_sentences(old: Ints, new: Ints) -> tuple[Ints, Ints]:
    """The tokens of the sentences that only the old text has, and of those only the new has."""
    first = _common_length(old, new)
    first = first - int((new[first - 1 :: -1] == START).argmax()) - 1 if first else 0
    last = _common_length(old[first:][::-1], new[first:][::-1])
    last -= int(np.append(new[len(new) - last :] == START, True).argmax())
    texts = old[first : len(old) - last], new[first : len(new) - last]
    if not (len(texts[0]) and len(texts[1])):
        return texts
    hashes = [
        np.concatenate([*map(long_sentence_hashes, sentence_blocks(text, BLOCK))]) for text in texts
    ]
    return _surplus(texts[0], *hashes), _surplus(texts[1], *hashes[::-1])


def _common_length(one: Ints, other: Ints) -> int:
    size = min(len(one), len(other))
    for start in range(0, size, BLOCK):
        end = min(start + BLOCK, size)
        if (differs := one[start:end] != other[start:end]).any():
            return start + int(differs.argmax())
    return size


def _surplus(tokens: Ints, hashes: Ints, other_hashes: Ints) -> Ints:
    """The sentences, as many times as `tokens` has them more often than the other text."""
    order, other = hashes.argsort(), np.sort(other_hashes)
    hashes = hashes[order]
    repeat = np.arange(len(hashes)) - hashes.searchsorted(hashes)
    spare = order[repeat >= other.searchsorted(hashes, "right") - other.searchsorted(hashes)]
    starts = np.flatnonzero(tokens == START)
    surplus: Ints = tokens[ranges(starts[spare], np.diff(starts, append=len(tokens))[spare])]
    return surplus


def _changes(
    old: Counts, tokens: Ints, signs: Ints, joint_ids: Ints, vocabulary_size: int
) -> dict[int, _NgramChanges]:
    """`signs` says of each of `tokens` whether its sentence came or went."""
    unigrams, rank_of = _unigram_changes(joint_ids, vocabulary_size)
    changes, size = {1: unigrams}, len(unigrams.words)
    # By position in `tokens`: which of the order's changes begins there.
    positions, words = np.arange(len(tokens)), rank_of[tokens]
    ranks = words.copy()
    unigrams.raw += np.bincount(words, signs * (tokens != START), size).astype(int)
    for n in range(2, old.trie.order + 1):
        lower, positions = changes[n - 1], positions[tokens[positions + n - 2] != END]
        keys = ranks[positions] * size + words[positions + n - 1]
        keys, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        (parent, word), first = np.divmod(keys, size), positions[first]
        pointers = old.trie.children[n - 1]
        starts = pointers[lower.rows[parent]].astype(int)
        ends = pointers[lower.rows[parent] + lower.is_old[parent]].astype(int)
        rows = _lower_bounds(old.trie.words[n], starts, ends, unigrams.rows[word])
        is_old = (rows < ends) & unigrams.is_old[word]
        is_old[is_old] = old.trie.words[n][rows[is_old]] == unigrams.rows[word][is_old]
        growth = np.bincount(inverse, signs[positions], len(keys)).astype(int)
        is_kept = ~is_old
        is_kept[is_old] = old.raw[n][rows[is_old]] + growth[is_old] > 0

        appears = is_kept.astype(int) - is_old
        lower.children += np.bincount(parent, appears, len(lower.words)).astype(int)
        lower.continuations += np.bincount(ranks[first + 1], appears, len(lower.words)).astype(int)
        of_first = growth * (tokens[first] == START)  # see `Counts.continuations`
        changes[n] = _NgramChanges(
            unigrams.words[word], rows, is_old, is_kept, growth, of_first, np.zeros_like(growth)
        )
        ranks[positions] = inverse
    return changes


def _unigram_changes(joint_ids: Ints, vocabulary_size: int) -> tuple[_NgramChanges, Ints]:
    """A row for every token, old or new, and which row each joint id has."""
    is_kept = joint_ids < vocabulary_size
    is_new = np.ones(vocabulary_size, bool)
    is_new[joint_ids[is_kept]] = False
    new, kept = np.flatnonzero(is_new), np.flatnonzero(is_kept)
    before = np.append(kept, len(joint_ids))[joint_ids[kept].searchsorted(new)]
    words = np.insert(joint_ids.astype(int), before, new)
    rows = np.insert(np.arange(len(joint_ids)), before, before)
    is_old = np.insert(np.ones(len(joint_ids), bool), before, False)
    rank_of = np.empty_like(words)
    rank_of[words] = np.arange(len(words))
    growths = np.zeros((3, len(words)), int)
    return _NgramChanges(words, rows, is_old, words < vocabulary_size, *growths), rank_of


def _lower_bounds(values: Ints, starts: Ints, ends: Ints, wanted: Ints) -> Ints:
    """Many binary searches at once, each within its own range of `values`."""
    low, high = starts.copy(), ends.copy()
    while len(at := np.flatnonzero(low < high)):
        middle = (low[at] + high[at]) // 2
        is_below = values[middle] < wanted[at]
        low[at[is_below]], high[at[~is_below]] = middle[is_below] + 1, middle[~is_below]
    return low
