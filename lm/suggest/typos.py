"""Approximate matching: a missing accent or apostrophe, and an edit distance of one."""

import unicodedata

import numpy as np

from lm.arrays import Ints, ranges
from lm.text.matching import match_key
from lm.text.vocabulary import KEY_BYTES, Vocabulary

SHORTEST_CORRECTED = 4  # one edit turns anything shorter into too much else
_ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz",
    "абвгдежзийклмнопрстуфхцчшщъыьэюя",
    "αβγδεζηθικλμνξοπρστυφχψω",
)


def may_begin(token: str, typed: str) -> bool:
    """An accent or apostrophe may be left out, but one that was typed must be there."""
    wanted = _decomposed(typed).replace("’", "'").replace("ʼ", "'")
    matched = 0
    for letter in _decomposed(token):
        if matched == len(wanted):
            break
        if letter == wanted[matched]:
            matched += 1
        elif match_key(letter):
            return False
    return matched == len(wanted)


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text.replace("İ", "i").casefold())


def one_edit_away(key: str) -> list[str]:
    """Every string with one letter of `key` dropped, added or replaced, or two swapped."""
    letters = next((alphabet for alphabet in _ALPHABETS if key[0] in alphabet), "".join(set(key)))
    edits = set()
    for at in range(len(key)):
        head, letter, tail = key[:at], key[at], key[at + 1 :]
        edits |= {head + tail, head + tail[:1] + letter + tail[1:]}
        edits.update([head + other + rest for other in letters for rest in (tail, key[at:])])
    return list(edits - {key})


def corrections(vocabulary: Vocabulary, key: str) -> Ints:
    """The tokens that begin one edit away from `key`, but not with it."""
    if len(key) < SHORTEST_CORRECTED or len(key.encode(errors="replace")) >= KEY_BYTES * 3 // 2:
        return np.zeros(0, dtype=np.int64)
    starts, ends = vocabulary.prefix_ranges([key, *one_edit_away(key)])
    words = np.unique(ranges(starts[1:], (ends - starts)[1:]))
    return words.compress((words < starts[0]) | (words >= ends[0]))


def is_slip(written: str, meant: str) -> bool:
    """Whether two words differ by one edit that is not in their ending, where grammar lives."""
    if abs(len(written) - len(meant)) > 1:
        return False
    at = next((i for i, (a, b) in enumerate(zip(written, meant, strict=False)) if a != b), None)
    if at is None or at >= len(meant) - 2:
        return False
    a, b = written[at:], meant[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
