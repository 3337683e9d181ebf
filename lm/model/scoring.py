"""Applies the backoff recursion to every token of a text at once, an order at a time."""

from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from typing import NamedTuple

import numpy as np

from lm.arrays import THREADS, Floats, Ints, run_starts, sort_with_order
from lm.counts.tables import sentence_blocks, sentence_depths
from lm.model.backoff import back_off
from lm.model.level import Level
from lm.model.ngram_model import Model
from lm.text.vocabulary import START

PART_TOKENS = 1 << 15
_BLOCK = 1 << 21  # tokens scored at a time, which bounds memory
_DEPTH_BITS = 4  # enough for the highest order


class Scores(NamedTuple):
    """Each array has a value for each token. A token with no context is scored as a unigram."""

    probabilities: Floats
    matched: Ints  # the highest order that saw the token after its context, or 0
    backoff_weights: Floats  # γ of its longest context; 1 if that was never seen


def score(model: Model, tokens: Ints, depths: Ints) -> Scores:
    """Score each token, taking the `depths[i]` tokens before token i as its context.

    From each position the text is followed down the trie. Positions are sorted by their tokens, so
    the trie is read forwards, and cut into parts that fit the processor's cache.
    """
    if not model.table.conventions.sentence_marks:  # then <s> is no part of a context
        depths = np.maximum(depths - (tokens[np.arange(len(tokens)) - depths] == START), 0)
    text, method = _Text(model, tokens, depths), model.method
    rows, positions = sort_with_order(tokens)
    firsts = np.flatnonzero(run_starts(rows))
    # A method that needs the mass of a shorter context would find that in another part.
    size = len(tokens) if method.needs_lower_mass else PART_TOKENS
    cuts = firsts[run_starts(firsts // size)][1:]
    parts = list(map(_Part, repeat(text), np.split(positions, cuts), np.split(rows, cuts)))
    with ThreadPoolExecutor(THREADS) as pool:
        for order in range(2, model.order + 1):
            list((pool.map if len(parts) > 1 else map)(_Part.add_level, parts, repeat(order)))
            if method.unseen_context_weight != 1:
                is_unseen = text.tops >= order
                for part in parts:
                    is_unseen[part.asked] = False
                text.scores.probabilities[is_unseen] *= method.unseen_context_weight
    return text.scores


def score_sentences(model: Model, tokens: Ints, depths: Ints | None = None) -> tuple[Floats, Ints]:
    """The first two of `Scores`. Without `depths`, each context runs from its sentence's <s>."""
    if depths is not None:
        return score(model, tokens, depths)[:2]
    blocks = sentence_blocks(tokens, _BLOCK)
    scores = [score(model, block, sentence_depths(block))[:2] for block in blocks]
    probabilities, matched = map(np.concatenate, zip(*scores, strict=True))
    return probabilities, matched


def score_ngrams(model: Model, ngrams: Ints) -> Scores:
    """Score each row as a text of its own. The results have the shape of `ngrams`."""
    scores = score(model, ngrams.ravel(), np.tile(np.arange(ngrams.shape[1]), len(ngrams)))
    return Scores(*(values.reshape(ngrams.shape) for values in scores))


class _Text:
    """The tokens, with their scores under the orders added so far."""

    def __init__(self, model: Model, tokens: Ints, depths: Ints) -> None:
        self.model = model
        self.tops = np.minimum(depths + 1, model.order).astype(np.uint8)  # each one's top order
        # A token and its highest order are fetched together. One more entry stands past the end.
        self.packed = np.zeros(len(tokens) + 1, np.int32)
        self.packed[:-1] = (tokens << _DEPTH_BITS) | self.tops
        probabilities = model.unigram.take(tokens)
        if not model.method.uses_lower_orders:
            probabilities = np.where(self.tops > 1, model.uniform.take(tokens), probabilities)
        self.scores = Scores(probabilities, model.is_unigram.take(tokens), np.ones(len(tokens)))


class _Part:
    """Some n-grams of the text that the trie has, which grow by a token at each order."""

    def __init__(self, text: _Text, ends: Ints, rows: Ints) -> None:
        self.text = text
        self.ends, self.rows = ends, rows  # each one's last position, and its row; rows ascend
        self.asked = ends[:0]  # the positions whose contexts the last order had seen
        self.lower = text.model.unigram_level
        # By position: the index in `lower` of the context that it had there.
        self.slots = np.zeros(len(text.packed) * text.model.method.needs_lower_mass, np.int64)

    def add_level(self, order: int) -> None:
        """Take each n-gram as a context, and add this order to the score of the next token."""
        model, scores = self.text.model, self.text.scores
        method, size = model.method, model.trie.vocabulary_size
        packed = self.text.packed[1:].take(self.ends)
        is_asked = (packed & ((1 << _DEPTH_BITS) - 1)) >= order
        if model.is_counted:
            is_asked &= model.trie.has_followers(order - 1, self.rows)
        kept = np.flatnonzero(is_asked)
        self.asked = self.ends = self.ends.take(kept)
        contexts, self.rows = self.rows.take(kept), kept[:0]
        if not len(kept):
            return

        is_new = run_starts(contexts)
        slots = np.cumsum(is_new) - 1
        keys, in_order = sort_with_order(slots * size + (packed.take(kept) >> _DEPTH_BITS))
        at = self.asked = self.ends.take(in_order) + 1
        lower_slots = self.slots[at[is_new]] if method.needs_lower_mass else slots[:0]
        level = Level(method, order, contexts[is_new], self.lower, lower_slots)
        if method.needs_lower_mass:
            self.lower, self.slots[at] = level, slots
        found = level.followers.find_keys(keys)
        seen, weights = found >= 0, level.estimate.backoff_weights.take(slots)
        self.ends, self.rows = at[seen], level.followers.trie_rows(found[seen])

        is_top = self.text.tops.take(at) == order if order < model.order else slice(None)
        scores.backoff_weights[at[is_top]] = weights[is_top]
        if not method.uses_lower_orders:
            at, found, seen, weights = at[is_top], found[is_top], seen[is_top], weights[is_top]
        mass = level.mass.take(found) * seen if len(level.mass) else np.zeros(len(at))
        lower = scores.probabilities.take(at)
        scores.probabilities[at] = back_off(mass, weights, seen, lower, method)
        scores.matched[at[seen]] = order
