"""Recall: what followed the longest end of this sentence that the user has written before.

An n-gram model forgets all but the last n − 1 words. This has no such limit, like the infini-gram
of Liu and others (2024).
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from lm.arrays import Ints
from lm.corpus.match_index import SHORTEST_MATCH, MatchIndex
from lm.explanation import RECENT_SOURCE, LevelExplanation
from lm.mixture.lexicon import IdMap
from lm.mixture.sources.source import NOTHING, Context, Prediction, Source, Terms, counted_level
from lm.smoothing.method import times
from lm.text.lines import BREAK
from lm.text.vocabulary import END

MATCH = "the longest match"
# A match of so many words is taken for the same sentence again, if it goes on in few ways. One
# word fewer will do from the sentence's start. Its next word then has most of the probability.
_SURE_WORDS, _FEW_WAYS, _SURE_SHARE = 4, 3, 0.55
_LONGEST_SENTENCE = 500  # tokens
_LONGEST_FEATURE = 7


class _Found(NamedTuple):
    """The longest match in one text."""

    length: int
    places: list[int]
    ids_at: Callable[[list[int]], Ints]
    forms_from: Callable[[int], Iterator[str]]
    name_at: Callable[[int], str]


class LongestMatch(Source):
    key, name, part = "match", RECENT_SOURCE, MATCH

    def __init__(self, index: MatchIndex | None, ids: IdMap, name_of: Callable[[int], str]) -> None:
        """`name_of` gives the name of a document of the indexed text."""
        self._index, self._ids, self._name_of = index, ids, name_of

    def predict(self, context: Context) -> Prediction:
        history, recent = context.history, context.recent
        if len(context.sentence) < SHORTEST_MATCH:
            return NOTHING
        tail = history.ids[-_LONGEST_SENTENCE:]
        ends = (tail == END).nonzero()[0]
        sentence = tail[ends.item(-1) if len(ends) else 0 :].tolist()
        found = [_scan(history.ids, history.forms, sentence, lambda _: "this document")]
        if recent is not None:
            found.append(_scan(recent.ids, recent.forms, sentence, recent.name_at))
        if self._index is not None:
            found.append(self._look_up(self._index, sentence, context))
        length = max(one.length for one in found)
        if length < SHORTEST_MATCH:
            return NOTHING
        return MatchPrediction(context, [one for one in found if one.length == length])

    def _look_up(self, index: MatchIndex, sentence: list[int], context: Context) -> _Found:
        replaced = context.recent.replaced if context.recent is not None else ()
        return _Found(
            *index.longest([*map(self._ids.own_id, sentence)], replaced),
            lambda places: self._ids.to_lexicon.take(index.tokens_at(places)),
            index.forms_from,
            lambda place: self._name_of(index.document_of(np.array([place])).item()),
        )


def _scan(ids: Ints, forms: list[str], sentence: list[int], name: Callable[[int], str]) -> _Found:
    """For a text that is short enough to need no index."""
    length, places, longer = 0, ids[:0], (ids[:-1] == sentence[-1]).nonzero()[0] + 1
    while len(longer):
        length, places = length + 1, longer
        if length == len(sentence):
            break
        longer = places[ids.take(places - length - 1) == sentence[-1 - length]]
    return _Found(length, places.tolist(), ids.take, lambda at: islice(forms, at, len(ids)), name)


class MatchPrediction(Prediction):
    def __init__(self, context: Context, found: list[_Found]) -> None:
        history, self._found, self.length = context.history, found, found[0].length
        self._matched, self._words = history.ids[-self.length :].tolist(), context.words
        self._next = [one.ids_at(one.places).tolist() for one in found]
        ways = Counter(token for tokens in self._next for token in tokens)
        self._counts = {token: n for token, n in ways.items() if context.words.is_word(token)}
        self._total, self._seen = sum(self._counts.values()), ways.total()
        self.word_share = float(self._total > 0)
        self.words = int(history.is_word[-self.length :].sum())
        self.is_from_start = self._matched[0] == END
        self.is_sure = self.words + self.is_from_start >= _SURE_WORDS and len(ways) <= _FEW_WAYS
        self.least_share = _SURE_SHARE * self.is_sure * self._total / self._seen

    def probability(self, word: int) -> float:
        return self._counts.get(word, 0) / (self._total or 1)

    def terms(self) -> Terms:
        words, counts = np.array([*self._counts.items()]).T
        return Terms([(words, counts, 1 / self._total)])

    def rest(self) -> Iterator[str]:
        """The forms that follow, up to the sentence's end or to where the matches part ways."""
        readers = [one.forms_from(place) for one in self._found for place in one.places]
        for forms in zip(*readers, strict=False):
            if forms[0] == BREAK or len({*map(self._words.tokenizer.fold, {*forms})}) > 1:
                return
            yield forms[0]

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        count = self._counts.get(word, 0)
        remark = f"You have written these {self.words} words {times(self._seen)}, "
        if count:
            one, tokens = next(x for x in zip(self._found, self._next, strict=True) if word in x[1])
            place = one.name_at(one.places[tokens.index(word)])
            remark += f"{times(count)} with this one next, as in {place}."
        else:
            remark += "never with this one next."
        names = ["<s>" if token == END else self._words[token] for token in self._matched]
        formula, share = f"{count}/{self._total or self._seen}", self.probability(word)
        return (counted_level(names, count, self._seen, formula, remark, contribution=share),)

    def features(self) -> dict[str, float]:
        if not self._total:
            return {}
        return {
            f"length {min(self.length, _LONGEST_FEATURE)}": 1.0,
            "from the start": float(self.is_from_start),
            "followers": math.log(len(self._counts)),
            "repeats": math.log(self._total / len(self._counts)),
        }
