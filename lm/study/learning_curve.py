"""Cross-entropy against the size of the training text, as in Chen and Goodman (1998).

Every size has the vocabulary of the largest. With its own, a small text would seem to do well,
as all the words that it lacks would be one easy token, <unk>.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lm.arrays import Ints
from lm.counts.conventions import Conventions
from lm.counts.counting import count_ngrams
from lm.counts.restricting import under_conventions
from lm.errors import PredictorError
from lm.model.ngram_model import Model
from lm.model.perplexity import evaluate
from lm.progress import Progress
from lm.smoothing import METHODS
from lm.smoothing.method import Parameters
from lm.text.vocabulary import START

_SIZES, _FEWEST_SENTENCES = 7, 5


@dataclass(frozen=True)
class LearningCurve:
    sentences: list[int]
    tokens: list[int]
    cross_entropy: dict[str, list[float]]  # by method: bits for each known token, at each size


def learning_curve(
    training: Ints,
    test: Ints,
    size: int,
    order: int,
    methods: Mapping[str, Parameters],
    conventions: Conventions,
    progress: Progress,
) -> LearningCurve:
    """`size` is the vocabulary's. Each text holds the one before, and as many sentences again."""
    sentence_of = np.cumsum(training == START) - 1
    total = sentence_of.item(-1) + 1
    sizes = [total >> n for n in reversed(range(_SIZES)) if total >> n >= _FEWEST_SENTENCES]
    if len(sizes) < 2:
        raise PredictorError(f"{total} sentences are too few for a curve.")
    places = np.random.default_rng(0).permutation(total)[sentence_of]
    names = [name for name in methods if METHODS[name].is_probability] or [*methods]
    curve = LearningCurve(sizes, [], {name: [] for name in names})
    for sentences in sizes:
        progress("Counting at each size", sentences / total / 2)
        tokens = training[places < sentences]
        counts = under_conventions(count_ngrams(tokens, size, order), conventions)
        curve.tokens.append(len(tokens) - sentences)
        for name, bits in curve.cross_entropy.items():
            result = evaluate(Model(counts, name, order, methods[name]), test)
            bits.append(math.log2(result.perplexity_without_unknown))
    return curve
