"""The words of all of a model's sources under one numbering, and the data that goes by it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from lm.arrays import Arrays, Floats, Ints, Mask, Strings, from_group, to_group
from lm.counts.ngrams import Ngrams
from lm.mixture.stems import StemGroups
from lm.mixture.word_classes import WordClasses
from lm.russian.agreement import AgreementModel
from lm.text.vocabulary import UNKNOWN, Vocabulary

_PLAIN_ARRAYS = "from_model from_phrases from_samples is_name may_be_name in_dictionary".split()


class IdMap:
    """Translates between the token ids of one n-gram model and those of the lexicon."""

    def __init__(self, to_lexicon: Ints, vocabulary: Vocabulary) -> None:
        self.to_lexicon = to_lexicon
        self.is_word = vocabulary.is_word[to_lexicon]  # by the model's id
        self.from_lexicon = np.zeros(len(vocabulary), dtype=np.int32)  # UNKNOWN if it lacks one
        self.from_lexicon[to_lexicon] = np.arange(len(to_lexicon))
        self.from_lexicon[UNKNOWN] = UNKNOWN

    def own_id(self, word: int) -> int:
        """The model's id for a word of the lexicon or of the document."""
        return self.from_lexicon.item(word) if word < len(self.from_lexicon) else UNKNOWN


@dataclass(frozen=True)
class Lexicon:
    vocabulary: Vocabulary
    from_model: Ints  # the lexicon id of each of the model's tokens
    # By language, then id. The first is the lexicon's own. Any other tells which words are not.
    frequencies: dict[str, Floats] = field(default_factory=dict)
    names: Strings | None = None  # by id: the general spelling, if that has capitals
    is_name: Mask | None = None
    from_phrases: Ints | None = None  # like `from_model`, for CMU's tokens; UNKNOWN if banned
    classes: WordClasses | None = None
    stems: StemGroups | None = None
    in_dictionary: Mask | None = None  # by id: a spelling dictionary has it, as a word or a name
    agreement: AgreementModel | None = None
    looked_up: dict[str, Ints] = field(default_factory=dict)  # see `check_spelling`
    from_samples: Ints | None = None  # like `from_model`, for the everyday text
    language: str = ""
    may_be_name: Mask | None = None  # by id: as in `WordList`

    @classmethod
    def of_model(cls, ngrams: Ngrams) -> Self:
        """The model's own words and no others."""
        return cls(ngrams.vocabulary, np.arange(len(ngrams.vocabulary)))

    @classmethod
    def of_texts(cls, own: Ngrams, samples: Ngrams, language: str) -> Self:
        """The words of the model and the samples, which are quick to join."""
        tokens = Strings.join([own.vocabulary.tokens, samples.vocabulary.tokens])
        vocabulary, ids = Vocabulary.number(tokens, own.tokenizer, own.vocabulary)
        size = len(own.vocabulary)
        return cls(vocabulary, ids[:size], from_samples=ids[size:], language=language)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        frequencies, classes, stems, agreement = (
            from_group(name, arrays) for name in ("frequencies", "classes", "families", "agreement")
        )
        return cls(
            Vocabulary.from_arrays(from_group("vocabulary", arrays)),
            frequencies=frequencies,
            names=Strings(**from_group("names", arrays)),
            classes=WordClasses.from_arrays(classes) if classes else None,
            stems=StemGroups(**stems) if stems else None,
            agreement=AgreementModel.from_arrays(agreement) if agreement else None,
            looked_up=from_group("looked_up", arrays),
            language=next(iter(frequencies)),
            **{name: arrays[name] for name in _PLAIN_ARRAYS if name in arrays},
        )

    def arrays(self) -> Arrays:
        arrays = to_group("frequencies", self.frequencies) | to_group("looked_up", self.looked_up)
        for name in ("vocabulary", "names", "classes", "agreement"):
            if (part := getattr(self, name)) is not None:
                arrays |= to_group(name, part.arrays())
        for name in _PLAIN_ARRAYS:
            if (array := getattr(self, name)) is not None:
                arrays[name] = array
        return arrays | to_group("families", vars(self.stems) if self.stems else {})

    @cached_property
    def model_ids(self) -> IdMap:
        return IdMap(self.from_model, self.vocabulary)

    def is_general(self, word: int) -> bool:
        """Whether the frequency list of one of the model's languages has the word."""
        return word < len(self.vocabulary) and any(f.item(word) for f in self.frequencies.values())
