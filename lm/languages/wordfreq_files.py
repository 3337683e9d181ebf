"""Reads wordfreq's lists. Importing it takes ten times as long as reading one of them."""

import gzip
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import islice
from pathlib import Path


def frequency_bands(language: str, size: str, bands: int) -> Iterator[tuple[float, list[str]]]:
    """Frequencies from 1 down, in steps of a hundredth of a power of ten, each with its words.

    `size` is "small", or "best" for the large list where there is one.
    """
    import msgpack

    spec = find_spec("wordfreq")
    assert spec and spec.origin
    small, large = (
        Path(spec.origin).parent / "data" / f"{name}_{language}.msgpack.gz"
        for name in ("small", "large")
    )
    with gzip.open(large if size == "best" and large.exists() else small) as file:
        items = msgpack.Unpacker(file, read_size=1 << 14)
        items.read_array_header()
        for band, words in enumerate(islice(items, 1, bands + 1)):  # the first is a header
            yield 10 ** (-band / 100), words
