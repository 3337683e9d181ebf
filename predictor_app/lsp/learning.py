"""Learns saved documents, one training at a time. Saves made meanwhile share the next."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread

from lm.errors import PredictorError
from predictor_app.editing.buffer import Buffer
from predictor_app.editing.following import SessionFollower
from predictor_app.editing.just_saved import JustSaved, Save
from predictor_app.editing.learning import paths_of
from predictor_app.editing.session import Session
from predictor_app.library.background import train_detached, train_in_child
from predictor_app.library.training import Training


class SaveLearner:
    def __init__(
        self,
        follower: SessionFollower,
        buffers: Callable[[], Sequence[Buffer]],
        on_failure: Callable[[str], None],
    ) -> None:
        self._follower, self._buffers, self._on_failure = follower, buffers, on_failure
        self._lock = Lock()
        self._saved: dict[str, list[Save]] = {}  # by model: those that wait for a training
        self._is_training = False

    def learn(self, session: Session, path: Path) -> None:
        save = session.just_saved.add(session.predictor.stored.name, path)
        with self._lock:
            self._saved.setdefault(save.model, []).append(save)
            if not self._is_training:
                self._is_training = True
                Thread(target=self._work, args=(session.just_saved,), daemon=True).start()

    def detach(self) -> None:
        """Leave what still waits to processes that outlive this one, as a running training does."""
        with self._lock, suppress(PredictorError):
            while self._saved:
                model, saves = self._saved.popitem()
                train_detached(model, Training(paths=paths_of(saves)))

    def _work(self, just_saved: JustSaved) -> None:
        while True:
            saves: list[Save] = []
            try:
                # Started under the lock, so that `detach` finds each save either queued or begun.
                with self._lock:
                    if not self._saved:
                        self._is_training = False
                        return
                    model, saves = self._saved.popitem()
                    wait = train_in_child(model, Training(paths=paths_of(saves)))
                with self._follower.learning():
                    wait()
                    with suppress(PredictorError, OSError):  # the follower tries too, and reports
                        self._follower.take_over(saves, self._buffers)
            except PredictorError as error:
                self._on_failure(f"Nothing was learned. {error}")
            just_saved.remove(saves)
