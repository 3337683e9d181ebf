"""Applies the backoff recursion to every token of a text at once, an order at a time."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from lm.arrays import THREADS, Floats, Ints, run_starts, sort_with_order
from lm.counts.trie import MISSING
from lm.model.backoff import fold
from lm.model.level import estimate_level
from lm.model.ngram_model import Model
from lm.text.vocabulary import START

PART_TOKENS = 1 << 14


@dataclass(frozen=True)
class Scores:
    """Each array has a value for each token. A token with no context is scored as a unigram."""

    probabilities: Floats
    matched: Ints  # the highest order that saw the token after its context, or 0
    backoff_weights: Floats  # γ of its longest context; 1 if that was never seen


def score(model: Model, tokens: Ints, depths: Ints) -> Scores:
    """Score each token, taking the `depths[i]` tokens before token i as its context.

    Positions are grouped into parts by the token before them. No context is then estimated in two
    parts, and each part is small enough for the processor's cache.
    """
    if not model.table.conventions.sentence_marks:  # then <s> is no part of a context
        depths = np.maximum(depths - (tokens[np.arange(len(tokens)) - depths] == START), 0)
    previous, positions = sort_with_order(np.roll(tokens, 1))
    firsts = np.flatnonzero(run_starts(previous))
    cuts = firsts[run_starts(firsts // PART_TOKENS)][1:]
    is_seen = np.zeros(model.trie.vocabulary_size, dtype=np.uint8)
    is_seen[model.unigram_level.words] = 1
    parts = [_Part(model, at, tokens[at], depths[at], is_seen) for at in np.split(positions, cuts)]
    rows = tokens.astype(np.int64)  # the trie row of the n-gram that ends at each position
    with ThreadPoolExecutor(THREADS) as pool:
        for order in range(2, model.order + 1):
            contexts = [rows[part.positions - 1] for part in parts]
            found = pool.map(_Part.add_level, parts, [order] * len(parts), contexts)
            rows[positions] = np.concatenate(list(found))

    def gathered(values: list[Floats]) -> Floats:
        in_order = np.empty(len(tokens), dtype=values[0].dtype)
        in_order[positions] = np.concatenate(values)
        return in_order

    return Scores(
        gathered([part.probabilities for part in parts]),
        gathered([part.matched for part in parts]),
        gathered([part.weights for part in parts]),
    )


class _Part:
    """Some positions of the text, with their probabilities under the orders added so far."""

    def __init__(self, model: Model, positions: Ints, tokens: Ints, depths: Ints, is_seen: Ints):
        self.model = model
        self.positions = positions
        self.tokens = tokens.astype(np.int64)
        self.top = np.minimum(depths + 1, model.order)  # the highest order for each position
        self.probabilities = model.unigram[self.tokens]
        if not model.method.uses_lower_orders:
            self.probabilities[self.top > 1] = model.uniform[self.tokens[self.top > 1]]
        self.matched = is_seen[self.tokens]
        self.weights = np.ones(len(tokens))
        self.lower = model.unigram_level
        self.slots = np.zeros(len(tokens), dtype=np.int64)  # each context's index in `lower`

    def add_level(self, order: int, contexts: Ints) -> Ints:
        """Fold in one more order. From the trie row of each context, return that of its n-gram."""
        method, trie = self.model.method, self.model.trie
        asked = self.top >= order
        at = np.flatnonzero(asked & (contexts != MISSING))
        if self.model.is_counted:
            at = at[trie.has_followers(order - 1, contexts[at])]
        asked[at] = False
        self.probabilities[asked] *= method.unseen_context_weight
        rows = np.full(len(self.tokens), MISSING)
        if not len(at):
            return rows

        # In sorted order, equal contexts are neighbours and every search runs forwards.
        at = at[sort_with_order(contexts[at] * trie.vocabulary_size + self.tokens[at])[1]]
        is_new = run_starts(contexts[at])
        slots, firsts = np.cumsum(is_new) - 1, at[is_new]
        level = estimate_level(method, order, contexts[firsts], self.lower, self.slots[firsts])
        found = level.followers.find(slots, self.tokens[at])
        rows[at] = level.followers.trie_rows(found)
        if method.needs_lower_mass:
            self.lower, self.slots[at] = level, slots
        is_top = self.top[at] == order
        weights = level.estimate.backoff_weights[slots]
        self.weights[at[is_top]] = weights[is_top]
        if not method.uses_lower_orders:
            at, found, weights = at[is_top], found[is_top], weights[is_top]

        seen, mass = found >= 0, np.zeros(len(at))
        mass[seen] = level.mass[found[seen]]
        self.probabilities[at] = fold(mass, weights, seen, self.probabilities[at], method)
        self.matched[at[seen]] = order
        return rows
