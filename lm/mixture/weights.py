"""The gate, which gives each source its weight in a context: λ ∝ exp(Σ coefficient × feature).

The features say how much evidence each source has there. `benchmarks/fit_weights.py` fits the
coefficients, and `lm.mixture.adaptation` adjusts the result to the document.
"""

import json
from collections.abc import Sequence
from importlib.resources import files

import numpy as np

from lm.arrays import Floats


class Gate:
    def __init__(self, keys: Sequence[str]) -> None:
        fitted = json.loads((files("lm.mixture") / "weights.json").read_text("utf-8"))
        self._rows = {feature: row for row, feature in enumerate(fitted["features"])}
        columns = [fitted["sources"].index(key) for key in keys]
        self._coefficients = np.array(list(fitted["features"].values()))[:, columns]

    def weights(self, features: dict[str, float]) -> Floats:
        """Proportional to the sources' weights."""
        rows, values = self._rows, np.zeros(len(self._rows))
        for feature in features.keys() & rows.keys():
            values[rows[feature]] = features[feature]
        weights: Floats = np.exp(values.dot(self._coefficients))
        return weights
