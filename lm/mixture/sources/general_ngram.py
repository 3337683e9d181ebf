"""CMU's trigram model of English: as it is, and adapted to the user by unigram rescaling."""

import numpy as np

from lm.arrays import Floats, Ints, locate
from lm.counts.tables import Counts
from lm.explanation import LevelExplanation
from lm.mixture.lexicon import IdMap
from lm.mixture.sources.ngram import Mapped, NgramPrediction, NgramSource
from lm.mixture.sources.source import Addition, Background, Context, Terms, scaled_levels
from lm.model.backoff import BackoffPath
from lm.model.level import Level
from lm.model.ngram_model import Model
from lm.smoothing.method import figure
from lm.text.vocabulary import START, UNKNOWN

_SCALING_POWER = 0.6
_SEARCH_COST = 16  # of finding a word among a context's followers, in followers written out


class GeneralNgrams(NgramSource):
    key = "phrases"
    name = "English phrases"
    language = "en"

    def __init__(self, model: Model, ids: IdMap) -> None:
        super().__init__(model, ids)
        self._scratch = np.zeros(len(ids.to_lexicon))  # all zero between calls of `fit`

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
        return NgramPrediction(self, path, [name for _, name in spoken])

    def fit(self, prediction: NgramPrediction, words: Ints) -> Floats:
        """For each word, how many times likelier it is here than on average."""
        own, scratch = self.ids.from_lexicon[words].astype(np.intp), self._scratch
        added = np.zeros(len(words))
        for level, factor in prediction.levels:
            if len(level.words) > _SEARCH_COST * len(words):
                found = locate(level.words, own)
                added += factor * level.additions[found] * (found >= 0)
            else:
                scratch[level.words] = level.additions
                added += factor * scratch[own]
                scratch[level.words] = 0
        added[own == UNKNOWN] = 0
        ratios: Floats = added / (prediction.background.shares[words] + 1e-30)
        return np.maximum(ratios + prediction.scale, 0)


class AdaptedNgrams(GeneralNgrams):
    """P(w | h) ∝ P_general(w | h) × scaling(w), which grows with the user's use of w."""

    key = "adapted"
    name = "adapted phrases"

    def __init__(self, general: GeneralNgrams, counts: Counts, own: IdMap) -> None:
        super().__init__(general.model, general.ids)
        self._general = general
        uses = counts.raw[1][:] * own.is_word
        frequencies = uses[own.from_lexicon[self.ids.to_lexicon]] / max(uses.sum(), 1)
        ratios = frequencies / np.maximum(self.model.unigram, 1e-12)
        self.scaling: Floats = ((1 + ratios) / 2) ** _SCALING_POWER * self.ids.is_word

    def peak(self, context: Context) -> float:
        return 0.0  # the general n-grams speak for it

    def predict(self, context: Context) -> "AdaptedPrediction":
        general = context.predictions[GeneralNgrams.key]
        assert isinstance(general, NgramPrediction)
        return AdaptedPrediction(self, general.path, general.names)

    def _map(self, own: Ints | slice, words: Ints, values: Floats) -> Mapped:
        values = values * self.scaling[own]
        return Mapped(words, values, float(values.sum()))

    def _followers(self, level: Level) -> Ints:
        return self._general.mapped(level).words


class AdaptedPrediction(NgramPrediction):
    def __init__(self, source: AdaptedNgrams, path: BackoffPath, names: list[str]) -> None:
        super().__init__(source, path, names)
        self._scaling, self._total, self.word_share = source.scaling, self.word_share, 1.0

    def _factor(self, word: int) -> float:
        return float(self._scaling.item(self.source.own_id(word))) / self._total

    def probability(self, word: int) -> float:
        return super().probability(word) * self._factor(word)

    def terms(self) -> Terms:
        additions = [Addition(m.words, m.values, f / self._total) for m, f in self.additions]
        return Terms(additions, self.background, self.scale / self._total)

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        factor = self._factor(word)
        remark = f"As in English phrases, times {figure(factor)} for its use in the model's text."
        return scaled_levels(super().explain(word), factor, lambda _: remark)

    def features(self) -> dict[str, float]:
        return {}
