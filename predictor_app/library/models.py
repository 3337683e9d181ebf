"""The named models in a data directory."""

import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from lm.errors import DamagedFileError, NewerFormatError, PredictorError
from lm.progress import Progress, silent
from predictor_app.library.damage import check_model, model_error
from predictor_app.library.home import MANIFEST, Home, checked_name
from predictor_app.library.journal import Journal
from predictor_app.library.manifest import MODEL_FORMAT, SAMPLE_MODEL, Manifest
from predictor_app.library.preferences import Preferences
from predictor_app.library.saving import locked_model
from predictor_app.library.selection.changes import find_changes, is_deleted, with_refusals
from predictor_app.library.selection.learnable import Rule
from predictor_app.library.snippets import SnippetStore
from predictor_app.library.sources import Changes, TrainingSource

if TYPE_CHECKING:
    from lm.counts.ngrams import Ngrams
    from lm.general.cache import GeneralCache
    from predictor_app.library.stored import StoredModel


@dataclass(frozen=True)
class Entry:
    name: str
    is_active: bool
    size: int  # bytes on disk
    manifest: Manifest | None  # None if it can't be opened
    problem: str = ""


class Library:
    def __init__(self, home: Home | None = None) -> None:
        self.home = home or Home.default()
        self.preferences, self.snippets = Preferences(self.home), SnippetStore(self.home)
        self._journals: dict[str, Journal] = {}

    def names(self) -> list[str]:
        return self.home.model_names()

    def active(self) -> str:
        name = self.current_name(self.preferences.active_model() or SAMPLE_MODEL)
        return name if name in self.names() else SAMPLE_MODEL

    def current_name(self, name: str) -> str:
        return self.home.current_name(name)

    def folder(self, name: str) -> Path:
        """The folder of a model that exists."""
        folder = self.home.model_folder(name)
        if not (folder / MANIFEST).exists():
            others = ", ".join(self.names())
            remedy = f"There are: {others}." if others else "Make one with: predictor train PATH"
            raise PredictorError(f"There is no model called {name!r}. {remedy}")
        return folder

    def must_build(self, name: str | None) -> bool:
        """Whether `open` would first have to build the sample model."""
        name = self.active() if name is None else checked_name(name)
        return name == SAMPLE_MODEL and name not in self.names()

    def journal(self, name: str) -> Journal:
        return self._journals.setdefault(name, Journal(self.home, name))

    def open(self, name: str | None = None, cache: "GeneralCache | None" = None) -> "StoredModel":
        """The named or the active model. The sample model is built when first asked for."""
        name = self.active() if name is None else checked_name(name)
        cache = cache or self.cache()
        if not self.must_build(name):
            stored = _open_model(name, self.folder(name))
        elif self.home.is_private:  # the mapped arrays stay valid after deletion
            with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                return _build_sample(Home(Path(scratch)), cache)
        else:
            return _build_sample(self.home, cache)
        if name == SAMPLE_MODEL and stored.manifest.token_format < MODEL_FORMAT:
            with suppress(OSError, PredictorError):  # where nothing can be stored, it stays as is
                return _build_sample(self.home, cache)
        if stored.manifest.token_format == 1:
            from predictor_app.library.training.migration import migrated

            return migrated(self.home, stored, cache)
        return stored

    def open_ngrams(self, name: str | None, progress: Progress) -> "Ngrams":
        """Only the n-grams of a model, which spares a script the imports for its other parts."""
        from lm.counts.ngrams import Ngrams
        from lm.storage.array_file import load_arrays

        with suppress(PredictorError, OSError):  # `open` builds the samples, or names the fault
            folder = self.folder(self.active() if name is None else checked_name(name))
            if (manifest := Manifest.read(folder)).token_format == MODEL_FORMAT:
                return Ngrams.from_arrays(load_arrays(manifest.file(folder, "ngrams")))
        return self.open(name, self.cache(progress)).ngrams

    def cache(self, progress: Progress = silent) -> "GeneralCache":
        from lm.general.cache import GeneralCache

        return GeneralCache(self.home.path / "general", not self.home.is_private, progress)

    def entries(self) -> list[Entry]:
        return [self.entry(name) for name in self.names()]

    def entry(self, name: str) -> Entry:
        folder, is_active = self.folder(name), checked_name(name) == self.active()
        try:
            manifest, problem = _open_model(name, folder).manifest, ""
        except (DamagedFileError, NewerFormatError) as error:
            manifest, problem = None, str(error)
        return Entry(name, is_active, _size(folder), manifest, problem)

    def sources(self, name: str) -> list[TrainingSource]:
        """A model's sources, and the saved documents that are still in its journal."""
        sources = {source.path: source for source in self._with_refusals(name)[1] if source.words}
        rule = Rule(self.journal(name).manifest(), self.home)
        for entry in (one for one in self.journal(name).entries() if one.words):
            path = entry.saved.path
            refused = rule.of_save(Path(path)) if entry.kind == "moved" else ""
            sources.setdefault(path, TrainingSource(path, path, words=entry.words, refused=refused))
        return list(sources.values())

    def verify(self, name: str) -> None:
        """Raises unless every byte is as it was written. Opening trusts a large file's time."""
        folder = self.folder(name)
        # The second look rules out a trainer that replaced the files during the first.
        if check_model(name, folder).damage and (damage := check_model(name, folder).damage):
            raise model_error(DamagedFileError(damage), name, folder)

    def deleted_saves(self, name: str) -> list[str]:
        """The saved files that are gone, whose text the next training takes out."""
        return [saved.path for saved in Manifest.read(self.folder(name)).saved if is_deleted(saved)]

    def changes(self, name: str, progress: Progress = silent) -> Changes:
        """What has happened to a model's files since it was trained. It reads none of them."""
        manifest, sources = self._with_refusals(name)
        return find_changes(manifest, Rule(manifest, self.home), sources, progress)

    def _with_refusals(self, name: str) -> tuple[Manifest, list[TrainingSource]]:
        model = _open_model(name, self.folder(name))
        return with_refusals(model.manifest, model.sources.all(), self.home)

    def select(self, name: str) -> None:
        self.home.activate(self.open(name).name)

    def rename(self, name: str, new_name: str) -> None:
        self.folder(name)
        name, new_name = checked_name(name), checked_name(new_name)
        target = self.home.model_folder(new_name)
        taken = PredictorError(f"There is already a model called {new_name!r}.")
        if new_name.casefold() == name.casefold():  # some file systems give both the same lock
            raise taken
        first, second = sorted([name, new_name])  # in one order, so that two renames can't deadlock
        with locked_model(self.home, first), locked_model(self.home, second):
            if target.exists():
                raise taken
            was_active = self.active() == name
            # Recorded first: the choice of the active model follows it, even after a kill.
            self.home.record_rename(name, new_name)
            try:
                self.folder(name).rename(target)
            except PermissionError as error:
                if sys.platform != "win32":
                    raise
                raise PredictorError(
                    f"Windows can't rename {name!r} while it is open. Close the editors and "
                    "language servers that use it, and then use: predictor models rename"
                ) from error
            if was_active:
                with suppress(OSError):
                    self.home.activate(new_name)

    def remove(self, name: str) -> None:
        self.folder(name)
        with locked_model(self.home, name) as folder:
            (folder / MANIFEST).unlink(missing_ok=True)  # first, so that no half model is left
            shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):  # removing a model is how a full disk gets room
            self.home.record_rename(checked_name(name), None)
            if self.preferences.active_model() == checked_name(name):
                self.home.activate(None)


def _open_model(name: str, folder: Path) -> "StoredModel":
    from predictor_app.library.stored import open_model

    return open_model(name, folder)


def _build_sample(home: Home, cache: "GeneralCache") -> "StoredModel":
    from predictor_app.library.training.run import Training, train

    train(home, SAMPLE_MODEL, Training(), None, cache.progress, cache)
    return _open_model(SAMPLE_MODEL, home.model_folder(SAMPLE_MODEL))


def _size(folder: Path) -> int:
    try:
        return sum(path.stat().st_size for path in folder.iterdir())
    except FileNotFoundError:  # a trainer has just replaced a file
        return _size(folder) if folder.exists() else 0
