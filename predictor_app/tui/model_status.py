"""What the app says of the open model: that it is being built, lacks something, or is stale."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual.widgets import Static

from lm.errors import PredictorError, error_message
from predictor_app.editing.learning import Learner
from predictor_app.editing.session import Session
from predictor_app.library.dictionary_notes import missing_phrases_note, new_dictionary_note
from predictor_app.library.manifest import MODEL_FORMAT
from predictor_app.tui.internals.notes import NotesApp
from predictor_app.views.text import plural

FIRST_START = "first start"  # the topic of its notes


class WaitingView(Static):
    """Stands in for a screen that needs the model."""

    def __init__(self) -> None:
        super().__init__("This screen opens when the model is built. F6 goes back to writing.")

    def focus_default(self) -> None:
        pass


class ModelStatus:
    def __init__(
        self, app: NotesApp, session: Session, training: Learner, tell: Callable[[str], None]
    ) -> None:
        """`tell` puts a notice in the status line."""
        self._app, self._session, self._training, self._tell = app, session, training, tell
        self._is_building = self._has_told_changes = False
        self._noted_languages: set[str] = set()
        self._checked: object = None

    def build_first(self, then: Callable[[], object]) -> None:
        """With no model, the editor works at once, and the sample model is built meanwhile."""
        if not self._is_building:
            self._is_building = True
            self._tell("Building the model…")
            self._app.run_worker(partial(self._build, then))  # type: ignore[arg-type]

    async def _build(self, then: Callable[[], object]) -> None:
        try:
            self._session.begin_with(await asyncio.to_thread(self._session.build_first))
        except (PredictorError, OSError) as error:
            self._tell("No model: F12 tries again")
            message = "There are no offers, as the model could not be built."
            self._app.answer(FIRST_START, f"{message} {error_message(error)}", "error")
        else:
            self._tell("")
            self._app.withdraw(FIRST_START)
            self.tell_problems()
            self._app.call_later(then)
        finally:
            self._is_building = False

    def tell_problems(self) -> None:
        """Once: what went wrong in opening the model, and what it has to do without."""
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
        if new := [code for code in languages if code not in self._noted_languages]:
            self._noted_languages.update(new)
            if note := new_dictionary_note(new, self._session.library):
                self._app.notify(note, timeout=30)

    def check_sources(self) -> None:
        """Say whether its files have changed since training. Each model is checked once."""
        stored = self._session.predictor.stored
        model = stored.name, stored.manifest.generation
        if model != self._checked and not (self._session.is_private or self._training.is_busy):
            self._checked = model
            self._app.run_worker(self._check(stored.name), group="sources", exclusive=True)

    async def _check(self, name: str) -> None:
        def go_on(stage: str, done: float) -> None:
            if not self._app.is_running:  # otherwise quitting would wait for a long folder scan
                raise PredictorError("The app has closed.")

        changed = 0
        with suppress(PredictorError, OSError):  # the Models screen reports a broken model
            changed = len(await asyncio.to_thread(self._session.library.changes, name, go_on))
        manifest = self._session.predictor.stored.manifest
        is_outdated = manifest.token_format < MODEL_FORMAT and not manifest.tokenized
        note = f"{plural(changed, 'file')} changed" if changed else "Older model" * is_outdated
        if (note or self._has_told_changes) and not self._training.is_busy:
            self._has_told_changes = bool(note)
            self._tell(f"{note}: F12 refreshes" if note else "")
