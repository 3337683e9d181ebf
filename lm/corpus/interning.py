"""String interning: gives each distinct string an integer id."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, islice

import numpy as np

from lm.arrays import Ints, ranges

_SHORT_TEXT = 1 << 14  # below this, setting up the arrays costs more than they save
_SLOT_BITS = 19
_LOW_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], dtype=np.uint64)
_HASH_MULTIPLIERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


class Numbering:
    """Gives each string the next number when it is first asked for."""

    def __init__(self, *first: str) -> None:
        numbers = count()
        # defaultdict and count are written in C, so neither a hit nor a miss runs Python code.
        self._ids = defaultdict(numbers.__next__, zip(first, numbers, strict=False))
        self.id = self._ids.__getitem__

    def __len__(self) -> int:
        return len(self._ids)

    def ids(self, strings: Sequence[str]) -> Ints:
        return np.fromiter(map(self.id, strings), np.uint32, len(strings))

    def since(self, known: int) -> list[str]:
        """The strings numbered from `known` on."""
        return list(islice(reversed(self._ids), len(self._ids) - known))[::-1]


class ChunkNumbering(Numbering):
    """Numbers the chunks of a long text, mostly without making a Python string of each.

    A direct-mapped cache in numpy answers for chunks of up to 15 bytes; only its misses reach the
    dictionary.
    """

    def __init__(self, *first: str) -> None:
        super().__init__(*first)
        # [slot, 3]: a chunk's first 8 bytes; its next 7 bytes and its length; its id.
        self._slots = np.zeros((1 << _SLOT_BITS, 3), dtype=np.uint64)

    def ids_in(self, text: str) -> Ints:
        """The id of each space-separated chunk of `text`."""
        if len(text) < _SHORT_TEXT:
            return self.ids([chunk for chunk in text.split(" ") if chunk])
        data = f" {text}{' ' * 17}".encode(errors="surrogatepass")
        is_space = np.frombuffer(data, np.uint8) == ord(" ")
        edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
        starts, sizes = edges[::2], edges[1::2] - edges[::2]
        windows: Ints = np.ndarray((len(data) - 7,), "<u8", data, 0, (1,))  # 8 bytes from each byte
        head = windows[starts] & _LOW_BYTES.take(sizes, mode="clip")
        tail = windows[starts + 8] & _LOW_BYTES[:8].take(sizes - 8, mode="clip")
        tail |= np.minimum(sizes, 16).astype(np.uint64) << np.uint64(56)
        hashes = (head ^ tail * _HASH_MULTIPLIERS[1]) * _HASH_MULTIPLIERS[0]
        slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)

        cached = self._slots.take(slots, axis=0)
        ids: Ints = cached[:, 2].astype(np.uint32)
        missed = np.flatnonzero((cached[:, 0] != head) | (cached[:, 1] != tail) | (sizes > 15))
        spaced = np.frombuffer(data, np.uint8).take(ranges(starts[missed], sizes[missed] + 1))
        ids[missed] = self.ids(spaced.tobytes().decode(errors="surrogatepass").split(" ")[:-1])
        self._slots[slots[missed]] = np.stack([head[missed], tail[missed], ids[missed]], axis=1)
        return ids
