"""Tells the misspellings in a user's text from their names and jargon."""

from functools import cached_property, lru_cache

import numpy as np

from lm.arrays import Mask
from lm.mixture.lexicon import Lexicon
from lm.suggest import error_model
from lm.suggest.keyboards import keyboard_for
from lm.text.matching import match_key
from lm.text.vocabulary import KEY_BYTES, UNKNOWN
from lm.weak import weakly

_SHORTEST = 3
_COMMON = 5e-6  # a word this frequent is in use, whatever the dictionary says
# The least chance of a new word. Without a dictionary, it may well be a real word's rare form.
_NEW_WORD, _NEW_WORD_WITHOUT_DICTIONARY = 2e-9, 2e-8
_ODDS_PER_USE = 100  # each further use of a spelling makes it this much likelier to be meant
_RARER_THAN_WORD = 100  # a listed misspelling is at least this many times rarer than its word


class Misspellings:
    """A string is a misspelling if a typo in some word explains it better than a new word does."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, listed = lexicon, lexicon.in_dictionary
        self._in_dictionary = np.zeros(len(lexicon.vocabulary), bool) if listed is None else listed
        self._nearest = lru_cache(maxsize=1 << 12)(weakly(self._find_nearest))

    @cached_property
    def accepted(self) -> Mask:
        """By id: the word is surely right, by its language's dictionary or else by its list."""
        accepted = self._in_dictionary.copy()
        for shares in self.lexicon.frequencies.values():
            has_dictionary = shares @ self._in_dictionary > 0.5
            accepted |= shares > (_COMMON if has_dictionary else 0)
        return accepted

    def is_accepted(self, word: int) -> bool:
        return word < len(self.accepted) and bool(self.accepted.item(word))

    def meant(self, token: str, uses: int = 1) -> int:
        """The word that a token, which is not accepted, most likely misspells; else UNKNOWN."""
        word, as_typo = self._nearest(token)
        # The chance that a new word has just these letters falls steeply with their number.
        is_checked = self._in_dictionary.item(word)
        least = _NEW_WORD if is_checked else _NEW_WORD_WITHOUT_DICTIONARY
        as_new_word = max(0.1 ** (len(token) + 2), least)
        return word if as_typo > as_new_word * _ODDS_PER_USE ** min(uses - 1, 10) else UNKNOWN

    def _find_nearest(self, token: str) -> tuple[int, float]:
        """The accepted word with the highest P(word) * P(token | word), and that product."""
        vocabulary = self.lexicon.vocabulary
        key = match_key(token)
        if len(key) < _SHORTEST or not token.replace("'", "").isalpha():
            return UNKNOWN, 0.0
        keyboard = keyboard_for(key[0], self.lexicon.frequencies)
        sources = error_model.sources(key, keyboard, error_model.UNRELATED)
        spellings = list(sources)
        keys = np.array([spelling.encode() for spelling in spellings], dtype=f"S{KEY_BYTES}")
        starts, ends = (vocabulary.keys.searchsorted(keys, side) for side in ("left", "right"))
        too_rare = _RARER_THAN_WORD * self._frequency(vocabulary.id(token))
        best = UNKNOWN, 0.0
        for index in np.flatnonzero(ends > starts).tolist():
            spelling = spellings[index]
            if _is_other_ending(key, spelling):
                continue
            for word in range(starts[index], ends[index]):
                frequency = self._frequency(word)
                if (
                    frequency > too_rare
                    and frequency * sources[spelling] > best[1]
                    and match_key(vocabulary[word]) == spelling  # stored keys are cut short
                    and self.is_accepted(word)
                ):
                    best = word, frequency * sources[spelling]
        return best

    def _frequency(self, word: int) -> float:
        return max((shares.item(word) for shares in self.lexicon.frequencies.values()), default=0.0)


def _is_other_ending(written: str, word: str) -> bool:
    """A difference in the ending is grammar, unless letters are swapped or doubled."""
    if sorted(written) == sorted(word) or written == word + word[-1]:
        return False
    ending = 1 if written.isascii() else 2  # letters; English has the shortest
    stem = min(len(written), len(word)) - ending
    return written[:stem] == word[:stem]
