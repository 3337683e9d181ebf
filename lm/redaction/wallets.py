"""Finds a wallet's recovery phrase: twelve words or more in a row from one list of BIP 39."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, reduce
from itertools import pairwise
from operator import and_

import numpy as np

from lm.redaction.letters import SLICE, SPACE, letters_of
from lm.redaction.spans import BARRIER, Span

_FEWEST = 12
_FEWEST_DIFFERENT = 9  # the words are drawn at random from 2,048, so they seldom repeat
_SHORTEST, _LONGEST = 3, 11  # letters in a word of the lists, if it is in an alphabet
_FIRST_SYLLABLE = 0x3040  # of Japanese and Korean
_OVERLAP = 2000  # so that one slice or the next holds a phrase whole
# Spaces, commas, bullets, a table's rules, and numbers such as "7." and "(7)".
_BETWEEN = re.compile(r"""(?:[\s,;|*•#/"“”(\[—–-]|\d\d?+[.:)\]]?){1,80}+""")


def recovery_phrases(text: str, letters: str) -> Iterator[Span]:
    """The checksum is not tested, as some wallets have one of their own."""
    for offset in range(0, len(letters), SLICE):
        for words in _candidates(letters[offset : offset + SLICE + _OVERLAP], offset):
            yield from _phrases(text, letters, words)


def _candidates(letters: str, offset: int) -> Iterator[list[Span]]:
    """Long runs of words that have the right lengths. Short words break up most prose."""
    if len(letters) < _FEWEST * _SHORTEST - 1:
        return
    codes = np.frombuffer(f" {letters} ".encode("utf-16-le"), "<u2")
    is_letter = codes != SPACE
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1])
    starts, ends = edges[::2], edges[1::2]
    lengths = ends - starts
    is_odd = (lengths > _LONGEST) | ((lengths < _SHORTEST) & (codes[starts + 1] < _FIRST_SYLLABLE))
    breaks = np.concatenate([[-1], np.flatnonzero(is_odd), [len(starts)]])
    runs = np.flatnonzero(breaks[1:] - breaks[:-1] > _FEWEST)
    for first, last in zip((breaks[runs] + 1).tolist(), breaks[runs + 1].tolist(), strict=True):
        words = letters[starts[first] : ends[last - 1]].split()
        # Any twelve words in a row include one of these groups of three.
        lists = _lists_by_word()
        for at in range(0, len(words) - 2, _FEWEST - 2):
            if words[at] in lists and words[at + 1] in lists and words[at + 2] in lists:
                spans = edges[2 * first : 2 * last].reshape(-1, 2) + offset
                yield [(start, end) for start, end in spans.tolist()]
                break


def _phrases(text: str, letters: str, words: list[Span]) -> Iterator[Span]:
    lists = _lists_by_word()
    spelled = [letters[start:end] for start, end in words]
    of_word = [lists.get(word, 0) for word in spelled]
    gaps = [text[end:start] for (_, end), (start, _) in pairwise(words)]
    is_joined = [bool(_BETWEEN.fullmatch(gap)) and BARRIER not in gap for gap in gaps]
    for first in range(len(words) - _FEWEST + 1):
        last = first + _FEWEST - 1
        is_varied = len(set(spelled[first : last + 1])) >= _FEWEST_DIFFERENT
        if is_varied and all(is_joined[first:last]) and reduce(and_, of_word[first : last + 1]):
            yield words[first][0], words[last][1]  # the spans of a longer phrase overlap


@cache
def _lists_by_word() -> dict[str, int]:
    """A bit for each list that has the word. Chinese is left out: its words are single signs."""
    from mnemonic import Mnemonic

    lists: dict[str, int] = {}
    for bit, language in enumerate(Mnemonic.list_languages()):
        if not language.startswith("chinese"):
            words = unicodedata.normalize("NFC", " ".join(Mnemonic(language).wordlist))
            for word in letters_of(words).split():
                lists[word] = lists.get(word, 0) | 1 << bit
    return lists
