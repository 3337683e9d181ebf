"""An n-gram model as a source."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import OWN_SOURCE, LevelExplanation
from lm.mixture.lexicon import Lexicon
from lm.mixture.sources.source import Addition, Background, Context, Prediction, Source, Terms
from lm.model.backoff import BackoffPath
from lm.model.level import Level
from lm.model.ngram_model import Model
from lm.text.vocabulary import UNKNOWN


class Mapped(NamedTuple):
    """Values for some tokens of a model, in the lexicon's ids."""

    words: Ints
    values: Floats
    to_words: float  # their sum without punctuation


class NgramSource(Source):
    """The user's own model."""

    key = "model"
    name = OWN_SOURCE

    def __init__(self, model: Model, to_lexicon: Ints, lexicon: Lexicon) -> None:
        self.model = model
        self.to_lexicon = to_lexicon
        self.is_word = lexicon.vocabulary.is_word[to_lexicon]
        self.from_lexicon = np.zeros(len(lexicon.vocabulary), dtype=np.int32)
        self.from_lexicon[to_lexicon] = np.arange(len(to_lexicon))
        self.from_lexicon[UNKNOWN] = UNKNOWN
        self._bases: dict[bool, tuple[Background, float]] = {}
        self._mapped: WeakKeyDictionary[Level, Mapped] = WeakKeyDictionary()

    def own_id(self, word: int) -> int:
        return self.from_lexicon.item(word) if word < len(self.from_lexicon) else UNKNOWN

    def uses(self, word: int) -> int:
        """How often the training text has a word."""
        own = self.own_id(word)
        return int(self.model.method.counts.raw[1][own : own + 1][0])

    def predict(self, context: Context) -> "NgramPrediction":
        path = self.model.path([self.own_id(word) for word in context.sentence])
        return NgramPrediction(self, path, context.names)

    def base(self, path: BackoffPath) -> tuple[Background, float]:
        """What a path rests on, over the lexicon, and the part of it that goes to words."""
        kind = 1 in path.levels
        if kind not in self._bases:
            base = self._map(slice(None), self.model.base(path))
            shares = np.zeros(len(self.from_lexicon))
            shares[base.words] = base.values
            self._bases[kind] = Background(shares), base.to_words
        return self._bases[kind]

    def mapped(self, level: Level) -> Mapped:
        if (mapped := self._mapped.get(level)) is None:
            mapped = self._mapped[level] = self._map(level.words, level.additions)
        return mapped

    def _map(self, own: Ints | slice, values: Floats) -> Mapped:
        to_words = float((values * self.is_word[own]).sum())
        return Mapped(self.to_lexicon[own].astype(np.intp), values, to_words)


class NgramPrediction(Prediction):
    def __init__(self, source: NgramSource, path: BackoffPath, names: list[str]) -> None:
        self.source = source
        self.path = path
        self.names = names
        self.scale, levels = path.multiplied_out(source.model.base(path))
        self.background, to_words = source.base(path)
        self.additions = [(source.mapped(level), factor) for level, factor in levels]
        self.word_share = self.scale * to_words + sum(f * m.to_words for m, f in self.additions)

    def knows(self, word: int) -> bool:
        """A word that it lacks gets nothing: the mass of <unk> is for all such words together."""
        return word == UNKNOWN or self.source.own_id(word) != UNKNOWN

    def probability(self, word: int) -> float:
        return self.path.probability(self.source.own_id(word)) if self.knows(word) else 0.0

    def terms(self) -> Terms:
        additions = [Addition(m.words, m.values, factor) for m, factor in self.additions]
        return Terms(additions, self.background, self.scale)

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if self.knows(word):
            return self.path.explain(self.source.own_id(word), self.names)
        remark = "The word does not occur in this source, so it gets nothing here."
        return (LevelExplanation(1, (), "unseen", "never seen", remark),)

    def features(self) -> dict[str, float]:
        features = {}
        for order, level in self.path.levels.items():
            if level is not None and 1 < order <= 4 and len(level.words):
                features[f"{order} seen"] = 1.0
                features[f"{order} followers"] = math.log(len(level.words))
                if (counts := level.estimate.context_counts) is None:
                    features[f"{order} backoff"] = math.log(max(level.backoff_weight, 1e-3))
                else:
                    features[f"{order} repeats"] = math.log(counts.item(0) / len(level.words))
        return features
