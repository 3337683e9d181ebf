"""Shows the client's user how far the building of a model has got."""

import os
import time
from collections.abc import Callable

from lsprotocol import types
from pygls.lsp.server import LanguageServer

_TITLE = "Building the model"
_REPORT_SECONDS = 0.1


class WorkProgress:
    """A `Progress` that the client shows from its first report until `close`."""

    def __init__(self, server: LanguageServer, show: Callable[[str], None]) -> None:
        """`show` gives a message to a client that has no progress bars."""
        self._progress, self._show = server.work_done_progress, show
        window = server.client_capabilities.window
        self._is_supported = bool(window and window.work_done_progress)
        self._token: str | None = None
        self._stage, self._due, self._has_ended = "", 0.0, False

    def __call__(self, stage: str, done: float) -> None:
        now = time.monotonic()
        if self._has_ended or (stage == self._stage and now < self._due):
            return
        is_first, progress = not self._stage, self._progress
        self._stage, self._due = stage, now + _REPORT_SECONDS
        if is_first and self._is_supported:
            self._token = os.urandom(8).hex()
            progress.create(self._token)
            progress.begin(self._token, types.WorkDoneProgressBegin(_TITLE, message=stage))
        elif is_first:
            self._show(f"{_TITLE}…")
        elif self._token:
            report = types.WorkDoneProgressReport(message=f"{stage} {done:.0%}")
            progress.report(self._token, report)

    def close(self) -> None:
        self._has_ended = True
        if self._token:
            self._progress.end(self._token, types.WorkDoneProgressEnd())
