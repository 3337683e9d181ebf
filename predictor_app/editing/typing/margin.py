"""The right margin: where it is, and how a line that is typed past it is broken."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from predictor_app.editing.offers.prose import Block
from predictor_app.editing.offers.surroundings import LineScanner
from predictor_app.editing.typing.accepting import Change
from predictor_app.editing.typing.lists import MARKER
from predictor_app.library.preferences import Settings

USUAL_COLUMN = 72  # of commit messages and plain-text mail
_PREFIX = re.compile(rf"(?P<quote>(?: {{0,3}}> ?)*)(?P<indent>[ \t]*)(?P<item>{MARKER} +)?")
# A heading, a table's row and a link's definition end where their line does.
_ONE_LINE = re.compile(r"#{1,6} |\||\[[^\]^]+\]: ")
_TRAILER = re.compile(r"(?:[A-Z]\w*(?:-\w+)+|Fixes|Closes|Link|Cc): ")
# At the start of a line these would open a list, a quotation, a heading or a code block.
_OPENS_BLOCK = re.compile(rf"(?:{MARKER}|#+|[-=]+)(?: |$)|[>|]|```|~~~")
_GAP = re.compile(r"(?<=\S) +(?=\S)")
_CODE_INDENT = 4


@dataclass(frozen=True)
class Margin:
    column: int = 0  # 0: there is none
    wraps: bool = False
    comment_mark: str = ""  # set in a commit message

    @classmethod
    def of(cls, settings: Settings, comment_mark: str) -> "Margin":
        usual = USUAL_COLUMN if comment_mark or settings.wrap else 0
        return cls(settings.column or usual, settings.wrap, comment_mark)

    def wrap(self, scanner: LineScanner, lines: list[str], row: int, column: int) -> Change | None:
        """Breaks what stands before the cursor, if that has passed the margin."""
        if not self.wraps or _width(typed := lines[row][:column].rstrip(" ")) <= self.column:
            return None
        prefix = _PREFIX.match(typed)
        assert prefix  # each of its parts is optional
        if self._stays_whole(lines, row, prefix) or not scanner.at(lines, row, 0).is_prose:
            return None
        hanging = prefix["quote"] + prefix["indent"] + " " * len(prefix["item"] or "")
        if not (gaps := self._breaks(typed, prefix.end(), _width(hanging))):
            return None
        between = (typed[left[1] : right[0]] for left, right in pairwise(gaps))
        return Change(gaps[0][0], gaps[-1][1], f"\n{hanging}".join(["", *between, ""]))

    def _stays_whole(self, lines: list[str], row: int, prefix: re.Match[str]) -> bool:
        line = lines[row]
        if self.comment_mark and (row == 0 or _TRAILER.match(line)):  # git reads these by line
            return True
        is_code = _width(prefix["indent"]) >= _CODE_INDENT and not _is_in_list(lines, row)
        return is_code or _ONE_LINE.match(line, prefix.end()) is not None

    def _breaks(self, typed: str, start: int, indent: int) -> list[tuple[int, int]]:
        """The runs of spaces that become line ends. A word wider than a line is left whole."""
        found = _GAP.finditer(typed, start)
        gaps = [gap.span() for gap in found if self._may_open(typed, gap.end())]
        breaks, line_start, used = [], 0, 0
        for gap, (reach, _) in pairwise([*gaps, (len(typed), 0)]):
            if used + _width(typed[line_start:reach]) > self.column:
                breaks.append(gap)
                line_start, used = gap[1], indent
        return breaks

    def _may_open(self, line: str, column: int) -> bool:
        """Whether a line may begin here. Git would drop one that began with “#12”."""
        is_comment = self.comment_mark and line.startswith(self.comment_mark, column)
        if is_comment or _OPENS_BLOCK.match(line, column):
            return False
        return "`" not in line or Block().is_prose(line, column)


def _is_in_list(lines: list[str], row: int) -> bool:
    """Whether an indented line is an item, or runs on from one with no empty line between."""
    for above in range(row, -1, -1):
        prefix = _PREFIX.match(lines[above])
        assert prefix
        if prefix["item"]:
            return True
        if not prefix["indent"] or prefix.end() == len(lines[above]):
            break
    return False


def _width(text: str) -> int:
    """In a terminal's cells: two for a wide character, none for a combining accent."""
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text.replace("\t", " " * _CODE_INDENT)
        if not unicodedata.combining(character)
    )
