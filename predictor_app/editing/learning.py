"""Learns what is saved, for the editor and the language server alike."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING

from lm.errors import PredictorError, error_message
from predictor_app.editing.following import ModelFollower
from predictor_app.library.manifest import SAMPLE_MODEL
from predictor_app.library.preferences import Settings

if TYPE_CHECKING:
    from predictor_app.library.training.run import Summary

LEARNING, LEARNED = "Saved; learning…", "Saved and learned."
COMMIT_MESSAGE = "a commit message"


class Learner:
    """A save goes to the journal, in a thread. The few trainings run in a child process."""

    def __init__(
        self,
        follower: ModelFollower,
        on_status: Callable[[str], None],
        on_refusal: Callable[[Path, str], None],
        on_failure: Callable[[str], None],
    ) -> None:
        """The callbacks are called through the follower's `in_turn`.

        `on_refusal` gets a save that could not be used, and the reason in a few words.
        """
        self._follower, self._library = follower, follower.library
        self._on_status, self._on_refusal, self._on_failure = on_status, on_refusal, on_failure
        self._writer = ThreadPoolExecutor(1, "journal")
        self._training = Lock()  # held while a child process trains
        self._unfinished: set[object] = set()
        self._is_closed = False

    @property
    def is_busy(self) -> bool:
        return bool(self._unfinished)

    def switched_off(self, settings: Settings) -> str:
        """Why no save at all is learned, in a few words; or nothing."""
        if self._library.home.is_private:
            return "private mode"
        return "" if settings.learn else "learning is off"

    def learn(self, path: Path, settings: Settings, encoding: str | None = None) -> str:
        """Call after every save. Returns why it will not be learned, in a few words; or nothing."""
        from predictor_app.library.recording import why_not_recorded
        from predictor_app.library.selection.learnable import GIT_MESSAGES

        if reason := self.switched_off(settings):
            return reason
        if GIT_MESSAGES.fullmatch(path.name):
            return COMMIT_MESSAGE
        name = self._follower.wanted().name
        if not (reason := why_not_recorded(self._library.home, self._library.journal(name), path)):
            job = self._writer.submit(self._record, name, path, encoding)
            self._in_thread(partial(self._report, name, path, job))
        return reason

    def refresh(self) -> None:
        """Read again those of the model's files that have changed."""
        session = self._follower.session
        assert session
        if session.is_private:
            raise PredictorError("Nothing is learned or stored in private mode.")
        if session.predictor.stored.manifest.imported_from:
            raise PredictorError("An imported model has no files to read again.")

        def refresh() -> None:
            self._tell(self._on_status, "Refreshing…")
            self._train(self._follower.wanted().name, shows_progress=True)
            self._tell(self._on_status, "Up to date.")

        self._in_thread(refresh)

    def drop_deleted(self, name: str) -> None:
        """Take the text of saved files that have been deleted out of the model, without a word."""
        self._in_thread(partial(self._train, name))

    def close(self) -> None:
        """Wait until every save is in the journal. A training goes on by itself."""
        self._is_closed = True
        self._writer.shutdown()

    def _record(self, name: str, path: Path, encoding: str | None) -> bool:
        from predictor_app.library.recording import record

        journal = self._library.journal(self._library.current_name(name))
        return record(self._library.home, journal, path, encoding)

    def _report(self, name: str, path: Path, recording: Future[bool]) -> None:
        from predictor_app.library.recording import NotLearnedError

        try:
            is_due = recording.result() and not self._is_closed
            journal = self._library.journal(self._library.current_name(name))
            reason = self._train(journal.model).why_not_learned(path) if is_due else ""
        except NotLearnedError as error:
            reason = str(error)
        if reason:
            self._tell(self._on_refusal, path, reason)
        else:
            self._tell(self._on_status, LEARNED)

    def _train(self, name: str, shows_progress: bool = False) -> "Summary":
        from predictor_app.library.training.background import TrainerStoppedError, train_in_child
        from predictor_app.library.training.run import Training

        def report(stage: str, done: float) -> None:
            if shows_progress:
                self._tell(self._on_status, f"{stage}… {done:.0%}")

        library = self._library
        with self._training:
            is_first = name != library.active() == SAMPLE_MODEL and name not in library.names()
            try:
                summary = train_in_child(library.current_name(name), Training(), report)
            except TrainerStoppedError:
                summary = train_in_child(library.current_name(name), Training(), report)
            if is_first:  # the saves have outgrown the journal, and made the user's first model
                library.home.activate(summary.name)
            if not self._is_closed:
                self._follower.catch_up()
        return summary

    def _in_thread(self, work: Callable[[], object]) -> None:
        def run() -> None:
            try:
                work()
            except (PredictorError, OSError) as error:
                self._tell(self._on_status, "")
                self._tell(self._on_failure, error_message(error))
            finally:
                self._unfinished.discard(work)

        self._unfinished.add(work)
        Thread(target=run, daemon=True).start()

    def _tell(self, callback: Callable[..., None], *arguments: object) -> None:
        if not self._is_closed:
            self._follower.in_turn(partial(callback, *arguments))
