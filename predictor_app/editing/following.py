"""Keeps a long-running client on the newest training of its model, under whatever name it has."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from threading import Lock
from typing import NamedTuple, TypeAlias

from lm.errors import PredictorError, error_message
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.session import Session
from predictor_app.library.home import MANIFEST, checked_name
from predictor_app.library.manifest import SAMPLE_MODEL, Manifest
from predictor_app.library.models import Library

_PREPARED_BUFFERS = 4

Stamp: TypeAlias = tuple[int, int] | None  # a file's inode and time; None if it is missing
# Runs a function between two of the client's keys or messages, and waits until it has run.
InTurn: TypeAlias = Callable[[Callable[[], object]], None]


class ModelStamp(NamedTuple):
    name: str
    manifest: Stamp  # each training writes a new one


def _unchecked(name: str) -> ModelStamp:
    """Differs from the stamp on disk, unless it is of a sample model that was never stored."""
    return ModelStamp(name, None if name == SAMPLE_MODEL else (0, 0))


class Retrained:
    """A model to replace the session's. Make it in a thread, so that no key waits for it."""

    def __init__(self, session: Session, name: str, buffers: Iterable[Buffer]) -> None:
        self._session = session
        self._forgotten = {*session.predictor.forgotten}
        self._predictor = session.with_settings(session.load(name))
        Buffer(session).prepare(self._predictor)
        for buffer in sorted(buffers, key=lambda one: -one.used_at)[:_PREPARED_BUFFERS]:
            buffer.prepare(self._predictor)

    def use(self) -> None:
        """Not thread-safe."""
        current, predictor = self._session.predictor, self._predictor
        # Words may have been forgotten or restored while it was being opened.
        predictor.forgotten |= current.forgotten - self._forgotten
        predictor.forgotten -= self._forgotten - current.forgotten
        self._session.use(predictor)


class ModelFollower:
    """Notices that the model was trained or renamed, or that another was made the active one."""

    def __init__(
        self,
        library: Library,
        in_turn: InTurn,
        buffers: Callable[[], Sequence[Buffer]],
        on_failure: Callable[[str], None],
    ) -> None:
        """`on_failure` is called through `in_turn`. After a failure the earlier model stays."""
        self.session: Session | None = None
        self.library = library
        self.in_turn, self._buffers, self._on_failure = in_turn, buffers, on_failure
        self._name = self._in_use = SAMPLE_MODEL  # the model wanted, and the session's
        self._follows_active = False
        self._active: Stamp = None
        self._opened = self._missing = ModelStamp("", None)
        self._forgotten = self._stamp("forgotten.json")
        self._catching_up = Lock()

    def follow_session(self, session: Session) -> None:
        """For a client that keeps one session, and may itself give that another model."""
        self.session = session
        self._follows_active, self._active = not session.is_named, self._stamp("active.json")
        if session.has_model:
            self._name = self._in_use = session.predictor.stored.name
        self._opened = _unchecked(self._name)
        session.subscribe(self._note_own_choice)

    def wanted(self) -> ModelStamp:
        """The model that the client should have open. As a rule this takes two `stat`s."""
        if self._follows_active and (active := self._stamp("active.json")) != self._active:
            self._active = active
            self._choose_active()
        if (manifest := self._stamp("models", self._name, MANIFEST)) is None:
            with suppress(PredictorError, OSError):  # opening the model reports it
                self._name = self.library.current_name(checked_name(self._name))
            manifest = self._stamp("models", self._name, MANIFEST)
        return ModelStamp(self._name, manifest)

    def poll(self) -> None:
        """Pick up what other processes have stored. It may be slow: call it in a thread."""
        if self._stamp("forgotten.json") != self._forgotten:
            self.in_turn(self._reread_forgotten)
        wanted = self.wanted()
        if wanted.manifest is None and wanted != self._missing:
            self._missing = wanted  # it may be in the middle of a rename, so look once more
        elif wanted != self._opened:
            self.catch_up()

    def catch_up(self) -> None:
        """Switch to the wanted model. Call it in a thread."""
        with self._catching_up:
            session, opened, wanted = self.session, self._opened, self.wanted()
            if session is None or not session.has_model or wanted == opened:
                return
            try:
                if self._is_open(session, wanted.name):
                    self._opened = wanted
                    return
                buffers: list[Buffer] = []
                self.in_turn(lambda: buffers.extend(self._buffers()))
                retrained = Retrained(session, wanted.name, buffers)
            except (PredictorError, OSError) as error:
                self._opened, problem = wanted, error_message(error)
                self.in_turn(lambda: self._on_failure(problem))
                return

            def switch() -> None:
                # If another model was opened meanwhile, the next look finds which is wanted.
                if self.session is session and self._opened is opened:
                    self._opened, self._in_use = wanted, wanted.name
                    retrained.use()

            self.in_turn(switch)

    def _is_open(self, session: Session, name: str) -> bool:
        stored = session.predictor.stored
        return name == stored.name and Manifest.read(self.library.folder(name)) == stored.manifest

    def _note_own_choice(self) -> None:
        assert self.session
        name = self.session.predictor.stored.name
        if name != self._in_use:  # and not merely another method or order
            self._name = self._in_use = name
            self._opened = _unchecked(name)

    def _choose_active(self) -> None:
        with suppress(PredictorError, OSError):  # a damaged record leaves the model as it is
            self._name = self.library.active()

    def _reread_forgotten(self) -> None:
        self._forgotten = self._stamp("forgotten.json")
        if self.session is None or not self.session.has_model:
            return
        try:
            stored = self.library.preferences.forgotten()
        except (PredictorError, OSError) as error:
            self._on_failure(error_message(error))
            return
        forgotten = self.session.predictor.forgotten
        forgotten &= stored
        forgotten |= stored

    def _stamp(self, *path: str) -> Stamp:
        try:  # pathlib would take several times as long, and the server looks at every key
            status = os.stat(os.path.join(self.library.home.path, *path))  # noqa: PTH116, PTH118
        except (OSError, ValueError):
            return None
        return status.st_ino, status.st_mtime_ns
