"""The documents saved since the last training, a small file each. A training folds them in."""

import hashlib
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Final, Literal, Self

from lm.errors import PredictorError
from lm.storage.atomic import remove_abandoned
from predictor_app.documents import Document
from predictor_app.library.home import MANIFEST, Home
from predictor_app.library.manifest import DEFAULT_MODEL, SAMPLE_MODEL, Manifest, Saved
from predictor_app.library.sources import digest_of

if TYPE_CHECKING:
    from lm.corpus.corpus import Corpus

_FOLDER = "journal"
NO_TEXT = Document("", has_lines=True)
LINES: Final = "lines"  # the entry that has those of `predictor line`; no training folds it in
# A folder's time moves in steps, so one that changed this lately may change again unnoticed.
_CLOCK_STEP_NS = 50_000_000


@dataclass(frozen=True, eq=False)
class JournalEntry:
    saved: Saved
    corpus: "Corpus"  # its text, with secrets hidden
    digest: str = ""
    words: int = 0
    has_lines: bool = True
    # A moved text came from the sample model of an earlier release, and outlasts its file.
    kind: Literal["saved", "moved", "dropped", "lines"] = "saved"
    lines: Sequence[str] = ()
    stamp: tuple[Path, int, int] | None = None  # its file, with that file's inode and time

    @classmethod
    def of(cls, saved: Saved, document: Document) -> Self:
        from lm.corpus.builder import CorpusBuilder
        from lm.text.tokenizer import PROSE

        builder, text = CorpusBuilder(PROSE), document.text
        words = builder.add_text(text)
        return cls(saved, builder.finish().packed(), digest_of(text), words, document.has_lines)

    @classmethod
    def read(cls, path: Path) -> Self:
        from lm.corpus.corpus import Corpus
        from lm.storage.array_file import json_value, load_arrays

        stamp = _stamp(path)
        # Copied, so that the next save can replace the file on any system.
        arrays = {name: array.copy() for name, array in load_arrays(path).items()}
        about = json_value(arrays["about"])
        return cls(Saved(**about.pop("saved")), Corpus.from_arrays(arrays), **about, stamp=stamp)

    def write(self, folder: Path, name: str) -> None:
        from lm.storage.array_file import json_array, save_arrays

        remove_abandoned(folder)
        about = {key: getattr(self, key) for key in "digest words has_lines kind lines".split()}
        about["saved"] = asdict(self.saved)
        save_arrays(folder / f"{name}.bin", {**self.corpus.arrays(), "about": json_array(about)})

    def remove(self) -> None:
        """Delete its file, unless the document has been saved again since this was read."""
        with suppress(OSError):
            if self.stamp and _stamp(self.stamp[0]) == self.stamp:
                self.stamp[0].unlink()


class Journal:
    """One model's saves, and those made before the user had a model, which every model reads."""

    def __init__(self, home: Home, name: str) -> None:
        self._home = home
        self.model = DEFAULT_MODEL if name == SAMPLE_MODEL else name  # the samples never change
        self._is_borrowed = name == SAMPLE_MODEL
        self.common, self.own = home.path / _FOLDER, home.path / "models" / self.model / _FOLDER
        self._folders = str(self.common), str(self.own)
        self._entries: tuple[JournalEntry, ...] = ()
        self._times: object = None
        self._lock = Lock()

    def manifest(self) -> Manifest | None:
        """The manifest of the model that learns these saves; None if they wait for one."""
        with suppress(PredictorError, OSError):
            manifest = Manifest.read(self.own.parent)
            return None if self._is_borrowed and manifest.tokenized else manifest
        return None

    def entries(self) -> list[JournalEntry]:
        """The entries of documents, without the one of `predictor line`."""
        return [entry for entry in self.all_entries() if entry.kind != LINES]

    def all_entries(self) -> tuple[JournalEntry, ...]:
        """Called at each key. Until something is saved, it is two `stat`s and the same tuple."""
        times = [_time_of(folder) for folder in self._folders]
        if times != self._times:
            with self._lock:
                self._entries = self._read_all()
                self._times = times if time.time_ns() - max(times) > _CLOCK_STEP_NS else None
        return self._entries

    def find(self, path: str) -> JournalEntry | None:
        return next((entry for entry in self.entries() if entry.saved.path == path), None)

    def is_own(self, entry: JournalEntry) -> bool:
        """Whether this model's training folds it in."""
        folder = entry.stamp[0].parent if entry.stamp else None
        return self.model == DEFAULT_MODEL or folder == self.own

    def write(self, entry: JournalEntry) -> None:
        if self._is_borrowed and self.manifest() is None:
            folder = self._home.folder(_FOLDER)
        elif (self.own.parent / MANIFEST).exists():
            folder = self._home.folder("models", self.model, _FOLDER)
        else:
            raise PredictorError(f"There is no longer a model called {self.model!r}.")
        name = hashlib.sha256(os.fsencode(entry.saved.path)).hexdigest()[:24]
        entry.write(folder, name)
        if folder == self.own:
            (self.common / f"{name}.bin").unlink(missing_ok=True)

    def drop(self, saved: Saved) -> None:
        """An empty entry keeps the next save from bringing the document back."""
        self.write(replace(JournalEntry.of(saved, NO_TEXT), kind="dropped"))

    def _read_all(self) -> tuple[JournalEntry, ...]:
        known, entries = {entry.stamp: entry for entry in self._entries}, []
        for path in [*self.common.glob("*.bin"), *self.own.glob("*.bin")]:
            with suppress(OSError, PredictorError):  # it has just been folded in, or is damaged
                entries.append(known.get(_stamp(path)) or JournalEntry.read(path))
        entries.sort(key=lambda entry: entry.saved.path)
        return self._entries if tuple(entries) == self._entries else tuple(entries)


def _stamp(path: Path) -> tuple[Path, int, int]:
    status = path.stat()
    return path, status.st_ino, status.st_ctime_ns


def _time_of(folder: str) -> int:
    try:
        return os.stat(folder).st_mtime_ns  # noqa: PTH116 (pathlib takes several times as long)
    except (OSError, ValueError):
        return 0
