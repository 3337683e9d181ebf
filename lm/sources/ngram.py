"""N-gram models as sources: the user's own, and CMU's trigram model of English."""

import math
from functools import cached_property

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import OWN_SOURCE, LevelExplanation
from lm.lexicon import Lexicon
from lm.model import Model
from lm.ngrams import Ngrams
from lm.path import Path
from lm.sources.source import Background, Context, Prediction, Source, Terms
from lm.text.chunks import ABBREVIATION_DOT
from lm.vocabulary import END, START, UNKNOWN


class NgramSource(Source):
    """The user's model."""

    key = "model"
    name = OWN_SOURCE

    def __init__(self, model: Model, to_lexicon: Ints, lexicon: Lexicon) -> None:
        self.model = model
        self.to_lexicon = to_lexicon
        self.is_word = lexicon.vocabulary.is_word[to_lexicon]
        self.from_lexicon = np.zeros(len(lexicon.vocabulary), dtype=np.int32)
        self.from_lexicon[to_lexicon] = np.arange(len(to_lexicon))
        self.from_lexicon[UNKNOWN] = UNKNOWN
        self._bases: dict[bool, tuple[Background, float]] = {}

    def own_id(self, word: int) -> int:
        return self.from_lexicon.item(word) if word < len(self.from_lexicon) else UNKNOWN

    def uses(self, word: int) -> int:
        """How often the training text has a word."""
        own = self.own_id(word)
        return int(self.model.method.counts.raw[1][own : own + 1][0])

    def predict(self, context: Context) -> "NgramPrediction":
        path = self.model.path([self.own_id(word) for word in context.sentence])
        return NgramPrediction(self, path, context.names)

    def base(self, path: Path) -> tuple[Background, float]:
        """What a path rests on, over the lexicon, and the part of it that goes to words."""
        kind = 1 in path.levels
        if kind not in self._bases:
            base = self.model.base(path)
            shares = np.zeros(len(self.from_lexicon))
            shares[self.to_lexicon] = base
            self._bases[kind] = Background(shares), float(base[self.is_word].sum())
        return self._bases[kind]


class GeneralPhrases(NgramSource):
    """CMU's model was made for speech: it knows no punctuation, and spells out Mr."""

    key = "phrases"
    name = "English phrases"
    language = "en"

    def __init__(self, phrases: Ngrams, to_lexicon: Ints, lexicon: Lexicon) -> None:
        super().__init__(Model(phrases.table), to_lexicon, lexicon)

    def predict(self, context: Context) -> "NgramPrediction":
        spoken = [
            (self.own_id(word), name)
            for word, name in zip(context.sentence, context.names, strict=True)
            if word == START or (name[0].isalnum() and name != ABBREVIATION_DOT)
        ]
        path = self.model.path([word for word, _ in spoken])
        return NgramPrediction(self, path, [name for _, name in spoken])


class NgramPrediction(Prediction):
    def __init__(self, source: NgramSource, path: Path, names: list[str]) -> None:
        self.source = source
        self.path = path
        self.names = names

    @cached_property
    def _additions(self) -> tuple[float, list[tuple[Ints, Floats]]]:
        return self.path.additions(self.source.model.base(self.path))

    @cached_property
    def word_share(self) -> float:  # type: ignore[override]
        if not self.source.model.is_counted:
            return 1 - self.path.probability(END)
        scale, additions = self._additions
        added = sum(float(values.dot(self.source.is_word[words])) for words, values in additions)
        return scale * self.source.base(self.path)[1] + added

    def knows(self, word: int) -> bool:
        """A word that it lacks gets nothing: the mass of <unk> is for all such words together."""
        return word == UNKNOWN or self.source.own_id(word) != UNKNOWN

    def probability(self, word: int) -> float:
        return self.path.probability(self.source.own_id(word)) if self.knows(word) else 0.0

    def terms(self) -> Terms:
        scale, additions = self._additions
        mapped = [(self.source.to_lexicon[words], values) for words, values in additions]
        return Terms(mapped, self.source.base(self.path)[0], scale)

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if self.knows(word):
            return self.path.explain(self.source.own_id(word), self.names)
        remark = "The word does not occur in this source, so it gets nothing here."
        return (LevelExplanation(1, (), "unseen", "never seen", remark),)

    def evidence(self) -> dict[str, float]:
        signs = {}
        for order, level in self.path.levels.items():
            if level is not None and 1 < order <= 4 and len(level.words):
                signs[f"{order} seen"] = 1.0
                signs[f"{order} followers"] = math.log(len(level.words))
                if (counts := level.estimate.context_counts) is None:
                    signs[f"{order} backoff"] = math.log(max(level.backoff_weight, 1e-3))
                else:
                    signs[f"{order} repeats"] = math.log(counts.item(0) / len(level.words))
        return signs
