"""N-gram models as sources: the user's, the samples', and CMU's of US English."""

import math
from weakref import WeakKeyDictionary

import numpy as np

from lm.arrays import Floats, Ints, locate
from lm.counts.tables import Counts
from lm.explanation import EVERYDAY_SOURCE, OWN_SOURCE, LevelExplanation, at_large
from lm.mixture.lexicon import IdMap
from lm.mixture.sources.source import Background, Context, Prediction, Source, Terms
from lm.model.backoff import BackoffPath
from lm.model.level import Level
from lm.model.ngram_model import Model
from lm.text.vocabulary import START, UNKNOWN

_LIKELY_MARK = 0.45  # the general sources know no marks, so they can't make one much likelier
_FITTED_SIZES = 100, 10_000, 400_000  # tokens: the gate has a slope for each of these two ranges
# Someone who trains on a few sentences expects to be offered them, where they are clear.
_TINY, _FEW_FOLLOWERS, _TINY_SHARE = 80, 4, 0.85
_FIT_POWER = 0.72
_SEARCH_COST = 16  # of finding a word among a context's followers, in followers written out


class NgramSource(Source):
    def __init__(self, model: Model, ids: IdMap) -> None:
        self.model, self.ids, self.own_id = model, ids, ids.own_id
        self.traits: dict[str, float] = {}  # features that no context changes
        self.evidence = 1.0  # a factor on the other features
        self._bases: dict[bool, tuple[Background, float]] = {}
        self._followers = WeakKeyDictionary[Level, tuple[Ints, float]]()

    def predict(self, context: Context) -> "NgramPrediction":
        path = self.model.path([self.own_id(word) for word in context.sentence])
        return NgramPrediction(self, path, context.names)

    def peak(self, context: Context) -> float:
        word = mark = 0.0
        for level, factor in self.predict(context).levels:
            of_words = level.additions * self.ids.is_word[level.words]
            word += factor * float(of_words.max(initial=0))
            mark += factor * float((level.additions - of_words).max(initial=0))
        return max(word, mark if mark >= _LIKELY_MARK else 0.0)

    def base(self, path: BackoffPath) -> tuple[Background, float]:
        """The distribution at the bottom of a path, and how much of it goes to words."""
        kind = 1 in path.levels
        if kind not in self._bases:
            shares = self.model.base(path)
            self._bases[kind] = self._background(shares), float((shares * self.ids.is_word).sum())
        return self._bases[kind]

    def _background(self, base: Floats) -> Background:
        # Kept by the model's ids: one by the lexicon's would cost megabytes for each method.
        shares = base.copy()
        shares[UNKNOWN] = 0  # stands for every word of the lexicon that the model lacks
        return Background(shares, ids=self.ids)

    def followers(self, level: Level) -> tuple[Ints, float]:
        """A level's tokens by the lexicon's ids, and how much it adds to words, not marks."""
        if (found := self._followers.get(level)) is None:
            words = self.ids.to_lexicon.take(level.words).astype(np.intp)
            to_words = float((level.additions * self.ids.is_word[level.words]).sum())
            found = self._followers[level] = words, to_words
        return found


class OwnNgrams(NgramSource):
    """The model of the user's text."""

    key, name = "model", OWN_SOURCE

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
        own = self.own_id(word)
        return 0 if own == UNKNOWN else self.model.method.counts.raw[1].item(own)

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

    key, name = "everyday", EVERYDAY_SOURCE

    def __init__(self, counts: Counts, ids: IdMap, like: Model) -> None:
        order = min(like.order, counts.trie.order)
        parameters = like.method.given.at_order(order)
        super().__init__(Model(counts, like.method.name, order, parameters), ids)
        self.traits = {"present": 1.0}


class NgramPrediction(Prediction):
    def __init__(self, source: NgramSource, path: BackoffPath, names: list[str]) -> None:
        self.source, self.path, self.names = source, path, names
        self.scale, self.levels = path.multiplied_out(source.model.base(path))
        self.background, to_words = source.base(path)
        added = sum(factor * source.followers(level)[1] for level, factor in self.levels)
        self.word_share = self.scale * to_words + added

    def knows(self, word: int) -> bool:
        """An unknown word gets nothing here, as the mass of <unk> is for all of them together."""
        return word == UNKNOWN or self.source.own_id(word) != UNKNOWN

    def probability(self, word: int) -> float:
        return self.path.probability(self.source.own_id(word)) if self.knows(word) else 0.0

    def terms(self) -> Terms:
        additions = [(self.source.followers(x)[0], x.additions, f) for x, f in self.levels]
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


class GeneralNgrams(NgramSource):
    key, name, part = "phrases", at_large("English"), "trigrams"

    def __init__(self, model: Model, ids: IdMap) -> None:
        super().__init__(model, ids)
        self.traits = {"present": 1.0}
        self.scratch = np.zeros(len(ids.to_lexicon))  # all zero between calls of `fit`

    def _background(self, base: Floats) -> Background:
        # By the lexicon's ids, which is quicker; every method and document shares this one.
        shares = np.zeros(len(self.ids.from_lexicon))
        shares[self.ids.to_lexicon] = base
        return Background(shares)

    def predict(self, context: Context) -> NgramPrediction:
        # CMU's model was made for speech. It knows no punctuation, and most compounds by parts.
        spoken = []
        for word, name in zip(context.sentence, context.names, strict=True):
            if word == START or name[0].isalnum():
                own = self.own_id(word)
                if own == UNKNOWN and "-" in name:
                    spoken += [(self.own_id(context.words.id(p)), p) for p in name.split("-")]
                else:
                    spoken.append((own, name))
        path = self.model.path([word for word, _ in spoken])
        return GeneralPrediction(self, path, [name for _, name in spoken])


class GeneralPrediction(NgramPrediction):
    source: GeneralNgrams

    def fit(self, words: Ints) -> Floats:
        source, scratch = self.source, self.source.scratch
        own, added = source.ids.from_lexicon.take(words).astype(np.intp), np.zeros(len(words))
        for level, factor in self.levels:
            if len(level.words) > _SEARCH_COST * len(words):
                found = locate(level.words, own)
                added += factor * level.additions[found] * (found >= 0)
            else:
                scratch[level.words] = level.additions
                added += factor * scratch[own]
                scratch[level.words] = 0
        added[own == UNKNOWN] = 0
        ratios: Floats = added / (source.model.unigram.take(own) + 1e-30) + self.scale
        return np.maximum(ratios, 1e-6) ** _FIT_POWER
