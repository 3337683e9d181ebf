"""Unigram cache models: the document's own words, weighted by recency and by how they fit here."""

import math

import numpy as np

from lm.arrays import Floats, Ints, ranges
from lm.counts.tables import Counts
from lm.explanation import LevelExplanation
from lm.mixture.lexicon import IdMap
from lm.mixture.sources.class_ngram import ClassPrediction
from lm.mixture.sources.general_ngram import GeneralNgrams
from lm.mixture.sources.grammar import Agreement, AgreementPrediction
from lm.mixture.sources.ngram import NgramPrediction, NgramSource
from lm.mixture.sources.source import Addition, Context, Prediction, Source, Terms
from lm.mixture.stems import StemGroups
from lm.mixture.window import STEP, WINDOW
from lm.smoothing.method import figure, times
from lm.text.vocabulary import UNKNOWN

_DISTANCES = np.arange(2 * (WINDOW + STEP), 0, -1.0)
# The weight of a use by its distance. It dips for the nearest, as people seldom repeat at once.
_RECENCY: Floats = (1 - np.exp(-((_DISTANCES / 4) ** 2))) / (_DISTANCES + 25)
_OWN_POWER = 0.3
_PART_SHARE = 0.5  # of a use of the whole compound
_RELATIVES_TOKENS = 1200


class OwnFit:
    """How many times likelier the user's n-gram model makes a word here than on average."""

    def __init__(self, counts: Counts, ids: IdMap) -> None:
        self._ids = ids
        uses = counts.raw[1][:] + 0.5
        self._rarity: Floats = uses.sum() / uses
        self._added = np.zeros(len(uses))  # by the model's id; all zero between calls

    def of(self, context: Context, words: Ints) -> Floats:
        own = context.predictions[NgramSource.key]
        assert isinstance(own, NgramPrediction)
        ids, added = self._ids.from_lexicon.take(words).astype(np.intp), self._added
        for level, factor in own.levels:
            np.add.at(added, level.words, factor * level.additions)
        fit: Floats = (added[ids] + own.scale * own.background.shares[ids]) * self._rarity[ids]
        for level, _ in own.levels:
            added[level.words] = 0
        fit[ids == UNKNOWN] = own.scale
        return np.maximum(fit, 1e-6)


class UnigramCache(Source):
    key = "recent"
    name, name_with_saved = "document words", "recent words"

    def __init__(self, own: OwnFit | None) -> None:
        self.own = own

    def predict(self, context: Context) -> Prediction:
        history = context.history
        count = min(len(history), len(_RECENCY))
        is_counted = history.is_word[-count:] & (history.ids[-count:] != history.ids[-1])
        by_place = _RECENCY[-count:] * is_counted
        words, uses, recency = history.tally(by_place)
        # "self-control" makes "self" and "control" likelier too.
        parts = history.parts[:, -count:]
        rows, places = np.divmod((parts != UNKNOWN).ravel().nonzero()[0], count)
        if len(places):
            words = np.concatenate([words, parts[rows, places]])
            uses = np.concatenate([uses, np.ones(len(places), dtype=uses.dtype)])
            recency = np.concatenate([recency, _PART_SHARE * by_place[places]])
        known = words * (words < context.words.size)
        fit = _fit(context, known)
        if self.own and isinstance(context.predictions.get(GeneralNgrams.key), NgramPrediction):
            fit = fit * self.own.of(context, known) ** _OWN_POWER
        return UnigramCachePrediction(words, uses, recency, fit, "The word", context.place)


class StemCache(Source):
    """Other inflections of the document's words: after собака, собаку is likelier too."""

    key = "related"
    name = "related words"

    def __init__(self, stems: StemGroups, language: str | None) -> None:
        self.stems = stems
        self.language = language

    def predict(self, context: Context) -> Prediction:
        stems, history = self.stems, context.history
        written, uses, recency = history.tally(_RECENCY[-min(len(history), _RELATIVES_TOKENS) :])
        written *= written < context.words.size
        sizes = stems.sizes[written].astype(np.intp)
        words = stems.members.take(ranges(stems.first.take(written), sizes)).astype(np.intp)
        recency = recency.repeat(sizes) * stems.share[words]
        recency[words == written.repeat(sizes)] = 0
        fit = _fit(context, words)
        return UnigramCachePrediction(
            words, uses.repeat(sizes), recency, fit, "Another form of it", context.place
        )


def _fit(context: Context, words: Ints) -> Floats | float:
    """How much likelier each word is here than on average, by the general and class n-grams."""
    phrases = context.predictions.get(GeneralNgrams.key)
    fit: Floats | float = 1.0
    if isinstance(phrases, NgramPrediction) and isinstance(phrases.source, GeneralNgrams):
        fit, powers = phrases.source.fit(phrases, words) ** 0.72, {"induced": 0.35}
    elif isinstance(grammar := context.predictions.get(Agreement.key), AgreementPrediction):
        fit, powers = grammar.fit(words) ** 0.9, {"induced": 0.2}
    else:
        powers = {"endings": 0.55, "induced": 0.5}
    for key, power in powers.items():
        if isinstance(classes := context.predictions.get(key), ClassPrediction):
            fit = fit * (classes.fit**power).take(classes.source.classes.class_of.take(words))
    return fit


class UnigramCachePrediction(Prediction):
    def __init__(
        self,
        words: Ints,
        uses: Ints,
        recency: Floats,
        fit: Floats | float,
        subject: str,
        place: str,
    ) -> None:
        """`words` may repeat. Each stands for some `uses`, and has the sum of their `recency`."""
        self.words, self.uses = words, uses
        self.recency = recency
        self.subject, self.place = subject, place
        self.weights = recency * fit
        self.total = float(self.weights.sum())
        self.word_share = float(self.total > 0)

    def probability(self, word: int) -> float:
        return float(self.weights[self.words == word].sum()) / self.total if self.total else 0.0

    def terms(self) -> Terms:
        return Terms([Addition(self.words, self.weights, 1 / self.total)])

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if not (probability := self.probability(word)):
            remark = f"{self.subject} has not come up in {self.place}, before the last word."
            return (LevelExplanation(1, (), "unseen", "not used yet", remark),)
        is_it, is_counted = self.words == word, self.recency > 0
        uses = int(self.uses[is_it & is_counted].sum())
        share = float(self.recency[is_it].sum() / self.recency.sum())
        fit = figure(probability / share)
        remark = (
            f"{self.subject} is in {self.place} {times(uses)}. With later uses counting "
            f"more, that makes {share:.2%}; how well it fits here multiplies that by {fit}."
        )
        return (
            LevelExplanation(
                order=1,
                context=(),
                status="seen",
                formula=f"{figure(share)} × fit {fit}",
                remark=remark,
                contribution=probability,
                count=uses,
                raw_count=uses,
                context_count=int(self.uses[is_counted].sum()),
            ),
        )

    def features(self) -> dict[str, float]:
        # Normalising hides that only a few ill-fitting words are cached, so the gate gets the sum.
        length = math.log(min(int(self.uses.sum()) + 1, 5000))
        return {"length": length, "mass": math.log(self.total + 0.003)}
