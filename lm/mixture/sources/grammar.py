"""Grammar as a source: which kind of word fits here, by Russian tags or by learned classes."""

import math

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import GRAMMAR, LevelExplanation
from lm.mixture.sources.source import (
    Background,
    BackgroundPrediction,
    Context,
    Source,
    scaled_levels,
)
from lm.mixture.word_classes import WordClasses
from lm.model.ngram_model import Model
from lm.russian.agreement import CUES, AgreementModel, CueFinder
from lm.smoothing.method import figure
from lm.text.vocabulary import Vocabulary

_FIT_POWER = 0.9
_RARE = 1e-4  # the frequency below which a word counts as rare


class Agreement(Source):
    """P(w | h) = Σ P(tag | h) × P(w | tag), over the tags that the word can have."""

    key, name = "grammar", GRAMMAR

    def __init__(self, model: AgreementModel, vocabulary: Vocabulary) -> None:
        self.model, tagging = model, model.tagging
        self.cues = CueFinder(tagging, model.lemma_of)
        totals = tagging.totals(model.frequencies)
        self.is_possible = totals > 0
        totals = np.maximum(totals, 1e-30)
        # [reading, group]: P(w | tag) is this times the word's frequency.
        self.emission: Floats = tagging.shares / totals[tagging.tags]
        self.total = float(np.bincount(tagging.group_of, model.frequencies).sum())
        self.word_shares = tagging.totals(model.frequencies * vocabulary.is_word) / totals
        limits = self.emission.max(axis=0)
        self.background = Background(model.frequencies, tagging.group_of, limits=limits)

    def predict(self, context: Context) -> "AgreementPrediction":
        return AgreementPrediction(self, context)


class AgreementPrediction(BackgroundPrediction):
    def __init__(self, source: Agreement, context: Context) -> None:
        self.source, self.background, self.tagging = source, source.background, source.model.tagging
        self.evidence = source.model.evidence(source.cues.after(np.array(context.known))[:, -1])
        of_tag = source.model.distribution(self.evidence) * source.is_possible
        self.of_tag = of_tag / of_tag.sum()
        self.factors: Floats = (self.of_tag.take(self.tagging.tags) * source.emission).sum(axis=0)
        self.word_share = float(self.of_tag.dot(source.word_shares))

    def fit(self, words: Ints) -> Floats:
        of_group: Floats = (self.factors * self.source.total) ** _FIT_POWER
        return of_group.take(self.tagging.group_of.take(words))

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if not (probability := self.probability(word)):
            return (LevelExplanation(1, (), "unseen", "no tag", "The word has no known form."),)
        group = self.tagging.group_of.item(word)
        tags = self.tagging.tags[:, group]
        shares = self.source.emission[:, group] * self.source.model.frequencies.item(word)
        best = int((self.of_tag[tags] * shares).argmax())
        tag, readings = tags.item(best), np.flatnonzero(shares)
        formula = " + ".join(
            f"{figure(self.of_tag[tags[r]])} × {figure(shares[r])}" for r in readings
        )
        cue = CUES[np.abs(self.evidence[:, tag]).argmax()]
        remark = (
            f"Read as {self.tagging.names[tag]}, which has {self.of_tag[tag]:.2%} here, mostly "
            f"going by {cue}. The word makes up {shares[best]:.2%} of that tag."
        ) + " Its other readings are added." * (len(readings) > 1)
        share = self.of_tag.item(tag)
        return (LevelExplanation(1, (), "seen", formula, remark, probability, frequency=share),)

    def features(self) -> dict[str, float]:
        return {"asked": 1.0, "likeliest tag": math.log(self.of_tag.max())}


class ClassSource(Source):
    """P(w | h) = P(class of w | classes of h) × P(w | class of w)."""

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


class ClassPrediction(BackgroundPrediction):
    def __init__(self, source: ClassSource, context: Context) -> None:
        self.source, self.background = source, source.background
        self.context = [source.classes.class_of.item(word) for word in context.known]
        self.path = source.model.path(self.context)
        self.factors: Floats = self.path.distribution(source.model.unigram)
        self.word_share = float(self.factors.dot(source.word_shares))

    def fit(self, words: Ints) -> Floats:
        of_class: Floats = (self.factors / self.source.usual) ** self.source.fit_power
        return of_class.take(self.source.classes.class_of.take(words))

    def features(self) -> dict[str, float]:
        # Where a rare word is due, the sources that know content words should count for more.
        return {"rare": float(self.factors.dot(self.source.rare_shares))}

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
