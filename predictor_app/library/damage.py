"""Checks a model's files for damage, and tells the user how to rebuild it."""

import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lm.errors import DamagedFileError, NewerFormatError, PredictorError
from lm.storage.container import read_container
from predictor_app.library.home import MANIFEST
from predictor_app.library.manifest import SAMPLE_MODEL, Manifest
from predictor_app.library.sources import SourceList


@dataclass(frozen=True)
class ModelCondition:
    """The parts of a model that can still be read."""

    manifest: Manifest | None = None
    sources: SourceList | None = None  # None if either the list or the stored text is damaged
    is_whole: bool = False


def check_model(name: str, folder: Path) -> ModelCondition:
    """Check every file of a model. One from a newer release is refused."""
    if not (folder / MANIFEST).exists():
        return ModelCondition()
    try:
        return _check_files(folder)
    except NewerFormatError as error:
        raise model_error(error, name, folder) from error


def _check_files(folder: Path) -> ModelCondition:
    manifest = None
    with suppress(DamagedFileError):
        manifest = Manifest.read(folder)
    is_whole = manifest is not None
    for path in [] if manifest else folder.glob("*.sources.bin"):
        with suppress(DamagedFileError):
            manifest = Manifest.from_values(SourceList(path).manifest_copy)
    if manifest is None:
        return ModelCondition()
    present = set(folder.glob(f"{manifest.generation}.*.bin"))
    intact = set(filter(_is_intact, present))
    ngrams, sources, text = (manifest.file(folder, kind) for kind in ("ngrams", "sources", "text"))
    has_text = {sources, text} <= intact
    is_whole &= intact == present and has_text and ngrams in intact
    return ModelCondition(manifest, SourceList(sources) if has_text else None, is_whole)


def _is_intact(path: Path) -> bool:
    try:
        read_container(path)
    except (DamagedFileError, FileNotFoundError):
        return False
    return True


def model_error(error: PredictorError, name: str, folder: Path) -> PredictorError:
    """Reword an error about one file so that it names the model and the remedy."""
    if isinstance(error, NewerFormatError):
        return NewerFormatError(
            f"Model {name!r} is from a newer release ({error}). Upgrade predictor to open it."
        )
    manifest, quoted = check_model(name, folder).manifest, shlex.quote(name)
    if manifest and manifest.imported_from:
        command = f"import {shlex.quote(manifest.imported_from)} --name {quoted}"
    elif manifest or name == SAMPLE_MODEL:
        command = f"models refresh {quoted}"
    else:
        command = f"train PATH --name {quoted}"
    return DamagedFileError(
        f"Model {name!r} is damaged: {error}.\nRebuild it with: predictor {command}"
    )
