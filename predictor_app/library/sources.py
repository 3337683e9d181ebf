"""The files behind a model, and what has happened to them since it was trained."""

import json
import os
from collections.abc import Container, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from lm.progress import Progress, silent
from lm.storage.container import read_container, write_container
from predictor_app.documents.limits import OUT_OF_MEMORY
from predictor_app.documents.mail.report import MailReport
from predictor_app.documents.options import NO_OPTIONS, ReadOptions
from predictor_app.library.mailboxes import MailTally, tally_mail
from predictor_app.library.manifest import Manifest, Root
from predictor_app.library.read_options import OptionsByPath

PIPED = "stdin:"
CHANGES_TOO_LARGE = f"its latest changes ({OUT_OF_MEMORY})"
Signature = tuple[int, ...]  # size, and the times of the last write and the last change


@dataclass(frozen=True)
class TrainingSource:
    """One file, or one piped text."""

    path: str  # with links resolved; for piped text, PIPED and the start of its digest
    root: str | None  # None for piped text
    signature: Signature = ()
    digest: str = ""  # of its text
    words: int = 0  # 0: it was skipped, and has no document in the corpus
    has_lines: bool = True
    skipped_because: str = ""
    options: ReadOptions = NO_OPTIONS  # that it was read with
    encoding: str = ""  # these two are as in `Document`
    left_out: tuple[str, ...] = ()
    mail: MailReport | None = None

    @classmethod
    def from_values(cls, stored: dict[str, Any]) -> Self:
        values = dict(stored)
        values |= {key: tuple(stored.get(key, ())) for key in ("signature", "left_out")}
        if options := stored.get("options"):
            values["options"] = ReadOptions(options["encoding"], tuple(options["senders"]))
        if mail := stored.get("mail"):
            values["mail"] = MailReport(**mail)
        return cls(**values)

    @property
    def lacked_memory(self) -> bool:
        return self.skipped_because == OUT_OF_MEMORY or CHANGES_TOO_LARGE in self.left_out


class SourceList:
    """The stored sources as JSON lines: one for each document of the corpus, then the skipped."""

    def __init__(self, path: Path) -> None:
        self.manifest_copy, self._body = read_container(path)

    @staticmethod
    def write(path: Path, manifest: Manifest, sources: Iterable[TrainingSource]) -> None:
        ordered = sorted(sources, key=lambda source: not source.words)
        lines = [json.dumps(source, default=vars).encode() + b"\n" for source in ordered]
        write_container(path, asdict(manifest), lines)

    @cached_property
    def _lines(self) -> list[bytes]:
        return bytes(self._body).splitlines()

    def __getitem__(self, index: int) -> TrainingSource:
        return TrainingSource.from_values(json.loads(self._lines[index]))

    def all(self) -> list[TrainingSource]:
        return [self[index] for index in range(len(self._lines))]


@dataclass
class SourceTally:
    """What a training did with the sources, for its summary."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0
    unreachable: list[str] = field(default_factory=list)  # kept as they were
    skipped: list[tuple[str, str]] = field(default_factory=list)  # path and reason
    encodings: list[tuple[str, str]] = field(default_factory=list)  # path and codec, if not UTF-8
    left_out: list[tuple[str, str]] = field(default_factory=list)  # path, and a part with reason
    mail: MailTally = field(default_factory=MailTally)

    def add_notes(self, changes: "Changes", sources: Sequence[TrainingSource]) -> None:
        """Record what was skipped or guessed, in this training or when a source was last read."""
        self.mail = tally_mail(sources)
        named = [s for s in sources if not (s.mail and s.mail.is_one_unwanted_message)]
        self.skipped = [(s.path, s.skipped_because) for s in named if not s.words]
        self.skipped += changes.skipped
        self.encodings = [(s.path, s.encoding) for s in sources if s.encoding]
        self.left_out = [(s.path, part) for s in sources for part in s.left_out]


@dataclass
class Changes:
    """What training again would do. Every earlier source is in one list, or named in `to_read`."""

    to_read: list[tuple[Path, TrainingSource]] = field(default_factory=list)  # new or changed
    unchanged: list[TrainingSource] = field(default_factory=list)
    unreachable: list[TrainingSource] = field(default_factory=list)
    deleted: list[TrainingSource] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # path and reason

    def __len__(self) -> int:
        return len(self.to_read) + len(self.deleted)


def find_changes(
    roots: Sequence[Root],
    dropped: Sequence[str],
    sources: Sequence[TrainingSource],
    progress: Progress = silent,
) -> Changes:
    from predictor_app.documents import Skipped, walk

    changes = Changes()
    earlier = {source.path: source for source in sources}
    seen: set[tuple[int, int]] = set()
    out_of_reach = [root.path for root in roots if not _is_reachable(root.location, earlier)]
    unlisted: list[str] = []
    options_by_path = OptionsByPath(roots)
    for root in (root for root in roots if root.path not in out_of_reach):
        # A root inside a dropped folder was added later than the drop, so it overrides it.
        excluded = [p for p in dropped if not is_under(os.path.realpath(root.location), [p])]
        for found in walk(root.location, root.include, root.exclude):
            progress("Looking for files", 0)
            if isinstance(found, Skipped):
                if found.path.exists() or found.path.is_symlink():
                    changes.skipped.append((str(found.path), found.reason))
                    if not found.path.is_file():  # a locked folder, or a link to a missing drive
                        unlisted.append(os.path.realpath(found.path))
                continue
            path = os.path.realpath(found)
            try:
                status = found.stat()
            except OSError:
                continue
            # The same file may be reached through two roots or a link.
            identity = status.st_dev, status.st_ino or hash(path)
            if identity in seen or is_under(path, excluded):
                continue
            seen.add(identity)
            signature = status.st_size, status.st_mtime_ns, status.st_ctime_ns
            old = earlier.pop(path, None)
            options = options_by_path.of(path, root)
            if old and (old.signature, old.root, old.options) == (signature, root.path, options):
                changes.unchanged.append(old)
            else:
                source = TrainingSource(path, root.path, signature, options=options)
                changes.to_read.append((found, source))
    named = {root.path for root in roots if is_under(os.path.realpath(root.location), dropped)}
    for source in earlier.values():
        if source.path in dropped or (is_under(source.path, dropped) and source.root not in named):
            changes.deleted.append(source)
        elif source.root is None:
            changes.unchanged.append(source)
        elif source.root in out_of_reach or is_under(source.path, unlisted):
            changes.unreachable.append(source)
        else:
            changes.deleted.append(source)
    return changes


def is_under(path: str, places: Iterable[str]) -> bool:
    return any(path == place or path.startswith(place.rstrip(os.sep) + os.sep) for place in places)


def _is_reachable(location: Path, sources: Container[str]) -> bool:
    """False if a root seems to be on an unplugged drive, so that its text should be kept.

    Such a drive leaves a missing or empty folder. A file counts as deleted only if its folder
    still has other entries.
    """
    try:
        if location.exists() and not location.is_dir():
            return True
        was_file = os.path.realpath(location) in sources and not location.is_symlink()
        with os.scandir(location.parent if was_file else location) as entries:
            return any(True for _ in entries)
    except OSError:
        return False
