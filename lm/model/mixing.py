"""Linear interpolation of whole models: P(w | h) = Σ λ_i P_i(w | h).

The vocabulary is their union. A word that one model lacks gets nothing from it, unless all lack it.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints, Strings
from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.model.ngram_model import Model
from lm.model.perplexity import require_probabilities
from lm.model.scoring import score_sentences
from lm.text.vocabulary import START, UNKNOWN, Vocabulary

_EM_ROUNDS, _SETTLED = 1000, 1e-7


class Component(NamedTuple):
    ngrams: Ngrams
    model: Model
    to_union: Ints  # by the model's id
    from_union: Ints  # UNKNOWN for a token that the model lacks


class Mix:
    def __init__(self, parts: list[tuple[Ngrams, Model]], weights: Sequence[float] | None) -> None:
        """The weights are equal unless given, and are scaled to sum to 1."""
        weights = [1.0] * len(parts) if weights is None else weights
        if not parts or len(weights) != len(parts):
            raise PredictorError(f"Give one weight for each of the {len(parts)} models.")
        if not (all(0 <= weight < math.inf for weight in weights) and 0 < sum(weights) < math.inf):
            raise PredictorError("The weights of a mix must not be negative, nor all zero.")
        first = parts[0][0]
        for ngrams, model in parts:
            require_probabilities(model)
            if type(ngrams.tokenizer) is not type(first.tokenizer):
                raise PredictorError(
                    "These models split text differently. Mix prose with prose, characters with "
                    "characters, and tokenized or imported models with each other."
                )
            if model.table.conventions.is_textbook or model.method.given.vocabulary_size:
                raise PredictorError(
                    "A mix needs open vocabularies, sentence marks and no given V."
                )
        tokens = Strings.join([ngrams.vocabulary.tokens for ngrams, _ in parts])
        vocabulary, ids = Vocabulary.number(tokens, first.tokenizer, first.vocabulary)
        self.ngrams = Ngrams(vocabulary, first.table, None, first.tokenizer)  # for reading text
        self.weights = np.divide(weights, sum(weights))
        self.components = []
        for ngrams, model in parts:
            own, ids = np.split(ids, [len(ngrams.vocabulary)])
            from_union = np.zeros(len(vocabulary), np.int32)
            from_union[own] = np.arange(len(own))
            self.components.append(Component(ngrams, model, own, from_union))

    def distribution(self, context: Sequence[int]) -> Floats:
        shares = np.zeros(len(self.ngrams.vocabulary))
        for weight, one in zip(self.weights, self.components, strict=True):
            own = one.from_union[list(context)].tolist()
            shares[one.to_union] += weight * one.model.distribution(own)
        return shares

    def score(self, tokens: Ints, depths: Ints | None = None) -> tuple[Floats, Ints]:
        """Each token's probability, and the highest order that saw it in any of the models."""
        probabilities, matched = self._by_model(tokens, depths)
        return self.weights @ probabilities, matched.max(axis=0)

    def tuned(self, tokens: Ints) -> Floats:
        """The weights under which the known tokens are likeliest, by EM."""
        probabilities = self._by_model(tokens, None)[0][:, (tokens != START) & (tokens != UNKNOWN)]
        probabilities = probabilities[:, probabilities.any(axis=0)]
        weights = np.full(len(self.weights), 1 / len(self.weights))
        for _ in range(_EM_ROUNDS if probabilities.size else 0):
            earlier = weights
            weights = weights * (probabilities / (weights @ probabilities)).mean(axis=1)
            if np.abs(weights - earlier).max() < _SETTLED:
                break
        return weights

    def _by_model(self, tokens: Ints, depths: Ints | None) -> tuple[Floats, Ints]:
        """The probabilities and the matched orders, as two arrays [model, token]."""
        probabilities, matched = [], []
        for _, model, _, from_union in self.components:
            shares, orders = score_sentences(model, own := from_union[tokens], depths)
            probabilities.append(shares * ((own != UNKNOWN) | (tokens == UNKNOWN)))
            matched.append(orders)
        return np.array(probabilities), np.array(matched)
