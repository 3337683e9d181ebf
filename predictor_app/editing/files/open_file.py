"""A document's file: whether the text differs from it, saving, and the draft of the difference."""

import os
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from lm.errors import error_message
from predictor_app.editing.files.drafts import Draft, Drafts
from predictor_app.editing.files.text_file import TextFile
from predictor_app.editing.session import Session
from predictor_app.library.selection.learnable import holds_secrets


class OpenFile:
    """It asks nothing: the client puts the questions about overwriting and unsaved work."""

    def __init__(self, session: Session, on_failure: Callable[[str], None]) -> None:
        """`on_failure` is called, from another thread, if a draft can't be written."""
        self.file: TextFile | None = None  # None: the text has never been saved
        self._drafts, self._is_private = Drafts(session.library.home), session.is_private
        # No key waits for the disk. With one thread, a slow write can't land after a later discard.
        self._thread = ThreadPoolExecutor(1, "drafts")
        self._on_failure, self._has_failed = on_failure, False
        self._digest = ""
        self._is_secret = False
        # Lines, not one string: unedited lines are the same objects, so comparing is quick.
        self._saved = self._drafted = [""]

    def is_modified(self, lines: list[str]) -> bool:
        return lines != self._saved

    def is_last_copy(self) -> bool:
        """Whether the file has been deleted, so that even unchanged text is here alone."""
        return self.file is not None and self.file.was_deleted()

    def can_hold(self, text: str) -> bool:
        return (self.file or TextFile(Path())).can_hold(text)

    def give_up(self, lines: list[str]) -> None:
        """The user wants neither the changes nor a deleted file's text."""
        file = self.file
        self.mark_saved(file.renamed(file.path) if file and file.was_deleted() else file, lines)

    def mark_saved(self, file: TextFile | None, lines: list[str]) -> None:
        """From now on the document belongs to `file`, and `lines` count as its saved text."""
        self.file = file
        self._digest = file.digest if file else ""
        self._is_secret = file is not None and holds_secrets(file.path)
        self._saved = self._drafted = list(lines)
        self.discard_draft()

    def target(self, path: Path) -> TextFile:
        """The file that "Save as" writes. It has the present one's encoding and line ends."""
        if self.file is None:
            return TextFile(path.absolute())
        return self.file if path.absolute() == self.file.path else self.file.renamed(path)

    def save(self, file: TextFile, lines: list[str]) -> TextFile:
        saved = file.save("\n".join(lines))
        self.mark_saved(saved, lines)
        return saved

    def is_draft_stale(self, lines: list[str]) -> bool:
        return lines != self._drafted

    def keep_draft(self, lines: list[str], row: int, column: int) -> None:
        if not (self.is_draft_stale(lines) or self.is_last_copy()):
            return
        self._drafted = list(lines)
        if not (self.is_modified(lines) or self.is_last_copy()):
            self.discard_draft()
        elif not (self._is_private or self._is_secret):  # a draft outlives the file, in plain text
            draft = Draft("\n".join(lines), self._real_path, self._digest, row, column)
            self._thread.submit(self._write, draft)

    def discard_draft(self) -> None:
        self._thread.submit(self._write, None)

    def leave_draft(self) -> None:
        """Wait until the draft is on disk, and leave it for a later run to find."""
        with suppress(OSError):
            self._thread.submit(self._drafts.leave).result()

    def adopt_draft(self, without: Collection[Draft] = ()) -> Draft | None:
        """Take over the newest draft that an earlier run left for this file."""
        with suppress(OSError):
            if not self._is_private:
                return self._thread.submit(self._drafts.adopt, self._real_path, without).result()
        return None

    def other_drafts(self) -> list[Draft]:
        """Those of this file that no editor has taken over."""
        return [draft for draft in self._left_behind() if draft.path == self._real_path]

    def has_changed_since(self, draft: Draft) -> bool:
        """Whether restoring `draft` would undo changes that were made to the file after it."""
        return draft.base != self._digest

    def paths_with_drafts(self) -> list[str]:
        return sorted({draft.path for draft in self._left_behind() if draft.path})

    def _left_behind(self) -> list[Draft]:
        with suppress(OSError):
            return [] if self._is_private else list(self._drafts.left_behind())
        return []

    def _write(self, draft: Draft | None) -> None:
        try:
            self._drafts.keep(draft) if draft else self._drafts.discard()
        except OSError as error:
            if not self._has_failed:
                self._on_failure(f"Unsaved text can't be kept as a draft: {error_message(error)}")
            self._has_failed = True

    @property
    def _real_path(self) -> str | None:
        return os.path.realpath(self.file.path) if self.file else None
