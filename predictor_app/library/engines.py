"""Opens the engines of a stored model, each once, for all the views of that model."""

from functools import cached_property
from pathlib import Path

from lm.corpus.match_index import MatchIndex
from lm.general.cache import GeneralCache
from lm.languages.sentence import SentenceLanguage
from lm.mixture.auxiliary import auxiliary_sources
from lm.mixture.engine import Engine
from lm.mixture.languages import Languages
from lm.mixture.lexicon import Lexicon
from lm.mixture.sources.longest_match import LongestMatch
from lm.model.ngram_model import Model
from predictor_app.library.stored import StoredModel, lexicon_file


class Engines:
    def __init__(self, stored: StoredModel, cache: GeneralCache) -> None:
        self._stored, self._cache = stored, cache
        self._latest: dict[bool, Engine] = {}  # by whether it mixes in other sources
        self.waits = True  # for the first language's sources; an editor must not

    def engine(self, model: Model, is_mixed: bool) -> Engine:
        stored, languages = self._stored, self.languages if is_mixed else None
        if languages:
            first = stored.manifest.languages[0]
            engine = languages.engine(first, wait=True) if self.waits else languages.soonest(first)
            assert engine
            return engine.with_model(model)
        if is_mixed in self._latest:
            engine = self._latest[is_mixed].with_model(model)
        elif is_mixed:
            engine = EngineOpener(stored, self._cache).mixed(Lexicon.of_model(stored.ngrams), model)
        else:
            engine = Engine(stored.ngrams, model, is_users=not stored.manifest.is_sample)
        self._latest[is_mixed] = engine
        return engine

    @cached_property
    def languages(self) -> Languages | None:
        """None for a model that has no general sources."""
        manifest = self._stored.manifest
        if not manifest.has_general_sources:
            return None
        trained, profiles = manifest.languages, self._cache.language_profiles()
        identifier = SentenceLanguage(profiles, trained, not manifest.is_sample)
        return Languages(trained, identifier, EngineOpener(self._stored, self._cache))


class EngineOpener:
    def __init__(self, stored: StoredModel, cache: GeneralCache) -> None:
        self._stored, self._cache = stored, cache

    def is_ready(self, language: str) -> bool:
        return lexicon_file(self._stored.folder, self._stored.manifest, language).exists()

    def whole(self, language: str) -> Engine:
        return self.mixed(self._stored.lexicon(self._cache, language))

    def stopgap(self, language: str) -> Engine | None:
        if (samples := self._cache.samples(language)) is None:
            return None
        return self.mixed(Lexicon.of_texts(self._stored.ngrams, samples.ngrams, language))

    def mixed(self, lexicon: Lexicon, model: Model | None = None) -> Engine:
        stored, cache = self._stored, self._cache
        trigrams = None if lexicon.from_phrases is None else cache.english_trigrams()
        samples = None if lexicon.from_samples is None else cache.samples(lexicon.language)
        files = stored.sources
        recall = LongestMatch(self._index, lexicon.model_ids, lambda at: Path(files[at].path).name)
        sources = auxiliary_sources(lexicon, trigrams, recall)
        is_users = not stored.manifest.is_sample
        return Engine(stored.ngrams, model or stored.model, lexicon, sources, samples, is_users)

    @cached_property
    def _index(self) -> MatchIndex | None:
        return self._stored.match_index(self._cache)
