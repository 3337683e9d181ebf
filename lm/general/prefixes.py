"""How much of a language's running text begins with given letters, without loading the language."""

import gzip
from bisect import bisect_left
from functools import cache
from importlib.util import find_spec
from itertools import accumulate, islice
from pathlib import Path

_BANDS = 550  # down to three words in a million


def prefix_share(language: str, prefix: str) -> float:
    """Only common words count. `prefix` is in lower case."""
    words, totals = _common_words(language)
    return totals[bisect_left(words, prefix + "\uffff")] - totals[bisect_left(words, prefix)]


@cache
def _common_words(language: str) -> tuple[list[str], list[float]]:
    """The words in order, and the summed frequency of those before each."""
    import msgpack

    # This runs between two keys, and importing wordfreq takes ten times as long as reading its
    # file. That holds a header, then a list of words for each hundredth of a power of ten.
    spec = find_spec("wordfreq")
    assert spec and spec.origin
    path = Path(spec.origin).parent / "data" / f"small_{language}.msgpack.gz"
    frequencies: dict[str, float] = {}
    for band, listed in enumerate(
        islice(msgpack.unpackb(gzip.decompress(path.read_bytes())), 1, _BANDS)
    ):
        frequencies |= dict.fromkeys(listed, 10 ** (-band / 100))
    words = sorted(frequencies)
    return words, [0.0, *accumulate(map(frequencies.__getitem__, words))]
