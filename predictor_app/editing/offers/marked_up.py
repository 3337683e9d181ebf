"""The prose around a cursor in LaTeX and the like, as training would read it."""

import re
from bisect import bisect_left

from lm.mixture.window import AFTER_CURSOR
from lm.text.words import unfinished_word
from predictor_app.documents.document import FORCED_BREAK
from predictor_app.documents.markup import prose_of
from predictor_app.editing.offers.surroundings import LineScanner, Surroundings

_LETTER = "ẋ"  # put at the cursor: if it comes through the lexer, so would a word
_UP_TO_MARKUP = re.compile(r"[^\\$#`<\[{=@%]*.?")
_LINES_AFTER = 200


class MarkupScanner(LineScanner):
    """Lexes again only from the last paragraph that is known to begin in plain prose."""

    def __init__(self, lexer: str) -> None:
        super().__init__(is_markdown=lexer == "Mdx")
        self._lexer = lexer
        self._source: list[str] = []  # down to the first line of that paragraph
        self._prose: list[str] = []  # of the lines above it
        self._starts = [0]  # the rows of all such paragraphs so far
        self._below: tuple[list[str], list[str]] = [], []  # the next lines, and their prose

    def at(self, lines: list[str], row: int, column: int) -> Surroundings:
        line, start = lines[row], self._resume(lines, row)
        source = "\n".join([*lines[start:row], line[:column] + _LETTER])
        *above, last = prose_of(source, self._lexer).split("\n")
        last, has_letter, _ = last.rpartition(_LETTER)
        self._prose[start:] = above
        self._starts += [
            at
            for at in range(start + 1, row)
            if not lines[at - 1] and lines[at][:1].isalpha() and self._prose[at][:1] == lines[at][0]
        ]
        self._source = lines[: self._starts[-1] + 1]
        if (below := lines[row + 1 : row + _LINES_AFTER]) != self._below[0]:
            self._below = below, prose_of("\n".join(below)[:AFTER_CURSOR], self._lexer).split("\n")
        rest = _UP_TO_MARKUP.match(line, column)
        prose = [*self._prose, last + (rest[0] if rest else ""), *self._below[1] * bool(below)]
        around = super().at(prose, row, len(last))
        # An offer replaces the letters typed, so they must be in the file as they are in the prose.
        is_plain = line.endswith(unfinished_word(last), 0, column) and line[:column][-1:] != "~"
        is_prose = around.is_prose and bool(has_letter) and is_plain
        return Surroundings(around.before.replace(FORCED_BREAK, "\n\n"), around.after, is_prose)

    def _resume(self, lines: list[str], row: int) -> int:
        unchanged = min(row, len(self._source))
        if lines[:unchanged] != self._source[:unchanged]:
            unchanged = next(at for at in range(unchanged) if lines[at] != self._source[at])
        del self._starts[max(1, bisect_left(self._starts, unchanged)) :]
        return self._starts[-1]
