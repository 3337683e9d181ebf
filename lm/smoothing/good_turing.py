"""Good-Turing counts: r* = (r + 1) N(r + 1) / N(r), where N(r) n-grams were seen r times."""

from lm.arrays import Ints


def good_turing(r: int, count_of_counts: Ints) -> float | None:
    """r*, or None where a gap in the N(r) leaves it undefined or zero."""
    if not count_of_counts[r] or not count_of_counts[r + 1]:
        return None
    return (r + 1) * int(count_of_counts[r + 1]) / int(count_of_counts[r])


def leave_one_out_discount(count_of_counts: Ints) -> float:
    """D = N(1) / (N(1) + 2 N(2)), or a half where the text is too small to tell."""
    once, twice = int(count_of_counts[1]), int(count_of_counts[2])
    return once / (once + 2 * twice) if once and twice else 0.5
