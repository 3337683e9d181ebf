"""A class-based n-gram model: P(w | h) = P(class of w | classes of h) × P(w | class of w)."""

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import GRAMMAR, LevelExplanation
from lm.mixture.sources.source import Background, Context, Prediction, Source, Terms, scaled_levels
from lm.mixture.word_classes import WordClasses
from lm.model.ngram_model import Model
from lm.text.vocabulary import Vocabulary

_RARE = 1e-4  # the frequency below which a word counts as rare


class ClassSource(Source):
    key, name = "classes", GRAMMAR

    def __init__(self, classes: WordClasses, vocabulary: Vocabulary, fit_power: float) -> None:
        self.classes, self.fit_power = classes, fit_power
        self.model = Model(classes.counts)
        self.background = Background(classes.share, classes.class_of)
        shares = classes.share * vocabulary.is_word
        self.word_shares = np.bincount(classes.class_of, shares, len(classes.names))
        uses = classes.counts.raw[1][:] + 1.0
        self.usual: Floats = uses / uses.sum()
        is_rare = self.usual.take(classes.class_of) * shares < _RARE
        self.rare_shares = np.bincount(classes.class_of, shares * is_rare, len(classes.names))

    def predict(self, context: Context) -> "ClassPrediction":
        return ClassPrediction(self, context)


class ClassPrediction(Prediction):
    def __init__(self, source: ClassSource, context: Context) -> None:
        self.source = source
        self.context = [source.classes.class_of.item(word) for word in context.known]
        self.path = source.model.path(self.context)
        self.of_class = self.path.distribution(source.model.unigram)
        self.word_share = float(self.of_class.dot(source.word_shares))

    def fit(self, words: Ints) -> Floats:
        of_class: Floats = (self.of_class / self.source.usual) ** self.source.fit_power
        return of_class.take(self.source.classes.class_of.take(words))

    def probability(self, word: int) -> float:
        classes = self.source.classes
        if word >= len(classes.share):
            return 0.0
        return float(self.of_class.item(classes.class_of.item(word)) * classes.share.item(word))

    def features(self) -> dict[str, float]:
        # Where a rare word is due, the sources that know content words should count for more.
        return {"rare": float(self.of_class.dot(self.source.rare_shares))}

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
