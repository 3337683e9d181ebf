"""How well an n-gram model predicts text that it was not trained on.

cross-entropy H = −(1 / N) Σ log2 P(w | h)        perplexity = 2^H
"""

import math
from dataclasses import dataclass

import numpy as np

from lm.arrays import Floats, Ints
from lm.counts.tables import is_scored
from lm.errors import PredictorError
from lm.model.ngram_model import Model
from lm.model.scoring import score_sentences
from lm.text.vocabulary import UNKNOWN


@dataclass(frozen=True)
class Evaluation:
    """Tokens include each sentence's end. Cross-entropy is in bits a token."""

    perplexity: float
    perplexity_without_unknown: float
    cross_entropy: float
    tokens: int
    unknown: int
    zeros: int  # tokens given probability zero; one makes the perplexity infinite
    answered: dict[int, float]  # the share of tokens by the highest order that saw them


def require_probabilities(model: Model) -> None:
    if not model.method.is_probability:
        raise PredictorError(
            f"{model.method.title.capitalize()} gives scores that do not sum to 1, "
            "so it has no perplexity. Choose another method."
        )


def evaluate(model: Model, tokens: Ints, scores: tuple[Floats, Ints] | None = None) -> Evaluation:
    """`scores` are those of a mix, which has the conventions of `model`."""
    require_probabilities(model)
    probabilities, matched = scores or score_sentences(model, tokens)
    predicted = is_scored(tokens, model.table.conventions)
    probabilities, matched = probabilities[predicted], matched[predicted]
    known = tokens[predicted] != UNKNOWN
    with np.errstate(divide="ignore"):
        bits = -np.log2(probabilities)
    shares = np.bincount(matched, minlength=model.order + 1) / len(matched)
    return Evaluation(
        perplexity=perplexity_of(bits.mean()),
        perplexity_without_unknown=perplexity_of(bits[known].mean()),
        cross_entropy=float(bits.mean()),
        tokens=len(bits),
        unknown=int(np.count_nonzero(~known)),
        zeros=int(np.count_nonzero(probabilities == 0)),
        answered=dict(enumerate(shares.tolist())),
    )


def perplexity_of(cross_entropy: float) -> float:
    return 2 ** float(cross_entropy) if cross_entropy < 1000 else math.inf
