"""Unigram cache models: the document's own words, weighted by recency and by how they fit here."""

import math

import numpy as np

from lm.arrays import Floats, Ints, ranges
from lm.explanation import DOCUMENT_SOURCE, RECENT_SOURCE, RELATED_FORMS, LevelExplanation
from lm.mixture.sources.source import (
    NOTHING,
    Context,
    Fit,
    Prediction,
    Source,
    Terms,
    counted_level,
)
from lm.mixture.stems import StemGroups
from lm.mixture.window import STEP, WINDOW
from lm.smoothing.method import figure, times
from lm.text.vocabulary import UNKNOWN

_DISTANCES = np.arange(2 * (WINDOW + STEP), 0, -1.0)
# The weight of a use by its distance. It dips for the nearest, as people seldom repeat at once.
_RECENCY: Floats = (1 - np.exp(-((_DISTANCES / 4) ** 2))) / (_DISTANCES + 25)
_PART_SHARE = 0.5  # of a use of the whole compound
_RELATIVES_TOKENS = 1200


class UnigramCache(Source):
    key, name, part = "recent", DOCUMENT_SOURCE, "its words"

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
        return _CachePrediction(self, context, words, uses, recency)


class SavedWords(Source):
    key, name, part = "saved words", RECENT_SOURCE, "the words of saved documents"

    def predict(self, context: Context) -> Prediction:
        if context.recent is None:
            return NOTHING
        words, uses = context.recent.counts
        return _CachePrediction(self, context, words, uses, uses / uses.sum())


class StemCache(Source):
    """Other inflections of the document's words: after собака, собаку is likelier too."""

    key, name, part = "related", DOCUMENT_SOURCE, RELATED_FORMS

    def __init__(self, stems: StemGroups) -> None:
        self.stems = stems

    def predict(self, context: Context) -> Prediction:
        stems, history = self.stems, context.history
        written, uses, recency = history.tally(_RECENCY[-min(len(history), _RELATIVES_TOKENS) :])
        written *= written < context.words.size
        sizes = stems.sizes[written].astype(np.intp)
        words = stems.members.take(ranges(stems.first.take(written), sizes)).astype(np.intp)
        recency = recency.repeat(sizes) * stems.share[words]
        recency[words == written.repeat(sizes)] = 0
        return _CachePrediction(self, context, words, uses.repeat(sizes), recency)


class _CachePrediction(Prediction):
    def __init__(
        self, source: Source, context: Context, words: Ints, uses: Ints, recency: Floats
    ) -> None:
        """`words` may repeat. Each stands for some `uses`, and has the sum of their `recency`."""
        self.words, self.uses, self.recency = words, uses, recency
        self.subject = "Another form of it" if isinstance(source, StemCache) else "The word"
        self.place, self._known = source.name, context.words.size

    def rescale(self, fit: Fit) -> None:
        self.weights = self.recency * fit(self.words * (self.words < self._known))
        self.total = float(self.weights.sum())
        self.word_share = float(self.total > 0)

    def probability(self, word: int) -> float:
        return float(self.weights[self.words == word].sum()) / self.total if self.total else 0.0

    def terms(self) -> Terms:
        return Terms([(self.words, self.weights, 1 / self.total)])

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if not (probability := self.probability(word)):
            remark = f"{self.subject} has not come up in {self.place}."
            return (LevelExplanation(1, (), "unseen", "not used yet", remark),)
        is_it, is_counted = self.words == word, self.recency > 0
        uses = int(self.uses[is_it & is_counted].sum())
        share = float(self.recency[is_it].sum() / self.recency.sum())
        fit = figure(probability / share)
        remark = (
            f"{self.subject} is in {self.place} {times(uses)}, which with their weights "
            f"makes {share:.2%}; how well it fits here multiplies that by {fit}."
        )
        formula, total = f"{figure(share)} × fit {fit}", int(self.uses[is_counted].sum())
        return (counted_level((), uses, total, formula, remark, contribution=probability),)

    def features(self) -> dict[str, float]:
        # Normalising hides that only a few ill-fitting words are cached, so the gate gets the sum.
        length = math.log(min(int(self.uses.sum()) + 1, 5000))
        return {"length": length, "mass": math.log(self.total + 0.003)}
