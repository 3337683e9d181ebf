"""The sources that know Russian grammar: which form fits here, and which lemma."""

import math

import numpy as np

from lm.arrays import Floats, Ints, ranges
from lm.explanation import LevelExplanation
from lm.mixture.agreement import CUES, AgreementModel, CueFinder
from lm.mixture.lemmas import LemmaPairs
from lm.mixture.sources.source import Addition, Background, Context, Prediction, Source, Terms
from lm.mixture.stems import StemGroups
from lm.smoothing.method import figure, times
from lm.text.vocabulary import Vocabulary


class Agreement(Source):
    """P(w | h) = Σ P(tag | h) × P(w | tag), over the tags that the word can have."""

    key = "grammar"
    name = "grammar"
    language = "ru"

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
        """For each word, how many times likelier its form is here than on average."""
        return self.of_group.take(self.tagging.group_of[words]) * self.source.total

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
        return (LevelExplanation(1, (), "seen", formula, remark, probability),)

    def features(self) -> dict[str, float]:
        return {"asked": 1.0, "likeliest tag": math.log(self.of_tag.max())}


class LemmaBigrams(Source):
    """After открыл дверь in the training text, открыла двери is likelier too."""

    key = "lemmas"
    name = "word pairs"
    language = "ru"

    def __init__(self, pairs: LemmaPairs, model: AgreementModel, stems: StemGroups) -> None:
        self.pairs, self.lemma_of, self.stems = pairs, model.lemma_of, stems

    def predict(self, context: Context) -> Prediction:
        return LemmaPrediction(self, context)


class LemmaPrediction(Prediction):
    def __init__(self, source: LemmaBigrams, context: Context) -> None:
        stems, self.previous = source.stems, context.names[-1]
        followers, self.counts = source.pairs.after(source.lemma_of.item(context.known[-1]))
        self.sizes = stems.sizes[followers].astype(np.intp)
        self.words = stems.members[ranges(stems.first[followers], self.sizes)].astype(np.intp)
        self.weights = (self.counts - 0.5).repeat(self.sizes) * stems.share[self.words]
        if isinstance(grammar := context.predictions.get(Agreement.key), AgreementPrediction):
            self.weights *= grammar.fit(self.words)
        self.total = float(self.weights.sum())
        self.word_share = float(self.total > 0)

    def probability(self, word: int) -> float:
        return float(self.weights[self.words == word].sum()) / self.total if self.total else 0.0

    def terms(self) -> Terms:
        return Terms([Addition(self.words, self.weights, 1 / self.total)])

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        context = (self.previous,)
        if not (probability := self.probability(word)):
            remark = "This is not among the commoner words to follow a form of the last one."
            return (LevelExplanation(2, context, "unseen", "no pair", remark),)
        count = int(self.counts.repeat(self.sizes)[self.words == word][0])
        total = int(self.counts.sum())
        fit = figure(probability * total / count)
        remark = (
            f"These two words were seen together, in any of their forms, {times(count)}. "
            f"How common this form is, and how well it fits here, multiply that by {fit}."
        )
        formula = f"{count}/{total} × fit {fit}"
        return (
            LevelExplanation(
                2,
                context,
                "seen",
                formula,
                remark,
                probability,
                count=count,
                raw_count=count,
                context_count=total,
            ),
        )

    def features(self) -> dict[str, float]:
        if not self.total:
            return {}
        return {
            "seen": 1.0,
            "followers": math.log(len(self.counts)),
            "fit": math.log(self.total / self.counts.sum()),
            "repeats": math.log(self.counts.sum() / len(self.counts)),
        }
