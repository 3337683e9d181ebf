"""Where the cursor is, as the rules of typing need to know it."""

import re
from dataclasses import dataclass
from functools import cached_property

from lm.languages.sentence import Identified
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.offers.surroundings import Surroundings
from predictor_app.library.preferences import Settings

_BLOCK_START = re.compile(r"\n[ \t>]*(?:\n|[-*+] |\d{1,9}[.)] )")
_LONGEST_PARAGRAPH, _PARAGRAPH_LINES = 2000, 50


@dataclass(frozen=True)
class Place:
    """Most keys need none of its parts, so each is worked out on first use."""

    buffer: Buffer
    lines: list[str]
    row: int
    column: int

    @property
    def settings(self) -> Settings:
        return self.buffer.session.settings

    @property
    def has_lists(self) -> bool:
        """Whether they are continued. In Org a star is a heading, and TeX has no such lists."""
        return self.settings.lists and self.buffer.format.lexer not in ("Org", "Tex")

    @property
    def line(self) -> str:
        return self.lines[self.row]

    @property
    def is_prose(self) -> bool:
        return self._around.is_prose

    @property
    def is_prose_line(self) -> bool:
        """False in a code block, front matter or a comment; true in a line's links and code."""
        return self.buffer.scanner.at(self.lines, self.row, 0).is_prose

    @property
    def paragraph(self) -> str:
        """The paragraph or list item, up to the cursor, with its markup."""
        above = self.lines[max(0, self.row - _PARAGRAPH_LINES) : self.row]
        before = "\n".join([*above, self.line[: self.column]])
        return _BLOCK_START.split(before[-_LONGEST_PARAGRAPH:])[-1]

    def language(self, back: int = 0) -> Identified:
        """The sentence's, going by all but the last `back` characters."""
        if not self.buffer.session.has_model:
            return Identified("", is_certain=False)
        before = self._around.before
        return self.buffer.predictor.suggester.language(before[: len(before) - back])

    @cached_property
    def _around(self) -> Surroundings:
        return self.buffer.scanner.at(self.lines, self.row, self.column)
