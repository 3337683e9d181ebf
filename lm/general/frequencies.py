"""A language's words and their frequencies, from `wordfreq`, cleaned for offering."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Arrays, Floats, Strings, from_group, to_group
from lm.general.profanity import profanity_pattern
from lm.general.proper_nouns import spellings
from lm.text.words import is_word

# wordfreq groups words by frequency, in steps of a hundredth of a power of ten.
_BANDS = 700  # down to one word in ten million
_TYPO_RARITY = 30  # a misspelling is at least this many times rarer than its word
_TYPO_TARGETS = 12_000  # misspellings are sought only of this many commonest words


@dataclass(frozen=True)
class WordList:
    words: Strings  # cased as in mid-sentence, most frequent first
    frequencies: Floats  # [word]: its relative frequency; they sum to 1
    misspellings: Strings  # left out here, and to be left out of other general sources

    @classmethod
    def convert(cls, language: str) -> Self:
        frequencies = frequent_words(language, "best", _BANDS)
        known = spellings(language, frequencies)
        wrong = _misspellings(frequencies, known.correct) if known.correct else set()
        is_profane = profanity_pattern(language).fullmatch
        words = [word for word in frequencies if word not in wrong and not is_profane(word)]
        shares = np.array([frequencies[word] for word in words])
        return cls(
            Strings.pack([known.names.get(word, word) for word in words]),
            (shares / shares.sum()).astype(np.float32),
            Strings.pack(sorted(wrong)),
        )

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        words, wrong = (Strings(**from_group(name, arrays)) for name in ("words", "misspellings"))
        return cls(words, arrays["frequencies"], wrong)

    def arrays(self) -> Arrays:
        lists = to_group("words", self.words.arrays()) | to_group(
            "misspellings", self.misspellings.arrays()
        )
        return lists | {"frequencies": self.frequencies}


def frequent_words(language: str, size: str, bands: int) -> dict[str, float]:
    import wordfreq

    listed = wordfreq.read_cBpack(wordfreq.available_languages(size)[language])
    return {
        # The lists are case-folded, which makes a final sigma an ordinary one.
        word[:-1] + "ς" if word[-1] == "σ" else word: 10 ** (-band / 100)
        for band, words in enumerate(listed[:bands])
        for word in words
        if is_word(word)
    }


def _misspellings(frequencies: dict[str, float], correct: frozenset[str]) -> set[str]:
    """Words outside the dictionary that are one edit away from a far more frequent word."""
    near: dict[str, float] = {}  # a word, or a word less one letter: the highest frequency
    for word in [word for word in frequencies if word in correct][:_TYPO_TARGETS]:
        for variant in _with_deletions(word):
            near.setdefault(variant, frequencies[word])
    without_apostrophe = {
        w.replace("'", ""): share for w, share in reversed(frequencies.items()) if "'" in w
    }
    return {
        word
        for word, share in frequencies.items()
        if word not in correct
        and (
            without_apostrophe.get(word, 0) > share
            or max(near.get(variant, 0) for variant in _with_deletions(word)) > _TYPO_RARITY * share
        )
    }


def _with_deletions(word: str) -> list[str]:
    """The word and its one-letter deletions. Two words one edit apart share one of these."""
    return [word] + [word[:at] + word[at + 1 :] for at in range(1, len(word)) if len(word) > 4]
