"""Words of the open document: the more recent, and the better they fit here, the likelier."""

import math

import numpy as np

from lm.arrays import Floats
from lm.document import STEP, WINDOW
from lm.explanation import LevelExplanation
from lm.smoothing.method import figure, times
from lm.sources.classes import ClassPrediction
from lm.sources.source import Context, Prediction, Source, Terms

_DISTANCES = np.arange(4 * (WINDOW + STEP), 0, -1.0)
# A use this many tokens back counts so much; people seldom repeat a word at once.
_RECENCY: Floats = (1 - np.exp(-_DISTANCES / 3)) / (_DISTANCES + 30) ** 0.8
_FIT_POWERS = {"endings": 0.5, "induced": 0.6}


class RecentWords(Source):
    key = "recent"
    name = "document words"

    def predict(self, context: Context) -> Prediction:
        return RecentPrediction(context)


class RecentPrediction(Prediction):
    def __init__(self, context: Context) -> None:
        history = context.history
        self.ids = history.ids
        self.recency = _RECENCY[len(_RECENCY) - len(history) :] * history.is_word
        self.weights = self.recency
        for key, power in _FIT_POWERS.items():
            if isinstance(classes := context.predictions.get(key), ClassPrediction):
                class_of = classes.source.classes.class_of
                self.weights = self.weights * (classes.fit**power).take(class_of[history.known])
        self.total = float(self.weights.sum())
        self.word_share = float(self.total > 0)

    def probability(self, word: int) -> float:
        return float(self.weights[self.ids == word].sum()) / self.total if self.total else 0.0

    def terms(self) -> Terms:
        return Terms([(self.ids, self.weights / self.total)])

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if not (probability := self.probability(word)):
            remark = "The word has not been used in this document."
            return (LevelExplanation(1, (), "unseen", "not used yet", remark),)
        uses = np.flatnonzero(self.ids == word)
        share = float(self.recency[uses].sum() / self.recency.sum())
        fit = figure(probability / share)
        remark = (
            f"Used {times(len(uses))} in this document, last {len(self.ids) - uses[-1]} tokens "
            f"back. By recency that is {share:.2%} of its words, and words of its class are "
            f"{fit} times as likely here as elsewhere."
        )
        return (
            LevelExplanation(
                order=1,
                context=(),
                status="seen",
                formula=f"{figure(share)} × fit {fit}",
                remark=remark,
                contribution=probability,
                count=len(uses),
                raw_count=len(uses),
                context_count=int(np.count_nonzero(self.recency)),
            ),
        )

    def evidence(self) -> dict[str, float]:
        return {"length": math.log(min(len(self.ids), 5000))}
