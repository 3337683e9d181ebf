"""Linear interpolation of the sources: P(w | h) = Σ λ_source(h) P_source(w | h).

Nothing here depends on an earlier call, so all documents share one `Mixture`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from lm.arrays import Floats
from lm.counts.ngrams import Ngrams
from lm.explanation import SourceExplanation
from lm.mixture.history import History
from lm.mixture.lexicon import IdMap, Lexicon
from lm.mixture.sources.class_ngram import ClassSource
from lm.mixture.sources.class_scaled import ClassScaled
from lm.mixture.sources.frequency import GeneralWords
from lm.mixture.sources.general_ngram import AdaptedNgrams, GeneralNgrams
from lm.mixture.sources.grammar import Agreement, LemmaBigrams
from lm.mixture.sources.ngram_cache import NgramCache
from lm.mixture.sources.source import Context, EmptyPrediction, Prediction, Source
from lm.mixture.sources.unigram_cache import OwnFit, StemCache, UnigramCache
from lm.mixture.weights import Gate
from lm.model.ngram_model import Model
from lm.text.vocabulary import START, UNKNOWN

_SCALED_SHARE = 0.7  # of the weight that the gate gives to the user's model
_FITTED_SIZES = 5_000, 400_000  # in tokens: the range of model sizes that the gate was fitted on
# Someone who trains on a few sentences expects to be offered them, so a tiny model weighs more.
_TINY_MODEL_FAVOUR = 4
_LANGUAGE_TOKENS = 4
_OTHER_LANGUAGE = 0.01  # the least share that a language keeps


def auxiliary_sources(ngrams: Ngrams, lexicon: Lexicon, trigrams: Ngrams | None) -> list[Source]:
    """Every source but the user's n-gram model. None depends on that model's method or order.

    A source comes after those whose predictions it uses.
    """
    sources: list[Source] = []
    if trigrams is not None and lexicon.from_phrases is not None:
        ids = IdMap(lexicon.from_phrases, lexicon.vocabulary)
        general = GeneralNgrams(Model(trigrams.table), ids)
        sources += [general, AdaptedNgrams(general, ngrams.counts, lexicon.model_ids)]
    sources += [GeneralWords(*item) for item in lexicon.frequencies.items()]
    sources += [ClassSource(kind, lexicon) for kind in lexicon.classes]
    if "induced" in lexicon.classes:
        sources.append(ClassScaled(lexicon))
    if lexicon.agreement:
        sources.append(Agreement(lexicon.agreement, lexicon.vocabulary))
    own_fit = OwnFit(ngrams.counts, lexicon.model_ids) if lexicon.classes else None
    sources += [UnigramCache(own_fit), NgramCache()]
    if lexicon.stems:
        # Lexicons from before the grammar have the stems of Russian only.
        is_older = "ru" in lexicon.frequencies and not lexicon.agreement
        sources.append(StemCache(lexicon.stems, "ru" if is_older else None))
        if lexicon.agreement and lexicon.lemma_pairs:
            sources.append(LemmaBigrams(lexicon.lemma_pairs, lexicon.agreement, lexicon.stems))
    return sources


@dataclass(frozen=True)
class SourcePredictions:
    """Each source's prediction in one context, with its weight before any adaptation."""

    context: Context
    predictions: list[Prediction]
    features: dict[str, float]
    available: Floats  # a factor on each weight; 0 for a source that predicts nothing here
    weights: Floats  # proportional to their weights, given that a word comes next
    word_shares: Floats  # each `Prediction.word_share`, raised above 0 for dividing by

    def mixed(self, sources: Sequence[Source], factors: Floats) -> "MixedPrediction":
        """Their weighted sum, with each source's weight multiplied by its factor."""
        weights = self.weights * factors / self.word_shares
        weights /= weights.sum()
        has_saved = self.context.has_saved
        names = [(has_saved and source.name_with_saved) or source.name for source in sources]
        parts = zip(names, weights.tolist(), self.predictions, strict=True)
        return MixedPrediction(self.context, list(parts))

    def of_word(self, word: int) -> Floats:
        """Each source's probability for a word, given that a word comes next."""
        return np.divide([p.probability(word) for p in self.predictions], self.word_shares)


