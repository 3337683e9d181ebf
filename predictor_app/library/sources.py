"""The files behind a model, and what has happened to them since it was trained."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from lm.storage.container import read_container
from predictor_app.documents.document import NO_OPTIONS, ReadOptions
from predictor_app.documents.limits import OUT_OF_MEMORY
from predictor_app.documents.mail.report import MailReport
from predictor_app.library.selection.mailboxes import AllMail, MailTally

PIPED, RECOVERED = "stdin:", "recovered:"
CHANGES_TOO_LARGE = f"its latest changes ({OUT_OF_MEMORY})"
Signature = tuple[int, ...]  # size, and the times of the last write and the last change


@dataclass(frozen=True)
class TrainingSource:
    """One file, or one piped text."""

    path: str  # with links resolved; for piped text, PIPED and the start of its digest
    root: str | None  # None for piped or recovered text
    signature: Signature = ()
    digest: str = ""  # of its text
    words: int = 0  # 0: it was skipped, and has no document in the corpus
    has_lines: bool = True
    skipped_because: str = ""
    options: ReadOptions = NO_OPTIONS  # as the user gave them; `mail.wanted` has the senders used
    encoding: str = ""  # these two are as in `Document`
    left_out: tuple[str, ...] = ()
    mail: MailReport | None = None
    refused: str = ""  # why today's rule would not learn it; an earlier release did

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

    def __init__(self, body: bytes | memoryview) -> None:
        self.body = body

    @classmethod
    def of(cls, sources: Iterable[TrainingSource]) -> Self:
        ordered = sorted(sources, key=lambda source: not source.words)
        return cls("".join(f"{json.dumps(source, default=vars)}\n" for source in ordered).encode())

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(read_container(path)[1])

    @cached_property
    def _lines(self) -> list[bytes]:
        return bytes(self.body).splitlines()

    def __getitem__(self, index: int) -> TrainingSource:
        return TrainingSource.from_values(json.loads(self._lines[index]))

    def find(self, path: str) -> tuple[int | None, TrainingSource | None]:
        """The document that has the text of a file, and its source."""
        opening = json.dumps({"path": path})[:-1].encode() + b","
        for index, line in enumerate(self._lines):
            if line.startswith(opening) and self[index].words:
                return index, self[index]
        return None, None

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
    excluded: int = 0  # files and folders, the dropped among them
    unused_excludes: list[str] = field(default_factory=list)  # given, but matched nothing
    refused: list[tuple[str, str]] = field(default_factory=list)  # kept; path and reason
    unwanted: list[tuple[str, str]] = field(default_factory=list)  # files of one such message
    recovered: int = 0  # texts that were kept although their names are lost

    def add_notes(self, changes: "Changes", sources: Sequence[TrainingSource]) -> None:
        """Record what was skipped or guessed, in this training or when a source was last read."""
        self.mail = AllMail(source.mail for source in sources).tally()
        self.excluded = changes.excluded
        self.refused = [(s.path, s.refused) for s in sources if s.refused]
        self.recovered = sum(source.path.startswith(RECOVERED) for source in sources)
        for source in (source for source in sources if not source.words):
            is_unwanted = source.mail and source.mail.is_one_unwanted_message
            notes = self.unwanted if is_unwanted else self.skipped
            notes.append((source.path, source.skipped_because))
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
    excluded: int = 0

    def __len__(self) -> int:
        return len(self.to_read) + len(self.deleted)


def digest_of(text: str) -> str:
    digest = hashlib.sha256()
    for start in range(0, len(text), 1 << 20):
        digest.update(text[start : start + (1 << 20)].encode())
    return digest.hexdigest()[:32]
