"""A class-based n-gram model: P(w | h) = P(class of w | classes of h) × P(w | class of w)."""

from functools import cached_property

import numpy as np

from lm.arrays import Floats
from lm.explanation import LevelExplanation
from lm.mixture.lexicon import Lexicon
from lm.mixture.sources.source import Background, Context, Prediction, Source, Terms, scaled_levels
from lm.model.ngram_model import Model

_NAMES = {"endings": "word endings", "suffixes": "longer endings", "induced": "word classes"}


class ClassSource(Source):
    def __init__(self, kind: str, lexicon: Lexicon) -> None:
        self.key, self.name = kind, _NAMES[kind]
        if kind == "suffixes":  # longer endings don't help in English
            self.language = next(code for code in lexicon.frequencies if code != "en")
        self.classes = classes = lexicon.classes[kind]
        self.model = Model(classes.counts)
        self.background = Background(classes.share, classes.class_of)
        shares = classes.share * lexicon.vocabulary.is_word
        self.word_shares = np.bincount(classes.class_of, shares, len(classes.names))
        self.is_ending = np.array(
            [name[:1] == "-" != name for name in classes.names.unpack()], float
        )
        uses = classes.counts.raw[1][:] + 1.0
        self.usual: Floats = uses / uses.sum()

    def predict(self, context: Context) -> "ClassPrediction":
        return ClassPrediction(self, context)


class ClassPrediction(Prediction):
    def __init__(self, source: ClassSource, context: Context) -> None:
        self.source = source
        self.context = [source.classes.class_of.item(word) for word in context.known]
        self.path = source.model.path(self.context)
        self.of_class = self.path.distribution(source.model.unigram)
        self.word_share = float(self.of_class.dot(source.word_shares))

    @cached_property
    def fit(self) -> Floats:
        """For each class, how many times likelier it is here than on average."""
        return self.of_class / self.source.usual

    def probability(self, word: int) -> float:
        classes = self.source.classes
        if word >= len(classes.share):
            return 0.0
        return float(self.of_class.item(classes.class_of.item(word)) * classes.share.item(word))

    def features(self) -> dict[str, float]:
        # Where a rare word is due, the sources that know content words should count for more.
        if self.source.key == "induced":  # its classes are not by ending, so they can't tell
            return {}
        return {"rare": float(self.of_class.dot(self.source.is_ending))}

    def terms(self) -> Terms:
        return Terms([], self.source.background, self.of_class)

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        classes = self.source.classes
        if not self.probability(word):
            return (LevelExplanation(1, (), "unseen", "no class", "The word is in no class."),)
        group, share = classes.class_of.item(word), classes.share.item(word)
        membership = f"The word makes up {share:.2%} of the class {classes.names[group]}."
        levels = self.path.explain(group, [classes.names[c] for c in self.context])
        return scaled_levels(
            levels, share, lambda old: f"{membership} The class: {old[0].lower()}{old[1:]}"
        )
