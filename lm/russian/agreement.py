"""Predicts the grammatical tag of the next Russian word, by a maximum entropy model.

P(tag | h) ∝ exp Σ weight[cue, tag], over the cues in the sentence so far. Cues reach further back
than a trigram: to the preposition before some adjectives, or to the subject. The weights are
learned from the user's text, in which a word counts towards each of its possible tags.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Arrays, Floats, Ints, from_group, locate, to_group
from lm.russian.tags import Tagging
from lm.text.vocabulary import START

CUES = (
    "the last word's grammar",
    "the last word",
    "the word before last",
    "the last two words",
    "the open preposition",
    "the subject",
    "the last verb",
    "what the clause has so far",
    "the last noun",
    "the last verb's grammar",
    "the last word's case",
    "the last word's number and gender",
)
_CASES = "nominative genitive dative accusative instrumental prepositional locative".split()
_FORMS = "plural masculine feminine neuter first-person second-person".split()
_PARTS = (
    "noun pronoun adjective participle numeral verb infinitive gerund short-adjective "
    "short-participle predicative preposition conjunction adverb particle"
).split()
_TRAINING_TOKENS, _PASSES = 250_000, 2  # more would make training slow, for little gain
_FEWEST_USES, _RAREST_CUE = 4, 1e-4
_SHARING = 0.08
_CLASH = -1.2
_BATCH, _RATE, _DAMPING = 128, 0.23, 1.0


class CueFinder:
    """Finds the cues after every token of a text at once, for training and for typing alike."""

    def __init__(self, tagging: Tagging, lemma_of: Ints) -> None:
        self.tagging, self.lemma_of = tagging, lemma_of
        grammar = [set(name.split()) for name in tagging.grammar.unpack()]

        def index(names: list[str]) -> Ints:
            found = ([i for i, name in enumerate(names) if name in has] for has in grammar)
            return np.array([min(some, default=len(names)) for some in found])

        def among(names: str) -> Ints:
            return np.isin(part, [_PARTS.index(name) for name in names.split()])

        part, case = index(_PARTS), index(_CASES)
        # A form is number or gender (0 to 4, by `_FORMS`), plus five times the person.
        form = index(_FORMS[:4]) + 5 * index(_FORMS[4:])
        is_noun, is_mark = among("noun pronoun"), part == len(_PARTS)
        # By tag: what it is, and whether it is one of the things that a cue looks back for.
        self._kinds = np.array([part, case, form])
        self._roles = np.array(
            [
                ~among("adjective participle numeral adverb particle"),
                is_noun & (case == 0) | among("verb"),
                among("verb infinitive gerund participle predicative"),
                is_noun,
                is_mark | among("conjunction"),
                is_noun & (case == 0),
                among("verb short-adjective short-participle predicative"),
            ]
        )

    def after(self, tokens: Ints) -> Ints:
        """[cue, position]: a number that stands for the cue's value, and for no other cue's."""
        group = self.tagging.group_of[tokens].astype(np.int64)
        tag, lemma = self.tagging.tags[0][group], self.lemma_of[tokens]
        (part, case, form), at = self._kinds[:, tag], np.arange(len(tokens))
        # The last position of each role, or the start of the sentence.
        head, subject, verb, noun, clause, nominative, predicate = np.maximum.accumulate(
            (self._roles[:, tag] | (tokens == START)) * at, axis=1
        )
        before = np.maximum(at - 1, 0)
        before[tokens == START] = at[tokens == START]
        joiner = np.where(clause == at, tag + 16, part)  # a mark or conjunction, as itself
        has = (nominative > clause) + 2 * (predicate > clause) + 4 * (noun > verb)
        # One row for each of CUES. Shifts and factors only pack several small numbers into one.
        values = np.array(
            [
                tag,
                tokens,
                tag[before],
                (tag[before] << 10) + joiner,
                (tag[head] << 10) + (head < at) * (1 + part),
                ((form[subject] * 16 + part[subject]) << 1) + (predicate > clause),
                (lemma[verb] + 1) * (verb > clause) * 2 + (head > verb),
                (has << 10) + joiner,
                ((case[noun] * 16 + form[noun]) << 10) + joiner,
                (tag[verb] << 1) + (clause == at),
                case * 2 + (head < at),
                form * 2 + (head < at),
            ]
        )
        cues: Ints = values * len(CUES) + np.arange(len(CUES))[:, None]
        return cues

    def rules(self, cues: Ints) -> Floats:
        """[cue, tag]: the weights to start from, so that a short text need not teach the basics.

        A noun agrees with the adjective before it, and a verb with its subject.
        """
        values, kinds = np.divmod(cues[:, None], len(CUES))
        part, case, form = self._kinds
        is_nominal = np.isin(part, [_PARTS.index(x) for x in ("noun", "adjective", "participle")])
        after_modifier, value = values % 2 == 1, values // 2
        of_case = after_modifier & (kinds == CUES.index("the last word's case"))
        of_form = after_modifier & (kinds == CUES.index("the last word's number and gender"))
        of_subject = kinds == CUES.index("the subject")
        is_verb, subject = part == _PARTS.index("verb"), value // 16
        clashes = (
            of_case & is_nominal & (value < len(_CASES)) & (case != value)
            | of_form & is_nominal & (value % 5 < 4) & (form % 5 != value % 5)
            | of_subject & is_verb & (subject % 5 < 4) & ((form % 5 == 0) != (subject % 5 == 0))
        )
        weights: Floats = _CLASH * clashes
        return weights


@dataclass(frozen=True)
class AgreementModel:
    tagging: Tagging
    lemma_of: Ints  # by lexicon id
    frequencies: Floats  # by lexicon id, for P(word | tag)
    cues: Ints  # sorted: those that the training text has often enough
    weights: Floats  # [cue, tag], then a row for every context, then zeros for an unknown cue

    @classmethod
    def train(cls, tagging: Tagging, lemma_of: Ints, frequencies: Floats, stream: Ints) -> Self:
        """Stochastic gradient ascent on the likelihood of the words, with AdaGrad's step sizes."""
        stream = stream[:_TRAINING_TOKENS]
        positions = np.flatnonzero(stream[1:] != START)
        np.random.default_rng(0).shuffle(positions)
        finder = CueFinder(tagging, lemma_of)
        found = finder.after(stream)[:, positions]
        cues, rows, uses = np.unique(found.ravel(), return_inverse=True, return_counts=True)
        is_kept = uses >= max(_FEWEST_USES, _RAREST_CUE * len(positions))
        cues, rows = cues[is_kept], np.where(is_kept, is_kept.cumsum() - 1, -1)[rows]
        rows = rows.reshape(found.shape)
        groups = tagging.group_of[stream[positions + 1]]

        usual = tagging.totals(np.bincount(stream[positions + 1], minlength=len(lemma_of))) + 0.3
        weights = np.zeros((len(cues) + 2, len(usual)), dtype=np.float32)
        weights[:-2] = finder.rules(cues)
        weights[-2] = np.log(usual / usual.sum())
        squares, alike = np.full_like(weights, _DAMPING), _likeness(tagging)
        for start in _PASSES * [*range(0, len(positions), _BATCH)]:
            active, group = rows[:, start : start + _BATCH], groups[start : start + _BATCH]
            slope = -_softmax(weights[active].sum(axis=0) + weights[-2])
            each, tags = np.arange(len(group)), tagging.tags[:, group]
            posterior = tagging.shares[:, group] * np.sqrt(-slope[each, tags] / usual[tags])
            for tag, share in zip(tags, posterior / posterior.sum(axis=0), strict=True):
                slope[each, tag] += share
            # A product of matrices is numpy's quickest way to sum the slopes by cue.
            changed, cells = np.unique(active.ravel(), return_inverse=True)
            has_cue = np.zeros((len(changed), len(group)), dtype=np.float32)
            has_cue[cells.reshape(active.shape), each] = active >= 0
            step = has_cue @ (slope @ alike)
            squares[changed] = seen = squares[changed] + step * step
            step /= np.sqrt(seen, out=seen)
            step *= _RATE
            weights[changed] += step
        return cls(tagging, lemma_of, frequencies.astype("f4"), cues, weights.astype("f2"))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        tagging = Tagging.from_arrays(from_group("tagging", arrays))
        weights = arrays["weights"].reshape(-1, len(tagging.names))
        return cls(tagging, arrays["lemma_of"], arrays["frequencies"], arrays["cues"], weights)

    def arrays(self) -> Arrays:
        own = {"cues": self.cues, "weights": self.weights.ravel()}
        own |= {"lemma_of": self.lemma_of, "frequencies": self.frequencies}
        return to_group("tagging", self.tagging.arrays()) | own

    def evidence(self, cues: Ints) -> Floats:
        """[cue, tag]: the weights of one context's cues."""
        return self.weights[locate(self.cues, cues)].astype(np.float64)

    def distribution(self, evidence: Floats) -> Floats:
        return _softmax(evidence.sum(axis=0) + self.weights[-2])


def _likeness(tagging: Tagging) -> Floats:
    """[tag, tag]: how much of what is learned of one tag passes to another, by shared grammemes.

    With it, a short text that has "с" before a few instrumental nouns teaches that for them all.
    """
    grammar = [name.split() for name in tagging.grammar.unpack()]
    has = np.array([[x in name for x in (*_CASES, *_FORMS, *_PARTS)] for name in grammar], "f4")
    likeness: Floats = np.eye(len(has), dtype="f4") + _SHARING * has @ has.T
    return likeness


def _softmax(scores: Floats) -> Floats:
    powers: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    powers /= powers.sum(axis=-1, keepdims=True)
    return powers
