"""Mixes the network into a prediction, as a stage after the mixture.

Inside the mixture it would be asked about each of the many positions that adapt the weights.
"""

from lm.languages.sentence import SCRIPT_OF
from lm.mixture.document import NextToken
from lm.mixture.engine import Engine
from lm.neural.first_tokens import FirstTokens
from lm.neural.source import NeuralPrediction, interpolate
from lm.neural.weight import PRIORS, TrackRecord, adapted_weight
from lm.suggest.rescoring import Query


class NeuralStage:
    """Follows one document on one engine. Use it from one thread at a time."""

    def __init__(self, engine: Engine, first_tokens: FirstTokens) -> None:
        self.first_tokens = first_tokens
        self.record = TrackRecord(engine, first_tokens)

    def __call__(self, query: Query) -> NextToken:
        neural, ratios = self.predict(query)
        prior, prior_words, power = PRIORS.get(query.language, PRIORS[""])
        weight = adapted_weight(ratios, prior, prior_words)
        return interpolate(query.mixed, neural, weight * (1 - certainty(neural) ** power))

    def predict(self, query: Query) -> tuple[NeuralPrediction, list[float]]:
        """The network's prediction, and how it did on the last words."""
        network = self.first_tokens.network
        window = network.window(query.text)
        of_tokens, ratios = self.record.predict(window, SCRIPT_OF.get(query.language, ""))
        groups = self.first_tokens.groups(query.new, window.endswith(" "), query.opens_sentence)
        counts = query.top_k.of_all(len(groups.is_word))
        return NeuralPrediction(network, of_tokens, groups, counts), ratios


def certainty(neural: NeuralPrediction) -> float:
    """How sure the counts are of their first word. The surer, the more weight stays with them,
    so that the user's own names and phrases keep their places.
    """
    counts, is_word = neural.counts, neural.groups.is_word
    return float(counts.max(where=is_word, initial=0) / max(counts.sum(where=is_word), 1e-30))
