"""Replaces a model atomically, under a lock, and deletes the files that are no longer used."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from lm.errors import PredictorError
from lm.progress import Progress, silent
from lm.storage.atomic import remove_abandoned
from lm.storage.container import write_container
from predictor_app.library.home import MANIFEST, Home, checked_name
from predictor_app.library.manifest import Manifest
from predictor_app.library.sources import SourceList, TrainingSource


def new_generation() -> str:
    return os.urandom(4).hex()


@contextmanager
def locked_model(home: Home, name: str, progress: Progress = silent) -> Iterator[Path]:
    """Lock a model and yield its folder. Unused files are deleted on entry and on exit."""
    folder = home.model_folder(name)
    with home.lock(_lock_name(name), lambda: progress("Waiting for another training", 0)):
        _remove_unused_files(folder)
        try:
            yield folder
        finally:
            _remove_unused_files(folder)


def commit(folder: Path, manifest: Manifest, sources: Iterable[TrainingSource] = ()) -> None:
    """Call within `locked_model`, once the arrays are saved. This replaces the earlier model."""
    # With a copy of the manifest, from which a damaged one is restored.
    body = SourceList.of(sources).body
    write_container(manifest.file(folder, "sources"), asdict(manifest), [body])
    manifest.write(folder)


def remove_leftovers(home: Home) -> None:
    """Delete the files that killed processes left behind, in every model that is not locked."""

    def give_up() -> None:
        raise TimeoutError

    remove_abandoned(home.path)
    remove_abandoned(home.path / "general")
    for folder in (home.path / "models").glob("*/"):
        if not (home.path / "locks" / f"model-{folder.name}.lock").exists():
            continue  # no trainer of ours was ever there
        # Another model that is busy or broken is no concern of the caller's.
        with suppress(PredictorError, OSError), home.lock(_lock_name(folder.name), give_up):
            _remove_unused_files(folder)


def _lock_name(name: str) -> str:
    return f"model-{checked_name(name)}"


def _remove_unused_files(folder: Path) -> None:
    remove_abandoned(folder)
    try:
        keep = f"{Manifest.read(folder).generation}." if (folder / MANIFEST).exists() else "/"
    except PredictorError:
        return  # the manifest is damaged or newer, so any file may still be needed
    with suppress(OSError):  # Windows can't delete an open file; a later call will
        for path in folder.glob(f"{'[0-9a-f]' * 8}.*.bin"):
            if not path.name.startswith(keep):
                path.unlink()
        folder.rmdir()  # only if that left it empty
