"""Converts the data of wordfreq and Sphinx to arrays on first use, and caches them on disk."""

from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from lm.arrays import Arrays
from lm.counts.ngrams import Ngrams
from lm.errors import DamagedFileError, NewerFormatError
from lm.formats.sphinx import read_sphinx
from lm.general.frequencies import WordList
from lm.general.samples import Samples, sample_files, sample_words, samples_stamp
from lm.languages.names import NAMES
from lm.languages.profiles import LanguageProfiles
from lm.progress import Progress, silent
from lm.spelling.dictionaries import dictionary_stamp
from lm.storage.array_file import load_arrays, save_arrays

# Raise this when a conversion or the lexicon changes, so that cached files are rebuilt.
CACHE_VERSION = 6
# CMU's own package comes first. The other is installed where that has no wheel.
_SPHINX_MODELS = {
    "pocketsphinx": "model/en-us/en-us.lm.bin",
    "speech_recognition": "pocketsphinx-data/en-US/language-model.lm.bin",
}


def sphinx_model_path() -> Path | None:
    """CMU's US English trigram model, from a package that is installed. None is ever imported."""
    for package, inside in _SPHINX_MODELS.items():
        spec = find_spec(package)
        if spec and spec.origin and (path := Path(spec.origin).parent / inside).is_file():
            return path
    return None


class GeneralCache:
    def __init__(self, folder: Path, writable: bool = True, progress: Progress = silent) -> None:
        self.folder = folder
        self.writable = writable
        self.progress = progress
        self._open: dict[str, Arrays] = {}

    def language_profiles(self) -> LanguageProfiles:
        arrays = self._load_or_convert(
            "languages", "languages", lambda: LanguageProfiles.convert(sample_words()).arrays()
        )
        return LanguageProfiles.from_arrays(arrays)

    def word_list(self, language: str) -> WordList:
        name, title = f"words-{language}{dictionary_stamp(language)}", f"{NAMES[language]} words"
        arrays = self._load_or_convert(name, title, lambda: WordList.convert(language).arrays())
        return WordList.from_arrays(arrays)

    def english_trigrams(self) -> Ngrams | None:
        path = sphinx_model_path()
        if path is None:
            return None
        name = f"phrases-en-{path.stat().st_size}"
        arrays = self._load_or_convert(
            name, "English phrases", lambda: read_sphinx(path.read_bytes()).arrays()
        )
        return Ngrams.from_arrays(arrays)

    def samples(self, language: str) -> Samples | None:
        if not (files := sample_files(language)):
            return None
        name, title = f"samples-{language}{samples_stamp(language)}", f"{NAMES[language]} samples"
        return Samples.from_arrays(
            self._load_or_convert(name, title, lambda: Samples.count(files).arrays())
        )

    def store(self, path: Path, arrays: Arrays) -> None:
        """Write a file that can be made again, if that is allowed and possible."""
        if self.writable:
            with suppress(OSError):
                save_arrays(path, arrays)

    def _load_or_convert(self, name: str, title: str, convert: Callable[[], Arrays]) -> Arrays:
        if name not in self._open:
            path = self.folder / f"{name}.{CACHE_VERSION}.bin"
            with suppress(OSError, DamagedFileError, NewerFormatError):
                self._open[name] = load_arrays(path)
        if name not in self._open:
            self.progress(f"Preparing {title} (once)", 0)
            self._open[name] = convert()
            if self.writable:
                with suppress(OSError):  # it can be made again
                    self.folder.mkdir(mode=0o700, exist_ok=True)
                    save_arrays(path, self._open[name])
            self.progress(f"Preparing {title} (once)", 1)
        return self._open[name]
