"""How much of a language's running text begins with given letters, without loading the language."""

from bisect import bisect_left
from functools import cache
from itertools import accumulate

from lm.languages.wordfreq_files import frequency_bands

_BANDS = 549  # down to three words in a million


def prefix_share(language: str, prefix: str) -> float:
    """Only common words count. `prefix` is in lower case."""
    words, totals = _common_words(language)
    return totals[bisect_left(words, prefix + "\uffff")] - totals[bisect_left(words, prefix)]


@cache
def _common_words(language: str) -> tuple[list[str], list[float]]:
    """The words in order, and the summed frequency of those before each."""
    frequencies: dict[str, float] = {}
    for frequency, listed in frequency_bands(language, "small", _BANDS):
        frequencies |= dict.fromkeys(listed, frequency)
    words = sorted(frequencies)
    return words, [0.0, *accumulate(map(frequencies.__getitem__, words))]
