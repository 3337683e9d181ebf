"""Adapts the sources' weights to one document, by EM on the last words typed."""

import numpy as np

from lm.arrays import Floats
from lm.mixture.history import History, OpenVocabulary
from lm.mixture.interpolation import MixedPrediction, Mixture, SourcePredictions
from lm.mixture.recent import RecentWriting
from lm.mixture.sources.source import Context

ADAPTING_TOKENS = 250
RECENT_TOKENS = 7  # predictions are kept for this many positions behind the last
_EM_ROUNDS = 8
_PRIOR_WORDS = 2.0  # pulls each factor towards 1, as strongly as this many words would


class AdaptedMixture:
    """Keeps each source's probability for the last words, so that a new word costs one step."""

    def __init__(self, mixture: Mixture, words: OpenVocabulary) -> None:
        self.mixture = mixture
        self.words = words
        self.recent: RecentWriting | None = None
        # A ring buffer by token position: [0, slot, source] is the gate's weight there, and
        # [1, slot, source] that times the source's probability for the word that was typed.
        self._observed = np.zeros((2, ADAPTING_TOKENS, len(mixture.sources)))
        self._is_known = np.zeros(ADAPTING_TOKENS, dtype=bool)  # some source had the slot's word
        self._observed_at = np.full(ADAPTING_TOKENS, -1)  # each slot's position; -1 if it is stale
        self._predicted: dict[int, SourcePredictions] = {}  # by position

    def forget_from(self, position: int) -> None:
        """Call when the tokens from `position` on have changed."""
        self._observed_at[self._observed_at >= position] = -1
        kept = range(position - RECENT_TOKENS + 1, position + 1)
        self._predicted = {at: one for at, one in self._predicted.items() if at in kept}

    def predict(self, history: History, later: History | None) -> MixedPrediction:
        """The mixture after `history`. The `later` text counts as written before it."""
        sources = self.mixture.sources
        if len(sources) == 1:
            context = Context(self.words, history)
            return MixedPrediction(context, [(sources[0], 1.0, sources[0].predict(context))])
        factors = _em_factors(self._observe(history))
        whole = history if later is None else later + history
        predicted = self.mixture.predict(Context(self.words, whole, self.recent))
        if whole is history:
            self._predicted[len(history)] = predicted
        return predicted.mixed(factors)

    def _observe(self, history: History) -> Floats:
        """The slots of `_observed` for the last words that some source knew."""
        start = max(0, len(history) - ADAPTING_TOKENS)
        positions = history.is_word[start:].nonzero()[0] + start
        slots = positions % ADAPTING_TOKENS
        for position in positions[self._observed_at[slots] != positions].tolist():
            if (predicted := self._predicted.get(position)) is None:
                context = Context(self.words, history.until(position), self.recent)
                predicted = self.mixture.predict(context)
            slot = position % ADAPTING_TOKENS
            joint = predicted.weights * predicted.of_word(history.ids.item(position))
            self._observed[:, slot] = predicted.weights, joint
            self._is_known[slot] = joint.any()
            self._observed_at[slot] = position
        return self._observed.take(slots[self._is_known[slots]], axis=1)


def _em_factors(observed: Floats) -> Floats:
    """A factor on each source's weight: above 1 if it predicted more words than its weight says."""
    weights, joint = observed
    factors = np.ones(observed.shape[2])
    prior = _PRIOR_WORDS * factors
    for _ in range(_EM_ROUNDS):
        posterior_counts = factors * np.reciprocal(joint.dot(factors)).dot(joint)
        prior_counts = np.reciprocal(weights.dot(factors)).dot(weights)
        factors = (posterior_counts + prior) / (prior_counts + prior)
    return factors
