"""Replacements for TextArea's document, line wrapping and cursor movement.

Textual's document turns form feeds and Unicode separators into newlines, and its wrapping costs
time in proportion to the whole text on every key.
"""

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise

import numpy as np
import regex
from rich.cells import cell_len
from textual.geometry import Offset, clamp
from textual.widgets.text_area import (
    Document,
    DocumentNavigator,
    EditResult,
    Location,
    WrappedDocument,
)

from predictor_app.editing.typing.word_count import count_words, words_gained
from predictor_app.views.text import safe

TAB = "    "
_GRAPHEME = regex.compile(r"\X")
_LONGEST_GRAPHEME = 64
# Outside Latin, Greek, Cyrillic and common punctuation, a character may not be one cell wide.
_UNEVEN = regex.compile(r"[^ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u2010-\u2027]")


def shown(text: str) -> str:
    return safe(text.replace("\t", TAB))


def cells(text: str) -> int:
    return cell_len(shown(text)) if _UNEVEN.search(text) else len(text)


def fitting(line: str, start: int, width: int) -> int:
    """The end of the longest run of whole graphemes from `start` that fits in `width` cells."""
    if not _UNEVEN.search(line, start, start + width + 1):
        return min(start + width, len(line))
    for grapheme in _GRAPHEME.finditer(line, start):
        width -= cell_len(shown(grapheme[0]))
        if width < 0:
            return grapheme.start()
    return len(line)


def next_boundary(line: str, column: int) -> int:
    grapheme = _GRAPHEME.match(line, column)
    return grapheme.end() if grapheme else column


def previous_boundary(line: str, column: int) -> int:
    earlier = line[max(0, column - _LONGEST_GRAPHEME) : column]
    return column - len(_GRAPHEME.findall(earlier)[-1])


def row_starts(line: str, width: int) -> list[int]:
    """Where each row after the first begins. A space may hang in the cell past `width`."""
    starts: list[int] = []
    start, is_even = 0, not _UNEVEN.search(line)
    while width and (end := start + width if is_even else fitting(line, start, width)) < len(line):
        start = line.rfind(" ", start, end + 1) + 1 or max(end, next_boundary(line, start))
        starts.append(start)
    return starts


class ExactDocument(Document):
    """Lines end at "\\n" and nowhere else."""

    def __init__(self, text: str) -> None:
        super().__init__("")
        self._lines = text.split("\n")
        self.words = count_words(text)
        # Called with the first row replaced, and the last one before and after.
        self.on_replace: Callable[[int, int, int], None] = lambda top, old, new: None

    def within(self, location: Location) -> Location:
        if location[0] >= len(self._lines):
            return self.end
        return location[0], min(location[1], len(self._lines[location[0]]))

    def get_text_range(self, start: Location, end: Location) -> str:
        (top, left), (bottom, right) = sorted(map(self.within, (start, end)))
        lines = self._lines[top : bottom + 1]
        lines[-1] = lines[-1][:right]
        lines[0] = lines[0][left:]
        return "\n".join(lines)

    def replace_range(self, start: Location, end: Location, text: str) -> EditResult:
        (top, left), (bottom, right) = sorted(map(self.within, (start, end)))
        replaced = self.get_text_range(start, end)
        before, after = self._lines[top][:left], self._lines[bottom][right:]
        self.words += words_gained(before, replaced, text, after)
        lines = (before + text).split("\n")
        reached = top + len(lines) - 1, len(lines[-1])
        lines[-1] += after
        self._lines[top : bottom + 1] = lines
        self.on_replace(top, bottom, reached[0])
        return EditResult(reached, replaced)


class Rows(WrappedDocument):
    """Follows each replacement as it happens, so it is never out of step with the text."""

    def __init__(self, document: ExactDocument, width: int) -> None:
        self.document = self._text = document
        self._width = -1
        self.wrap(width)
        document.on_replace = self._rewrap

    def wrap(self, width: int, tab_width: int | None = None) -> None:
        if width != self._width:
            self._width = width
            self._wrap_offsets = []
            self._heights = np.zeros(0, dtype=np.int64)  # of each line, in rows
            self._rewrap(0, -1, self.document.line_count - 1)

    def wrap_range(self, start: Location, old_end: Location, new_end: Location) -> None:
        """Nothing to do: `_rewrap` ran when the text was replaced."""

    def _rewrap(self, top: int, old_bottom: int, new_bottom: int) -> None:
        width = self._width
        starts = [row_starts(line, width) for line in self.document[top : new_bottom + 1]]
        self._wrap_offsets[top : old_bottom + 1] = starts
        heights = [len(line) + 1 for line in starts]
        if heights != self._heights[top : old_bottom + 1].tolist():
            parts = self._heights[:top], heights, self._heights[old_bottom + 1 :]
            self._heights = np.concatenate(parts)
            self._bottoms = self._heights.cumsum()

    @property
    def height(self) -> int:
        return int(self._bottoms[-1])

    def span(self, y: int) -> tuple[int, int, int]:
        """The line that row `y` belongs to, and the columns where the row starts and ends."""
        line, section = self._section_at(y)
        return line, *self._columns(line, section)

    def get_sections(self, line_index: int) -> list[str]:
        line = self.document[line_index]
        return [line[a:b] for a, b in pairwise([0, *self._wrap_offsets[line_index], len(line)])]

    def location_to_offset(self, location: Location) -> Offset:
        # In the middle of an undo, the cursor may lie in text that has just gone.
        line, column = self._text.within(location)
        section = bisect_right(self._wrap_offsets[line], column)
        start, _ = self._columns(line, section)
        return Offset(cells(self.document[line][start:column]), self._top(line) + section)

    def offset_to_location(self, offset: Offset) -> Location:
        line, section = self._section_at(clamp(offset.y, 0, self.height - 1))
        return line, self.get_target_document_column(line, max(offset.x, 0), section)

    def get_target_document_column(self, line_index: int, x_offset: int, y_offset: int) -> int:
        line, last = self.document[line_index], len(self._wrap_offsets[line_index])
        section = last if y_offset < 0 else min(y_offset, last)
        start, end = self._columns(line_index, section)
        furthest = end if section == last else previous_boundary(line, end)
        return min(fitting(line, start, x_offset), furthest)

    def _top(self, line: int) -> int:
        return int(self._bottoms[line - 1]) if line else 0

    def _section_at(self, y: int) -> tuple[int, int]:
        line = int(self._bottoms.searchsorted(y, "right"))
        return line, y - self._top(line)

    def _columns(self, line: int, section: int) -> tuple[int, int]:
        starts = self._wrap_offsets[line]
        end = starts[section] if section < len(starts) else len(self.document[line])
        return starts[section - 1] if section else 0, end


class GraphemeNavigator(DocumentNavigator):
    """Steps over a letter with its accents, or a joined emoji, as one. So does deleting."""

    def get_location_left(self, location: Location) -> Location:
        row, column = location
        if not column:
            return super().get_location_left(location)
        return row, previous_boundary(self._document[row], column)

    def get_location_right(self, location: Location) -> Location:
        row, column = location
        if column >= len(self._document[row]):
            return super().get_location_right(location)
        return row, next_boundary(self._document[row], column)
