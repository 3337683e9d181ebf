"""Gives the English pronoun "i" its capital."""

import re

from lm.languages.sentence import Identified
from predictor_app.editing.typing.accepting import Change
from predictor_app.editing.typing.place import Place

# Before a full stop it must follow a word, as "i." also numbers an item and begins "i.e.".
_PRONOUN = re.compile(
    r"""(?:(?<!\S)[("“‘*_]*(i(?:['’](?:m|d|ll|ve))?)|(?<=[^\W\d] )(i(?:['’](?:m|d|ll|ve))?\.+))$"""
)
# Where it is a letter, a numeral or a variable.
_NOT_AFTER = re.compile(
    r"(?:[=+*/<>×]\s*(?<=\w . )|\b(?:letter|variable|index|row|column|item|an|the|each) )$",
    re.IGNORECASE,
)
_WORD_ENDS = " \n,;!?"


def capital_i(place: Place, key: str) -> Change | None:
    """The change, if `key` ends a lone "i", or one such as that of "i'm", in English prose."""
    line, column = place.line, place.column
    found = _PRONOUN.search(line, max(0, column - 12), column) if key in _WORD_ENDS else None
    if not found or line[column : column + 1].isalnum():
        return None
    start = found.start(found.lastindex or 0)
    if _NOT_AFTER.search(line, max(0, start - 12), start) or not place.is_prose:
        return None
    # The word itself is no evidence: English has it as often as Polish does.
    if place.language(back=column - start) != Identified("en", is_certain=True):
        return None
    return Change(start, column, f"I{line[start + 1 : column]}{key}")
