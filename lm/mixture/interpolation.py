"""Linear interpolation of the sources: P(w | h) = Σ λ_source(h) P_source(w | h).

Nothing here depends on an earlier call, so all documents share one `Mixture`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeAlias

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import LevelExplanation, SourceExplanation
from lm.mixture.sources.source import Context, Prediction, Source, scaled_levels
from lm.mixture.weights import Gate
from lm.text.vocabulary import START


class Named(Protocol):
    name: str
    part: str


Part: TypeAlias = tuple[Named, float, Prediction]  # a source, its weight and its prediction


@dataclass(frozen=True)
class SourcePredictions:
    """Each source's prediction in one context, with its weight before any adaptation."""

    context: Context
    predictions: list[Prediction]
    features: dict[str, float]
    available: Floats  # 1, or 0 for a source that predicts nothing here
    weights: Floats  # proportional to their weights, given that a word comes next
    word_shares: Floats  # each `Prediction.word_share`, raised above 0 for dividing by

    def mixed(self, sources: Sequence[Source], factors: Floats) -> "MixedPrediction":
        """Their weighted sum, with each source's weight multiplied by its factor."""
        weights = self.weights * factors
        for at, prediction in enumerate(self.predictions):  # of two, the later has its way
            if least := prediction.least_share:
                weights[at] = max(weights[at], (weights.sum() - weights[at]) * least / (1 - least))
        weights /= self.word_shares
        weights /= weights.sum()
        parts = zip(sources, weights.tolist(), self.predictions, strict=True)
        return MixedPrediction(self.context, list(parts))

    def of_word(self, word: int) -> Floats:
        """Each source's probability for a word, given that a word comes next."""
        return np.divide([p.probability(word) for p in self.predictions], self.word_shares)


@dataclass(frozen=True)
class MixedPrediction:
    """The mixture in one context."""

    context: Context
    parts: list[Part]  # the weights sum to 1
    # The panel asks about the same word at each of its letters.
    _explained: dict[int, tuple[SourceExplanation, ...]] = field(default_factory=dict, init=False)

    def probability(self, word: int) -> float:
        return sum(weight * part.probability(word) for _, weight, part in self.parts if weight)

    def explain(self, word: int) -> tuple[SourceExplanation, ...]:
        """One entry for each name."""
        if word not in self._explained:
            by_name: dict[str, list[Part]] = {}
            for part in self.parts:
                by_name.setdefault(part[0].name, []).append(part)
            self._explained.clear()
            self._explained[word] = tuple(_explained(parts, word) for parts in by_name.values())
        return self._explained[word]


def _explained(parts: list[Part], word: int) -> SourceExplanation:
    """Calculations under one name are shown as their weighted average."""
    parts = [part for part in parts if part[1]] or parts[:1]
    total = sum(weight for _, weight, _ in parts)
    levels: list[LevelExplanation] = []
    probability = 0.0
    for source, weight, prediction in parts:
        share = weight / total if total else 1.0
        probability += share * prediction.probability(word)
        path = prediction.explain(word)
        path = scaled_levels(path, share) if len(parts) > 1 else path
        levels += [replace(level, part=source.part) for level in path] if source.part else path
    return SourceExplanation(source.name, total, probability, total * probability, tuple(levels))


class Mixture:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self._gate = Gate([source.key for source in sources])

    def predict(self, context: Context) -> SourcePredictions:
        predictions = [source.predict(context) for source in self.sources]

        def fit(words: Ints) -> Floats | float:
            return math.prod(prediction.fit(words) for prediction in predictions)

        previous = context.sentence[-1]
        features = {
            "always": 1.0,
            "sentence start": float(previous == START),
            "after punctuation": float(previous != START and not context.history.is_word[-1]),
        }
        for source, prediction in zip(self.sources, predictions, strict=True):
            prediction.rescale(fit)
            for feature, value in prediction.features().items():
                features[f"{source.key} {feature}"] = value
        available = np.array([float(one.word_share > 0) for one in predictions])
        word_shares = np.array([max(one.word_share, 0.01) for one in predictions])
        weights = self._gate.weights(features) * available
        return SourcePredictions(context, predictions, features, available, weights, word_shares)
