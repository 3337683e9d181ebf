"""Imports ARPA and Sphinx files as models, and writes exported ones."""

import gzip
import io
import zlib
from collections.abc import Iterable
from pathlib import Path

from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.formats import sphinx
from lm.formats.arpa import read_arpa
from lm.progress import Progress, silent
from lm.storage.array_file import save_arrays
from lm.storage.atomic import atomic_write
from predictor_app.documents.limits import MAX_FILE_BYTES
from predictor_app.documents.text import guess_encoding
from predictor_app.library.damage import check_model
from predictor_app.library.home import Home
from predictor_app.library.manifest import Manifest
from predictor_app.library.saving import commit, locked_model, new_generation

MAX_MODEL_BYTES = 2 * MAX_FILE_BYTES  # unpacked


def import_model(
    home: Home, name: str, path: Path, progress: Progress = silent, encoding: str | None = None
) -> Manifest:
    """Store an ARPA or Sphinx file as a model. It may replace only another imported one."""
    home.model_folder(name)
    if not path.is_file():
        raise PredictorError(f"There is no file at {str(path)!r}.")
    with locked_model(home, name, progress) as folder:
        earlier = check_model(name, folder).manifest
        if earlier and not earlier.imported_from:
            raise PredictorError(f"A trained model is called {name!r}. Use another --name.")
        try:
            ngrams = _read(path, progress, encoding)
        except PredictorError as error:
            raise PredictorError(f"Can't import {path.name}: {error}.") from error
        manifest = Manifest(
            new_generation(),
            ngrams.table.trie.order,
            tokenized=True,
            vocabulary=int(ngrams.vocabulary.is_word.sum()),
            imported_from=str(path.absolute()),
        )
        save_arrays(manifest.file(home.folder("models", folder.name), "ngrams"), ngrams.arrays())
        commit(folder, manifest)
    return manifest


def _read(path: Path, progress: Progress, encoding: str | None) -> Ngrams:
    data = _contents(path)
    if data.startswith(sphinx.MAGIC):
        return sphinx.read_sphinx(data)
    codec = encoding or guess_encoding(data)
    lines = io.TextIOWrapper(
        io.BytesIO(data), "utf-8-sig" if codec == "utf-8" else codec, errors="replace"
    )
    return read_arpa(lines, progress)


def _contents(path: Path) -> bytes:
    too_large = PredictorError(f"it is larger than the limit of {MAX_MODEL_BYTES // 10**9} GB")
    if path.stat().st_size > MAX_MODEL_BYTES:
        raise too_large
    data = path.read_bytes()
    if not data.startswith(b"\x1f\x8b"):
        return data
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while block := file.read1(1 << 20):
                unpacked.write(block)
                if unpacked.tell() > MAX_MODEL_BYTES:
                    raise too_large
    except (OSError, EOFError, zlib.error) as error:
        line = unpacked.getvalue().count(b"\n") + 1
        raise PredictorError(f"line {line}: the gzip data is truncated or damaged") from error
    return unpacked.getvalue()


def write_model_file(path: Path, pieces: Iterable[str]) -> None:
    """Gzipped if the name ends in .gz. An earlier file stays until the new one is whole."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise PredictorError(f"Can't write {str(path)!r}: give a file in a folder that exists.")
    with atomic_write(path.resolve()) as file:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 4, file, mtime=0) as packed:
                packed.writelines(piece.encode() for piece in pieces)
        else:
            file.writelines(piece.encode() for piece in pieces)
