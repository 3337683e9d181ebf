"""How much each source counts.

A source's weight is proportional to exp(Σ coefficient × sign), where the signs say how much
evidence each source has in this context, times a boost for how well it has predicted the last
words typed. `benchmarks/fit_weights.py` fits the coefficients.
"""

import json
from collections.abc import Sequence
from importlib.resources import files

import numpy as np

from lm.arrays import Floats

_ROUNDS = 4
_INERTIA = 6.0  # words' worth of belief that no source needs a boost


class Gate:
    def __init__(self, keys: Sequence[str]) -> None:
        fitted = json.loads((files("lm.mixture") / "weights.json").read_text("utf-8"))
        self._rows = {feature: row for row, feature in enumerate(fitted["features"])}
        columns = [fitted["sources"].index(key) for key in keys]
        self._coefficients = np.array(list(fitted["features"].values()))[:, columns]

    def weights(self, features: dict[str, float]) -> Floats:
        """Proportional to the sources' weights."""
        values = [features.get(feature, 0.0) for feature in self._rows]
        weights: Floats = np.exp(np.dot(values, self._coefficients))
        return weights


def boosts(observations: Floats) -> Floats:
    """From [word, 0, source]: its weight, and [word, 1, source]: its probability for the word.

    EM: a source is raised while it accounts for more of the words than its weight expects.
    """
    weights, joint = observations[:, 0], observations[:, 0] * observations[:, 1]
    boost = np.ones(observations.shape[2])
    for _ in range(_ROUNDS):
        earned = boost * (1 / joint.dot(boost)).dot(joint)
        expected = (1 / weights.dot(boost)).dot(weights)
        boost = (earned + _INERTIA) / (expected + _INERTIA)
    return boost
