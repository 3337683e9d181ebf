"""Serves several documents through one interface that is given only their text."""

from collections.abc import Callable
from typing import NamedTuple

from lm.suggest.suggester import Suggester
from lm.weak import weakly

DOCUMENTS = 8
# A text continues a document if it is this much shorter or longer at most, and has the anchor.
_DELETED, _ADDED = 24, 400
_ANCHOR = 64


class _Followed(NamedTuple):
    suggester: Suggester
    length: int  # of its last text
    anchor: str  # a piece of that text from shortly before its end
    anchor_at: int


class SuggesterPool:
    """Any suggester gives the same offers; the one that last saw a text like it is quicker."""

    def __init__(self, make: Callable[[], Suggester]) -> None:
        """`make` is a method of the pool's owner."""
        self._make = weakly(make)
        self._followed: list[_Followed] = []  # the most recently used first

    def for_text(self, text: str) -> Suggester:
        near = [
            (abs(len(text) - one.length), index)
            for index, one in enumerate(self._followed)
            if -_DELETED <= len(text) - one.length <= _ADDED
            and text.startswith(one.anchor, one.anchor_at)
        ]
        if near or len(self._followed) == DOCUMENTS:
            suggester = self._followed.pop(min(near)[1] if near else -1).suggester
        else:
            suggester = self._make()
        end = max(len(text) - _DELETED, len(text) // 2)
        start = max(0, end - _ANCHOR)
        self._followed.insert(0, _Followed(suggester, len(text), text[start:end], start))
        return suggester
