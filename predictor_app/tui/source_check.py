"""Says in the status line when the open model's files have changed since it was trained."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from textual.app import App

from lm.errors import PredictorError
from predictor_app.editing.learning import Learner
from predictor_app.editing.session import Session
from predictor_app.library.manifest import MODEL_FORMAT
from predictor_app.views.text import plural


class SourceCheck:
    def __init__(
        self, app: App[None], session: Session, training: Learner, tell: Callable[[str], None]
    ) -> None:
        self._app, self._session, self._training, self._tell = app, session, training, tell
        self._checked: object = None
        self._has_told = False

    def start(self) -> None:
        """Each model that is opened is checked once, in a thread."""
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
        if (note or self._has_told) and not self._training.is_busy:
            self._has_told = bool(note)
            self._tell(f"{note}: F12 refreshes" if note else "")
