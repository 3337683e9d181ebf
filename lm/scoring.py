"""The fold of `lm.path`, for every token of a text at once."""

from dataclasses import dataclass

import numpy as np

from lm.arrays import Floats, Ints, run_starts, sort_with_order
from lm.model import Model
from lm.path import Level, estimate_level, fold
from lm.trie import MISSING


@dataclass(frozen=True)
class Scores:
    """A value for each token. Those of a token at depth 0 are a unigram's."""

    probabilities: Floats
    matched: Ints  # the highest order that saw the token after its context, or 0
    backoff_weights: Floats  # that of its longest possible context; 1 if that is unseen


def score(model: Model, tokens: Ints, depths: Ints) -> Scores:
    """Score each token after the `depth` tokens before it."""
    method, size = model.method, model.trie.vocabulary_size
    tokens = tokens.astype(np.int64)
    top = np.minimum(depths + 1, model.order).astype(np.uint8)
    lower: Level = model.unigram_level
    probabilities = model.unigram[tokens]
    if not method.uses_lower_orders:
        probabilities = np.where(top == 1, probabilities, model.uniform[tokens])
    matched = np.isin(tokens, lower.words, kind="table").astype(np.uint8)
    weights = np.ones(len(tokens))
    rows = tokens  # of the n-gram that ends at each position
    slots = np.zeros(len(tokens), dtype=np.int64)  # of each position's context in `lower`

    for order in range(2, model.order + 1):
        asked = top >= order
        at = np.flatnonzero(asked[1:] & (rows[:-1] != MISSING))
        contexts = rows[at]
        if model.is_counted:
            children = model.trie.children[order - 1]
            followed = children[contexts] < children[1:][contexts]
            at, contexts = at[followed], contexts[followed]
        at += 1
        if method.unseen_context_weight != 1:
            asked[at] = False
            probabilities[asked] *= method.unseen_context_weight
        rows = np.full(len(tokens), MISSING)
        if not len(at):
            continue

        # In sorted order, equal contexts are neighbours and every search runs forwards.
        keys, moved = sort_with_order(contexts * size + tokens[at])
        at, contexts = at[moved], contexts[moved]
        is_new = run_starts(contexts)
        here = np.cumsum(is_new) - 1
        level = estimate_level(method, order, contexts[is_new], lower, slots[at[is_new]])
        found = level.followers.find(here, keys - contexts * size)
        rows[at] = level.followers.trie_rows(found)
        if method.needs_lower_mass:
            lower, slots[at] = level, here
        if not method.uses_lower_orders:
            is_top = top[at] == order
            at, here, found = at[is_top], here[is_top], found[is_top]

        seen, weight = found >= 0, level.estimate.backoff_weights[here]
        mass = np.append(level.mass, 0.0)[found]
        probabilities[at] = fold(mass, weight, seen, probabilities[at], method)
        matched[at[seen]] = order
        is_top = top[at] == order
        weights[at[is_top]] = weight[is_top]
    return Scores(probabilities, matched, weights)
