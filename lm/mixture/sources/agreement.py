"""Russian grammar as a source: which case, number and gender fit here."""

import math

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import GRAMMAR, LevelExplanation
from lm.mixture.sources.source import Background, Context, Prediction, Source, Terms
from lm.russian.agreement import CUES, AgreementModel, CueFinder
from lm.smoothing.method import figure
from lm.text.vocabulary import Vocabulary

_FIT_POWER = 0.9


class Agreement(Source):
    """P(w | h) = Σ P(tag | h) × P(w | tag), over the tags that the word can have."""

    key, name = "grammar", GRAMMAR

    def __init__(self, model: AgreementModel, vocabulary: Vocabulary) -> None:
        self.model, tagging = model, model.tagging
        self.cues = CueFinder(tagging, model.lemma_of)
        of_group = np.bincount(tagging.group_of, model.frequencies)
        totals = tagging.totals(model.frequencies)
        self.is_possible = totals > 0
        totals = np.maximum(totals, 1e-30)
        # [reading, group]: P(w | tag) is this times the word's frequency.
        self.emission: Floats = tagging.shares / totals[tagging.tags]
        self.total = float(of_group.sum())
        self.word_shares = tagging.totals(model.frequencies * vocabulary.is_word) / totals
        self.background = Background(
            model.frequencies, tagging.group_of, limits=self.emission.max(axis=0)
        )

    def predict(self, context: Context) -> "AgreementPrediction":
        return AgreementPrediction(self, context)


class AgreementPrediction(Prediction):
    def __init__(self, source: Agreement, context: Context) -> None:
        self.source, self.tagging = source, source.model.tagging
        self.evidence = source.model.evidence(source.cues.after(np.array(context.known))[:, -1])
        of_tag = source.model.distribution(self.evidence) * source.is_possible
        self.of_tag = of_tag / of_tag.sum()
        self.of_group: Floats = (self.of_tag.take(self.tagging.tags) * source.emission).sum(axis=0)
        self.word_share = float(self.of_tag.dot(source.word_shares))

    def fit(self, words: Ints) -> Floats:
        of_group: Floats = (self.of_group * self.source.total) ** _FIT_POWER
        return of_group.take(self.tagging.group_of.take(words))

    def probability(self, word: int) -> float:
        frequencies = self.source.model.frequencies
        if word >= len(frequencies):
            return 0.0
        return float(frequencies.item(word) * self.of_group.item(self.tagging.group_of.item(word)))

    def terms(self) -> Terms:
        return Terms([], self.source.background, self.of_group)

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
