"""The input of a smoothing method: c(h w) for some contexts h of one order, and every w seen there.

A follower of h is a word that was seen after it.
"""

from functools import cached_property

import numpy as np

from lm.arrays import Floats, Ints, locate, ranges
from lm.counts.tables import BackoffTable, Counts


class Followers:
    """The followers of all the contexts in one array: first those of context 0, and so on.

    Context i has the followers `starts[i]:ends[i]`. `total` and `spread` convert between arrays
    with a value for each follower and arrays with a value for each context.
    """

    # For each follower, the mass that the next shorter context gives it. Only for a method that
    # sets `needs_lower_mass`.
    lower_mass: Floats

    def __init__(self, table: Counts | BackoffTable, order: int, contexts: Ints) -> None:
        self.table = table
        self.order = order
        self.contexts = contexts  # trie rows of order − 1, ascending
        children = table.trie.children[order - 1]
        self.rows: slice | Ints
        if order == 1:
            self.rows = _predicted_unigrams(table)
            self.sizes = np.array([len(self.rows)])
        elif len(contexts) == 1:
            row = contexts.item(0)
            self.rows = slice(children.item(row), children.item(row + 1))
            self.sizes = np.array([self.rows.stop - self.rows.start])
        else:
            first = children.take(contexts).astype(np.int64)
            self.sizes = children[1:].take(contexts) - first
            self.rows = ranges(first, self.sizes)
        self.ends = self.sizes.cumsum()
        self.starts = self.ends - self.sizes
        self.words = table.trie.words[order][self.rows].astype(np.int64)

    @cached_property
    def counts(self) -> Ints:
        """c(h w): how often each follower was seen after its context."""
        assert isinstance(self.table, Counts)
        return self.table.raw[self.order][self.rows]

    @cached_property
    def continuations(self) -> Ints:
        """N1+(• h w): how many different tokens stood before each context and follower."""
        assert isinstance(self.table, Counts)
        return self.table.continuations[self.order][self.rows]

    def total(self, values: Floats) -> Floats:
        """For each context, the sum of its followers' values."""
        return np.add.reduceat(values, self.starts)

    def spread(self, values: Floats) -> Floats:
        """For each follower, its context's value."""
        return values.repeat(self.sizes)

    def find(self, slots: Ints, words: Ints) -> Ints:
        """The index of each word among the followers of `contexts[slot]`, or -1."""
        return self.find_keys(slots * self.table.trie.vocabulary_size + words)

    def find_keys(self, keys: Ints) -> Ints:
        """`find` for `slot * vocabulary size + word`."""
        return locate(self._keys, keys)

    def trie_rows(self, found: Ints) -> Ints:
        """The rows of followers in the trie; -1 stays -1."""
        if isinstance(self.rows, slice):
            return np.where(found < 0, -1, found + self.rows.start)
        return np.where(found < 0, -1, self.rows.take(found) if len(self.rows) else -1)

    @cached_property
    def _keys(self) -> Ints:
        offsets = np.arange(len(self.contexts)) * self.table.trie.vocabulary_size
        keys: Ints = self.spread(offsets) + self.words
        return keys


def _predicted_unigrams(table: Counts | BackoffTable) -> Ints:
    if isinstance(table, Counts):
        return np.flatnonzero(table.raw[1].small)
    return np.flatnonzero(np.isfinite(table.log_probabilities[1]))
