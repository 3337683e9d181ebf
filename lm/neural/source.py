"""The network as a source. It picks a word's first token t, and the counts share that out:

    P(w) = Σ over w's two forms of  P_net(t) × P_counts(form) / Σ P_counts(v), v beginning with t

So one forward pass serves every word, and only words that the counts allow are ever offered.
"""

import numpy as np

from lm.arrays import Floats, Ints
from lm.explanation import NEURAL_SOURCE, LevelExplanation
from lm.mixture.document import NextToken
from lm.mixture.interpolation import MixedPrediction
from lm.mixture.sources.source import Context, Prediction, Source, Terms
from lm.mixture.top_k import DenseTopK
from lm.neural.first_tokens import TokenGroups
from lm.neural.network import Network
from lm.neural.transformer import Distribution
from lm.smoothing.method import figure

_LEAST_WORD_SHARE = 0.01


class NeuralPrediction(Source, Prediction):
    name = NEURAL_SOURCE

    def __init__(
        self, network: Network, of_tokens: Distribution, groups: TokenGroups, counts: Floats
    ) -> None:
        """`counts` is the mixture's probability of each word."""
        self.network, self.groups, self.counts = network, groups, counts
        self.of_tokens = np.append(of_tokens, 0).astype(np.float64)
        self.totals = np.zeros(len(self.of_tokens))
        for tokens, shares in zip(groups.tokens, groups.shares, strict=True):
            self.totals += np.bincount(tokens, shares * counts, len(self.totals))
        self._ratios = self.of_tokens / np.maximum(self.totals, 1e-300)
        marks = np.flatnonzero(~groups.is_word)
        whole = self.of_tokens.sum(where=self.totals > 0)
        self.word_share = max(0.0, float(whole - self.probabilities(marks).sum()))

    def predict(self, context: Context) -> Prediction:
        return self

    def probabilities(self, words: Ints | slice = slice(None)) -> Floats:
        """They are not kept, as a prediction may be, and they take megabytes."""
        factors = np.zeros(len(counts := self.counts[words]))
        for tokens, shares in zip(self.groups.tokens, self.groups.shares, strict=True):
            factors += shares[words] * self._ratios.take(tokens[words])
        return np.multiply(factors, counts, out=factors)

    def probability(self, word: int) -> float:
        return float(self.probabilities(slice(word, word + 1)).sum())

    def terms(self) -> Terms:
        return Terms([(np.arange(len(self.counts)), self.probabilities(), 1.0)])

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if not self.probability(word):
            remark = "The network's probability is shared only among words that the counts know."
            return (LevelExplanation(1, (), "unseen", "never seen", remark),)
        masses: dict[int, float] = {}  # both forms may begin with one token
        forms = zip(self.groups.tokens[:, word], self.groups.shares[:, word], strict=True)
        for token, share in forms:
            masses[int(token)] = masses.get(int(token), 0.0) + float(share * self.counts[word])
        levels = (self._explain_token(token, mass) for token, mass in masses.items())
        return tuple(sorted(levels, key=lambda level: -level.contribution))

    def _explain_token(self, token: int, mass: float) -> LevelExplanation:
        chosen, total = float(self.of_tokens[token]), float(self.totals[token])
        members = (self.groups.tokens == token).any(axis=0) & (self.counts > 0)
        count, spelled = int(members.sum()), self.network.spell(token).replace(" ", "␣")
        shared = (
            f"The counts share that among the {count:,} words that begin with it, "
            f"and give this one {mass / total:.1%}."
            if count > 1
            else "No other word begins with it."
        )
        return LevelExplanation(
            order=1,
            context=(spelled,),
            status="seen",
            formula=f"{figure(chosen)} × {figure(mass)}/{figure(total)}",
            remark=f"The network gives the token “{spelled}” {figure(chosen)}. {shared}",
            contribution=chosen * mass / total,
            backoff_weight=1.0,  # a word's tokens are added, and none backs off to another
            context_count=count,
        )


def interpolate(mixed: MixedPrediction, neural: NeuralPrediction, weight: float) -> NextToken:
    """`weight` is the network's, given that a word comes next, as for the mixture's own sources."""
    is_word, counts = neural.groups.is_word, neural.counts
    odds = weight / max(neural.word_share, _LEAST_WORD_SHARE)
    weight = odds / (odds + (1 - weight) / max(counts.sum(where=is_word), _LEAST_WORD_SHARE))
    parts = [(source, (1 - weight) * share, part) for source, share, part in mixed.parts]
    whole = MixedPrediction(mixed.context, [*parts, (neural, float(weight), neural)])
    of_tokens = (1 - weight) * counts + weight * neural.probabilities()
    return NextToken(whole, DenseTopK(of_tokens, is_word))
