"""Parts of a long text that stand in for the whole, where more text would add little."""

import numpy as np

from lm.arrays import Ints, ranges
from lm.text.vocabulary import END, START

_PASSAGE_SENTENCES = 32  # on average
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def sample_sentences(tokens: Ints, size: int) -> Ints:
    """Evenly spaced sentences, of about `size` tokens in all. A longer sentence is cut short."""
    step = len(tokens) // size + 1
    starts = np.flatnonzero(tokens == START)
    sizes = np.diff(starts, append=len(tokens))
    sample: Ints = tokens[ranges(starts[::step], np.minimum(sizes[::step], size))]
    sample[-1:] = END
    return sample


def sample_passages(tokens: Ints, size: int) -> Ints:
    """Passages of about `size` tokens in all. An edit elsewhere in the text leaves them the same.

    As in content-defined chunking, a rolling hash, here of sentence lengths, says where a passage
    begins, and whether it is taken.
    """
    step = len(tokens) // size + 1
    if step == 1:
        return tokens
    starts = np.flatnonzero(tokens == START)
    sizes = np.diff(starts, append=len(tokens))
    hashes = np.zeros(len(sizes), np.uint64)
    for back in range(6):
        hashes = (hashes ^ np.roll(sizes, back).view(np.uint64)) * _MULTIPLIER
    draws = hashes >> np.uint64(32)
    begins = draws % _PASSAGE_SENTENCES == 0
    is_taken = np.append(False, draws[begins] // _PASSAGE_SENTENCES % step == 0)[begins.cumsum()]
    if not 0.75 < sizes[is_taken].sum() * step / len(tokens) < 1.25:  # the lengths are too regular
        return sample_sentences(tokens, size)
    passages: Ints = tokens[ranges(starts[is_taken], sizes[is_taken])]
    return passages
