"""Mixes the network into a prediction, as a stage after the mixture.

Inside the mixture it would be asked about each of the many positions that adapt the weights.
Its own weight depends on the text alone, not on which words were asked about, so results repeat.
"""

import re
from collections.abc import Sequence

import numpy as np

from lm.languages.sentence import SCRIPT_OF, script_of
from lm.mixture.document import NextToken
from lm.mixture.engine import Engine
from lm.mixture.history import IncrementalReader, OpenVocabulary
from lm.mixture.sources.source import Context
from lm.mixture.top_k import TopK
from lm.neural.first_tokens import FirstTokens
from lm.neural.source import NeuralPrediction, interpolate
from lm.neural.transformer import Distribution
from lm.suggest.rescoring import Query

OBSERVED_WORDS = 32
_WORD = re.compile(r"(?<=\S) ([^\W\d_]+(?:['’][^\W\d_]+)*)(?=[\s.,;:!?])")
# The weight before any word is observed, how many words that counts as, and the power of the
# counts' certainty that stays with them.
# `benchmarks/fit_neural_weight.py` fits them on training text.
PRIORS = {"en": (0.95, 2.0, 2), "": (0.4, 2.0, 1)}
_EM_ROUNDS = 20


class NeuralStage:
    """Follows one document on one engine. Use it from one thread at a time."""

    def __init__(self, engine: Engine, first_tokens: FirstTokens) -> None:
        self.engine, self.first_tokens = engine, first_tokens
        self._words = OpenVocabulary(engine.lexicon.vocabulary, engine.ngrams.tokenizer)
        self._reader = IncrementalReader(self._words)
        self._ratios: dict[tuple[str, str], float | None] = {}  # by the text before, and the word

    def __call__(self, query: Query) -> NextToken:
        neural, ratios = self.predict(query)
        prior, prior_words, power = PRIORS.get(query.language, PRIORS[""])
        weight = adapted_weight(ratios, prior, prior_words)
        return interpolate(query.mixed, neural, weight * (1 - certainty(neural) ** power))

    def predict(self, query: Query) -> tuple[NeuralPrediction, list[float]]:
        """The network's prediction, and how it did on the last words."""
        network = self.first_tokens.network
        window = network.window(query.text)
        of_tokens, ratios = self._observe(window, SCRIPT_OF.get(query.language, ""))
        groups = self.first_tokens.groups(query.new, window.endswith(" "), query.opens_sentence)
        counts = query.top_k.of_all(len(groups.is_word))
        return NeuralPrediction(network, of_tokens, groups, counts), ratios

    def _observe(self, window: str, script: str) -> tuple[Distribution, list[float]]:
        """The network's distribution after `window`, and the ratios of its words in `script`."""
        found = [match for match in _WORD.finditer(window) if script in ("", script_of(match[1]))]
        places = [(window[: match.start()], match[1]) for match in found[-OBSERVED_WORDS:]]
        new = [place for place in places if place not in self._ratios]
        texts = [*(before for before, _ in new), window.rstrip(" ")]
        *earlier, last = self.first_tokens.network.predict(texts)
        for place, of_tokens in zip(new, earlier, strict=True):
            self._ratios[place] = None if of_tokens is None else self._ratio(*place, of_tokens)
        ratios = [ratio for place in places if (ratio := self._ratios[place]) is not None]
        # Some more are kept than are needed, for a cursor that goes back a little.
        self._ratios = dict([*self._ratios.items()][-4 * OBSERVED_WORDS :])
        assert last is not None
        return last, ratios

    def _ratio(self, before: str, form: str, of_tokens: Distribution) -> float | None:
        """None for a word outside the lexicon. Both sides are given that a word comes next."""
        engine, first = self.engine, self.first_tokens
        word = engine.lexicon.vocabulary.id(engine.ngrams.tokenizer.fold(form))
        if not word:
            return None
        tokens = first.table[1]
        groups = [(tokens == token).nonzero() for token in tokens[:, word]]
        history, _ = self._reader.read(f"{before} {form}", drop_last=True)
        with engine.lock:
            mixed = engine.mixture.predict(Context(self._words, history)).mixed()
            counts = TopK(engine.space, mixed)
            totals = [counts.of_tokens(ids).dot(first.shares[forms, ids]) for forms, ids in groups]
        if min(totals) <= 0:
            return None
        ratio = (first.shares[:, word] * of_tokens[tokens[:, word]] / totals).sum()
        to_words = sum(weight * part.word_share for _, weight, part in mixed.parts)
        return float(ratio * to_words / max(of_tokens[first.begins_word[1]].sum(), 1e-30))


def certainty(neural: NeuralPrediction) -> float:
    """How sure the counts are of their first word. The surer, the more weight stays with them,
    so that the user's own names and phrases keep their places.
    """
    counts, is_word = neural.counts, neural.groups.is_word
    return float(counts.max(where=is_word, initial=0) / max(counts.sum(where=is_word), 1e-30))


def adapted_weight(ratios: Sequence[float], prior: float, prior_words: float) -> float:
    """Each ratio is the network's probability for a typed word over that of the counts."""
    weight, observed = prior, np.array(ratios)
    for _ in range(_EM_ROUNDS):
        posteriors = weight * observed / (weight * observed + 1 - weight)
        weight = (float(posteriors.sum()) + prior * prior_words) / (len(observed) + prior_words)
    return weight
