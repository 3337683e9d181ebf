"""The weighted sum of the sources."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lm.arrays import Floats
from lm.counts.ngrams import Ngrams
from lm.explanation import SourceExplanation
from lm.mixture.history import History, OpenVocabulary
from lm.mixture.lexicon import Lexicon
from lm.mixture.sources.class_ngram import ClassSource
from lm.mixture.sources.frequency import GeneralWords
from lm.mixture.sources.general_ngram import AdaptedNgrams, GeneralNgrams
from lm.mixture.sources.ngram import NgramSource
from lm.mixture.sources.ngram_cache import NgramCache
from lm.mixture.sources.source import Context, EmptyPrediction, Prediction, Source
from lm.mixture.sources.unigram_cache import StemCache, UnigramCache
from lm.mixture.weights import Gate, boosts
from lm.model.ngram_model import Model
from lm.text.vocabulary import START, UNKNOWN

ADAPTING_TOKENS = 250
_FITTED_SIZES = 5_000, 400_000  # tokens; outside them the fitted trend would be a guess
# Whoever trains on a few sentences expects to be offered them, whatever the odds.
_TINY_MODEL_FAVOUR = 4
_LANGUAGE_TOKENS = 4
_OTHER_LANGUAGE = 0.01  # the least share that a language keeps


def all_sources(model: Model, lexicon: Lexicon, phrases: Ngrams | None) -> list[Source]:
    """The user's model first. A source comes after those whose predictions it uses."""
    own = NgramSource(model, lexicon.from_model, lexicon)
    sources: list[Source] = [own]
    if phrases is not None and lexicon.from_phrases is not None:
        general = GeneralNgrams(phrases, lexicon.from_phrases, lexicon)
        sources += [general, AdaptedNgrams(general, own, lexicon)]
    sources += [GeneralWords(*item) for item in lexicon.frequencies.items()]
    sources += [ClassSource(kind, lexicon) for kind in lexicon.classes]
    sources += [UnigramCache(), NgramCache()]
    return sources + ([StemCache(lexicon.stems)] if lexicon.stems else [])


@dataclass(frozen=True)
class SourcePredictions:
    """What the sources say in one context, before the text typed has adjusted their weights."""

    context: Context
    predictions: list[Prediction]
    features: dict[str, float]
    available: Floats  # a factor on each weight, which is 0 for a source with nothing to say
    weights: Floats  # proportional to their weights, given that a word comes next
    word_shares: Floats  # never 0

    def of_word(self, word: int) -> Floats:
        """Each source's probability for a word, given that a word comes next."""
        return np.divide([p.probability(word) for p in self.predictions], self.word_shares)


@dataclass(frozen=True)
class MixedPrediction:
    """The mixture in one context."""

    context: Context
    parts: list[tuple[str, float, Prediction]]  # name, weight, prediction; the weights sum to 1

    def probability(self, word: int) -> float:
        return sum(weight * part.probability(word) for _, weight, part in self.parts if weight)

    def explain(self, word: int) -> tuple[SourceExplanation, ...]:
        return tuple(
            SourceExplanation(
                name, weight, (p := part.probability(word)), weight * p, part.explain(word)
            )
            for name, weight, part in self.parts
        )


class Mixture:
    def __init__(self, sources: Sequence[Source], lexicon: Lexicon, training_tokens: int) -> None:
        self.sources = sources
        self.lexicon = lexicon
        self._gate = Gate([source.key for source in sources])
        least, most = _FITTED_SIZES
        self._size = math.log(min(max(training_tokens, least), most) / 50_000)
        self._favour = 1 + _TINY_MODEL_FAVOUR * max(0, 1 - training_tokens / least)
        # A ring of [weights, probabilities] for the last words, and the position each is for.
        self._observed = np.zeros((ADAPTING_TOKENS, 2, len(sources)))
        self._observed_at = np.full(ADAPTING_TOKENS, -1)
        self._last: tuple[int, SourcePredictions] | None = None

    def blend(
        self, words: OpenVocabulary, history: History, unchanged: int, later: History | None
    ) -> MixedPrediction:
        """After `history`, of which `unchanged` tokens are as in the last call.

        `later` is the text after the cursor, which counts as if written long before.
        """
        if len(self.sources) == 1:
            context = Context(words, history)
            return MixedPrediction(
                context, [(self.sources[0].name, 1.0, self.sources[0].predict(context))]
            )
        boost = self._adapt(words, history, unchanged)
        predicted = self.predict(Context(words, history if later is None else later + history))
        self._last = (len(history), predicted) if later is None else None
        weights = predicted.weights * boost / predicted.word_shares
        weights /= weights.sum()
        names = [source.name for source in self.sources]
        parts = zip(names, weights.tolist(), predicted.predictions, strict=True)
        return MixedPrediction(predicted.context, list(parts))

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
            # Its plain word list is enough to complete a word of the language not in use.
            speaks = share > _OTHER_LANGUAGE or isinstance(source, GeneralWords)
            prediction = source.predict(context) if speaks else EmptyPrediction()
            context.predictions[source.key] = prediction
            predictions.append(prediction)
            features |= {
                f"{source.key} {feature}": x for feature, x in prediction.features().items()
            }
            available.append(share * (prediction.word_share > 0))
            word_shares.append(max(prediction.word_share, 0.01))
            if source.key == "phrases":
                features["with phrases"] = share
        available[0] = self._favour if "model 2 seen" in features else 1.0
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

    def _adapt(self, words: OpenVocabulary, history: History, unchanged: int) -> Floats:
        self._observed_at[self._observed_at >= unchanged] = -1
        start = max(0, len(history) - ADAPTING_TOKENS)
        positions = np.flatnonzero(history.is_word[start:]) + start
        slots = positions % ADAPTING_TOKENS
        for position in positions[self._observed_at[slots] != positions].tolist():
            if self._last and self._last[0] == position <= unchanged:
                predicted = self._last[1]
            else:
                predicted = self.predict(Context(words, history.until(position)))
            slot = position % ADAPTING_TOKENS
            self._observed[slot] = predicted.weights, predicted.of_word(history.ids.item(position))
            self._observed_at[slot] = position
        observed = self._observed[slots]
        return boosts(observed[(observed[:, 0] * observed[:, 1]).any(axis=1)])
