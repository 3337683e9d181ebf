"""Opens a model's files: its n-grams, sources, training text and lexicon."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lm.arrays import Ints
from lm.corpus.match_index import MatchIndex
from lm.corpus.stored_text import StoredText
from lm.counts.ngrams import Ngrams
from lm.counts.numbered_text import Unigrams
from lm.errors import DamagedFileError, NewerFormatError, PredictorError
from lm.general.cache import CACHE_VERSION, GeneralCache, sphinx_model_path
from lm.general.samples import samples_stamp
from lm.languages.sentence import SCRIPT_OF
from lm.mixture.lexicon import Lexicon
from lm.model.ngram_model import Model
from lm.spelling.dictionaries import dictionary_stamp
from lm.storage.array_file import load_arrays
from predictor_app.library.damage import model_error
from predictor_app.library.manifest import Manifest
from predictor_app.library.sources import SourceList


@dataclass
class StoredModel:
    """An open model. Its arrays are memory-mapped, so they outlast a retraining's new files."""

    name: str
    folder: Path
    manifest: Manifest
    ngrams: Ngrams
    sources: SourceList
    text: StoredText | None  # None if imported
    lexicons: dict[str, Lexicon]  # by language: those that are open

    @cached_property
    def model(self) -> Model:
        """Under the default method."""
        return Model(self.ngrams.table)

    def lexicon(self, cache: GeneralCache, language: str) -> Lexicon:
        """One that is not stored yet is made."""
        if self.text is None or not self.manifest.has_general_sources:
            return Lexicon.of_model(self.ngrams)
        if language not in self.lexicons:
            path = lexicon_file(self.folder, self.manifest, language)
            try:
                self.lexicons[language] = Lexicon.from_arrays(load_arrays(path))
            except (OSError, DamagedFileError):
                own, tokens = self.ngrams.unigrams(), self.text.tokens()
                self.lexicons[language] = made_lexicon(own, tokens, self.manifest, language, cache)
                cache.store(path, self.lexicons[language].arrays())
        return self.lexicons[language]

    def match_index(self, cache: GeneralCache) -> MatchIndex | None:
        if self.text is None or self.manifest.is_sample or not self.manifest.has_general_sources:
            return None
        path = index_file(self.folder, self.manifest)
        try:
            return MatchIndex(self.text, **load_arrays(path))
        except (OSError, PredictorError):
            index = MatchIndex.build(self.text)
        cache.store(path, index.arrays())
        return index

    def own_lexicons(self, cache: GeneralCache) -> list[Lexicon]:
        return [self.lexicon(cache, language) for language in self.manifest.languages or [""]]


def made_lexicon(
    own: Unigrams,
    tokens: Ints,
    manifest: Manifest,
    language: str,
    cache: GeneralCache,
    earlier: Lexicon | None = None,
) -> Lexicon:
    from lm.mixture.lexicon_builder import build_lexicon

    teaches = language in manifest.languages and not manifest.is_sample
    languages, samples = _with_rivals(language, manifest), cache.samples(language)
    return build_lexicon(own, tokens if teaches else None, languages, cache, samples, earlier)


def _with_rivals(language: str, manifest: Manifest) -> list[str]:
    """The model's other language in the same script tells which of the user's words are foreign."""
    alike = (code for code in manifest.languages if SCRIPT_OF[code] == SCRIPT_OF[language])
    return list(dict.fromkeys([language, *alike]))[:2]


def lexicon_file(folder: Path, manifest: Manifest, language: str) -> Path:
    """Its name changes with whatever it was made from."""
    phrases = sphinx_model_path() if language == "en" else None
    size = phrases.stat().st_size if phrases else 0
    stamp = dictionary_stamp(*_with_rivals(language, manifest))
    made_from = f"{CACHE_VERSION}-{size}{stamp}{samples_stamp(language)}"
    return manifest.file(folder, f"lexicon-{language}-{made_from}")


def index_file(folder: Path, manifest: Manifest) -> Path:
    return manifest.file(folder, "recall-1")


def open_model(name: str, folder: Path) -> StoredModel:
    try:
        manifest = Manifest.read(folder)
        while True:
            try:
                return _open_files(name, folder, manifest)
            except FileNotFoundError as error:
                previous, manifest = manifest, Manifest.read(folder)
                if manifest == previous:  # otherwise a trainer has just replaced the files
                    raise DamagedFileError("one of its files is missing") from error
    except (DamagedFileError, NewerFormatError) as error:
        raise model_error(error, name, folder) from error


def _open_files(name: str, folder: Path, manifest: Manifest) -> StoredModel:
    lexicons = {}
    for language in manifest.languages:
        with suppress(FileNotFoundError):
            arrays = load_arrays(lexicon_file(folder, manifest, language))
            lexicons[language] = Lexicon.from_arrays(arrays)
    ngrams = Ngrams.from_arrays(load_arrays(manifest.file(folder, "ngrams")))
    sources = SourceList.read(manifest.file(folder, "sources"))
    text = None
    if not manifest.imported_from:
        text = StoredText.from_arrays(load_arrays(manifest.file(folder, "text")))
    return StoredModel(name, folder, manifest, ngrams, sources, text, lexicons)
