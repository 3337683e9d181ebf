"""CMU's trigram model of US English."""

import numpy as np

from lm.arrays import Floats, Ints, locate
from lm.explanation import at_large
from lm.mixture.lexicon import IdMap
from lm.mixture.sources.ngram import Mapped, NgramPrediction, NgramSource
from lm.mixture.sources.source import Background, Context
from lm.model.ngram_model import Model
from lm.text.vocabulary import START, UNKNOWN

_FIT_POWER = 0.72
_SEARCH_COST = 16  # of finding a word among a context's followers, in followers written out


class GeneralNgrams(NgramSource):
    key = "phrases"
    name, part = at_large("English"), "trigrams"

    def __init__(self, model: Model, ids: IdMap) -> None:
        super().__init__(model, ids)
        self.traits = {"present": 1.0}
        self.scratch = np.zeros(len(ids.to_lexicon))  # all zero between calls of `fit`

    def _background(self, base: Mapped) -> Background:
        # By the lexicon's ids, which is quicker; every method and document shares this one.
        shares = np.zeros(len(self.ids.from_lexicon))
        shares[base.words] = base.values
        return Background(shares)

    def predict(self, context: Context) -> NgramPrediction:
        # The model was made for speech. It knows no punctuation, and few compounds but by parts.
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
