"""Every method at every order, on the same held-out text."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from lm.arrays import Ints
from lm.counts.conventions import USUAL, Conventions
from lm.counts.counting import count_ngrams
from lm.counts.restricting import under_conventions
from lm.counts.tables import BackoffTable, Counts
from lm.errors import PredictorError
from lm.model.ngram_model import Model, lacks
from lm.model.perplexity import Evaluation, evaluate
from lm.progress import Progress, silent
from lm.smoothing import METHODS
from lm.smoothing.method import Parameters
from lm.smoothing.stored import Stored
from lm.text.vocabulary import SPECIAL_TOKENS, START

_LONGEST_RUN = 50  # sentences held out together


@dataclass(frozen=True)
class Comparison:
    tokens: int
    unknown_rate: float
    answered: dict[int, float]  # by order: the share of tokens whose longest seen n-gram has it
    results: dict[str, dict[int, Evaluation]]  # by method and order


def every_method(table: Counts | BackoffTable, given: Parameters) -> dict[str, Parameters]:
    """Each method, with those of the given parameters that it takes."""
    if not isinstance(table, Counts):
        return {Stored.name: given}
    specific = {name for method in METHODS.values() for name in method.parameters}
    return {
        name: replace(given, **dict.fromkeys(specific - set(method.parameters)))
        for name, method in METHODS.items()
        if not lacks(table, method, given)
    }


def compare_methods(
    table: Counts | BackoffTable,
    tokens: Ints,
    top_order: int,
    progress: Progress = silent,
    methods: Mapping[str, Parameters] | None = None,
) -> Comparison:
    """Evaluate each method at each order. One that gives scores has no perplexity: it's skipped."""
    methods = methods or every_method(table, Parameters())
    names = [name for name in methods if METHODS.get(name, Stored).is_probability]
    names = names or list(methods)  # if it is the only one, `evaluate` says why it can't be
    for name in names:  # wrong parameters fail here, before `at_order` makes them fit
        _ = Model(table, name, top_order, methods[name]).unigram_level
    results: dict[str, dict[int, Evaluation]] = {name: {} for name in names}
    for done, name in enumerate(names):
        for order in range(1, top_order + 1):
            progress("Comparing", (done + (order - 1) / top_order) / len(names))
            model = Model(table, name, order, methods[name].at_order(order))
            results[name][order] = evaluate(model, tokens)
    last = results[names[-1]][top_order]
    return Comparison(last.tokens, last.unknown / last.tokens, last.answered, results)


def hold_out(
    tokens: Ints, order: int, conventions: Conventions = USUAL, listed_size: int = 0
) -> tuple[Counts, Ints]:
    """The counts of nine tenths of the sentences, and the other tenth in the same ids."""
    training, held, size = split(tokens, conventions, listed_size)
    return under_conventions(count_ngrams(training, size, order), conventions), held


def split(tokens: Ints, conventions: Conventions, listed_size: int = 0) -> tuple[Ints, Ints, int]:
    """Nine tenths and one tenth, numbered anew by the vocabulary of the first; and its size.

    A vocabulary that the user listed, of `listed_size`, stays as it is.
    """
    sentence_of = np.cumsum(tokens == START, dtype=np.int32) - 1
    sentences = int(sentence_of[-1]) + 1
    if sentences < 10:
        raise PredictorError(
            f"{sentences} sentences are too few to hold some out. Give a file to test on."
        )
    # Whole runs are held out: neighbouring sentences share words, which would flatter the model.
    held = sentence_of // max(1, min(_LONGEST_RUN, sentences // 50)) % 10 == 9
    if listed_size:
        return tokens[~held], tokens[held], listed_size
    known = tokens if conventions.closed_vocabulary else tokens[~held]
    kept = np.union1d(np.arange(len(SPECIAL_TOKENS)), np.flatnonzero(np.bincount(known)))
    new_ids = np.zeros(int(tokens.max()) + 1, dtype=np.uint32)  # the rest become <unk>
    new_ids[kept] = np.arange(len(kept))
    return new_ids[tokens[~held]], new_ids[tokens[held]], len(kept)
