"""An n-gram model as a source."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lm.arrays import Floats, Ints
from lm.counts.tables import Counts
from lm.explanation import EVERYDAY_SOURCE, OWN_SOURCE, LevelExplanation
from lm.mixture.lexicon import IdMap
from lm.mixture.sources.source import Addition, Background, Context, Prediction, Source, Terms
from lm.model.backoff import BackoffPath
from lm.model.level import Level
from lm.model.ngram_model import Model
from lm.text.vocabulary import UNKNOWN

_LIKELY_MARK = 0.45  # the general sources know no marks, so they can't make one much likelier
_FITTED_SIZES = 100, 10_000, 400_000  # tokens: the gate has a slope for each of these two ranges
# Someone who trains on a few sentences expects to be offered them, where they are clear.
_TINY, _FEW_FOLLOWERS, _TINY_SHARE = 80, 4, 0.85


class Mapped(NamedTuple):
    """Probability mass for some tokens of a model, with their ids translated to the lexicon's."""

    words: Ints
    values: Floats
    to_words: float  # their sum without punctuation


class NgramSource(Source):
    def __init__(self, model: Model, ids: IdMap) -> None:
        self.model = model
        self.ids = ids
        self.traits: dict[str, float] = {}  # features that no context changes
        self.evidence = 1.0  # a factor on the other features
        self.own_id = ids.own_id
        self._bases: dict[bool, tuple[Background, float]] = {}
        self._mapped: WeakKeyDictionary[Level, Mapped] = WeakKeyDictionary()
        self._peaks: WeakKeyDictionary[Level, tuple[float, float]] = WeakKeyDictionary()

    def predict(self, context: Context) -> "NgramPrediction":
        path = self.model.path([self.own_id(word) for word in context.sentence])
        return NgramPrediction(self, path, context.names)

    def peak(self, context: Context) -> float:
        peaks = [(self._largest(level), factor) for level, factor in self.predict(context).levels]
        word = sum(factor * of_word for (of_word, _), factor in peaks)
        mark = sum(factor * of_mark for (_, of_mark), factor in peaks)
        return max(word, mark if mark >= _LIKELY_MARK else 0.0)

    def _largest(self, level: Level) -> tuple[float, float]:
        """The most that a level adds to a word, and to any other token."""
        if (peaks := self._peaks.get(level)) is None:
            of_words = level.additions * self.ids.is_word[level.words]
            of_marks = level.additions - of_words
            peaks = float(of_words.max(initial=0)), float(of_marks.max(initial=0))
            self._peaks[level] = peaks
        return peaks

    def base(self, path: BackoffPath) -> tuple[Background, float]:
        """The distribution at the bottom of a path, and how much of it goes to words."""
        kind = 1 in path.levels
        if kind not in self._bases:
            base = self._map(slice(None), self.ids.to_lexicon, self.model.base(path))
            self._bases[kind] = self._background(base), base.to_words
        return self._bases[kind]

    def _background(self, base: Mapped) -> Background:
        # Kept by the model's ids: one by the lexicon's would cost megabytes for each method.
        shares = base.values.copy()
        shares[UNKNOWN] = 0  # stands for every word of the lexicon that the model lacks
        return Background(shares, ids=self.ids)

    def mapped(self, level: Level) -> Mapped:
        if (mapped := self._mapped.get(level)) is None:
            mapped = self._map(level.words, self._followers(level), level.additions)
            self._mapped[level] = mapped
        return mapped

    def _followers(self, level: Level) -> Ints:
        """By the lexicon's ids."""
        return self.ids.to_lexicon.take(level.words).astype(np.intp)

    def _map(self, own: Ints | slice, words: Ints, values: Floats) -> Mapped:
        """`own` and `words` are the same tokens, by the model's ids and by the lexicon's."""
        return Mapped(words, values, float((values * self.ids.is_word[own]).sum()))


class OwnNgrams(NgramSource):
    """The model of the user's text."""

    key = "model"
    name = OWN_SOURCE

    def __init__(self, model: Model, ids: IdMap) -> None:
        super().__init__(model, ids)
        tokens = int(model.method.counts.raw[1][:].sum()) if model.is_counted else 0
        least, middle, most = _FITTED_SIZES
        self.traits = {
            "smallness": math.log(middle / min(max(tokens, least), middle)),
            "size": math.log(min(max(tokens, middle), most) / middle),
        }
        self._is_tiny = tokens < _TINY
        # That a short text has the context says little, so the gate is told less of it.
        self.evidence = 1 - self.traits["smallness"] / math.log(middle / least)

    def uses(self, word: int) -> int:
        """How often the training text has a word."""
        return self.model.method.counts.raw[1].item(self.own_id(word))

    def predict(self, context: Context) -> "NgramPrediction":
        prediction = super().predict(context)
        for order, level in prediction.path.levels.items() if self._is_tiny else ():
            if order > 2 and level and 0 < len(level.words) <= _FEW_FOLLOWERS:
                prediction.least_share = _TINY_SHARE
            elif order == 2 and level and 0 < len(level.words) <= _FEW_FOLLOWERS:
                prediction.least_share = _TINY_SHARE * min(0.7, prediction.word_share)
        return prediction


class EverydayNgrams(NgramSource):
    """The model of the samples, under the method and order of the user's."""

    key = "everyday"
    name = EVERYDAY_SOURCE

    def __init__(self, counts: Counts, ids: IdMap, like: Model) -> None:
        order = min(like.order, counts.trie.order)
        parameters = like.method.given.at_order(order)
        super().__init__(Model(counts, like.method.name, order, parameters), ids)
        self.traits = {"present": 1.0}


class NgramPrediction(Prediction):
    def __init__(self, source: NgramSource, path: BackoffPath, names: list[str]) -> None:
        self.source = source
        self.path = path
        self.names = names
        self.scale, self.levels = path.multiplied_out(source.model.base(path))
        self.background, to_words = source.base(path)
        self.additions = [(source.mapped(level), factor) for level, factor in self.levels]
        self.word_share = self.scale * to_words + sum(f * m.to_words for m, f in self.additions)

    def knows(self, word: int) -> bool:
        """An unknown word gets nothing here, as the mass of <unk> is for all of them together."""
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
        scale = self.source.evidence
        return self.source.traits | {name: scale * value for name, value in features.items()}
