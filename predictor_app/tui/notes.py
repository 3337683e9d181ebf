"""The notes that pop up in a corner. They are plain text, and they wait while a dialog is open."""

from collections.abc import Callable
from functools import partial

from textual.app import App
from textual.notifications import SeverityLevel

from predictor_app.views.text import safe


class NotesApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._waiting_notes: list[Callable[[], None]] = []

    def on_ready(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._show_waiting_notes())

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Messages quote words and file names, so none is read as markup or sent as an escape."""
        message = "\n".join(map(safe, message.split("\n")))
        show = partial(super().notify, title=title, severity=severity, timeout=timeout)
        self._waiting_notes.append(partial(show, message, markup=False))
        self._show_waiting_notes()

    def _show_waiting_notes(self) -> None:
        while self._waiting_notes and len(self.screen_stack) <= 1:
            self._waiting_notes.pop(0)()
