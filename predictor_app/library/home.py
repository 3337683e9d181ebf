"""The data directory: its location, its folders and locks, and its versioned JSON files."""

import json
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeAlias

from lm.errors import DamagedFileError, NewerFormatError, PredictorError
from lm.storage.atomic import atomic_write

FORMAT = 1  # of every JSON file but a model's manifest
MANIFEST = "model.json"
_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\..*)?", re.IGNORECASE)
_NAME = re.compile(r"\w(?:[\w .+-]{0,58}[\w+-])?")
Values: TypeAlias = dict[str, Any]
Change: TypeAlias = Callable[[Values], Values]


@dataclass(frozen=True)
class Home:
    """The data directory. Nothing is created until something is stored."""

    path: Path
    is_private: bool = False  # then nothing is stored, and choices last as long as this object
    _changes: dict[str, list[Change]] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def default(cls, is_private: bool = False) -> Self:
        if given := os.environ.get("PREDICTOR_HOME"):
            return cls(Path(given).expanduser().absolute(), is_private)
        from platformdirs import user_data_path

        return cls(user_data_path("predictor", appauthor=False), is_private)

    def folder(self, *parts: str) -> Path:
        """A folder in the data directory. Those that it creates are open to their owner alone."""
        if self.is_private:
            raise PredictorError("Nothing is learned or stored in private mode.")
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder = self.path
        for name in parts:
            folder /= name
            folder.mkdir(mode=0o700, exist_ok=True)
        return folder

    def read(self, name: str, check: Callable[[Values], object]) -> Values:
        """One of the user's JSON files. `check` raises DamagedFileError if it makes no sense."""
        path = self.path / f"{name}.json"
        try:
            stored = read_json(path)
            check(stored)
        except FileNotFoundError:
            stored = {}
        except DamagedFileError as error:
            raise DamagedFileError(f"{path} is broken: {error}. Mend or delete it.") from error
        except NewerFormatError as error:
            raise NewerFormatError(f"{error}. Upgrade predictor.") from error
        for change in self._changes.get(name, ()):
            stored = change(stored)
        return stored

    def update(self, name: str, check: Callable[[Values], object], change: Change) -> Values:
        """Change such a file. A damaged one is reported, and not overwritten."""
        if self.is_private:
            changed = change(self.read(name, check))
            self._changes.setdefault(name, []).append(change)
            return changed
        with self.lock(name):
            changed = change(self.read(name, check))
            write_json(self.path / f"{name}.json", changed)
        return changed

    def was_mentioned(self, topic: str) -> bool:
        """For notes that are shown only once."""
        return (self.path / "told" / topic).exists()

    def mention(self, topic: str) -> None:
        with suppress(OSError, PredictorError):
            (self.folder("told") / topic).touch(0o600)

    def model_folder(self, name: str) -> Path:
        """Windows and macOS take Notes and notes for one folder, so no system may make both."""
        name, names = checked_name(name), self.model_names()
        twin = next((other for other in names if other.casefold() == name.casefold()), name)
        if name not in names and twin != name:
            raise PredictorError(
                f"{name!r} differs from the model {twin!r} only in case. "
                "Use that spelling, or another name."
            )
        return self.path / "models" / name

    def model_names(self) -> list[str]:
        return sorted(path.parent.name for path in self.path.glob(f"models/*/{MANIFEST}"))

    def activate(self, name: str | None) -> None:
        """Record the active model. The file holds nothing else, so a damaged one is overwritten."""
        if not self.is_private:
            write_json(self.folder() / "active.json", {"model": name})

    def current_name(self, name: str) -> str:
        """What the model that was called `name` is called now."""
        if (self.path / "models" / name / MANIFEST).exists():
            return name
        later = self._renames().get(name)
        return later if later and later in self.model_names() else name

    def record_rename(self, name: str, new_name: str | None) -> None:
        """For editors that have the model open. None: it is being removed."""
        with self.lock("renamed"):
            earlier = self._renames()
            names = {old: new_name if now == name else now for old, now in earlier.items()}
            names = {old: now for old, now in (names | {name: new_name}).items() if now}
            if names != earlier:
                write_json(self.path / "renamed.json", {"names": names})

    def _renames(self) -> dict[str, str]:
        try:
            return dict(read_json(self.path / "renamed.json")["names"])
        except (OSError, PredictorError, LookupError, TypeError, ValueError):
            return {}  # only editors that are open now would miss it

    @contextmanager
    def lock(self, name: str, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Hold a lock between processes. `waiting` is called again and again until it is free."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder("locks") / f"{name}.lock", mode=0o600)
        timeout = 0.0
        while not lock.is_locked:
            try:
                lock.acquire(timeout)
            except Timeout:
                timeout = 0.2
                waiting()
        try:
            yield
        finally:
            lock.release()


def checked_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    if not _NAME.fullmatch(name):
        raise PredictorError(
            f"{name!r} can't name a model. Use up to 60 letters, digits, spaces, dots and hyphens, "
            "starting with a letter or digit."
        )
    if sys.platform == "win32" and _DEVICE.fullmatch(name):
        raise PredictorError(f"{name!r} can't name a model, as Windows keeps it for a device.")
    return name


def read_json(path: Path, newest: int = FORMAT) -> dict[str, Any]:
    """A stored object, without its format version."""
    try:
        stored = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise DamagedFileError(f"{path.name} is not valid JSON ({error})") from error
    version = stored.pop("format", None) if isinstance(stored, dict) else None
    if not isinstance(version, int):
        raise DamagedFileError(f"{path.name} has no format version")
    if version > newest:
        raise NewerFormatError(f"{path.name} has format {version}; this release reads {newest}")
    return dict(stored)


def write_json(path: Path, values: dict[str, Any], version: int = FORMAT) -> None:
    with atomic_write(path) as file:
        file.write(json.dumps({"format": version, **values}, indent=1).encode() + b"\n")
