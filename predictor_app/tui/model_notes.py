"""Tells the user, once, what went wrong in opening the model and what it has to do without."""

from textual.app import App

from predictor_app.editing.session import Session
from predictor_app.library.dictionary_notes import missing_phrases_note, new_dictionary_note


class ModelNotes:
    def __init__(self, app: App[None], session: Session) -> None:
        self._app, self._session = app, session
        self._noted: set[str] = set()  # languages

    def tell_all(self) -> None:
        session = self._session
        while session.problems:
            self._app.notify(session.problems.pop(0), severity="warning", timeout=15)
        if session.has_model:
            note = missing_phrases_note(session.predictor.stored.manifest.languages)
            if note and not session.library.home.was_mentioned("no-phrases"):
                session.library.home.mention("no-phrases")
                self._app.notify(note, timeout=15)
        self.tell_missing_dictionaries()

    def tell_missing_dictionaries(self) -> None:
        """Typing may bring in a further language at any time."""
        languages = self._session.predictor.languages if self._session.has_model else []
        if new := [code for code in languages if code not in self._noted]:
            self._noted.update(new)
            if note := new_dictionary_note(new, self._session.library):
                self._app.notify(note, timeout=30)
