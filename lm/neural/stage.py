"""Mixes the network into a prediction, as a stage after the mixture.

Inside the mixture it would be asked about each of the many positions that adapt the weights.
"""

from lm.general.sentence_language import SCRIPT_OF
from lm.mixture.document import NextToken
from lm.mixture.engine import Engine
from lm.neural.first_tokens import FirstTokens
from lm.neural.source import NeuralPrediction, interpolate
from lm.neural.weight import PRIORS, TrackRecord, adapted_weight
from lm.suggest.rescoring import Place


class NeuralStage:
    """Follows one document on one engine. Use it from one thread at a time."""

    def __init__(self, engine: Engine, first_tokens: FirstTokens) -> None:
        self.first_tokens = first_tokens
        self.record = TrackRecord(engine, first_tokens)

    def __call__(self, place: Place) -> NextToken:
        neural, ratios = self.predict(place)
        weight = adapted_weight(ratios, *PRIORS.get(place.language, PRIORS[""]))
        return interpolate(place.mixed, neural, weight * (1 - certainty(neural)))

    def predict(self, place: Place) -> tuple[NeuralPrediction, list[float]]:
        """The network's prediction, and how it did on the last words."""
        network = self.first_tokens.network
        window = network.window(place.text)
        of_tokens, ratios = self.record.predict(window, SCRIPT_OF.get(place.language, ""))
        groups = self.first_tokens.groups(place.new, window.endswith(" "), place.opens_sentence)
        counts = place.top_k.of_all(len(groups.is_word))
        return NeuralPrediction(network, of_tokens, groups, counts), ratios


def certainty(neural: NeuralPrediction) -> float:
    """How sure the counts are of their first word. That much of the weight always stays with them,
    so that the user's own names and phrases keep their places.
    """
    counts, is_word = neural.counts, neural.groups.is_word
    return float(counts.max(where=is_word, initial=0) / max(counts.sum(where=is_word), 1e-30))
