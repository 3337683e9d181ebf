"""Every method at every order, on the same held-out text."""

from dataclasses import dataclass

import numpy as np

from lm.arrays import Ints
from lm.counts.conventions import USUAL, Conventions
from lm.counts.counting import count_ngrams
from lm.counts.restricting import under_conventions
from lm.counts.tables import BackoffTable, Counts
from lm.errors import PredictorError
from lm.model.ngram_model import Model
from lm.model.perplexity import Evaluation, evaluate
from lm.progress import Progress, silent
from lm.smoothing import METHODS
from lm.smoothing.stored import Stored
from lm.text.vocabulary import SPECIAL_TOKENS, START

_LONGEST_RUN = 50  # sentences held out together


@dataclass(frozen=True)
class Comparison:
    tokens: int
    unknown_rate: float
    answered: dict[int, float]  # by order: the share of tokens whose longest seen n-gram has it
    results: dict[str, dict[int, Evaluation]]  # by method and order


def method_names(table: Counts | BackoffTable) -> list[str]:
    return list(METHODS) if isinstance(table, Counts) else [Stored.name]


def compare_methods(
    table: Counts | BackoffTable, tokens: Ints, top_order: int, progress: Progress = silent
) -> Comparison:
    """Evaluate each method at each order. One that gives scores has no perplexity: it's skipped."""
    names = [name for name in method_names(table) if Model(table, name).method.is_probability]
    results: dict[str, dict[int, Evaluation]] = {name: {} for name in names}
    for done, name in enumerate(names):
        for order in range(1, top_order + 1):
            progress("Comparing", (done + (order - 1) / top_order) / len(names))
            results[name][order] = evaluate(Model(table, name, order), tokens)
    last = results[names[-1]][top_order]
    return Comparison(last.tokens, last.unknown / last.tokens, last.answered, results)


def hold_out(tokens: Ints, order: int, conventions: Conventions = USUAL) -> tuple[Counts, Ints]:
    """The counts of nine tenths of the sentences, and the other tenth in the same ids."""
    sentence_of = np.cumsum(tokens == START, dtype=np.int32) - 1
    sentences = int(sentence_of[-1]) + 1
    if sentences < 10:
        raise PredictorError(
            f"{sentences} sentences are too few to hold some out. Give a file to test on."
        )
    # Whole runs are held out: neighbouring sentences share words, which would flatter the model.
    held = sentence_of // max(1, min(_LONGEST_RUN, sentences // 50)) % 10 == 9
    known = tokens if conventions.closed_vocabulary else tokens[~held]
    kept = np.union1d(np.arange(len(SPECIAL_TOKENS)), np.flatnonzero(np.bincount(known)))
    new_ids = np.zeros(int(tokens.max()) + 1, dtype=np.uint32)  # the rest become <unk>
    new_ids[kept] = np.arange(len(kept))
    counts = count_ngrams(new_ids[tokens[~held]], len(kept), order)
    return under_conventions(counts, conventions), new_ids[tokens[held]]
