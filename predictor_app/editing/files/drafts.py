"""Unsaved text, kept so that it outlives a kill or a closed terminal.

Each editor writes a file of its own and holds a lock beside it. The system frees the lock when
the process ends, however it ends, so a draft with a free lock is one that was left behind.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lm.errors import PredictorError
from lm.storage.atomic import remove_abandoned
from predictor_app.library.home import Home, read_json, write_json

if TYPE_CHECKING:
    from filelock import BaseFileLock


@dataclass(frozen=True)
class Draft:
    text: str
    path: str | None  # with links resolved; None for a text that was never saved
    base: str  # the digest of the file that was being changed
    row: int = 0
    column: int = 0


class Drafts:
    """One editor's draft, and its view of those that others left."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self._file = self._new_file()
        self._lock: BaseFileLock | None = None

    def keep(self, draft: Draft) -> None:
        folder = self.home.folder("drafts")
        if self._lock is None:
            remove_abandoned(folder)
            self._lock = _take(self._file)
        write_json(self._file, asdict(draft))

    def discard(self) -> None:
        if self._lock is not None:
            self._file.unlink(missing_ok=True)
            self.leave()

    def leave(self) -> None:
        """Let go of the draft, so that a later editor finds it."""
        if self._lock is not None:
            _release(self._lock)
            self._file, self._lock = self._new_file(), None

    def adopt(self, path: str | None, without: Collection[Draft] = ()) -> Draft | None:
        """Take over the newest draft that was left for `path`, in place of this editor's."""
        for file in self._files():
            if (lock := _take(file)) is None:
                continue
            if (draft := _read(file)) and draft.path == path and draft not in without:
                self.discard()
                self._file, self._lock = file, lock
                return draft
            _release(lock)
        return None

    def left_behind(self) -> Iterator[Draft]:
        for file in self._files():
            if (lock := _take(file)) is not None:
                draft = _read(file)
                _release(lock)
                if draft is not None:
                    yield draft

    def _new_file(self) -> Path:
        return self.home.path / "drafts" / f"{os.urandom(8).hex()}.json"

    def _files(self) -> list[Path]:
        times = {}
        for file in self._file.parent.glob("*.json"):
            with suppress(FileNotFoundError):
                times[file] = file.stat().st_mtime_ns
        return sorted(times.keys() - {self._file}, key=times.__getitem__, reverse=True)


def _take(file: Path) -> "BaseFileLock | None":
    from filelock import FileLock, Timeout

    lock = FileLock(file.with_suffix(".lock"), mode=0o600, thread_local=False)
    try:
        lock.acquire(0)
    except Timeout:
        return None
    return lock


def _release(lock: "BaseFileLock") -> None:
    lock.release()
    path = Path(lock.lock_file)
    if not path.with_suffix(".json").exists():
        path.unlink(missing_ok=True)


def _read(file: Path) -> Draft | None:
    """A draft that is damaged, or from a later release, is left as it is."""
    try:
        draft = Draft(**read_json(file))
    except (OSError, PredictorError, TypeError):
        return None
    kinds = type(draft.text), type(draft.row), type(draft.column)
    return draft if kinds == (str, int, int) and isinstance(draft.path, str | None) else None
