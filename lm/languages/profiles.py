"""Finds the language of a text from its commonest words."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Floats, Ints, Storable, Strings
from lm.languages.names import NAMES
from lm.languages.wordfreq_files import frequent_words
from lm.text.vocabulary import Vocabulary

_BANDS = 420  # the 1,500 or so commonest words
_PRIORS = {"en": 1.25, "ru": 1.2}  # factors on the score, which decide for very short texts
_SECOND_SHARE = 0.05  # a second language needs this share of the first one's score
_FEWEST_WORDS = 3
_LISTED_WORD, _FURTHER_WORD = 1.3, 0.9  # the evidence of the rarest listed word, and of a further


@dataclass(frozen=True)
class LanguageProfiles(Storable):
    """The commonest words of every language."""

    words: Strings
    languages: Ints  # [word]: an index into NAMES
    evidence: Floats  # [word]: grows with log10 of its frequency

    @classmethod
    def convert(cls, further: Mapping[str, Collection[str]]) -> Self:
        """Some languages have `further` words, too rare for the list, which help in a sentence."""
        entries = []
        for index, code in enumerate(NAMES):
            evidence_of = dict.fromkeys(sorted(further.get(code, ())), _FURTHER_WORD)
            for word, frequency in frequent_words(code, "small", _BANDS).items():
                evidence_of[word] = math.log10(frequency) + _BANDS / 100 + _LISTED_WORD
            entries += [(word, index, value) for word, value in evidence_of.items()]
        words, languages, evidence = zip(*entries, strict=True)
        return cls(Strings.pack(words), np.array(languages, "u1"), np.array(evidence, "f4"))

    def detect(self, vocabulary: Vocabulary, counts: Ints) -> tuple[str, ...]:
        """The main language, and a second if it accounts for enough of the rest."""
        ids = vocabulary.ids(self.words.unpack())
        present, columns = np.unique(ids, return_inverse=True)
        evidence = np.zeros((len(NAMES), len(present)))
        evidence[self.languages, columns] = self.evidence * (self.evidence >= 1)
        uses = counts[present] * vocabulary.is_word[present]
        prior = np.array([_PRIORS.get(code, 1.0) for code in NAMES])
        is_likely = (np.count_nonzero(evidence * uses, axis=1) >= _FEWEST_WORDS) | (prior > 1)
        scores = evidence @ uses * prior * is_likely
        if not scores.any():
            return ("en",)
        codes, first = list(NAMES), int(scores.argmax())
        foreign = evidence * (evidence[first] == 0)
        gains = foreign @ uses * prior
        second = int(gains.argmax())
        varied = np.count_nonzero(foreign[second] * uses) >= _FEWEST_WORDS
        if varied and gains[second] >= _SECOND_SHARE * scores[first]:
            return codes[first], codes[second]
        return (codes[first],)
