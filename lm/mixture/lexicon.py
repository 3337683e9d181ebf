"""The words of all of a model's sources under one numbering, and the data that goes by it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from lm.arrays import Arrays, Floats, Ints, Mask, Strings, from_group, to_group
from lm.counts.ngrams import Ngrams
from lm.counts.tables import Counts
from lm.general.cache import GeneralCache
from lm.general.frequencies import WordList
from lm.general.morphology import Morphology
from lm.general.profanity import profanity_pattern
from lm.general.spell_check import check_spelling
from lm.mixture.agreement import AgreementModel
from lm.mixture.lemmas import LemmaPairs
from lm.mixture.russian import russian_grammar, unlisted_forms
from lm.mixture.stems import StemGroups, english_stems
from lm.mixture.word_classes import WordClasses
from lm.progress import Progress, silent
from lm.text.corpus import token_stream
from lm.text.corpus_builder import corpus_of
from lm.text.vocabulary import SPECIAL_TOKENS, UNKNOWN, Vocabulary
from lm.text.words import is_word

CLASS_TOKENS = 1_500_000  # classes gain next to nothing from more text than this
_GENERAL_WORDS_WORTH = 100_000  # the general frequencies weigh as much as this many tokens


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
    frequencies: dict[str, Floats] = field(default_factory=dict)  # by language, then id
    names: Strings | None = None  # by id: the general spelling, if that has capitals
    is_name: Mask | None = None
    from_phrases: Ints | None = None  # like `from_model`, for CMU's tokens; UNKNOWN if banned
    classes: dict[str, WordClasses] = field(default_factory=dict)
    stems: StemGroups | None = None
    in_dictionary: Mask | None = None  # by id: a spelling dictionary has it, as a word or a name
    agreement: AgreementModel | None = None
    lemma_pairs: LemmaPairs | None = None

    @classmethod
    def of_model(cls, ngrams: Ngrams) -> Self:
        """The model's own words and no others."""
        return cls(ngrams.vocabulary, np.arange(len(ngrams.vocabulary)))

    @classmethod
    def build(
        cls,
        ngrams: Ngrams,
        stream: Ints,
        languages: Sequence[str],
        cache: GeneralCache,
        progress: Progress = silent,
        examples: Sequence[str] = (),
    ) -> Self:
        """`stream` is training sentences in the model's ids, for learning classes.

        For a language that the training text lacks, texts in `examples` take its place.
        """
        assert isinstance(ngrams.table, Counts)
        lists = {language: cache.word_list(language) for language in languages}
        phrases = cache.english_trigrams() if "en" in lists else None
        progress("Grouping words", 0)
        own = ngrams.vocabulary.tokens.unpack()
        spelled = [word for words in lists.values() for word in words.words.unpack()]
        general = list(map(ngrams.tokenizer.fold, spelled))
        # Without a dictionary a list has ss for ß; the user's spelling is then the one to offer.
        if any(words.in_dictionary is None for words in lists.values()):
            unfolded = {token.casefold(): token for token in own if "ß" in token}
            general = [unfolded.get(word, word) for word in general]
        spoken = _offerable(phrases, lists["en"], general) if phrases else []
        morphology = Morphology.read() if "ru" in lists else None
        forms = (
            unlisted_forms(morphology, own, ngrams.table.raw[1][:], lists["ru"])
            if morphology
            else []
        )
        vocabulary, ids = Vocabulary.number(
            Strings.pack([*own, *general, *spoken, *forms]), ngrams.tokenizer
        )
        ids, form_ids = np.split(ids, [len(ids) - len(forms)])
        from_model, general_ids, from_phrases = np.split(ids, [len(own), len(own) + len(general)])

        size, frequencies, at = len(vocabulary), {}, 0
        list_ids = {}
        for language, words in lists.items():
            listed = list_ids[language] = general_ids[at : at + len(words.words)]
            frequencies[language] = np.bincount(listed, words.frequencies, size).astype(np.float32)
            at += len(listed)
        names = [""] * size
        for token, word in zip(general_ids.tolist(), spelled, strict=True):
            if not word.islower() and word != word.lower():
                names[token] = word
        packed_names = Strings.pack(names)

        likely = _GENERAL_WORDS_WORTH * np.mean(list(frequencies.values()), axis=0, dtype=float)
        likely[from_model] += ngrams.table.raw[1][:]
        tokens, stream = vocabulary.tokens.unpack(), from_model[stream]
        if examples:
            corpus = corpus_of(examples, ngrams.tokenizer)
            ids = vocabulary.ids(corpus.tokens(ngrams.tokenizer).unpack())
            stream = token_stream(corpus.sentences(), ids).astype(np.int32)
        progress("Grouping words", 0.2)
        stems = agreement = pairs = None
        if morphology:
            uses = np.bincount(from_model, ngrams.table.raw[1][:], size)
            agreement, stems, pairs = russian_grammar(
                morphology, tokens, stream, uses, likely - uses
            )
            if len(languages) == 1:
                likely = agreement.frequencies.astype(float)
        elif "en" in languages:
            stems = StemGroups.build(english_stems(tokens), likely)
        progress("Grouping words", 0.4)
        classes = {}
        if set(languages) != {"ru"}:  # there, the grammar leaves them nothing to add
            classes["endings"] = WordClasses.by_ending(tokens, stream, likely, words=150, letters=2)
        if set(languages) != {"en"}:
            classes["suffixes"] = WordClasses.by_ending(
                tokens, stream, likely, words=300, letters=3
            )
        progress("Grouping words", 0.6)
        classes["induced"] = WordClasses.induced(tokens, stream, likely)
        in_dictionary = check_spelling(vocabulary, lists, list_ids, likely)
        if in_dictionary is not None:
            in_dictionary[form_ids] = True
        return cls(
            vocabulary,
            from_model,
            frequencies,
            packed_names,
            np.diff(packed_names.starts) > 1,
            from_phrases if phrases else None,
            classes,
            stems,
            in_dictionary,
            agreement,
            pairs,
        )

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        kinds = dict.fromkeys(name.partition(".")[0] for name in from_group("classes", arrays))
        stems, agreement, pairs = (
            from_group(name, arrays) for name in ("families", "agreement", "lemma_pairs")
        )
        return cls(
            Vocabulary.from_arrays(from_group("vocabulary", arrays)),
            arrays["from_model"],
            from_group("frequencies", arrays),
            Strings(**from_group("names", arrays)),
            arrays["is_name"],
            arrays.get("from_phrases"),
            {
                kind: WordClasses.from_arrays(from_group(f"classes.{kind}", arrays))
                for kind in kinds
            },
            StemGroups(**stems) if stems else None,
            arrays.get("in_dictionary"),
            AgreementModel.from_arrays(agreement) if agreement else None,
            LemmaPairs(**pairs) if pairs else None,
        )

    def arrays(self) -> Arrays:
        assert self.names is not None and self.is_name is not None
        arrays = to_group("vocabulary", self.vocabulary.arrays()) | to_group(
            "names", self.names.arrays()
        )
        arrays |= to_group("frequencies", self.frequencies)
        arrays |= {"from_model": self.from_model, "is_name": self.is_name}
        if self.from_phrases is not None:
            arrays["from_phrases"] = self.from_phrases
        if self.in_dictionary is not None:
            arrays["in_dictionary"] = self.in_dictionary
        for kind, classes in self.classes.items():
            arrays |= to_group(f"classes.{kind}", classes.arrays())
        arrays |= to_group("agreement", self.agreement.arrays() if self.agreement else {})
        arrays |= to_group("lemma_pairs", vars(self.lemma_pairs) if self.lemma_pairs else {})
        return arrays | to_group("families", vars(self.stems) if self.stems else {})

    @cached_property
    def model_ids(self) -> IdMap:
        return IdMap(self.from_model, self.vocabulary)

    def is_general(self, word: int) -> bool:
        """Whether the frequency list of one of the model's languages has the word."""
        return word < len(self.vocabulary) and any(f.item(word) for f in self.frequencies.values())


def _offerable(phrases: Ngrams, english: WordList, general: list[str]) -> list[str]:
    """CMU's tokens, with <unk> for those that are not to be offered."""
    clean = {*general, *SPECIAL_TOKENS}
    wrong, is_profane = set(english.misspellings.unpack()), profanity_pattern("en").fullmatch
    return [
        token
        if token in clean or (is_word(token) and token not in wrong and not is_profane(token))
        else SPECIAL_TOKENS[UNKNOWN]
        for token in phrases.vocabulary.tokens.unpack()
    ]
