"""An n-gram cache model: Witten-Bell over what followed the same words earlier in the document."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from lm.arrays import Ints
from lm.explanation import DOCUMENT_SOURCE, RECENT_SOURCE, LevelExplanation
from lm.mixture.history import History
from lm.mixture.recent import RecentWriting
from lm.mixture.sources.source import NOTHING, Context, Prediction, Source, Terms, counted_level
from lm.smoothing.method import times
from lm.text.vocabulary import END

TOP_ORDER = 5


class NgramCache(Source):
    key, name, part = "repeats", DOCUMENT_SOURCE, "its phrases"

    def predict(self, context: Context) -> Prediction:
        return NgramCachePrediction(context, context.history, DOCUMENT_SOURCE)

    def peak(self, context: Context) -> float:
        found = self.predict(context)
        levels = found.levels if isinstance(found, NgramCachePrediction) else []
        if len(levels) == 1 and levels[0].different == len(levels[0].followers):
            return 0.0  # one word of context, and nothing has followed it twice
        return sum(level.each * max(Counter(level.followers.tolist()).values()) for level in levels)


class SavedNgrams(NgramCache):
    key, name, part = "saved phrases", RECENT_SOURCE, "the phrases of saved documents"

    def predict(self, context: Context) -> Prediction:
        recent = context.recent
        return NOTHING if recent is None else NgramCachePrediction(context, recent, RECENT_SOURCE)


class _CacheLevel(NamedTuple):
    order: int
    followers: Ints  # one for each occurrence
    different: int
    spare: int  # added to the denominator for the order below, if there is one
    each: float  # the probability that one occurrence gives


class NgramCachePrediction(Prediction):
    def __init__(self, context: Context, text: History | RecentWriting, place: str) -> None:
        self.names, self.place = context.names, place
        ids, last, matches = text.ids, context.history.ids, []
        after = (ids[:-1] == last[-1]).nonzero()[0] + 1
        after = after[text.is_word[after]]
        for order in range(2, TOP_ORDER + 1):
            if not len(after):
                break
            matches.append((order, ids[after]))
            if last[1 - order] == END:  # no context reaches back past the start of its sentence
                break
            after = after[ids[after - order] == last[-order]]
        self.levels: list[_CacheLevel] = []
        reach = 1.0
        for order, followers in reversed(matches):
            different = len(set(followers.tolist()))
            spare = different if order > 2 else 0
            each = reach / (len(followers) + spare)
            self.levels.append(_CacheLevel(order, followers, different, spare, each))
            reach = each * spare
        self.word_share = float(bool(matches))

    def probability(self, word: int) -> float:
        return sum(level.each * level.followers.tolist().count(word) for level in self.levels)

    def terms(self) -> Terms:
        return Terms([(x.followers, np.ones(len(x.followers)), x.each) for x in self.levels])

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        steps, place = [], self.place
        for order, followers, _, spare, each in self.levels:
            count, total = followers.tolist().count(word), len(followers)
            formula = f"{count}/({total} + {spare})" if spare else f"{count}/{total}"
            remark = f"{place.capitalize()} has these words {times(total)}, "
            remark += f"{times(count)} with this one next." if count else "never with this one."
            figures = {"contribution": count * each, "backoff_weight": spare / (total + spare)}
            names = self.names[1 - order :]
            steps.append(counted_level(names, count, total, formula, remark, **figures))
        remark = f"The word before has not come up earlier in {place}."
        skipped = LevelExplanation(2, tuple(self.names[-1:]), "skipped", "skipped", remark)
        return tuple(steps) or (skipped,)

    def features(self) -> dict[str, float]:
        features = {}
        for order, followers, different, _, _ in self.levels:
            features[f"{order} seen"] = 1.0
            if order <= 3:
                features[f"{order} followers"] = math.log(different)
                features[f"{order} repeats"] = math.log(len(followers) / different)
        return features
