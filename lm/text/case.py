"""Capital letters, which not every language forms alike."""

import re
from typing import TypeVar

from lm.arrays import Ints

LONGEST_HEADING = 14  # tokens
_SHORT_WORD = 3  # letters; title case leaves such words in lower case
_FIRST_PART = re.compile(r"[^-'’]*")
Count = TypeVar("Count", int, Ints)


def has_inner_capital(word: str) -> bool:
    return word[1:] != word[1:].lower()


def upper(text: str, language: str = "") -> str:
    return (text.replace("i", "İ") if language == "tr" else text).upper()


def capitalize(word: str, language: str = "") -> str:
    """The word at the start of a sentence. A spelling such as iPhone stays."""
    first_part = _FIRST_PART.match(word)
    if first_part and has_inner_capital(first_part[0]):
        return word
    if language == "nl" and word.startswith("ij"):
        return f"IJ{word[2:]}"
    return (upper(word[:1], language) if language == "tr" else word[:1].title()) + word[1:]


def is_capitalized(word: str) -> bool:
    return word[:1].isupper()


def is_long_lower(word: str) -> bool:
    return len(word) > _SHORT_WORD and word.islower()


def is_title_case(capitalized: Count, long_lower: Count) -> Count:
    """Non-zero if a line without a closing mark is a heading, going by counts of its words."""
    is_heading: Count = (capitalized >= 2) & (3 * long_lower <= capitalized)
    return is_heading
