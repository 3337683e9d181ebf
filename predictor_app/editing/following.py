"""Keeps a long-running client's session in step with what other processes store."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import RLock, Thread
from typing import TypeAlias

from lm.errors import PredictorError, error_message
from predictor_app.editing.buffer import Buffer
from predictor_app.editing.just_saved import Save
from predictor_app.editing.learning import Retrained
from predictor_app.editing.session import Session
from predictor_app.library.home import MANIFEST
from predictor_app.library.models import Library

Stamp: TypeAlias = tuple[int, int] | None  # a file's inode and time; None if it is missing
ModelStamp: TypeAlias = tuple[object, Stamp]  # which model, and which training of it


class SessionFollower:
    """Opens the session in a thread, and again whenever the model or a setting has changed.

    If that fails, the earlier session stays.
    """

    def __init__(
        self, lock: RLock, on_opened: Callable[[], None], on_failure: Callable[[str], None]
    ) -> None:
        """The callbacks are called from the thread, with `lock` held."""
        self.session: Session | None = None
        self._lock, self._on_opened, self._on_failure = lock, on_opened, on_failure
        self._library = Library()
        self._open: Callable[[], Session] | None = None
        self._name: str | None = None
        self._is_opening = False
        self._opened_from: object = None  # the options and settings
        self._model: ModelStamp = None, None  # as last opened
        self._is_learning = False
        self._manifest: tuple[object, str] | None = None  # its path, after what chose it
        self._forgotten: Stamp = None

    def follow(self, name: str | None, open_session: Callable[[], Session]) -> None:
        """From now on the session is `open_session`'s, of the named or else the active model."""
        self._name, self._open = name, open_session
        self.check()

    def check(self) -> bool:
        """Whether a session is being opened. Call it with the lock held; it is a few `stat`s."""
        if self._open is None or self._is_opening:
            return self._is_opening
        settings = self._stamp("settings.json"), self._stamp("neural/neural.json")
        state, model = (self._open, settings), self._model_stamp()
        is_same = model[0] == self._model[0] if self._is_learning else model == self._model
        if state != self._opened_from or not is_same:
            self._opened_from, self._model, self._is_opening = state, model, True
            Thread(target=self._reopen, args=(self._open,), daemon=True).start()
        elif (forgotten := self._stamp("forgotten.json")) != self._forgotten:
            self._forgotten = forgotten
            self._reread_forgotten()
        return self._is_opening

    @contextmanager
    def learning(self) -> Iterator[None]:
        """Within it, a new training of the model is left to `take_over`, and no request waits."""
        self._is_learning = True
        try:
            yield
        finally:
            self._is_learning = False

    def take_over(self, saves: Sequence[Save], buffers: Callable[[], Sequence[Buffer]]) -> None:
        """Switch to the model that has learned `saves`. It is slow: call it without the lock."""
        with self._lock:
            session, opened, model = self.session, self._model, self._model_stamp()
            in_use = buffers()
        name = saves[0].model
        if session is None or session.predictor.stored.name != name or model == opened:
            return
        retrained = Retrained(session, name, in_use)
        with self._lock:
            # If it was opened again meanwhile, `check` finds out whether it is up to date.
            if self.session is session and self._model is opened and model[0] == opened[0]:
                session.just_saved.remove(saves)
                retrained.use()
                self._model = model

    def _reopen(self, open_session: Callable[[], Session]) -> None:
        session, problem = None, "The model could not be opened."
        try:
            session = open_session()
            Buffer(session).predictor.suggester.suggest("")  # so the first key finds all warm
        except PredictorError as error:
            session, problem = None, error.for_users
        except OSError as error:
            session, problem = None, f"{problem} {error_message(error)}"
        finally:
            with self._lock:
                self._is_opening = False
                if session is None:
                    self._on_failure(problem)
                else:
                    if session.private and self.session:  # a private run stores them nowhere
                        session.predictor.forgotten |= self.session.predictor.forgotten
                    if self.session:
                        session.just_saved = self.session.just_saved
                    self.session = session
                self._on_opened()

    def _reread_forgotten(self) -> None:
        if self.session is None:
            return
        try:
            stored = self._library.preferences.forgotten()
        except (PredictorError, OSError) as error:
            self._on_failure(error_message(error))
            return
        forgotten = self.session.predictor.forgotten
        if not self.session.private:
            forgotten &= stored
        forgotten |= stored

    def _model_stamp(self) -> ModelStamp:
        choice = self._name or self._stamp("active.json")
        if self._manifest is None or self._manifest[0] != choice:
            try:
                folder = self._library.home.model_folder(self._name or self._library.active())
            except (PredictorError, OSError):  # opening the session reports it
                return choice, None
            self._manifest = choice, str(folder / MANIFEST)
        return self._manifest[1], self._stamp(self._manifest[1])

    def _stamp(self, path: str) -> Stamp:
        try:  # pathlib would take several times as long, at every key
            status = os.stat(os.path.join(self._library.home.path, path))  # noqa: PTH116, PTH118
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns
