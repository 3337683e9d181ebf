"""The network's weight beside the counts, by EM on the last words typed."""

from collections.abc import Sequence

import numpy as np

# The weight before any word is observed, how many words that counts as, and the power of the
# counts' certainty that stays with them.
# `benchmarks/fit_neural_weight.py` fits them on training text.
PRIORS = {"en": (0.95, 2.0, 2), "": (0.4, 2.0, 1)}
_EM_ROUNDS = 20


def adapted_weight(ratios: Sequence[float], prior: float, prior_words: float) -> float:
    """Each ratio is the network's probability for a typed word over that of the counts."""
    weight, observed = prior, np.array(ratios)
    for _ in range(_EM_ROUNDS):
        posteriors = weight * observed / (weight * observed + 1 - weight)
        weight = (float(posteriors.sum()) + prior * prior_words) / (len(observed) + prior_words)
    return weight
