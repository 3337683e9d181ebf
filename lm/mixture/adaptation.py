"""Adapts the sources' weights to one document, by EM on the last words typed."""

import numpy as np

from lm.arrays import Floats
from lm.mixture.history import History, OpenVocabulary
from lm.mixture.interpolation import MixedPrediction, Mixture, SourcePredictions
from lm.mixture.sources.source import Context

ADAPTING_TOKENS = 250
_EM_ROUNDS = 4
_PRIOR_WORDS = 6.0  # pulls each factor towards 1, as strongly as this many words would


class AdaptedMixture:
    """Keeps each source's probability for the last words, so that a new word costs one step."""

    def __init__(self, mixture: Mixture, words: OpenVocabulary) -> None:
        self.mixture = mixture
        self.words = words
        # A ring buffer by token position: [slot, 0, source] is the gate's weight there, and
        # [slot, 1, source] the source's probability for the word that was typed.
        self._observed = np.zeros((ADAPTING_TOKENS, 2, len(mixture.sources)))
        self._observed_at = np.full(ADAPTING_TOKENS, -1)  # each slot's position; -1 if it is stale
        self._last: tuple[int, SourcePredictions] | None = None  # and the position it was for

    def predict(self, history: History, unchanged: int, later: History | None) -> MixedPrediction:
        """The mixture after `history`, whose first `unchanged` tokens are as in the last call.

        `later` is the text after the cursor. The cache models treat it as written long before.
        """
        sources = self.mixture.sources
        if len(sources) == 1:
            context = Context(self.words, history)
            return MixedPrediction(context, [(sources[0].name, 1.0, sources[0].predict(context))])
        factors = _em_factors(self._observe(history, unchanged))
        whole = history if later is None else later + history
        predicted = self.mixture.predict(Context(self.words, whole))
        self._last = (len(history), predicted) if later is None else None
        return predicted.mixed(sources, factors)

    def _observe(self, history: History, unchanged: int) -> Floats:
        """The rows of `_observed` for the last words that some source knew."""
        self._observed_at[self._observed_at >= unchanged] = -1
        start = max(0, len(history) - ADAPTING_TOKENS)
        positions = np.flatnonzero(history.is_word[start:]) + start
        slots = positions % ADAPTING_TOKENS
        for position in positions[self._observed_at[slots] != positions].tolist():
            if self._last and self._last[0] == position <= unchanged:
                predicted = self._last[1]
            else:
                predicted = self.mixture.predict(Context(self.words, history.until(position)))
            slot = position % ADAPTING_TOKENS
            self._observed[slot] = predicted.weights, predicted.of_word(history.ids.item(position))
            self._observed_at[slot] = position
        observed = self._observed[slots]
        known: Floats = observed[(observed[:, 0] * observed[:, 1]).any(axis=1)]
        return known


def _em_factors(observed: Floats) -> Floats:
    """A factor on each source's weight: above 1 if it predicted more words than its weight says."""
    weights, joint = observed[:, 0], observed[:, 0] * observed[:, 1]
    factors = np.ones(observed.shape[2])
    for _ in range(_EM_ROUNDS):
        posterior_counts = factors * (1 / joint.dot(factors)).dot(joint)
        prior_counts = (1 / weights.dot(factors)).dot(weights)
        factors = (posterior_counts + _PRIOR_WORDS) / (prior_counts + _PRIOR_WORDS)
    return factors
