"""Cuts the text around a cursor out of a document's lines, quickly however many they are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lm.mixture.window import AFTER_CURSOR, needed_from
from predictor_app.editing.offers.diff import diff_words
from predictor_app.editing.offers.prose import Block


class Surroundings(NamedTuple):
    before: str  # as much of the text on each side of the cursor as the engine reads
    after: str
    is_prose: bool


class LineScanner:
    """Remembers the lines above the cursor, which typing does not change.

    The comments of a commit message count as empty lines, and the words of its diff follow it.
    """

    def __init__(self, comment_mark: str = "", is_markdown: bool = True) -> None:
        self._start = Block(comment_mark, is_markdown and not comment_mark)
        self._diff: tuple[list[str], str] = [], ""  # git's lines, and their words
        self._rewind()

    def _rewind(self) -> None:
        self._above: list[str] = []
        self._block = self._start
        self._text = ""  # the end of those lines, joined
        self._length = 0  # of all of them

    def at(self, lines: list[str], row: int, column: int) -> Surroundings:
        # Lines that were not edited are the same objects, so this comparison is quick.
        if row < len(self._above) or lines[: len(self._above)] != self._above:
            self._rewind()
        if row > len(self._above):
            self._advance(lines[len(self._above) : row])
        line, block = lines[row], self._block
        needed = self._length + column - needed_from(self._length + column)
        before = (self._text + line[:column])[-needed:] if needed else ""
        later, length = [line[column : column + AFTER_CURSOR]], 0
        for following in _without_comments(block.after(line), lines, row + 1):
            if (length := length + len(later[-1]) + 1) > AFTER_CURSOR:
                break
            later.append(following[:AFTER_CURSOR])
        after = "\n".join(later)
        if block.comment_mark and (diff := self._diff_words(lines)):
            after = f"{after.rstrip()[: AFTER_CURSOR - len(diff) - 2]}\n\n{diff}"
        return Surroundings(before, after[:AFTER_CURSOR], block.is_prose(line, column))

    def _diff_words(self, lines: list[str]) -> str:
        mark = self._start.comment_mark
        first = next((at for at, line in enumerate(lines) if line.startswith(mark)), len(lines))
        if lines[first:] != self._diff[0]:
            self._diff = lines[first:], diff_words(lines[first:], mark)
        return self._diff[1]

    def _advance(self, lines: list[str]) -> None:
        self._above += lines
        kept, block = [], self._block
        for line in lines:
            kept.append("" if block.comment_mark and block.is_comment(line) else line)
            block = block.after(line)
        text = "\n".join([*kept, ""])
        self._block, self._length = block, self._length + len(text)
        self._text = (self._text + text)[needed_from(self._length) - self._length :]


def _without_comments(block: Block, lines: Sequence[str], start: int) -> Iterator[str]:
    for row in range(start, len(lines)):
        if block.is_cut_off:
            return
        yield "" if block.is_comment(lines[row]) else lines[row]
        block = block.after(lines[row]) if block.comment_mark else block
