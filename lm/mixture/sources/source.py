"""What every source of the mixture provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lm.arrays import Floats, Ints
from lm.counts.conventions import MAX_WORD_ORDER
from lm.explanation import LevelExplanation, Status
from lm.mixture.history import History, OpenVocabulary
from lm.mixture.lexicon import IdMap
from lm.mixture.recent import RecentWriting
from lm.smoothing.method import figure
from lm.text.vocabulary import END, START

_SENTENCE_TOKENS = 2 * MAX_WORD_ORDER


class Context:
    """What a source may look at to predict the token after `history`."""

    def __init__(
        self, words: OpenVocabulary, history: History, recent: RecentWriting | None = None
    ) -> None:
        self.words, self.history, self.recent = words, history, recent
        # The last tokens of the unfinished sentence, with its <s> if that is near enough.
        last: list[int] = history.ids[-_SENTENCE_TOKENS:].tolist()
        self.sentence = [START, *last[len(last) - last[::-1].index(END) :]] if END in last else last
        self.names = [words[word] for word in self.sentence]
        # With UNKNOWN for the tokens that only the document has.
        self.known = [word * (word < words.size) for word in self.sentence]


@dataclass(frozen=True, eq=False)
class Background:
    """The part of a distribution that covers every word. A context only scales it."""

    shares: Floats  # by lexicon id or, given `ids`, by the id in that model
    groups: Ints | None = None  # by lexicon id; a context has a factor for each group
    ids: IdMap | None = None
    limits: Floats | None = None  # the largest factor that each group can have, if that is not 1

    def scaled_one(self, word: int, factors: Floats | float) -> float:
        if isinstance(factors, np.ndarray) and self.groups is not None:
            factors = factors.item(self.groups.item(word))
        share = self.shares.item(word if self.ids is None else self.ids.from_lexicon.item(word))
        return float(share * factors)

    def scaled(self, words: Ints | slice, factors: Floats | float) -> Floats:
        if isinstance(factors, np.ndarray) and self.groups is not None:
            factors = factors.take(self.groups[words])
        if self.ids is None:
            return np.multiply(self.shares[words], factors, dtype=np.float64)
        return np.multiply(self.shares.take(self.ids.from_lexicon[words]), factors)


class Terms(NamedTuple):
    """A whole distribution: a scaled background, plus what is added to some words."""

    additions: list[tuple[Ints, Floats, float]]  # words, which may repeat; values; their factor
    background: Background | None = None
    factors: Floats | float = 0.0  # on the background: one, or one for each of its groups


# For each of some words, how many times likelier it is in one context than on average.
Fit: TypeAlias = Callable[[Ints], Floats | float]


class Prediction(ABC):
    """A source's distribution in one context, over the ids of the open vocabulary."""

    word_share = 1.0  # the probability that goes to words, not marks; 0 if it predicts nothing
    least_share = 0.0  # of the mixture, whatever the gate says

    @abstractmethod
    def probability(self, word: int) -> float: ...

    @abstractmethod
    def terms(self) -> Terms: ...

    @abstractmethod
    def explain(self, word: int) -> tuple[LevelExplanation, ...]: ...

    def features(self) -> dict[str, float]:
        """How much evidence it has here: inputs to the gate, named as in `weights.json`."""
        return {}

    def fit(self, words: Ints) -> Floats | float:
        """Its vote on how well each word suits the context, as a factor. See `rescale`."""
        return 1.0

    def rescale(self, fit: Fit) -> None:  # noqa: B027 (most sources need no help)
        """A source that ignores the last words may lean on the product of all sources' `fit`."""


class BackgroundPrediction(Prediction):
    """For a source that only scales its background."""

    background: Background
    factors: Floats | float = 1.0

    def probability(self, word: int) -> float:
        is_known = word < len(self.background.shares)
        return self.background.scaled_one(word, self.factors) if is_known else 0.0

    def terms(self) -> Terms:
        return Terms([], self.background, self.factors)


def counted_level(
    context: Sequence[str], count: int, total: int, formula: str, remark: str, **figures: Any
) -> LevelExplanation:
    """For a word that came `count` times in the `total` times that `context` did."""
    status: Status = "seen" if count else "unseen"
    figures |= {"count": count, "raw_count": count, "context_count": total}
    return LevelExplanation(len(context) + 1, tuple(context), status, formula, remark, **figures)


def scaled_levels(
    levels: tuple[LevelExplanation, ...], factor: float, reword: Callable[[str], str] = str
) -> tuple[LevelExplanation, ...]:
    """A backoff path whose result is multiplied by `factor`."""
    return tuple(
        replace(
            level,
            contribution=level.contribution * factor,
            formula=f"{level.formula} × {figure(factor)}",
            remark=reword(level.remark),
        )
        if level.contribution
        else level
        for level in levels
    )


class _Nothing(Prediction):
    word_share = 0.0

    def probability(self, word: int) -> float:
        return 0.0

    def terms(self) -> Terms:
        return Terms([])

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        return (LevelExplanation(1, (), "skipped", "skipped", "It has nothing to go by here."),)


NOTHING = _Nothing()


class Source(ABC):
    """One calculation. It knows nothing of the others."""

    key: str  # its column in `weights.json`
    name: str  # as the user sees it; calculations on the same text share one
    part = ""  # tells those apart in the full explanation

    @abstractmethod
    def predict(self, context: Context) -> Prediction: ...

    def peak(self, context: Context) -> float:
        """A quick upper bound on what the context adds to any one token, for finding phrases."""
        return 0.0
