"""Cuts a long text into blocks that are read apart."""

import re
from collections.abc import Iterator

BLOCK = 1 << 18  # elements handled at a time, to stay in the processor's cache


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
