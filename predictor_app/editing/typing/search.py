"""Literal search and replacement in a document's lines, and line numbers as people write them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from lm.errors import PredictorError
from predictor_app.editing.files.text_file import MAX_BYTES

Place: TypeAlias = tuple[int, int]  # row and column, counted from 0
_LINE_AND_COLUMN = re.compile(r"\s*(\d{1,18})(?:[:,]\s*(\d{1,18})?)?\s*")


class Replacement(NamedTuple):
    text: str
    start: Place
    end: Place


class Search:
    """Searches the text as it was when given. A query lies within one line, and is not empty."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = list(lines)
        self._text = "\n".join(lines)  # one string, so that `str.find` does all the looping

    def count(self, query: str, before: Place | None = None) -> int:
        text, query = self._comparable(query)
        return text.count(query, 0, None if before is None else self._offset(before))

    def next(self, query: str, start: Place) -> Place | None:
        """The first match that begins at `start` or later, or else the document's first."""
        text, query = self._comparable(query)
        found = text.find(query, self._offset(start))
        found = text.find(query) if found < 0 else found
        return None if found < 0 else self._place(found)

    def previous(self, query: str, end: Place) -> Place | None:
        """The last match that ends at `end` or earlier, or else the document's last."""
        text, query = self._comparable(query)
        found = text.rfind(query, 0, self._offset(end))
        found = text.rfind(query) if found < 0 else found
        return None if found < 0 else self._place(found)

    def replace_all(self, query: str, new: str) -> Replacement | None:
        """One edit, from the first match to the last, so that it is one step to undo."""
        text, query = self._comparable(query)
        growth = text.count(query) * (len(new) - len(query))
        if growth > 0 and len(text) + growth > MAX_BYTES:
            raise PredictorError("The text would grow too large to open again.")
        starts = list(_starts(text, query))
        if not starts:
            return None
        size, end = len(query), starts[-1] + len(query)
        replaced = "".join(
            cased(new, query, self._text[start : start + size]) + self._text[start + size : reach]
            for start, reach in pairwise([*starts, end])
        )
        return Replacement(replaced, self._place(starts[0]), self._place(end))

    def _comparable(self, query: str) -> tuple[str, str]:
        return (self._text, query) if has_capital(query) else (self._folded, _fold(query))

    @cached_property
    def _folded(self) -> str:
        return _fold(self._text)

    def _offset(self, place: Place) -> int:
        row, column = place
        return sum(map(len, self.lines[:row])) + row + column

    def _place(self, offset: int) -> Place:
        return self._text.count("\n", 0, offset), offset - self._text.rfind("\n", 0, offset) - 1


def has_capital(query: str) -> bool:
    """A query with a capital matches case exactly."""
    return query != query.lower()


def cased(new: str, query: str, found: str) -> str:
    """A replacement takes the capitals of what was found, if neither it nor the query has any."""
    if not has_capital(found) or has_capital(query) or has_capital(new):
        return new
    if found.isupper() and sum(map(str.isupper, found)) > 1:
        return new.upper()
    return new[:1].upper() + new[1:] if found[0].isupper() else new


def is_match(query: str, text: str) -> bool:
    return bool(query) and (text == query if has_capital(query) else _fold(text) == _fold(query))


def matches_in(query: str, line: str, start: int, end: int) -> list[tuple[int, int]]:
    """The columns of the matches that reach into a part of a line."""
    left = max(0, start - len(query) + 1)
    text = line[left : end + len(query) - 1]
    if not has_capital(query):
        text, query = _fold(text), _fold(query)
    return [(left + at, left + at + len(query)) for at in _starts(text, query)]


def parse_place(text: str) -> Place | None:
    """Reads LINE or LINE:COLUMN, which count from 1. The place may lie past the text's end."""
    if not (found := _LINE_AND_COLUMN.fullmatch(text)):
        return None
    return max(int(found[1]) - 1, 0), max(int(found[2] or 1) - 1, 0)


def nearest_place(lines: list[str], place: Place) -> Place:
    row = min(place[0], len(lines) - 1)
    return row, min(place[1], len(lines[row]))


def _starts(text: str, query: str) -> Iterator[int]:
    return (found.start() for found in re.finditer(re.escape(query), text))


def _fold(text: str) -> str:
    """Lower case of the same length. İ alone would grow, and Σ alone has two small forms."""
    return text.replace("İ", "i").lower().replace("ς", "σ")
