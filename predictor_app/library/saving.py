"""Puts a new model in place all at once, and clears away what is not in use."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lm.errors import PredictorError
from lm.progress import Progress, silent
from lm.storage.atomic import remove_abandoned
from predictor_app.library.home import Home, checked_name
from predictor_app.library.manifest import MANIFEST, Manifest
from predictor_app.library.sources import SourceList, TrainingSource


def new_generation() -> str:
    return os.urandom(4).hex()


@contextmanager
def locked_model(home: Home, name: str, progress: Progress = silent) -> Iterator[Path]:
    """Be the only one to change a model. However that ends, only one generation stays."""
    folder = home.model_folder(name)
    with home.lock(_lock_name(name), lambda: progress("Waiting for another training", 0)):
        _remove_unused_files(folder)
        try:
            yield folder
        finally:
            _remove_unused_files(folder)


def commit(folder: Path, manifest: Manifest, sources: Iterable[TrainingSource] = ()) -> None:
    """Call within `locked_model`, once the arrays are saved. This replaces the earlier model."""
    SourceList.write(manifest.file(folder, "sources"), manifest, sources)
    manifest.write(folder)


class _BusyError(Exception):
    pass


def remove_leftovers(home: Home) -> None:
    """Delete what killed processes left, in every model that nobody is changing."""

    def give_up() -> None:
        raise _BusyError

    remove_abandoned(home.path)
    remove_abandoned(home.path / "general")
    for folder in (home.path / "models").glob("*/"):
        with suppress(_BusyError, PredictorError), home.lock(_lock_name(folder.name), give_up):
            _remove_unused_files(folder)


def _lock_name(name: str) -> str:
    return f"model-{checked_name(name)}"


def _remove_unused_files(folder: Path) -> None:
    remove_abandoned(folder)
    try:
        keep = f"{Manifest.read(folder).generation}." if (folder / MANIFEST).exists() else "/"
    except PredictorError:
        return  # damaged or newer: there is no telling what it needs
    with suppress(OSError):  # a file that is open elsewhere may have to wait for the next time
        for path in folder.glob("*.bin"):
            if not path.name.startswith(keep):
                path.unlink()
        folder.rmdir()  # only if that left it empty
