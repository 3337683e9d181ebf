"""Looks up many tokens at once, in a hash table of arrays, without making a string of each."""

from collections.abc import Iterator

import numpy as np

from lm.arrays import Ints, Mask, Strings

_LOW_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], dtype=np.uint64)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
ABSENT = -1


class Spans:
    """Byte strings, as places in one buffer. They are read eight bytes at a time."""

    def __init__(self, data: bytes, starts: Ints, sizes: Ints) -> None:
        """`data` must go on for eight bytes past any offset that is read."""
        self._windows: Ints = np.ndarray((len(data) - 7,), "<u8", data, 0, (1,))
        self.data, self.starts, self.sizes = data, starts, sizes
        self.heads = self.word(slice(None), 0)

    @classmethod
    def of(cls, strings: Strings) -> "Spans":
        starts = strings.starts.astype(np.int64)
        return cls(strings.data.tobytes() + bytes(24), starts[:-1], np.diff(starts) - 1)

    def word(self, spans: Ints | slice, offset: int) -> Ints:
        """The bytes from `offset` on of some spans, with zeros past their ends."""
        masks = _LOW_BYTES.take(self.sizes[spans] - offset, mode="clip")
        words: Ints = self._windows[self.starts[spans] + offset] & masks
        return words

    def hashes(self) -> Ints:
        hashes = self.heads * _MULTIPLIER
        for spans, offset in _tails(self.sizes):
            mixed = hashes[spans] ^ (hashes[spans] >> np.uint64(32)) ^ self.word(spans, offset)
            hashes[spans] = mixed * _MULTIPLIER
        return hashes

    def differ(self, spans: Ints, other: "Spans", others: Ints) -> Ints:
        """Whether each of some spans differs from the corresponding one of `other`."""
        sizes = self.sizes.take(spans)
        differs: Ints = other.heads.take(others) != self.heads.take(spans)
        differs |= other.sizes.take(others) != sizes
        for at, offset in _tails(sizes * ~differs):
            differs[at] |= other.word(others[at], offset) != self.word(spans[at], offset)
        return differs

    def distinct(self) -> tuple[Ints, Ints]:
        """The first of each group of equal spans, and the index among those of every span."""
        first = np.arange(len(self.sizes))
        waiting, hashes = first[::-1].copy(), self.hashes()[::-1]
        while len(waiting):
            # Each slot keeps its first span. Those that differ from it try again, in other slots.
            bits = (3 * len(waiting)).bit_length()
            slots = (hashes >> np.uint64(64 - bits)).view(np.int64)
            table = np.empty(1 << bits, np.int32)
            table[slots] = waiting
            first[waiting] = found = table.take(slots)
            lost = np.flatnonzero(found != waiting)
            lost = lost[self.differ(waiting[lost], self, found[lost])]
            waiting, hashes = waiting[lost], hashes[lost] * _MULTIPLIER
        is_first = first == np.arange(len(first))
        return np.flatnonzero(is_first), (is_first.cumsum() - 1).take(first)

    def endings(self, spans: Ints, characters: int) -> "Spans":
        """The last characters of some spans of UTF-8."""
        data, firsts = np.frombuffer(self.data, np.uint8), self.starts.take(spans)
        starts = ends = firsts + self.sizes.take(spans)
        for _ in range(characters):
            starts = np.maximum(starts - 1, firsts)
            while (is_inside := data.take(starts) & 0xC0 == 0x80).any():
                starts -= is_inside
        return Spans(self.data, starts, ends - starts)


def _tails(sizes: Ints) -> Iterator[tuple[Ints, int]]:
    """The offsets 8, 16 and so on, each with the spans that are longer."""
    offset, spans = 8, np.flatnonzero(sizes > 8)
    while len(spans):
        yield spans, offset
        offset += 8
        spans = spans[sizes[spans] > offset]


class TokenIndex:
    """Open addressing with linear probing. Every match is compared in full, so it is exact."""

    def __init__(self, tokens: Strings) -> None:
        self._tokens = Spans.of(tokens)
        bits = (3 * len(tokens)).bit_length()
        self._shift = np.uint64(64 - bits)
        # The room past the last slot spares wrapping around.
        self._table = np.full((1 << bits) + len(tokens), ABSENT, np.int32)
        waiting, slots = np.arange(len(tokens)), self._slots(self._tokens)
        while len(waiting):
            is_free = self._table[slots] == ABSENT
            self._table[slots[is_free]] = waiting[is_free]
            lost = self._table[slots] != waiting
            waiting, slots = waiting[lost], slots[lost] + 1

    def find(self, asked: Spans) -> Ints:
        """The index of each among the tokens, or ABSENT."""
        slots = self._slots(asked)
        found = self._table.take(slots)
        waiting = np.flatnonzero(self._is_collision(asked, np.arange(len(slots)), found))
        while len(waiting):
            slots[waiting] += 1
            found[waiting] = self._table[slots[waiting]]
            waiting = waiting[self._is_collision(asked, waiting, found[waiting])]
        return found

    def _slots(self, spans: Spans) -> Ints:
        return (spans.hashes() >> self._shift).view(np.int64)

    def _is_collision(self, asked: Spans, which: Ints, found: Ints) -> Ints:
        differs = asked.differ(which, self._tokens, found)
        differs &= found != ABSENT
        return differs


def distinct(strings: Strings) -> tuple[Strings, Ints]:
    """The different strings in order of first appearance, and the index among them of each."""
    firsts, index = Spans.of(strings).distinct()
    return strings if len(firsts) == len(strings) else strings.take(firsts), index


def has_capitals(strings: Strings) -> Mask:
    every, lowered = np.arange(len(strings)), Strings.of_lines(strings.text().lower())
    return Spans.of(strings).differ(every, Spans.of(lowered), every)
