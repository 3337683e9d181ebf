"""N-grams as sorted arrays. An n-gram is known by its order and its row in that order."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lm.arrays import Ints, Mask, Storable

ROOT = 0  # the row of the empty context
MISSING = -1


@dataclass(frozen=True)
class Trie(Storable):
    """Each order's n-grams in lexicographic order of token ids. A unigram's row is its id."""

    words: Mapping[int, Ints]  # words[n][row]: the last token of an n-gram
    # The (n+1)-grams that extend an n-gram are the rows children[n][row] to children[n][row + 1].
    children: Mapping[int, Ints]

    @classmethod
    def of_keys(cls, keys: Mapping[int, Ints]) -> Self:
        """The inverse of `keys`, given those of each order."""
        size = len(keys[1])
        words, children, parent_count = {}, {}, 1
        for order, own in keys.items():
            parents, last = np.divmod(own, size)
            ends = np.bincount(parents, minlength=parent_count).cumsum()
            words[order] = last.astype(word_type(size))
            children[order - 1], parent_count = np.append(0, ends).astype(np.uint32), len(own)
        return cls(words, children)

    @property
    def order(self) -> int:
        return len(self.words)

    @property
    def vocabulary_size(self) -> int:
        return len(self.words[1])

    @cached_property
    def _views(self) -> list[tuple[memoryview, memoryview]]:
        """For single look-ups, where a memoryview is far quicker than numpy."""
        return [(self.children[n].data, self.words[n + 1].data) for n in range(self.order)]

    def find(self, ngram: Sequence[int]) -> int:
        """The row of an n-gram, or MISSING."""
        if not ngram:
            return ROOT
        row = ngram[0]
        for word, (children, words) in zip(ngram[1:], self._views[1:], strict=False):
            end = children[row + 1]
            row = bisect_left(words, word, children[row], end)
            if row == end or words[row] != word:
                return MISSING
        return row

    def extending(self, order: int, row: int) -> slice:
        """The rows of the longer n-grams that begin with this one."""
        return slice(*self.children[order][row : row + 2].tolist())

    def has_followers(self, order: int, rows: Ints) -> Mask:
        """Whether some longer n-gram extends each of these; never for MISSING."""
        children = self.children[order]
        followed: Mask = (rows != MISSING) & (children.take(rows) < children[1:].take(rows))
        return followed

    def parents(self, order: int) -> Ints:
        """For every n-gram of an order, the row of its context."""
        sizes = np.diff(self.children[order - 1])
        return np.repeat(np.arange(len(sizes)), sizes)

    def keys(self, order: int) -> Ints:
        """`context row * vocabulary size + last token` for every n-gram of an order: ascending."""
        keys: Ints = self.parents(order) * self.vocabulary_size + self.words[order]
        return keys

    def ngrams(self, order: int, rows: Ints) -> Ints:
        """The token ids of the n-grams at `rows`, with shape [len(rows), order]."""
        columns = []
        for n in range(order, 0, -1):
            columns.append(self.words[n][rows])
            children = self.children[n - 1]
            rows = children.searchsorted(rows.astype(children.dtype), "right") - 1
        return np.stack(columns[::-1], axis=1).astype(np.int64)


def word_type(vocabulary_size: int) -> type[np.uint16] | type[np.uint32]:
    return np.uint16 if vocabulary_size <= 1 << 16 else np.uint32
