"""Reads wordfreq's lists. Importing the library would hold up a key for a fifth of a second."""

import gzip
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from itertools import accumulate, islice
from pathlib import Path

import regex

from lm.text.words import LETTERS

_COMMON_BANDS = 549  # down to three words in a million
_LISTED = regex.compile(rf"{LETTERS}(?:['·]{LETTERS})*+")
_LATIN = regex.compile(r"\p{Latin}")
_CYRILLIC = str.maketrans("abvgdđežzijklmnoprstćufhcčš", "абвгдђежзијклмнопрстћуфхцчш")


def frequent_words(language: str, size: str, bands: int) -> dict[str, float]:
    """Words of letters alone: the lists write every digit of a number as 0."""
    return {
        # The lists are case-folded, which makes a final sigma an ordinary one.
        word[:-1] + "ς" if word[-1] == "σ" else word: share
        for share, words in frequency_bands(language, size, bands)
        for word in words
        if word.isalpha() or _LISTED.fullmatch(word)
    }


def prefix_share(language: str, prefix: str) -> float:
    """How much of running text is common words that begin with `prefix`, in lower case."""
    words, totals = _common_words(language)
    return totals[bisect_left(words, prefix + "\uffff")] - totals[bisect_left(words, prefix)]


@cache
def _common_words(language: str) -> tuple[list[str], list[float]]:
    """The words in order, and the summed frequency of those before each."""
    frequencies: dict[str, float] = {}
    for frequency, listed in frequency_bands(language, "small", _COMMON_BANDS):
        frequencies |= dict.fromkeys(listed, frequency)
    words = sorted(frequencies)
    return words, [0.0, *accumulate(map(frequencies.__getitem__, words))]


def frequency_bands(language: str, size: str, bands: int) -> Iterator[tuple[float, list[str]]]:
    """Frequencies from 1 down, in steps of a hundredth of a power of ten, each with its words.

    `size` is "small", or "best" for the large list where there is one.
    """
    import msgpack

    if language == "sr":
        for share, latin in frequency_bands("sh", size, bands):
            yield share, [word for word in map(_in_cyrillic, latin) if not _LATIN.search(word)]
        return

    spec = find_spec("wordfreq")
    assert spec and spec.origin
    folder = Path(spec.origin).parent / "data"
    small, large = (folder / f"{name}_{language}.msgpack.gz" for name in ("small", "large"))
    with gzip.open(large if size == "best" and large.exists() else small) as file:
        items = msgpack.Unpacker(file, read_size=1 << 14)
        items.read_array_header()
        for band, words in enumerate(islice(items, 1, bands + 1)):  # the first is a header
            yield 10 ** (-band / 100), words


def _in_cyrillic(word: str) -> str:
    return word.replace("lj", "љ").replace("nj", "њ").replace("dž", "џ").translate(_CYRILLIC)
