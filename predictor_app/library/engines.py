"""Opens the engines of a stored model, each once, for all the views of that model."""

from functools import cached_property
from pathlib import Path

from lm.general.cache import GeneralCache
from lm.languages.sentence import SentenceLanguage
from lm.mixture.auxiliary import auxiliary_sources
from lm.mixture.engine import Engine
from lm.mixture.languages import Languages
from lm.mixture.lexicon import Lexicon
from lm.mixture.sources.longest_match import LongestMatch
from lm.model.ngram_model import Model
from predictor_app.library.stored import StoredModel


class Engines:
    def __init__(self, stored: StoredModel, cache: GeneralCache) -> None:
        self._stored, self._cache = stored, cache
        self._latest: dict[bool, Engine] = {}  # by whether it mixes in other sources

    def engine(self, model: Model, is_mixed: bool) -> Engine:
        if is_mixed in self._latest:
            engine = self._latest[is_mixed].with_model(model)
        elif is_mixed:
            engine = _mixed(self._stored, self._cache, model, self._stored.lexicon(self._cache))
        else:
            engine = Engine(
                self._stored.ngrams, model, is_users=not self._stored.manifest.is_sample
            )
        self._latest[is_mixed] = engine
        return engine

    @cached_property
    def languages(self) -> Languages | None:
        """None for a model that has no general sources."""
        stored, cache = self._stored, self._cache  # `open_engine` must not hold `self` in a cycle
        if not stored.manifest.has_general_sources:
            return None

        def open_engine(language: str) -> Engine:
            lexicon = stored.lexicon(cache, language)
            return _mixed(stored, cache, Model(stored.ngrams.table), lexicon)

        trained = stored.manifest.languages
        identifier = SentenceLanguage(cache.language_profiles(), trained)
        return Languages(trained, stored.lexicons.__contains__, identifier, open_engine)


def _mixed(stored: StoredModel, cache: GeneralCache, model: Model, lexicon: Lexicon) -> Engine:
    trigrams = None if lexicon.from_phrases is None else cache.english_trigrams()
    if not stored.manifest.has_general_sources:
        index, samples = None, None
    else:
        index, samples = stored.match_index(cache), cache.samples(lexicon.language)
    files = stored.sources
    recall = LongestMatch(index, lexicon.model_ids, lambda at: Path(files[at].path).name)
    sources = auxiliary_sources(lexicon, trigrams, recall)
    return Engine(stored.ngrams, model, lexicon, sources, samples, not stored.manifest.is_sample)
