"""The user's n-gram model times the class model: P(w | h) ∝ P_own(w | h) × fit(class of w)^0.5.

A sum of the two keeps whatever either one likes. A product keeps what suits both, so the user's
own words come forward in the places where their part of speech belongs.
"""

from weakref import WeakKeyDictionary

import numpy as np

from lm.arrays import Floats
from lm.explanation import LevelExplanation
from lm.mixture.lexicon import Lexicon
from lm.mixture.sources.class_ngram import ClassPrediction
from lm.mixture.sources.ngram import NgramPrediction, NgramSource
from lm.mixture.sources.source import (
    Addition,
    Background,
    Context,
    EmptyPrediction,
    Prediction,
    Source,
    Terms,
    scaled_levels,
)
from lm.smoothing.method import figure

_POWER = 0.5


class ClassScaled(Source):
    key = "scaled"
    name = "text × classes"

    def __init__(self, lexicon: Lexicon) -> None:
        self.ids, self.is_word = lexicon.model_ids, lexicon.vocabulary.is_word
        self.class_of = lexicon.classes["induced"].class_of
        self._classes = len(lexicon.classes["induced"].names)
        # For the unigrams of each smoothing method: those of words, and their sum in each class.
        self._bases: WeakKeyDictionary[Background, tuple[Background, Floats]] = WeakKeyDictionary()

    @property
    def gate_key(self) -> str:
        return NgramSource.key

    def predict(self, context: Context) -> Prediction:
        own, classes = context.predictions[NgramSource.key], context.predictions["induced"]
        assert isinstance(own, NgramPrediction) and isinstance(classes, ClassPrediction)
        # Maximum likelihood may leave nothing for words.
        return (
            ClassScaledPrediction(self, own, classes)
            if own.word_share > 1e-9
            else EmptyPrediction()
        )

    def base(self, unigrams: Background) -> tuple[Background, Floats]:
        if unigrams not in self._bases:
            shares = unigrams.shares * self.ids.is_word
            totals = np.bincount(self.class_of[self.ids.to_lexicon], shares, self._classes)
            self._bases[unigrams] = Background(shares, self.class_of, self.ids), totals
        return self._bases[unigrams]


class ClassScaledPrediction(Prediction):
    def __init__(self, source: ClassScaled, own: NgramPrediction, classes: ClassPrediction) -> None:
        self.source, self.own = source, own
        self.background, by_class = source.base(own.background)
        factors = classes.fit**_POWER
        self.additions = [
            Addition(
                m.words,
                m.values
                * factors.take(source.class_of.take(m.words))
                * source.is_word.take(m.words),
                f,
            )
            for m, f in own.additions
        ]
        total = own.scale * by_class.dot(factors)
        self.total = float(total + sum(one.factor * one.values.sum() for one in self.additions))
        self.factors: Floats = factors / self.total

    def probability(self, word: int) -> float:
        factor = self._factor(word)
        return factor and factor * self.own.probability(word)

    def terms(self) -> Terms:
        additions = [Addition(words, values, f / self.total) for words, values, f in self.additions]
        return Terms(additions, self.background, self.own.scale * self.factors)

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if not (factor := self._factor(word)) and self.own.probability(word):
            return (LevelExplanation(1, (), "unseen", "no class", "This source has only words."),)
        remark = (
            f"As in the model's n-grams, times {figure(factor)} for how the word's class fits here."
        )
        return scaled_levels(self.own.explain(word), factor, lambda _: remark)

    def _factor(self, word: int) -> float:
        if word >= len(self.source.is_word) or not self.source.is_word.item(word):
            return 0.0
        return float(self.factors.item(self.source.class_of.item(word)))
