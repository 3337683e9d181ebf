"""Notes in the corner of the screen. Textual draws them over dialogs; here they wait."""

from dataclasses import replace
from time import time
from uuid import uuid4

from textual.app import App
from textual.notifications import Notification, SeverityLevel
from textual.widgets._toast import ToastRack

from predictor_app.views.text import safe

_ANSWER_SECONDS = 10


class NotesApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._waiting_notes: list[Notification] = []
        self._latest_answers: dict[str, str] = {}  # by topic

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
        message = safe_lines(message)
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def answer(self, topic: str, message: str, severity: SeverityLevel = "information") -> None:
        """Say what a key did. It replaces the last note on that topic, and leaves the others."""
        self.withdraw(topic)
        message = self._latest_answers[topic] = safe_lines(message)
        self._notifications.add(Notification(message, "", severity, _ANSWER_SECONDS))
        self._refresh_notifications()

    def withdraw(self, topic: str) -> None:
        """Take away the last note on that topic."""
        if outdated := self._latest_answers.pop(topic, None):
            self._waiting_notes = [note for note in self._waiting_notes if note.message != outdated]
            for note in list(self._notifications):
                if note.message == outdated:
                    del self._notifications[note]
            self._refresh_notifications()

    def _refresh_notifications(self) -> None:
        """Textual calls this for each new note, and whenever another screen comes to the top."""
        if len(self.screen_stack) > 1:
            self._waiting_notes += self._notifications
            self._notifications.clear()
            for rack in self.screen_stack[0].query(ToastRack):  # it shows around the dialog
                self.call_later(rack.show, self._notifications)
        else:
            for note in self._waiting_notes:  # each gets its whole time again
                self._notifications.add(replace(note, raised_at=time(), identity=str(uuid4())))
            self._waiting_notes = []
        super()._refresh_notifications()


def safe_lines(message: str) -> str:
    return "\n".join(map(safe, message.split("\n")))
