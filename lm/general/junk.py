"""Finds the entries of a frequency list that are not words: the lists were counted on the web."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import repeat

import regex

_TYPO_RARITY = 30  # a misspelling is at least this many times rarer than its word
_TYPO_TARGETS = 12_000  # misspellings are sought only of this many commonest words
_COLLOQUIAL = 2e-5  # a clipped word that is more frequent is clipped on purpose: wär, heut
# With no dictionary to ask, an unmarked spelling must be this much rarer, and this long.
_UNMARKED_RARITY, _UNMARKED_LENGTH = 20, 5
_OTHER_SCRIPTS = r"[\p{Cyrillic}\p{Greek}]"
# Latin letters beside their look-alikes, or a Cyrillic vowel with a stress mark.
_MIXED = regex.compile(
    rf"\p{{Latin}}'?{_OTHER_SCRIPTS}|{_OTHER_SCRIPTS}'?\p{{Latin}}|\p{{Cyrillic}}\u0301"
)
_ONE_SCRIPT = re.compile("[a-z']+|[а-яё]+")
_MARKS = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+")  # й and ё are letters in their own right
_OTHER_MARKS = {"ł": "l", "ı": "i", "đ": "d", "ø": "o", "œ": "oe", "æ": "ae", "'": ""}


def mixed_scripts(words: Collection[str]) -> set[str]:
    return {word for word in words if not _ONE_SCRIPT.fullmatch(word) and _MIXED.search(word)}


def unmarked_spellings(frequencies: Mapping[str, float], correct: Collection[str]) -> set[str]:
    """Words outside the dictionary that lack or mistake the marks of a commoner one in it."""
    bare = _without_marks(frequencies)
    best: dict[str, float] = {}
    for word, share in frequencies.items():
        if word in correct and bare[word] != word:
            best[bare[word]] = max(share, best.get(bare[word], 0))
    return {w for w, f in frequencies.items() if w not in correct and best.get(bare[w], 0) >= f}


def rare_unmarked_spellings(frequencies: Mapping[str, float]) -> set[str]:
    """Without a dictionary: long words with no marks that are far more frequent with some."""
    return {
        bare
        for word, bare in _without_marks(frequencies).items()
        if len(bare) >= _UNMARKED_LENGTH
        and 0 < frequencies.get(bare, 0) * _UNMARKED_RARITY < frequencies[word]
    }


def fragments(frequencies: Mapping[str, float], correct: Collection[str]) -> set[str]:
    """Words outside the dictionary that are a far more frequent word less its last letter."""
    return {
        word[:-1]
        for word in [word for word in frequencies if word in correct][:_TYPO_TARGETS]
        if word[:-1] not in correct
        and 0 < frequencies.get(word[:-1], 0) < min(frequencies[word] / _TYPO_RARITY, _COLLOQUIAL)
    }


def misspellings(frequencies: Mapping[str, float], correct: Collection[str]) -> set[str]:
    """Words outside the dictionary that are one edit away from a far more frequent word."""
    near: dict[str, float] = {}  # a word, or a word less one letter: the highest frequency
    for word in [word for word in frequencies if word in correct][:_TYPO_TARGETS]:
        for variant in _with_deletions(word):
            near.setdefault(variant, frequencies[word])
    without_apostrophe = {
        w.replace("'", ""): share for w, share in reversed(list(frequencies.items())) if "'" in w
    }
    return {
        word
        for word, share in frequencies.items()
        if word not in correct
        and (
            without_apostrophe.get(word, 0) > share
            or max(map(near.get, _with_deletions(word), repeat(0.0))) > _TYPO_RARITY * share
        )
    }


def _with_deletions(word: str) -> list[str]:
    """The word and its one-letter deletions. Two words one edit apart share one of these."""
    if len(word) <= 4:
        return [word]
    return [word] + [word[:at] + word[at + 1 :] for at in range(1, len(word))]


def _without_marks(words: Collection[str]) -> dict[str, str]:
    text = _MARKS.sub("", unicodedata.normalize("NFD", "\n".join(words)))
    for marked, plain in _OTHER_MARKS.items():
        text = text.replace(marked, plain)
    return dict(zip(words, unicodedata.normalize("NFC", text).split("\n"), strict=False))
