"""Splits a stream of bytes at delimiters, in bounded memory and without looking at each line."""

import re
from collections.abc import Iterable, Iterator

LOOKAHEAD = 2048  # no delimiter, with what must follow it, is longer


class Scanner:
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._buffer = b""
        self._position = 0
        self._at_end = False
        self.delimiter: re.Match[bytes] | None = None  # where `until` stopped; None at the end

    def until(self, opening: bytes, ending: re.Pattern[bytes]) -> Iterator[bytes]:
        """The bytes before the next `opening` that `ending` follows. Both are then passed over."""
        while True:
            buffer, start = self._buffer, self._position
            # A delimiter that begins beyond this may be cut short by the end of the buffer.
            safe = len(buffer) if self._at_end else max(start, len(buffer) - LOOKAHEAD)
            found = buffer.find(opening, start)
            while 0 <= found < safe:
                if match := ending.match(buffer, found + len(opening), found + LOOKAHEAD):
                    self.delimiter, self._position = match, match.end()
                    yield buffer[start:found]
                    return
                found = buffer.find(opening, found + 1)
            self._position = safe
            if safe > start:
                yield buffer[start:safe]
            if self._at_end:
                self.delimiter = None
                return
            chunk = next(self._chunks, None)
            self._at_end = chunk is None
            self._buffer, self._position = buffer[safe:] + (chunk or b""), 0

    def rest(self) -> Iterator[bytes]:
        yield self._buffer[self._position :]
        yield from self._chunks


def take(chunks: Iterable[bytes], limit: int) -> bytes:
    """Up to `limit` bytes from the start. The chunks are used up in any case."""
    kept = bytearray()
    for chunk in chunks:
        kept += chunk[: limit - len(kept)]
    return bytes(kept)


def skip(chunks: Iterable[bytes]) -> None:
    for _ in chunks:
        pass
