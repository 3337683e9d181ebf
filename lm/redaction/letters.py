"""A text's letters alone, in which hundreds of labels are sought in one pass."""

import unicodedata
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

SPACE = ord(" ")
SLICE = 1 << 16  # characters handled at a time, to stay in the processor's cache
_KEY = 4  # letters, which fill one 64-bit integer
_HASH_BITS = 16
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_STROKED = {"ı": "i", "ł": "l", "đ": "d", "ø": "o"}


def _plain(character: str) -> int:
    if unicodedata.category(character)[0] not in "LM":
        return SPACE
    base = unicodedata.normalize("NFD", character)[0].lower()
    return ord(_STROKED.get(base, base))


_PLAIN = np.full(1 << 16, SPACE, "<u2")
_PLAIN[0x3040:0xD800] = np.arange(0x3040, 0xD800)  # East Asian scripts have no case
for _start, _end in ((0, 0xC00), (0x1E00, 0x2000)):  # Latin to Tamil; Vietnamese and old Greek
    _PLAIN[_start:_end] = [_plain(chr(code)) for code in range(_start, _end)]


def letters_of(text: str) -> str:
    """As long as `text`: in lower case, without accents, and with a space for all else."""
    parts = (text[at : at + SLICE] for at in range(0, len(text), SLICE))
    codes = (np.frombuffer(part.encode("utf-32-le", "surrogatepass"), "<u4") for part in parts)
    return "".join(_PLAIN.take(part, mode="clip").tobytes().decode("utf-16-le") for part in codes)


class LabelFinder:
    """Hashes every four letters of a text, and compares only where a label has that hash."""

    def __init__(self, labels: Iterable[str]) -> None:
        """The labels are as `letters_of` gives them. One under four letters must end a word."""
        self._by_key: dict[str, list[tuple[str, int]]] = {}
        for label in sorted(labels, key=len, reverse=True):
            lead = max(0, _KEY - 1 - len(label))
            key = f"{' ' * lead}{label} "[:_KEY]
            self._by_key.setdefault(key, []).append((label, lead))
        self._is_key = np.zeros(1 << _HASH_BITS, bool)
        self._is_key[_hashes("".join(self._by_key))[::_KEY]] = True

    def find(self, letters: str) -> Iterator[tuple[int, str]]:
        """Each place and label, in the text's order. At one place, the longest comes first."""
        padded = f" {letters}{' ' * _KEY}"
        for start in range(0, len(letters) + 1, SLICE):
            is_key = self._is_key.take(_hashes(padded[start : start + SLICE + _KEY - 1]))
            for at in (np.flatnonzero(is_key) + start).tolist():
                for label, lead in self._by_key.get(padded[at : at + _KEY], ()):
                    if padded.startswith(label, at + lead):
                        yield at + lead - 1, label


def _hashes(letters: str) -> NDArray[np.int64]:
    """[position]: that of the four letters which begin there."""
    keys = np.ndarray(len(letters) - _KEY + 1, "<u8", letters.encode("utf-16-le"), strides=(2,))
    hashes: NDArray[np.uint64] = keys * _MULTIPLIER
    hashes >>= np.uint64(64 - _HASH_BITS)
    return hashes.view(np.int64)
