"""64-bit hashes of runs of integers, worked out for a whole array at once."""

import numpy as np

from lm.arrays import Ints, ranges

_ODD = np.uint64(0x9E3779B97F4A7C15)


def mixed(*columns: Ints) -> Ints:
    """A hash of each row of some equally long columns."""
    hashes = np.ones(len(columns[0]), dtype=np.uint64)
    for column in columns:
        hashes += column.astype(np.uint64)
        hashes *= _ODD
        hashes ^= hashes >> np.uint64(29)
    return hashes


def run_hashes(values: Ints, sizes: Ints) -> Ints:
    """A hash of each run, where `values` is runs of these sizes end to end."""
    sums = np.append(np.uint64(0), mixed(values, ranges(np.zeros_like(sizes), sizes)).cumsum())
    hashes: Ints = np.diff(sums[np.append(0, sizes.cumsum())])
    return hashes


def window_hashes(values: Ints, size: int) -> Ints:
    """[i]: a hash of `values[i : i + size]`."""
    count, spread = max(0, len(values) - size + 1), mixed(values)
    hashes = np.zeros(count, dtype=np.uint64)
    for offset in range(size):
        hashes *= _ODD
        hashes += spread[offset : offset + count]
    return hashes
