"""Turns the n-grams that a file lists, in any order, into a trie."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints, Strings, locate, run_starts, sort_with_order
from lm.counts.ngrams import Ngrams
from lm.counts.tables import BackoffTable
from lm.counts.trie import ROOT, Trie
from lm.errors import PredictorError
from lm.model.ngram_model import Model
from lm.model.scoring import score_ngrams
from lm.text.tokenizer import SPACES
from lm.text.vocabulary import START, Vocabulary


class Listing(NamedTuple):
    """The n-grams of one order."""

    ngrams: Ints  # [n-gram, position]: indices into the file's list of words
    log_probabilities: Floats
    log_backoffs: Floats


class ListingError(PredictorError):
    """A duplicate n-gram, with its index in its `Listing`."""

    def __init__(self, order: int, index: int) -> None:
        super().__init__(f"a {order}-gram is listed twice")
        self.order, self.index = order, index


class _MissingContextError(Exception):
    pass


def assemble(words: Sequence[str], listings: Sequence[Listing]) -> Ngrams:
    vocabulary, ids = Vocabulary.number(Strings.pack(words), SPACES)
    try:
        table = _table(len(vocabulary), ids, listings)
    except _MissingContextError:  # rare, and slow to rule out beforehand
        table = _table(len(vocabulary), ids, _with_contexts(listings))
        _fill_blanks(table)
    return Ngrams(vocabulary, table, None)


def _table(size: int, ids: Ints, listings: Sequence[Listing]) -> BackoffTable:
    keys = {1: np.arange(size)}  # the special tokens have rows even if the file lacks them
    probabilities, backoffs = {1: np.full(size, -np.inf, "f4")}, {1: np.zeros(size, "f4")}
    for order, listing in enumerate(listings, start=1):
        ngrams = ids[listing.ngrams]
        contexts = np.full(len(ngrams), ROOT) if order == 1 else ngrams[:, 0].astype(np.int64)
        for n in range(2, order):
            contexts = _rows(keys[n], contexts * size + ngrams[:, n - 1])
        listed, permutation = sort_with_order(contexts * size + ngrams[:, -1])
        if not (is_new := run_starts(listed)).all():
            raise ListingError(order, int(permutation[is_new.argmin()]))
        figures = [values[permutation].astype(np.float32) for values in listing[1:]]
        if order == 1:
            probabilities[1][listed], backoffs[1][listed] = figures
        else:
            keys[order], (probabilities[order], backoffs[order]) = listed, figures
    probabilities[1][START] = -np.inf
    del backoffs[len(listings)]
    return BackoffTable(Trie.of_keys(keys), probabilities, backoffs)


def _with_contexts(listings: Sequence[Listing]) -> list[Listing]:
    """Pruning may drop an n-gram's context, which a trie needs. It is added as a blank: NaN."""
    whole = list(listings)
    for at in range(len(whole) - 2, 0, -1):
        listed = whole[at]
        both = np.concatenate([listed.ngrams, whole[at + 1].ngrams[:, :-1]])
        as_bytes = np.ascontiguousarray(both).view(f"V{both.itemsize * (at + 1)}").ravel()
        firsts = np.unique(as_bytes, return_index=True)[1]
        missing = both[firsts[firsts >= len(listed.ngrams)]]
        whole[at] = Listing(
            np.concatenate([listed.ngrams, missing]),
            np.append(listed.log_probabilities, np.full(len(missing), np.nan)),
            np.append(listed.log_backoffs, np.zeros(len(missing))),
        )
    return whole


def _fill_blanks(table: BackoffTable) -> None:
    """Give each blank the probability that backing off gives it, so that no score changes."""
    trie = table.trie
    for order in range(2, trie.order):
        rows = np.flatnonzero(np.isnan(table.log_probabilities[order]))
        if not len(rows):
            continue
        suffixes = trie.ngrams(order, rows)[:, 1:]
        lower = score_ngrams(Model(table, order=order - 1), suffixes).probabilities[:, -1]
        with np.errstate(divide="ignore"):
            logarithms = np.log10(lower)
        backoffs = table.log_backoffs[order - 1][trie.parents(order)[rows]]
        table.log_probabilities[order][rows] = backoffs + logarithms


def _rows(keys: Ints, wanted: Ints) -> Ints:
    ordered, permutation = sort_with_order(wanted)  # searching in order is several times faster
    rows = np.empty_like(permutation)
    rows[permutation] = locate(keys, ordered)
    if (rows < 0).any():
        raise _MissingContextError
    return rows
