"""Cuts a long text into blocks that are read apart."""

import re
from collections.abc import Iterator

BLOCK = 1 << 18  # elements handled at a time, to stay in the processor's cache


def cut(
    text: str, block_end: str | re.Pattern[str], stop: int, blocks: int = 1
) -> Iterator[tuple[int, int]]:
    """Slices of about that many blocks, each of which ends with a match or at `stop`."""
    start, pattern = 0, re.compile(block_end)
    while start < stop:
        found = pattern.search(text, min(start + blocks * BLOCK, stop), stop)
        end = found.end() if found else stop
        yield start, end
        start = end
