"""Good-Turing counts: r* = (r + 1) N(r + 1) / N(r), where N(r) n-grams were seen r times."""

from fractions import Fraction

from lm.arrays import Ints

CUT_OFF = 5  # Katz's k: larger counts are reliable, and are not discounted


def good_turing(r: int, count_of_counts: Ints) -> float | None:
    """r*, or None where a gap in the N(r) leaves it undefined or zero."""
    if not count_of_counts[r] or not count_of_counts[r + 1]:
        return None
    return (r + 1) * int(count_of_counts[r + 1]) / int(count_of_counts[r])


def katz_ratios(count_of_counts: Ints) -> dict[int, float]:
    """Katz's d(r) = (r*/r − A) / (1 − A) for r = 1 to k, where A = (k + 1) N(k + 1) / N(1).

    Together they free N(1) counts, as Good-Turing does, but from the counts up to k alone. k is
    lowered until every d(r) lies between 0 and 1; the result is empty if no k will do.
    """
    n = count_of_counts.tolist()
    for k in range(CUT_OFF, 1, -1):  # k = 1 always gives d(1) = 0
        if not all(n[1 : k + 2]) or (a := Fraction((k + 1) * n[k + 1], n[1])) >= 1:
            continue
        shares = {r: Fraction((r + 1) * n[r + 1], r * n[r]) for r in range(1, k + 1)}  # r*/r
        ratios = {r: (share - a) / (1 - a) for r, share in shares.items()}
        if all(0 < ratio < 1 for ratio in ratios.values()):
            return {r: float(ratio) for r, ratio in ratios.items()}
    return {}


def leave_one_out_discount(count_of_counts: Ints) -> float:
    """D = N(1) / (N(1) + 2 N(2)), or a half where the text is too small to tell."""
    once, twice = int(count_of_counts[1]), int(count_of_counts[2])
    return once / (once + 2 * twice) if once and twice else 0.5
