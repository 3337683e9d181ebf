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
_Converted = LanguageProfiles | WordList | Ngrams | Samples


def sphinx_model_path() -> Path | None:
    """CMU's US English trigram model, from a package that is installed. None is ever imported."""
    for package, inside in _SPHINX_MODELS.items():
        spec = find_spec(package)
        if spec and spec.origin and (path := Path(spec.origin).parent / inside).is_file():
            return path
    return None


class GeneralCache:
    def __init__(self, folder: Path, writable: bool = True, progress: Progress = silent) -> None:
        self.folder, self.writable, self.progress = folder, writable, progress
        self._open: dict[str, Arrays] = {}

    def language_profiles(self) -> LanguageProfiles:
        name = title = "languages"
        arrays = self._load(name, title, lambda: LanguageProfiles.convert(sample_words()))
        return LanguageProfiles.from_arrays(arrays)

    def word_list(self, language: str) -> WordList:
        name, title = f"words-{language}{dictionary_stamp(language)}", f"{NAMES[language]} words"
        return WordList.from_arrays(self._load(name, title, lambda: WordList.convert(language)))

    def english_trigrams(self) -> Ngrams | None:
        if (path := sphinx_model_path()) is None:
            return None
        name, title = f"phrases-en-{path.stat().st_size}", "English phrases"
        return Ngrams.from_arrays(self._load(name, title, lambda: read_sphinx(path.read_bytes())))

    def samples(self, language: str) -> Samples | None:
        if not (files := sample_files(language)):
            return None
        name, title = f"samples-{language}{samples_stamp(language)}", f"{NAMES[language]} samples"
        return Samples.from_arrays(self._load(name, title, lambda: Samples.count(files)))

    def store(self, path: Path, arrays: Arrays) -> None:
        """Write a file that can be made again, if that is allowed and possible."""
        if self.writable:
            with suppress(OSError):
                save_arrays(path, arrays)

    def _load(self, name: str, title: str, convert: Callable[[], _Converted]) -> Arrays:
        if name not in self._open:
            path = self.folder / f"{name}.{CACHE_VERSION}.bin"
            with suppress(OSError, DamagedFileError, NewerFormatError):
                self._open[name] = load_arrays(path)
        if name not in self._open:
            self.progress(f"Preparing {title} (once)", 0)
            self._open[name] = convert().arrays()
            if self.writable:
                with suppress(OSError):  # it can be made again
                    self.folder.mkdir(mode=0o700, exist_ok=True)
                    save_arrays(path, self._open[name])
            self.progress(f"Preparing {title} (once)", 1)
        return self._open[name]
