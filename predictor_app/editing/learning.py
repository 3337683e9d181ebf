"""Keeps the open model up to date with saved documents and with its training files."""

import asyncio
from collections.abc import Callable, Coroutine
from pathlib import Path

from lm.errors import PredictorError
from predictor_app.editing.prose import is_commit_message
from predictor_app.editing.session import Session


def may_learn(session: Session, path: Path) -> bool:
    """Whether the document saved at `path` is to become a source of the open model."""
    manifest = session.predictor.stored.manifest
    can_learn = not (session.private or manifest.imported_from or manifest.tokenized)
    # Git's message files are reused for each commit, and are full of its own comments.
    is_from_git = is_commit_message(path.name) or ".git" in path.resolve().parts
    return can_learn and session.settings.learn and not is_from_git


class TrainingQueue:
    """Trains in a child process, one job at a time, and gives the session each new model."""

    def __init__(
        self,
        session: Session,
        start: Callable[[Coroutine[None, None, None]], object],
        on_status: Callable[[str], None],
        on_failure: Callable[[str], None],
    ) -> None:
        """`start` runs a coroutine on the client's event loop, as `asyncio.create_task` does."""
        self._session, self._start = session, start
        self._on_status, self._on_failure = on_status, on_failure
        # Each is a model's name and the paths to add. The first stays here until it is done.
        self._jobs: list[tuple[str, tuple[str, ...]]] = []

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def learn(self, path: Path) -> None:
        """Call after every save. It does nothing for a document that may not be learned."""
        if may_learn(self._session, path):
            self._add((str(path),))

    def refresh(self) -> None:
        """Read again those of the model's files that have changed."""
        if self._session.private:
            raise PredictorError("Nothing is learned or stored in private mode.")
        if self._session.predictor.stored.manifest.imported_from:
            raise PredictorError("An imported model has no files to read again.")
        self._add(())

    def detach(self) -> None:
        """Leave the unfinished jobs to processes that outlive this one."""
        while self._jobs:
            # Imported late, here and below, to keep the trainer out of the editor's start-up.
            from predictor_app.library.background import train_detached
            from predictor_app.library.training import Training

            name, paths = self._jobs.pop(0)
            train_detached(name, Training(paths=paths))

    def _add(self, paths: tuple[str, ...]) -> None:
        job = self._session.predictor.stored.name, paths
        if job not in self._jobs[1:]:  # the running job may have read the file before this save
            self._jobs.append(job)
            if len(self._jobs) == 1:
                self._start(self._work())

    async def _work(self) -> None:
        while self._jobs:
            try:
                await self._train(*self._jobs[0])
            except (PredictorError, OSError) as error:
                self._on_status("")
                self._on_failure(str(error))
            del self._jobs[0]

    async def _train(self, name: str, paths: tuple[str, ...]) -> None:
        from predictor_app.library.background import train_in_background
        from predictor_app.library.training import Training

        def report(stage: str, done: float) -> None:
            self._on_status("Saved; learning…" if paths else f"{stage}… {done:.0%}")

        report("Refreshing", 0)
        summary = await train_in_background(name, Training(paths=paths), report)
        if summary.rebuilt:
            predictor = await asyncio.to_thread(self._session.load, name)
            if self._session.predictor.stored.name == name:
                self._session.use(predictor)
        is_skipped = any(
            Path(path).resolve() == Path(skipped)
            for path in paths
            for skipped, _ in summary.tally.skipped
        )
        outcome = "Saved." if is_skipped else "Saved and learned."
        self._on_status(outcome if paths else "Up to date.")