@dataclass(frozen=True)
class MixedPrediction:
    """The mixture in one context."""

    context: Context
    parts: list[tuple[str, float, Prediction]]  # name, weight, prediction; the weights sum to 1
    # The panel asks about the same word at each of its letters.
    _explained: dict[int, tuple[SourceExplanation, ...]] = field(default_factory=dict, init=False)

    def probability(self, word: int) -> float:
        return sum(weight * part.probability(word) for _, weight, part in self.parts if weight)

    def explain(self, word: int) -> tuple[SourceExplanation, ...]:
        if word not in self._explained:
            self._explained.clear()
            self._explained[word] = tuple(
                SourceExplanation(
                    name, weight, (p := part.probability(word)), weight * p, part.explain(word)
                )
                for name, weight, part in self.parts
            )
        return self._explained[word]


class Mixture:
    def __init__(self, sources: Sequence[Source], lexicon: Lexicon, training_tokens: int) -> None:
        self.sources = sources
        self.lexicon = lexicon
        self._gate = Gate([source.gate_key for source in sources])
        self._scaled = next((at for at, s in enumerate(sources) if isinstance(s, ClassScaled)), 0)
        least, most = _FITTED_SIZES
        self._size = math.log(min(max(training_tokens, least), most) / 50_000)
        self._favour = 1 + _TINY_MODEL_FAVOUR * max(0, 1 - training_tokens / least)

    def predict(self, context: Context) -> SourcePredictions:
        languages = self._language_shares(context.history)
        previous = context.sentence[-1]
        features = {
            "always": 1.0,
            "model size": self._size,
            "no general language": float(not self.lexicon.frequencies),
            "sentence start": float(previous == START),
            "after punctuation": float(previous != START and not context.history.is_word[-1]),
        }
        predictions, available, word_shares = [], [], []
        for source in self.sources:
            share = languages.get(source.language, 1.0)
            # For the language not in use, the word list is enough to complete a word.
            is_asked = share > _OTHER_LANGUAGE or isinstance(source, GeneralWords)
            prediction = source.predict(context) if is_asked else EmptyPrediction()
            context.predictions[source.key] = prediction
            predictions.append(prediction)
            for feature, value in prediction.features().items():
                features[f"{source.key} {feature}"] = value
            available.append(share * (prediction.word_share > 0))
            word_shares.append(max(prediction.word_share, 0.01))
            if source.key == "phrases":
                features["with phrases"] = share
        available[0] = self._favour if "model 2 seen" in features else 1.0
        if self._scaled and available[self._scaled]:
            available[self._scaled] = available[0] * _SCALED_SHARE
            available[0] *= 1 - _SCALED_SHARE
        weights = self._gate.weights(features) * available
        return SourcePredictions(
            context, predictions, features, np.array(available), weights, np.array(word_shares)
        )

    def _language_shares(self, history: History) -> dict[str | None, float]:
        """With two languages, how likely each is to be the one in use, going by the last words."""
        if len(self.lexicon.frequencies) < 2:
            return {}
        recent = history.known[-2 * _LANGUAGE_TOKENS :]
        recent = recent[history.is_word[-len(recent) :] & (recent != UNKNOWN)][-_LANGUAGE_TOKENS:]
        (first, one), (second, other) = self.lexicon.frequencies.items()
        odds = 4.0
        for word in recent.tolist():  # each word outweighs those before it
            odds = math.sqrt(odds) * (one.item(word) + 1e-7) / (other.item(word) + 1e-7)
        share = odds / (1 + odds)
        return {first: max(share, _OTHER_LANGUAGE), second: max(1 - share, _OTHER_LANGUAGE)}
