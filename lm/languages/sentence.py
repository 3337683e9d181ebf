"""Identifies the language of the sentence being typed, from its script and its commonest words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from lm.arrays import Floats, Ints
from lm.languages.names import NAMES
from lm.languages.profiles import LanguageProfiles
from lm.weak import weakly

CONTEXT_CHARACTERS = 240
_SCRIPTS = {
    "CYRILLIC": "ru uk bg mk sr", "ARABIC": "ar fa ur", "GREEK": "el", "HEBREW": "he",
    "DEVANAGARI": "hi", "BENGALI": "bn", "TAMIL": "ta", "HANGUL": "ko",
}  # fmt: skip
SCRIPT_OF = dict.fromkeys(NAMES, "LATIN") | {
    code: script for script, codes in _SCRIPTS.items() for code in codes.split()
}
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_SENTENCE_END = re.compile(r"(?:[.!?…]\W*?\s|\n\s*\n|\n(?=\W*[A-ZА-Я]))")
_WORDS, _DECAY = 12, 0.85  # each word counts this much of the next
_WEIGHTS = _DECAY ** np.arange(_WORDS)[::-1]
# Scores are sums of log10 likelihood ratios. These are the head starts of the languages.
_USUAL = {"en": 2.4, "ru": 1.7, "de": 1.5, "fr": 1.5, "es": 1.5}
_USUAL |= dict.fromkeys("ar it pt pl sr tr uk".split(), 1.0)
_TRAINED = 5.0  # of a language that the model has
_ONGOING = 7.0  # of the language of the sentences before
_OWN_LETTERS = 1.0  # for a word with letters such as ü or ї, in each language that has them all
_CERTAIN = 1.5  # the least lead that rules the other languages out
Words: TypeAlias = tuple[str, ...]


class Identified(NamedTuple):
    language: str
    is_certain: bool  # False: another language of the same script may be meant


@lru_cache(maxsize=1 << 12)
def script_of(word: str) -> str:
    """The script of a word's first letter, as Unicode's character names begin; "" without one."""
    letter = next(filter(str.isalpha, word), "")
    return unicodedata.name(letter, "").partition(" ")[0] if letter else ""


class SentenceLanguage:
    """A naive Bayes classifier over the last words. Its answer depends on the text alone."""

    def __init__(self, profiles: LanguageProfiles, trained: Sequence[str], is_users: bool) -> None:
        """The `trained` languages get a head start if the model is the user's, not the samples'."""
        self._profiles = profiles
        self._codes = list(NAMES)
        self._prior = np.array([_USUAL.get(code, 0.0) for code in NAMES])
        for rank, code in enumerate(trained if is_users else ()):
            self._prior[self._codes.index(code)] = _TRAINED + (not rank) / 2
        self._benefit_of_doubt = _CERTAIN * (2 if is_users else 0.2)
        self._is_trained = np.isin(self._codes, trained)
        is_profiled = np.bincount(profiles.languages, minlength=len(NAMES)) > 0
        is_profiled |= self._is_trained
        scripts = np.array(list(SCRIPT_OF.values()))
        self._written_in = {s: (scripts == s) & is_profiled for s in set(scripts[is_profiled])}
        self._evidence = lru_cache(maxsize=1 << 12)(weakly(self._find_evidence))
        # The keys of one word share a reading, and the words of one sentence a prior.
        self._read = lru_cache(maxsize=16)(weakly(self._read_words))
        self._identify = lru_cache(maxsize=16)(weakly(self._identify_in))
        self._prior_after = lru_cache(maxsize=16)(weakly(self._find_prior))

    def identify(self, before: str, typed: str = "") -> Identified | None:
        """The language of the word that begins with `typed`. None if nothing tells."""
        previous, current, script = self._read(before[-CONTEXT_CHARACTERS:])
        return self._identify(previous, current, script_of(typed) or script)

    def _read_words(self, text: str) -> tuple[Words, Words, str]:
        """The last words before this sentence, those of it, and its script."""
        *earlier, sentence = _SENTENCE_END.split(text)
        previous = tuple(_WORD.findall(" ".join(earlier))[-_WORDS:])
        current = tuple(_WORD.findall(sentence)[-_WORDS:])
        return previous, current, _main_script(current or previous)

    def _identify_in(self, previous: Words, current: Words, script: str) -> Identified | None:
        if script not in self._written_in:
            return None
        best, lead = self._best(self._prior_after(previous, script) + self._scores(current))
        return Identified(self._codes[best], lead >= _CERTAIN)

    def _find_prior(self, previous: Words, script: str) -> Floats:
        allowed, scores = self._written_in[script], self._scores(previous)
        prior = np.where(allowed, self._prior, -np.inf)
        if scores[allowed].any():
            prior[self._best(prior + scores)[0]] = _ONGOING
        return prior

    def _best(self, scores: Floats) -> tuple[int, float]:
        """The winner and its lead. One that the model lacks is slow to load, so must lead well."""
        second, first = scores.argsort()[-2:].tolist()
        lead = scores.item(first) - scores.item(second)
        if lead < _CERTAIN:
            trained = np.where(self._is_trained, scores, -np.inf)
            is_close = scores.item(first) - trained.max() < self._benefit_of_doubt
            first = int(trained.argmax()) if is_close else first
        return first, lead

    def _scores(self, words: Words) -> Floats:
        evidence = [self._evidence(word) for word in words or [""]]
        scores: Floats = _WEIGHTS[-len(evidence) :].dot(np.array(evidence))
        return scores

    def _find_evidence(self, word: str) -> Floats:
        word = word.casefold().replace("’", "'")
        evidence = np.zeros(len(NAMES))
        # The profiles have an elided word, as in "j'ai", in two parts.
        numbers, number_of_row = self._numbered
        for part in [word] if word in numbers else word.split("'"):
            if part in numbers:
                rows = (number_of_row == numbers[part]).nonzero()[0]
                evidence[self._profiles.languages[rows]] += self._profiles.evidence[rows]
        if not word.isascii():
            evidence += [_OWN_LETTERS * alphabet.issuperset(word) for alphabet in self._alphabets]
        return evidence

    @cached_property
    def _alphabets(self) -> list[set[str]]:
        words, languages = self._profiles.words, self._profiles.languages
        is_common = self._profiles.evidence >= 1
        rows = (np.flatnonzero((languages == index) & is_common) for index in range(len(NAMES)))
        return [{*words.take(some).text(), "'"} for some in rows]

    @cached_property
    def _numbered(self) -> tuple[dict[str, int], Ints]:
        """A number for each word, and that of each row. A word may be in several languages."""
        words = self._profiles.words.unpack()
        numbers = dict(zip(words, range(len(words)), strict=True))
        return numbers, np.fromiter(map(numbers.__getitem__, words), np.int32, len(words))


def _main_script(words: Words) -> str:
    """A capitalised word after the first may be a foreign name, and so counts for little."""
    if "".join(words).isascii():
        return "LATIN" if words else ""
    weights: dict[str, float] = defaultdict(float)
    for index, word in enumerate(words):
        is_name = index > 0 and not word.islower()
        weights[script_of(word)] += _DECAY ** (len(words) - index) * (0.2 if is_name else 1)
    return max(weights, key=weights.__getitem__, default="")
