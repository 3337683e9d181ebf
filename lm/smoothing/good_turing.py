"""Good-Turing counts: r* = (r + 1) N(r + 1) / N(r), where N(r) n-grams were seen r times."""

from lm.arrays import Ints


def good_turing(r: int, spectrum: Ints) -> float | None:
    """r*, or None where a gap in the N(r) leaves it undefined or zero."""
    if not spectrum[r] or not spectrum[r + 1]:
        return None
    return (r + 1) * int(spectrum[r + 1]) / int(spectrum[r])


def leave_one_out_discount(spectrum: Ints) -> float:
    """D = N(1) / (N(1) + 2 N(2)), or a half where the text is too small to tell."""
    once, twice = int(spectrum[1]), int(spectrum[2])
    return once / (once + 2 * twice) if once and twice else 0.5
