"""Cuts a long text into blocks that are read apart, and finds those that an edit has left alone."""

import re
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

BLOCK = 1 << 18  # elements handled at a time, to stay in the processor's cache


class TextBlock(NamedTuple):
    characters: int
    checksum: int
    words: int

    def is_at(self, text: str, start: int) -> bool:
        return checksum(text[start : start + self.characters]) == self.checksum


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass"))


def slices(text: str, separator: str, size: int = BLOCK) -> Iterator[tuple[int, int]]:
    """Slices of about `size`, each of which ends with the separator or with the text."""
    return cut(text, re.compile(re.escape(separator)), 0, len(text), size)


def cut(
    text: str, block_end: re.Pattern[str], start: int, stop: int, size: int = 0
) -> Iterator[tuple[int, int]]:
    """Slices of about `size` or a block, each of which ends with a match or at `stop`."""
    while start < stop:
        found = block_end.search(text, min(start + (size or BLOCK), stop), stop)
        end = found.end() if found else stop
        yield start, end
        start = end


def unchanged_ends(
    text: str, block_end: re.Pattern[str], old: Sequence[TextBlock]
) -> tuple[int, int]:
    """How many of the first blocks of an earlier version `text` still has, and of the last."""

    def is_cut(at: int) -> bool:
        near = block_end.finditer(text, max(0, at - 3), min(len(text), at + 1000))
        return at < len(text) and any(found.end() == at for found in near)

    first = last = start = 0
    for block in old[:-1]:
        if not (block.is_at(text, start) and is_cut(start + block.characters)):
            break
        first, start = first + 1, start + block.characters
    end = len(text)
    for block in reversed(old[first:]):
        end -= block.characters
        if end < start or not (block.is_at(text, end) and is_cut(end)):
            break
        last += 1
    return first, last
