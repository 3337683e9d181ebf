"""What every source of the mixture provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import LevelExplanation
from lm.mixture.history import History, OpenVocabulary
from lm.mixture.lexicon import IdMap
from lm.mixture.recent import RecentWriting
from lm.smoothing.method import figure


@dataclass(frozen=True)
class Context:
    """What a source may look at to predict the token at the cursor."""

    words: OpenVocabulary
    history: History  # the document; its last tokens are those before the cursor
    recent: RecentWriting | None = None

    @cached_property
    def sentence(self) -> list[int]:
        return self.history.sentence()

    @cached_property
    def known(self) -> list[int]:
        """`sentence`, with UNKNOWN for the tokens that only the document has."""
        return [word * (word < self.words.size) for word in self.sentence]

    @cached_property
    def names(self) -> list[str]:
        return [self.words[word] for word in self.sentence]


@dataclass(frozen=True, eq=False)
class Background:
    """The part of a distribution that covers every word. A context only scales it."""

    shares: Floats  # by lexicon id or, given `ids`, by the id in that model
    groups: Ints | None = None  # by lexicon id; a context has a factor for each group
    ids: IdMap | None = None
    limits: Floats | None = None  # the largest factor that each group can have, if that is not 1

    @property
    def words(self) -> Ints | slice:
        """The lexicon id of each share."""
        return slice(None) if self.ids is None else self.ids.to_lexicon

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


class Addition(NamedTuple):
    """`factor * values` is added to `words`, which may repeat."""

    words: Ints
    values: Floats
    factor: float


class Terms(NamedTuple):
    """A whole distribution: a scaled background, plus what is added to some words."""

    additions: list[Addition]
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
