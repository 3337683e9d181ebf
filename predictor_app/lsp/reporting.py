"""Tells the client's user what the server is doing, and what went wrong."""

import os
import time

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from predictor_app.views.text import safe

_REPORT_SECONDS = 0.1


def show(server: LanguageServer, message: str, kind: types.MessageType) -> None:
    server.window_show_message(types.ShowMessageParams(kind, _one_line(message)))


def log(server: LanguageServer, message: str) -> None:
    server.window_log_message(types.LogMessageParams(types.MessageType.Info, _one_line(message)))


def _one_line(message: str) -> str:
    return "predictor: " + " ".join(map(safe, message.split("\n")))


class WorkProgress:
    """A `Progress` that the client shows from its first report until `end`."""

    def __init__(self, server: LanguageServer, title: str) -> None:
        self._server, self._title = server, title
        window = server.client_capabilities.window
        self._is_supported = bool(window and window.work_done_progress)
        self._token: str | None = None
        self._stage, self._due, self._has_ended = "", 0.0, False

    def __call__(self, stage: str, done: float) -> None:
        now = time.monotonic()
        if self._has_ended or (stage == self._stage and now < self._due):
            return
        is_first, progress = not self._stage, self._server.work_done_progress
        self._stage, self._due = stage, now + _REPORT_SECONDS
        if is_first and self._is_supported:
            self._token = os.urandom(8).hex()
            progress.create(self._token)
            progress.begin(self._token, types.WorkDoneProgressBegin(self._title, message=stage))
        elif is_first:
            show(self._server, f"{self._title}…", types.MessageType.Info)
        elif self._token:
            progress.report(
                self._token, types.WorkDoneProgressReport(message=f"{stage} {done:.0%}")
            )

    def end(self) -> None:
        self._has_ended = True
        if self._token:
            self._server.work_done_progress.end(self._token, types.WorkDoneProgressEnd())
