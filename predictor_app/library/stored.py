"""Opens a model's files: its n-grams, sources, training text and lexicon."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lm.arrays import Arrays, Ints, from_group, to_group
from lm.counts.ngrams import Ngrams
from lm.errors import DamagedFileError, NewerFormatError
from lm.general.cache import CACHE_VERSION, GeneralCache, sphinx_model_path
from lm.general.dictionaries import dictionary_stamp
from lm.general.languages import NAMES
from lm.mixture.lexicon import Lexicon
from lm.storage.array_file import load_arrays, save_arrays
from lm.text.corpus import Corpus, token_stream
from predictor_app.library.damage import model_error
from predictor_app.library.manifest import SAMPLE_ROOT, Manifest
from predictor_app.library.sources import SourceList


@dataclass(frozen=True)
class StoredText:
    """The training text, with secrets already hidden."""

    corpus: Corpus
    token_of_form: Ints

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        return cls(Corpus.from_arrays(from_group("corpus", arrays)), arrays["token_of_form"])

    def arrays(self) -> Arrays:
        return to_group("corpus", self.corpus.arrays()) | {"token_of_form": self.token_of_form}

    def tokens(self) -> Ints:
        return token_stream(self.corpus.sentences(), self.token_of_form, in_place=True)


@dataclass
class StoredModel:
    """An open model. Its arrays are memory-mapped, so they outlast a retraining's new files."""

    name: str
    folder: Path
    manifest: Manifest
    ngrams: Ngrams
    sources: SourceList
    text: StoredText | None  # None if imported
    saved_lexicon: Lexicon | None

    def lexicon(self, cache: GeneralCache) -> Lexicon:
        """The lexicon is made again if the general sources have changed since training."""
        if self.text is None or not self.manifest.has_general_sources:
            return Lexicon.of_model(self.ngrams)
        if self.saved_lexicon is None:
            self.saved_lexicon = self._built(self.manifest.languages, cache)
            _save_cache(lexicon_file(self.folder, self.manifest), self.saved_lexicon, cache)
        return self.saved_lexicon

    def other_lexicon(self, languages: tuple[str, ...], cache: GeneralCache) -> Lexicon:
        """The lexicon for languages of which the first is not among the model's own."""
        manifest = replace(self.manifest, languages=languages)
        path = lexicon_file(self.folder, manifest)
        path = path.with_suffix(f".{'-'.join(languages)}.bin")
        with suppress(OSError, DamagedFileError):
            return Lexicon.from_arrays(load_arrays(path))
        samples = SAMPLE_ROOT.location / NAMES[languages[0]].lower()
        examples = [file.read_text("utf-8") for file in sorted(samples.glob("*.txt"))]
        lexicon = self._built(languages, cache, examples)
        _save_cache(path, lexicon, cache)
        return lexicon

    def _built(
        self, languages: tuple[str, ...], cache: GeneralCache, examples: Sequence[str] = ()
    ) -> Lexicon:
        from lm.mixture.lexicon_builder import build_lexicon

        assert self.text is not None
        return build_lexicon(self.ngrams.unigrams(), self.text.tokens(), languages, cache, examples)


def _save_cache(path: Path, lexicon: Lexicon, cache: GeneralCache) -> None:
    if cache.writable:
        with suppress(OSError):  # it can be made again
            save_arrays(path, lexicon.arrays())


def lexicon_file(folder: Path, manifest: Manifest) -> Path:
    phrases = sphinx_model_path() if "en" in manifest.languages else None
    size = phrases.stat().st_size if phrases else 0
    # A model of format 1 keeps the lexicon that it was trained with, and so its answers.
    earlier = manifest.file(folder, f"lexicon-3-{size}")
    if manifest.token_format == 1 and earlier.exists():
        return earlier
    sources = f"{size}{dictionary_stamp(*manifest.languages)}"
    return manifest.file(folder, f"lexicon-{CACHE_VERSION}-{sources}")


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
    lexicon = None
    with suppress(FileNotFoundError):
        lexicon = Lexicon.from_arrays(load_arrays(lexicon_file(folder, manifest)))
    ngrams = Ngrams.from_arrays(load_arrays(manifest.file(folder, "ngrams")))
    sources = SourceList(manifest.file(folder, "sources"))
    text = None if manifest.imported_from else StoredText.load(manifest.file(folder, "text"))
    return StoredModel(name, folder, manifest, ngrams, sources, text, lexicon)
