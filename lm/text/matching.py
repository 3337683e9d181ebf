"""Matches typed letters to words, though the typist leaves out case, accents and apostrophes."""

import re
import unicodedata

_STROKE = "\u0338"  # stands for the mark of a letter that Unicode does not decompose
_UNDECOMPOSED = {"ł": "l", "ø": "o", "đ": "d", "ħ": "h", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe"}
# Apostrophes, Latin accents, Hebrew points, and Arabic vowel signs with the tatweel.
_OPTIONAL = re.compile(
    "['’ʼ\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670]"
)
_VARIANTS = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-"}


def match_key(text: str) -> str:
    """`text` without all that a typist may leave out."""
    if text.isascii():
        return text.lower().replace("'", "")
    return _OPTIONAL.sub("", _decomposed(text))


def may_begin(token: str, typed: str) -> bool:
    """An accent or apostrophe may be left out, but one that was typed must be there."""
    if "'" in typed and "'" not in token:
        return False
    wanted, matched = _decomposed(typed), 0
    for letter in _decomposed(token):
        if matched == len(wanted):
            break
        if letter == wanted[matched]:
            matched += 1
        elif not _OPTIONAL.match(letter):
            return False
    return matched == len(wanted)


def _decomposed(text: str) -> str:
    """In lower case, with each mark as a character of its own."""
    text = text.replace("İ", "i").lower()
    for letter, plain in _UNDECOMPOSED.items():
        if letter in text:
            text = text.replace(letter, plain + _STROKE)
    for variant, usual in _VARIANTS.items():
        text = text.replace(variant, usual)
    # Unicode spells й as и with an accent, but nobody types one for the other.
    return unicodedata.normalize("NFD", text.casefold()).replace("и\u0306", "й")
