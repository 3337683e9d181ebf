"""A model's files, opened."""

import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lm.counting import sample_sentences
from lm.errors import DamagedFileError, NewerFormatError, PredictorError
from lm.general.shelf import RECIPE, Shelf, sphinx_model_path
from lm.lexicon import CLASS_TOKENS, Lexicon
from lm.ngrams import Ngrams
from lm.storage import Bundle, load_bundle, save_bundle
from predictor_app.library.manifest import SAMPLE_MODEL, Manifest
from predictor_app.library.sources import StoredText


@dataclass
class StoredModel:
    """Its arrays are mapped, so it stays whole while a trainer replaces its files."""

    name: str
    folder: Path
    manifest: Manifest
    ngrams: Ngrams
    text: StoredText | None  # None if imported
    saved_lexicon: Lexicon | None

    def lexicon(self, shelf: Shelf) -> Lexicon:
        """The lexicon is made again if the general sources have changed since training."""
        if self.text is None or self.manifest.tokenized:
            return Lexicon.of_model(self.ngrams)
        if self.saved_lexicon is None:
            self.saved_lexicon = build_lexicon(self.manifest, self.ngrams, self.text, shelf)
            if shelf.writable:
                with suppress(OSError):  # it is only a cache
                    path = lexicon_file(self.folder, self.manifest)
                    save_bundle(path, Bundle({}, self.saved_lexicon.arrays()))
        return self.saved_lexicon


def build_lexicon(manifest: Manifest, ngrams: Ngrams, text: StoredText, shelf: Shelf) -> Lexicon:
    stream = sample_sentences(text.tokens(), CLASS_TOKENS)
    return Lexicon.build(ngrams, stream, manifest.languages, shelf, shelf.progress)


def lexicon_file(folder: Path, manifest: Manifest) -> Path:
    phrases = sphinx_model_path() if "en" in manifest.languages else None
    return manifest.file(folder, f"lexicon-{RECIPE}-{phrases.stat().st_size if phrases else 0}")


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
        raise explained(error, name, folder) from error


def _open_files(name: str, folder: Path, manifest: Manifest) -> StoredModel:
    lexicon = None
    with suppress(FileNotFoundError):
        lexicon = Lexicon.from_arrays(load_bundle(lexicon_file(folder, manifest)).arrays)
    ngrams = Ngrams.from_arrays(load_bundle(manifest.file(folder, "ngrams")).arrays)
    text = None if manifest.imported_from else load_text(folder, manifest)
    return StoredModel(name, folder, manifest, ngrams, text, lexicon)


def load_text(folder: Path, manifest: Manifest) -> StoredText:
    return StoredText.from_arrays(load_bundle(manifest.file(folder, "text")).arrays)


def salvage(folder: Path) -> tuple[Manifest | None, StoredText | None]:
    """What is left of a damaged model. Its arrays hold a copy of the manifest."""
    manifest = text = None
    with suppress(DamagedFileError, FileNotFoundError):
        manifest = Manifest.read(folder)
    for path in [] if manifest else sorted(folder.glob("*.bin")):
        with suppress(DamagedFileError):
            if facts := load_bundle(path).facts:
                manifest = Manifest.from_values(facts)
    if manifest:
        with suppress(DamagedFileError, FileNotFoundError):
            text = load_text(folder, manifest)
    return manifest, text


def explained(error: PredictorError, name: str, folder: Path) -> PredictorError:
    """The error of one file, as an error of its model, with the remedy."""
    if isinstance(error, NewerFormatError):
        return NewerFormatError(
            f"Model {name!r} is from a newer release ({error}). Upgrade predictor to open it."
        )
    manifest, quoted = salvage(folder)[0], shlex.quote(name)
    if manifest and manifest.imported_from:
        command = f"import {shlex.quote(manifest.imported_from)} --name {quoted}"
    elif manifest or name == SAMPLE_MODEL:
        command = f"models refresh {quoted}"
    else:
        command = f"train PATH --name {quoted}"
    return DamagedFileError(
        f"Model {name!r} is damaged: {error}.\nRebuild it with: predictor {command}"
    )
