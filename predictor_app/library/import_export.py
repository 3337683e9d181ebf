"""Imports ARPA and Sphinx files, and files of counts, as models."""

from pathlib import Path

from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.formats import sphinx
from lm.formats.count_file import read_counts
from lm.formats.files import contents, read_model, text_lines
from lm.progress import Progress, silent
from lm.storage.array_file import save_arrays
from predictor_app.documents.text import guess_encoding
from predictor_app.library.damage import check_model
from predictor_app.library.home import Home
from predictor_app.library.manifest import Manifest
from predictor_app.library.saving import commit, locked_model, new_generation


def import_model(
    home: Home,
    name: str,
    path: Path,
    progress: Progress = silent,
    encoding: str | None = None,
    is_counts: bool = False,
) -> Manifest:
    """Store the file as a model. It may replace only another imported one."""
    home.model_folder(name)
    if not path.is_file():
        raise PredictorError(f"There is no file at {str(path)!r}.")
    with locked_model(home, name, progress) as folder:
        earlier = check_model(name, folder).manifest
        if earlier and not earlier.imported_from:
            raise PredictorError(f"A trained model is called {name!r}. Use another --name.")
        try:
            ngrams = _read(path, progress, encoding, is_counts)
        except PredictorError as error:
            raise PredictorError(f"Can't import {path.name}: {error}.") from error
        manifest = Manifest(
            new_generation(),
            ngrams.table.trie.order,
            tokenized=True,
            vocabulary=int(ngrams.vocabulary.is_word.sum()),
            imported_from=str(path.absolute()),
            conventions=ngrams.table.conventions,
            from_counts=is_counts,
        )
        save_arrays(manifest.file(home.folder("models", folder.name), "ngrams"), ngrams.arrays())
        commit(folder, manifest)
    return manifest


def _read(path: Path, progress: Progress, encoding: str | None, is_counts: bool) -> Ngrams:
    data = contents(path)
    codec = encoding or ("ascii" if data.startswith(sphinx.MAGIC) else guess_encoding(data))
    return read_counts(text_lines(data, codec)) if is_counts else read_model(data, codec, progress)
