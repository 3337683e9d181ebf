"""The chores of a client that runs for days: old models to free, and deleted saves to drop."""

import gc
import time
from contextlib import suppress
from weakref import ref

from lm.errors import PredictorError
from lm.suggest.rescoring import drop_latest_results
from predictor_app.editing.following import ModelFollower
from predictor_app.editing.learning import Learner
from predictor_app.library.selection.changes import is_deleted
from predictor_app.library.stored import StoredModel
from predictor_app.process import return_freed_memory

PAUSE_SECONDS = 10.0  # between two rounds, unless the model changes


class Upkeep:
    def __init__(self, follower: ModelFollower, training: Learner) -> None:
        self._follower, self._training = follower, training
        self._models: list[ref[StoredModel]] = []  # the last is in use
        self._deleted: list[str] = []
        self._due = 0.0

    def step(self) -> None:
        """Call it often, and in a thread."""
        session = self._follower.session
        if session is None or not session.has_model:
            return
        stored = session.predictor.stored
        if not self._models or self._models[-1]() is not stored:
            self._models.append(ref(stored))
        elif time.monotonic() < self._due:
            return
        self._due = time.monotonic() + PAUSE_SECONDS
        self._free_old_models()
        return_freed_memory()
        if not (session.is_private or self._training.is_busy):
            self._drop_deleted_saves(stored.name)

    def _free_old_models(self) -> None:
        """A model is freed as it is replaced, unless the network or a closed dialog has used it."""
        if self._has_old_model():
            drop_latest_results()
        if self._has_old_model():  # in a cycle, then; collecting takes long enough to delay a key
            gc.unfreeze()
            gc.collect()

    def _has_old_model(self) -> bool:
        self._models = [model for model in self._models if model() is not None]
        return len(self._models) > 1

    def _drop_deleted_saves(self, name: str) -> None:
        for entry in self._follower.library.journal(name).entries():
            if entry.kind == "saved" and is_deleted(entry.saved):
                entry.remove()
        with suppress(PredictorError, OSError):  # the follower reports a missing or damaged model
            tried, self._deleted = self._deleted, self._follower.library.deleted_saves(name)
            if self._deleted and self._deleted != tried:  # a training that failed is not repeated
                self._training.drop_deleted(name)
