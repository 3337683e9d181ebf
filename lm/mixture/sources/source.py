"""What every source of the mixture provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import LevelExplanation
from lm.mixture.history import History, OpenVocabulary
from lm.smoothing.method import figure


@dataclass(frozen=True)
class Context:
    """Where the cursor is."""

    words: OpenVocabulary
    history: History  # the document; its last tokens are those before the cursor
    # What a source has worked out here and another can use, by the first one's key.
    predictions: dict[str, "Prediction"] = field(default_factory=dict)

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


class Background(NamedTuple):
    """A value for every word of the lexicon that does not depend on the context."""

    shares: Floats
    groups: Ints | None = None  # a context scales each group by its own factor; None: one group

    def scaled(self, words: Ints | slice, factors: Floats | float) -> Floats:
        if isinstance(factors, np.ndarray) and self.groups is not None:
            factors = factors.take(self.groups[words])
        return np.multiply(self.shares[words], factors, dtype=np.float64)


class Addition(NamedTuple):
    """`factor * values` is added to `words`, which may repeat."""

    words: Ints
    values: Floats
    factor: float


class Terms(NamedTuple):
    """A whole distribution: a scaled background, plus what is added to some words."""

    additions: list[Addition]
    background: Background | None = None
    factors: Floats | float = 0.0


class Prediction(ABC):
    """A source's distribution in one context, over the ids of the open vocabulary."""

    word_share = 1.0  # the part that goes to words, not punctuation; 0 if it has nothing to say

    @abstractmethod
    def probability(self, word: int) -> float: ...

    @abstractmethod
    def terms(self) -> Terms: ...

    @abstractmethod
    def explain(self, word: int) -> tuple[LevelExplanation, ...]: ...

    def features(self) -> dict[str, float]:
        """Signs of how far to trust it here, by the names that `weights.json` uses."""
        return {}


def scaled_levels(
    levels: tuple[LevelExplanation, ...], factor: float, reword: Callable[[str], str]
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


class EmptyPrediction(Prediction):
    """What a source says while the text is in another language."""

    word_share = 0.0

    def probability(self, word: int) -> float:
        return 0.0

    def terms(self) -> Terms:
        return Terms([])

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        return (LevelExplanation(1, (), "skipped", "skipped", "The text is in another language."),)


class Source(ABC):
    key: str  # its column in `weights.json`
    name: str  # as the user sees it
    language: str | None = None  # if it serves one language only

    @abstractmethod
    def predict(self, context: Context) -> Prediction: ...
