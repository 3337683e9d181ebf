"""Linear interpolation of the sources: P(w | h) = Σ λ_source(h) P_source(w | h).

The gate gives each source its weight in a context: λ ∝ exp(Σ coefficient × feature). The features
say how much evidence each source has there. `benchmarks/fit_weights.py` fits the coefficients, and
`lm.mixture.adaptation` adjusts the result to the document.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import LevelExplanation, SourceExplanation
from lm.mixture.history import History
from lm.mixture.sources.source import Context, Prediction, Source, scaled_levels
from lm.text.vocabulary import START

Part = tuple[Source, float, Prediction]  # with the source's weight


class SourcePredictions:
    """Each source's prediction in one context, with its weight before any adaptation."""

    def __init__(self, mixture: "Mixture", context: Context) -> None:
        self.context, self.sources = context, mixture.sources
        self.predictions = predictions = [source.predict(context) for source in self.sources]

        def fit(words: Ints) -> Floats | float:
            return math.prod(prediction.fit(words) for prediction in predictions)

        previous = context.sentence[-1]
        self.features = {
            "always": 1.0,
            "sentence start": float(previous == START),
            "after punctuation": float(previous != START and not context.history.is_word[-1]),
        }
        for source, prediction in zip(self.sources, predictions, strict=True):
            prediction.rescale(fit)
            for feature, value in prediction.features().items():
                self.features[f"{source.key} {feature}"] = value
        shares = np.array([prediction.word_share for prediction in predictions])
        self.available = (shares > 0).astype(float)
        self.word_shares: Floats = np.maximum(shares, 0.01)  # for dividing by
        self.weights: Floats = mixture.gate(self.features) * self.available

    def mixed(self, factors: Floats | float = 1.0) -> "MixedPrediction":
        """Their weighted sum, with each source's weight multiplied by its factor."""
        weights = self.weights * factors
        for at, prediction in enumerate(self.predictions):  # a later floor overrides an earlier
            if least := prediction.least_share:
                weights[at] = max(weights[at], (weights.sum() - weights[at]) * least / (1 - least))
        weights /= self.word_shares
        weights /= weights.sum()
        parts = zip(self.sources, weights.tolist(), self.predictions, strict=True)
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

    def context_after(self, form: str) -> Context:
        """The context once `form` is written. It has the earlier ids, but not their forms."""
        words, history = self.context.words, self.context.history
        written = History(np.array([*words.describe(form), 0])[:, None], [form])
        return Context(words, History(history.columns, []) + written, self.context.recent)

    def peak_after(self, form: str) -> float:
        """The most that any one source adds to a word, once `form` is written here.

        It takes a fraction of the time of a prediction, and leaves this one standing.
        """
        context = self.context_after(form)
        return max(source.peak(context) for source, _, _ in self.parts)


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
    """Nothing in it depends on an earlier call, so all documents share one."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        fitted = json.loads((files("lm.mixture") / "weights.json").read_text("utf-8"))
        self._features = list(fitted["features"])
        columns = [fitted["sources"].index(source.key) for source in sources]
        self._coefficients = np.array(list(fitted["features"].values()))[:, columns]

    def predict(self, context: Context) -> SourcePredictions:
        return SourcePredictions(self, context)

    def gate(self, features: dict[str, float]) -> Floats:
        """Proportional to the sources' weights, given that a word comes next."""
        values = np.array([features.get(name, 0.0) for name in self._features])
        weights: Floats = np.exp(values.dot(self._coefficients))
        return weights
