"""A sentence's probability as the product of one factor a token.

P(w1 … wN) = Π P(wi | the tokens before wi)        perplexity = P^(−1/N)
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from lm.counts.ngrams import Ngrams
from lm.explanation import LevelExplanation
from lm.model.ngram_model import Model
from lm.model.sentence import Sentence, explain_token
from lm.smoothing.laplace import Laplace


@dataclass(frozen=True)
class Factor:
    token: str
    context: tuple[str, ...]  # the longest that answered
    probability: float
    # Numerator and denominator as counted, not reduced. None if the method's result is a sum.
    fraction: tuple[float, float] | None
    known: bool  # False: the probability is that of <unk>
    unseen_context: tuple[str, ...] = ()  # the longer one that could not


@dataclass(frozen=True)
class Product:
    factors: tuple[Factor, ...]
    is_probability: bool  # False: the factors are scores

    @property
    def log10(self) -> float:
        """A sum of logarithms, which holds where the product is too small for a float."""
        if not all(factor.probability for factor in self.factors):
            return -math.inf
        return math.fsum(math.log10(factor.probability) for factor in self.factors)

    @property
    def probability(self) -> float:
        return math.prod(factor.probability for factor in self.factors)

    @property
    def perplexity(self) -> float | None:
        if not self.is_probability:
            return None
        exponent = -self.log10 / len(self.factors)
        return 10**exponent if exponent < 300 else math.inf

    @property
    def fraction(self) -> Fraction | None:
        """The exact product, if every factor is a fraction."""
        product = Fraction(1)
        for factor in self.factors:
            if factor.fraction is None:
                return None
            # By way of text, so that an added 0.1 is one tenth and not the float next to it.
            numerator, denominator = (Fraction(f"{part:.15g}") for part in factor.fraction)
            product *= numerator / denominator
        return product


def product_of(ngrams: Ngrams, model: Model, sentence: Sentence) -> Product:
    factors = []
    for scored in sentence.scored:
        why = explain_token(ngrams, model, sentence, scored)
        levels = why.sources[0].levels
        fraction = _fraction(model, levels, scored.probability)
        # Laplace asks no shorter context, and stupid backoff's score depends on the longest.
        answered = (one.context for one in levels if one.order and one.status != "skipped")
        context = next(answered, why.context) if why.is_probability else why.context
        unseen = why.context if context != why.context else ()
        factors.append(Factor(why.token, context, scored.probability, fraction, why.known, unseen))
    return Product(tuple(factors), model.method.is_probability)


def joined(products: Sequence[Product]) -> Product:
    """The product for several sentences together."""
    factors = tuple(factor for product in products for factor in product.factors)
    return Product(factors, products[0].is_probability)


def _fraction(
    model: Model, levels: Sequence[LevelExplanation], probability: float
) -> tuple[float, float] | None:
    """(c(h w) + k) / (c(h) + k V), where that is the whole probability; k is 0 but for add-k."""
    method = model.method
    if isinstance(method, Laplace):
        k, level = method.k, levels[0]
    elif not method.interpolates or method.given.discount == 0:
        k, level = 0, next((one for one in levels if one.status != "skipped"), levels[0])
    else:
        return None
    numerator, denominator = level.count + k, level.context_count + k * method.vocabulary_size
    is_whole = denominator and math.isclose(numerator / denominator, probability, rel_tol=1e-12)
    return (numerator, denominator) if is_whole else None
