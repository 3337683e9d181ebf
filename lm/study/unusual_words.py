"""The words that a model has and its language does not: names, jargon and misspellings."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from string import punctuation

import numpy as np

from lm.arrays import Floats, Ints, Strings, mask_of
from lm.counts.ngrams import Ngrams
from lm.general.cache import GeneralCache
from lm.mixture.lexicon import Lexicon
from lm.model.ngram_model import Model
from lm.progress import Progress, silent
from lm.suggest.misspellings import Misspellings
from lm.text.matching import match_key
from lm.text.tokenizer import PROSE
from lm.text.vocabulary import UNKNOWN, Vocabulary

# Testing a word for being a misspelling takes a few hundred look-ups, so a search has to end.
SEARCHED_FOR_MISSPELLINGS = 10_000
_MARKS = punctuation + "«»“”…"
_HABIT = 2  # a spelling used more often than this is judged as if it were used this often


@dataclass(frozen=True)
class UnusualWord:
    word: str  # as it is written in mid-sentence
    count: int | None  # None in an imported model
    misspelling_of: str | None
    is_forgotten: bool


class UnusualWords:
    """A selection is an array of the model's ids. Only the words that are shown are described."""

    def __init__(self, ngrams: Ngrams, lexicons: Sequence[Lexicon], cache: GeneralCache) -> None:
        self._ngrams = ngrams
        model = Model(ngrams.table)
        self._counts = ngrams.counts.raw[1][:] if model.is_counted else None
        weights = model.unigram if self._counts is None else self._counts
        if not lexicons[0].language:
            lexicons = [_general_lexicon(ngrams.vocabulary, weights, cache)]
        self._judges = [Misspellings(lexicon) for lexicon in lexicons]
        is_usual = np.any([one.accepted[one.lexicon.from_model] for one in self._judges], axis=0)
        ids = np.flatnonzero(ngrams.vocabulary.is_word & ~is_usual)
        self.ids: Ints = ids[np.argsort(-weights[ids], kind="stable")]  # the commonest first

    def containing(self, letters: str) -> Ints:
        """Case and accents are ignored."""
        if not (wanted := match_key(letters)):
            return self.ids
        return self.ids.compress(mask_of(lambda key: wanted in key, self._keys)[self.ids])

    def misspelled(self, ids: Ints, progress: Progress = silent) -> Iterator[int]:
        searched = ids[:SEARCHED_FOR_MISSPELLINGS].tolist()
        for done, word in enumerate(searched):
            if done % 500 == 499:
                progress("Looking for misspellings", done / len(searched))
            if self._meant(word):
                yield word

    def describe(self, word: int, forgotten: Collection[str]) -> UnusualWord:
        token, casing = self._ngrams.vocabulary[word], self._ngrams.casing
        spelled = token
        # The share is NaN for a word that only ever began a sentence, and so had its capital.
        if casing and not casing.capital_share.item(word) <= 0.5:
            spelled = casing.capitalized[word] or token
        count = None if self._counts is None else self._counts.item(word)
        return UnusualWord(spelled, count, self._meant(word), self.token(word) in forgotten)

    def token(self, word: int) -> str:
        """What stands for the word among the forgotten."""
        return self._ngrams.vocabulary[word].lower()

    def _meant(self, word: int) -> str | None:
        token, casing = self._ngrams.vocabulary[word], self._ngrams.casing
        if casing.capital_share.item(word) > 0.5 if casing else token != token.lower():
            return None  # a name
        uses = 1 if self._counts is None else min(self._counts.item(word), _HABIT)
        for judge in self._judges:
            if (meant := judge.meant(token, uses)) != UNKNOWN:
                return judge.lexicon.vocabulary[meant]
        return None

    @cached_property
    def _keys(self) -> Sequence[str]:
        return match_key(self._ngrams.vocabulary.tokens.text()).split("\n")


def _general_lexicon(own: Vocabulary, weights: Floats, cache: GeneralCache) -> Lexicon:
    """The general words alone, for a tokenized or imported model, which records no language."""
    languages = cache.language_profiles().detect(own, weights)
    lists = {language: cache.word_list(language) for language in languages}
    listed = {language: _folded(words.words.unpack()) for language, words in lists.items()}
    vocabulary, _ = Vocabulary.number(Strings.pack(chain(*listed.values())), PROSE)
    frequencies, in_dictionary = {}, np.zeros(len(vocabulary), dtype=bool)
    for language, words in lists.items():
        ids = vocabulary.ids(listed[language])
        frequencies[language] = np.bincount(ids, words.frequencies, len(vocabulary))
        if words.in_dictionary is not None:
            in_dictionary[ids[words.in_dictionary]] = True
    from_model = vocabulary.ids(_folded(own.tokens.unpack()))
    return Lexicon(vocabulary, from_model, frequencies, in_dictionary=in_dictionary)


def _folded(words: list[str]) -> list[str]:
    """As prose is counted. Text that was only split at spaces leaves marks on its words."""
    return [word.lower().replace("’", "'").strip(_MARKS) for word in words]
