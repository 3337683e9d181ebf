"""Everything about a model that is opened once, and then shared by any number of documents."""

from collections.abc import Sequence
from copy import copy
from threading import RLock
from typing import Self

from lm.counts.ngrams import Ngrams
from lm.explanation import EVERYDAY_SOURCE
from lm.general.samples import Samples
from lm.mixture.interpolation import Mixture
from lm.mixture.lexicon import IdMap, Lexicon
from lm.mixture.sources.ngram import EverydayNgrams, OwnNgrams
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
        samples: Samples | None = None,
        is_users: bool = True,
    ) -> None:
        """Without a lexicon and its auxiliary sources, the n-gram model answers alone.

        A model that is not the user's is left out of a mixture, where the `samples` stand for it.
        """
        self.ngrams = ngrams
        self.lexicon = lexicon or Lexicon.of_model(ngrams)
        self.auxiliary, self.samples, self.is_users = auxiliary, samples, is_users
        self.sample_ids = None
        if samples and self.lexicon.from_samples is not None:
            self.sample_ids = IdMap(self.lexicon.from_samples, self.lexicon.vocabulary)
        self.space = SearchSpace(self.lexicon.vocabulary)
        # The sources and the search space have scratch arrays, so documents take turns.
        self.lock = RLock()
        self._view: Self | None = None  # the last that `with_model` made
        self._mix(model)

    @property
    def language(self) -> str:
        """Empty if it is not known."""
        return self.lexicon.language or self.ngrams.tokenizer.language

    def with_model(self, model: Model) -> Self:
        """The same counts under another method or order. It shares all the large arrays."""
        if model is self.own.model:
            return self
        if self._view is None or self._view.own.model is not model:
            view = copy(self)
            view._view = None
            view._mix(model)
            self._view = view
        return self._view

    def _mix(self, model: Model) -> None:
        self.own = OwnNgrams(model, self.lexicon.model_ids)
        self.everyday = None
        if self.samples and self.sample_ids:
            self.everyday = EverydayNgrams(self.samples.ngrams.counts, self.sample_ids, model)
        own = self.own if self.is_users or not self.auxiliary else None
        if not self.is_users:
            self.own.name = EVERYDAY_SOURCE
        self.counted = [source for source in (own, self.everyday) if source]
        self.mixture = Mixture([*self.counted, *self.auxiliary])
