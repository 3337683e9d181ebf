"""Writes the draft while the user types, in a thread, so that no key waits for the disk."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from lm.errors import error_message
from predictor_app.editing.files.drafts import Draft, Drafts
from predictor_app.library.home import Home


class Autosave:
    """One thread does all the work, so that a slow write can't land after a later discard."""

    def __init__(self, home: Home, on_failure: Callable[[str], None]) -> None:
        self._drafts = None if home.is_private else Drafts(home)
        self._thread = ThreadPoolExecutor(1, "drafts")
        self._on_failure = on_failure
        self._has_failed = False

    def keep(self, draft: Draft | None) -> None:
        """None: there is nothing unsaved."""
        self._thread.submit(self._write, draft)

    def adopt(self, path: str | None, without: Collection[Draft]) -> Draft | None:
        with suppress(OSError):
            if self._drafts:
                return self._thread.submit(self._drafts.adopt, path, without).result()
        return None

    def left_behind(self) -> list[Draft]:
        with suppress(OSError):
            return list(self._drafts.left_behind()) if self._drafts else []
        return []

    def leave(self) -> None:
        """Wait until the draft is on disk, and let go of it."""
        with suppress(OSError):
            if self._drafts:
                self._thread.submit(self._drafts.leave).result()

    def _write(self, draft: Draft | None) -> None:
        try:
            if self._drafts:
                self._drafts.keep(draft) if draft else self._drafts.discard()
        except OSError as error:
            if not self._has_failed:
                self._on_failure(f"Unsaved text can't be kept as a draft: {error_message(error)}")
            self._has_failed = True
