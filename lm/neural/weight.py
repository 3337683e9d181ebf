"""The network's weight beside the counts, by EM on the last words typed.

It depends on the text alone, and not on which of its words were asked about, so results repeat.
"""

import re
from collections.abc import Sequence

import numpy as np

from lm.languages.sentence import script_of
from lm.mixture.engine import Engine
from lm.mixture.history import IncrementalReader, OpenVocabulary
from lm.mixture.sources.source import Context
from lm.mixture.top_k import TopK
from lm.neural.first_tokens import FirstTokens
from lm.neural.transformer import Distribution

OBSERVED_WORDS = 32
# The weight before any word is observed, how many words that counts as, and the power of the
# counts' certainty that stays with them.
# `benchmarks/fit_neural_weight.py` fits them on training text.
PRIORS = {"en": (0.95, 2.0, 2), "": (0.4, 2.0, 1)}
_EM_ROUNDS = 20
_WORD = re.compile(r"(?<=\S) ([^\W\d_]+(?:['’][^\W\d_]+)*)(?=[\s.,;:!?])")


def adapted_weight(ratios: Sequence[float], prior: float, prior_words: float) -> float:
    """Each ratio is the network's probability for a typed word over that of the counts."""
    weight, observed = prior, np.array(ratios)
    for _ in range(_EM_ROUNDS):
        posteriors = weight * observed / (weight * observed + 1 - weight)
        weight = (float(posteriors.sum()) + prior * prior_words) / (len(observed) + prior_words)
    return weight


class TrackRecord:
    """How the network and the counts did on the last words of one document."""

    def __init__(self, engine: Engine, first_tokens: FirstTokens) -> None:
        self.engine, self.first_tokens = engine, first_tokens
        self._words = OpenVocabulary(engine.lexicon.vocabulary, engine.ngrams.tokenizer)
        self._reader = IncrementalReader(self._words)
        self._ratios: dict[tuple[str, str], float | None] = {}  # by the text before, and the word

    def predict(self, window: str, script: str) -> tuple[Distribution, list[float]]:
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
            sources = engine.mixture.sources
            predicted = engine.mixture.predict(Context(self._words, history))
            mixed = predicted.mixed(sources, np.ones(len(sources)))
            counts = TopK(engine.space, mixed)
            totals = [counts.of_tokens(ids).dot(first.shares[forms, ids]) for forms, ids in groups]
        if min(totals) <= 0:
            return None
        ratio = (first.shares[:, word] * of_tokens[tokens[:, word]] / totals).sum()
        to_words = sum(weight * part.word_share for _, weight, part in mixed.parts)
        return float(ratio * to_words / max(of_tokens[first.begins_word[1]].sum(), 1e-30))
