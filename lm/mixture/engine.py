"""Everything about a model that is opened once, and then shared by any number of documents."""

from collections.abc import Sequence
from copy import copy
from threading import RLock
from typing import Self

from lm.counts.ngrams import Ngrams
from lm.mixture.interpolation import Mixture
from lm.mixture.lexicon import Lexicon
from lm.mixture.sources.ngram import OwnNgrams
from lm.mixture.sources.source import Source
from lm.mixture.top_k import SearchSpace
from lm.model.ngram_model import Model


class Engine:
    def __init__(
        self,
        ngrams: Ngrams,
        model: Model,
        lexicon: Lexicon | None = None,
        auxiliary: Sequence[Source] = (),
    ) -> None:
        """Without a lexicon and its auxiliary sources, the n-gram model answers alone."""
        self.ngrams = ngrams
        self.lexicon = lexicon or Lexicon.of_model(ngrams)
        self.auxiliary = auxiliary
        self.space = SearchSpace(self.lexicon.vocabulary)
        # The sources and the search space have scratch arrays, so documents take turns.
        self.lock = RLock()
        self._mix(model)

    @property
    def language(self) -> str:
        """Empty if it is not known."""
        return self.lexicon.language or self.ngrams.tokenizer.language

    def with_model(self, model: Model) -> Self:
        """The same counts under another method or order. It shares all the large arrays."""
        if model is self.own.model:
            return self
        engine = copy(self)
        engine._mix(model)
        return engine

    def _mix(self, model: Model) -> None:
        self.own = OwnNgrams(model, self.lexicon.model_ids)
        self.mixture = Mixture([self.own, *self.auxiliary])
