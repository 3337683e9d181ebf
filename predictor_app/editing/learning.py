"""Teaches the open model what is saved, for the editor and the language server alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING

from lm.errors import PredictorError, error_message
from predictor_app.editing.following import ModelFollower
from predictor_app.editing.just_saved import Save
from predictor_app.editing.offers.prose import is_commit_message
from predictor_app.library.manifest import Manifest
from predictor_app.library.preferences import Settings

if TYPE_CHECKING:
    from predictor_app.library.training.run import Summary, Training

LEARNING = "Saved; learning…"
COMMIT_MESSAGE = "a commit message"


@dataclass
class _Job:
    """One training. Besides learning its saves, it reads changed files and drops deleted ones."""

    model: str
    saves: list[Save] = field(default_factory=list)
    encoding: str | None = None  # that the user named for those files
    is_asked_for: bool = False  # the user asked for a refresh, and is told how it goes

    @property
    def paths(self) -> list[Path]:
        return list(dict.fromkeys(save.path for save in self.saves))

    def training(self) -> "Training":
        from predictor_app.library.training.run import Training  # late, to keep it out of start-up

        return Training(saved=tuple(map(str, self.paths)), encoding=self.encoding)


class TrainingQueue:
    """Trains in a child process, one job at a time. Saves made meanwhile share the next job."""

    def __init__(
        self,
        follower: ModelFollower,
        on_status: Callable[[str], None],
        on_refusal: Callable[[Path, str], None],
        on_failure: Callable[[str], None],
    ) -> None:
        """The callbacks are called through the follower's `in_turn`.

        `on_refusal` gets a save that the training could not use, and the reason in a few words.
        """
        self._follower, self._library = follower, follower.library
        self._on_status, self._on_refusal, self._on_failure = on_status, on_refusal, on_failure
        self._lock = Lock()
        self._waiting: list[_Job] = []
        self._is_detached = False
        self.is_busy = False

    def switched_off(self, settings: Settings) -> str:
        """Why no save at all is learned, in a few words; or nothing."""
        if self._library.home.is_private:
            return "private mode"
        return "" if settings.learn else "learning is off"

    def why_not(self, path: Path, settings: Settings) -> str:
        """Why a save of `path` would not be learned, in a few words; or nothing."""
        from predictor_app.library.selection.learnable import why_not_learned

        if reason := self.switched_off(settings):
            return reason
        if is_commit_message(path.name):
            return COMMIT_MESSAGE
        # Not the session's manifest: the file may have been dropped or excluded a moment ago.
        manifest = None
        with suppress(PredictorError, OSError):  # the training builds the model, or reports it
            manifest = Manifest.read(self._library.folder(self._follower.wanted().name))
        if manifest and manifest.imported_from:
            return "the model is imported"
        if manifest and manifest.tokenized:
            return "the model takes tokenized text"
        return why_not_learned(path, manifest, self._library.home)

    def learn(self, path: Path, settings: Settings, encoding: str | None = None) -> str:
        """Call after every save. Returns `why_not`; a refused document is not even read."""
        if not (reason := self.why_not(path, settings)):
            name = self._follower.wanted().name
            self._add(_Job(name, [self._follower.just_saved.add(name, path, encoding)], encoding))
        return reason

    def refresh(self) -> None:
        """Read again those of the model's files that have changed."""
        session = self._follower.session
        assert session
        if session.is_private:
            raise PredictorError("Nothing is learned or stored in private mode.")
        if session.predictor.stored.manifest.imported_from:
            raise PredictorError("An imported model has no files to read again.")
        self._add(_Job(self._follower.wanted().name, is_asked_for=True))

    def drop_deleted(self, name: str) -> None:
        """Take the text of saved files that have been deleted out of the model, without a word."""
        self._add(_Job(name))

    def detach(self) -> None:
        """Leave what still waits to processes that outlive this one, as a running training does."""
        with self._lock:
            self._is_detached = True
            while self._waiting:
                from predictor_app.library.training.background import train_detached

                job = self._waiting.pop(0)
                with suppress(PredictorError, OSError):  # there is nobody left to tell
                    train_detached(self._library.current_name(job.model), job.training())

    def _add(self, job: _Job) -> None:
        with self._lock:
            key = job.model, job.encoding
            if same := next((j for j in self._waiting if (j.model, j.encoding) == key), None):
                same.saves += job.saves
                same.is_asked_for |= job.is_asked_for
            else:
                self._waiting.append(job)
            if not self.is_busy:
                self.is_busy = True
                Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self.is_busy = False
                    return
                job = self._waiting.pop(0)
                # Started under the lock, so that `detach` finds each job either waiting or begun.
                wait = self._start(job)
            try:
                self._finish(job, wait)
            except (PredictorError, OSError) as error:
                self._tell(self._on_status, "Saved; not learned." if job.saves else "")
                self._tell(self._on_failure, error_message(error))
            self._follower.just_saved.remove(job.saves)

    def _start(self, job: _Job) -> Callable[[], "Summary"]:
        """The function returned waits for the training, or raises why it could not start."""
        from predictor_app.library.training.background import train_in_child

        def report(stage: str, done: float) -> None:
            if job.is_asked_for and not job.saves:
                self._tell(self._on_status, f"{stage}… {done:.0%}")

        try:
            job.model = self._library.current_name(job.model)
            return train_in_child(job.model, job.training(), report)
        except (PredictorError, OSError) as error:
            return partial(_raise, error)

    def _finish(self, job: _Job, wait: Callable[[], "Summary"]) -> None:
        from predictor_app.library.training.background import TrainerStoppedError

        if job.is_asked_for and not job.saves:
            self._tell(self._on_status, "Refreshing…")
        with self._follower.learning(job.model):
            try:
                summary = wait()
            except PredictorError as error:
                was_renamed = self._library.current_name(job.model) != job.model
                if not (was_renamed or isinstance(error, TrainerStoppedError)):
                    raise
                summary = self._start(job)()  # once more
            if self._is_detached:
                return
            self._follower.catch_up(job.saves)
        refusals = {path: why for path in job.paths if (why := summary.why_not_learned(path))}
        for path, reason in refusals.items():
            self._tell(self._on_refusal, path, reason)
        if job.saves and not refusals and not any(one.saves for one in self._waiting):
            self._tell(self._on_status, "Saved and learned.")
        elif job.is_asked_for and not job.saves:
            self._tell(self._on_status, "Up to date.")

    def _tell(self, callback: Callable[..., None], *arguments: object) -> None:
        if not self._is_detached:
            self._follower.in_turn(partial(callback, *arguments))


def _raise(error: Exception) -> "Summary":
    raise error
