"""Learns saved documents, one training at a time. The session's follower finds the result."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread

from lm.errors import PredictorError
from predictor_app.library.background import train_detached, train_in_child
from predictor_app.library.training import Training


class SaveLearner:
    def __init__(self, on_failure: Callable[[str], None]) -> None:
        self._on_failure = on_failure
        self._lock = Lock()
        self._saved: dict[str, list[str]] = {}  # by model: the paths that wait for a training
        self._is_training = False

    def learn(self, model: str, path: Path) -> None:
        with self._lock:
            self._saved.setdefault(model, []).append(str(path))
            if not self._is_training:
                self._is_training = True
                Thread(target=self._work, daemon=True).start()

    def detach(self) -> None:
        """Leave what still waits to processes that outlive this one, as a running training does."""
        with self._lock, suppress(PredictorError):
            while self._saved:
                model, paths = self._saved.popitem()
                train_detached(model, Training(paths=paths))

    def _work(self) -> None:
        while True:
            try:
                # Started under the lock, so that `detach` finds each save either queued or begun.
                with self._lock:
                    if not self._saved:
                        self._is_training = False
                        return
                    model, paths = self._saved.popitem()
                    wait = train_in_child(model, Training(paths=paths))
                wait()
            except PredictorError as error:
                self._on_failure(f"Nothing was learned. {error}")
