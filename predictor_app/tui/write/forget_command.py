"""Forgetting the word in the panel, and taking that back."""

from lm.errors import PredictorError, error_message
from predictor_app.editing.offers import forgetting
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.session import Session
from predictor_app.tui.internals.notes import NotesApp

_TOPIC = "forgetting"


class ForgetCommand:
    def __init__(self, app: NotesApp, session: Session) -> None:
        self._app, self._session = app, session
        self._recent: list[tuple[str, str]] = []  # words and their tokens, for undo

    def forget(self, buffer: Buffer, word: str) -> None:
        try:
            self._recent.append((word, forgetting.forget(buffer, word)))
        except (PredictorError, OSError) as error:
            self._app.answer(_TOPIC, error_message(error), "error")
            return
        words = ", ".join(f"“{word}”" for word, _ in self._recent)
        until = "until you quit" if self._session.is_private else "again"
        them = "it" if len(self._recent) == 1 else "them"
        self._app.answer(
            _TOPIC,
            f"{words} won't be offered {until}. Ctrl+Z brings {them} back now; "
            "later, press Ctrl+P and type “restore”.",
        )

    def refuse_unseen(self) -> None:
        self._app.answer(
            _TOPIC, "Nothing was forgotten: Ctrl+D forgets the word in the panel, which is hidden."
        )

    def undo(self) -> bool:
        """Restore all that was forgotten since the last edit or move. False if nothing was."""
        recent, self._recent = self._recent, []
        if recent:
            self.restore(*recent)
        return bool(recent)

    def end_undo(self) -> None:
        self._recent = []

    def restore(self, *forgotten: tuple[str, str]) -> None:
        """Each is a word and its token."""
        try:
            for _, token in forgotten:
                forgetting.restore(self._session, token)
        except (PredictorError, OSError) as error:
            self._app.answer(_TOPIC, error_message(error), "error")
            return
        words = ", ".join(f"“{word}”" for word, _ in forgotten)
        self._app.answer(_TOPIC, f"{words} can be offered again.")
