"""Keeps the open model up to date with saved documents and with its training files."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Sequence
from pathlib import Path

from lm.errors import PredictorError, error_message
from predictor_app.editing.buffer import Buffer
from predictor_app.editing.just_saved import Save
from predictor_app.editing.prose import is_commit_message
from predictor_app.editing.session import Session
from predictor_app.predictor import Predictor

_PREPARED_BUFFERS = 4


def may_learn(session: Session, path: Path) -> bool:
    """Whether the document saved at `path` is to become a source of the open model."""
    can_learn = not session.private
    if session.has_model:  # if not, the sample model is being built
        manifest = session.predictor.stored.manifest
        can_learn &= not (manifest.imported_from or manifest.tokenized)
    # Git's message files are reused for each commit, and are full of its own comments.
    is_from_git = is_commit_message(path.name) or ".git" in path.resolve().parts
    return can_learn and session.settings.learn and not is_from_git


def paths_of(saves: Sequence[Save]) -> tuple[str, ...]:
    """For one training. A file that has gone since must not keep the others from being learned."""
    paths = list(dict.fromkeys(save.path for save in saves))
    return tuple(map(str, [path for path in paths if path.exists()] or paths))


class Retrained:
    """A newer training of the session's model. Make it in a thread, so that no key waits for it."""

    def __init__(self, session: Session, name: str, buffers: Iterable[Buffer]) -> None:
        self._session = session
        self._forgotten = {*session.predictor.forgotten}
        self._predictor: Predictor = session.load_again(name)
        Buffer(session).prepare(self._predictor)
        for buffer in sorted(buffers, key=lambda one: -one.used_at)[:_PREPARED_BUFFERS]:
            buffer.prepare(self._predictor)

    def use(self) -> None:
        """It does nothing if the user has switched to another model. Not thread-safe."""
        current, predictor = self._session.predictor, self._predictor
        if current.stored.name == predictor.stored.name:
            # Words may have been forgotten or restored while it was being opened.
            predictor.forgotten |= current.forgotten - self._forgotten
            predictor.forgotten -= self._forgotten - current.forgotten
            self._session.use(predictor)


class TrainingQueue:
    """Trains in a child process, one job at a time, and gives the session each new model."""

    def __init__(
        self,
        session: Session,
        start: Callable[[Coroutine[None, None, None]], object],
        on_status: Callable[[str], None],
        on_failure: Callable[[str], None],
        buffers: Callable[[], Sequence[Buffer]] = tuple,
    ) -> None:
        """`start` runs a coroutine on the client's event loop, as `asyncio.create_task` does."""
        self._session, self._start, self._buffers = session, start, buffers
        self._on_status, self._on_failure = on_status, on_failure
        # Each is a model's name and the saves to learn. The first stays here until it is done.
        self._jobs: list[tuple[str, list[Save]]] = []

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def learn(self, path: Path) -> None:
        """Call after every save. It does nothing for a document that may not be learned."""
        if may_learn(self._session, path):
            session = self._session
            self._add([session.just_saved.add(session.predictor.stored.name, path)])

    def refresh(self) -> None:
        """Read again those of the model's files that have changed."""
        if self._session.private:
            raise PredictorError("Nothing is learned or stored in private mode.")
        if self._session.predictor.stored.manifest.imported_from:
            raise PredictorError("An imported model has no files to read again.")
        self._add([])

    def detach(self) -> None:
        """Leave the unfinished jobs to processes that outlive this one."""
        while self._jobs:
            # Imported late, here and below, to keep the trainer out of the editor's start-up.
            from predictor_app.library.background import train_detached
            from predictor_app.library.training import Training

            name, saves = self._jobs.pop(0)
            train_detached(name, Training(paths=paths_of(saves)))

    def _add(self, saves: list[Save]) -> None:
        name = self._session.predictor.stored.name
        for model, waiting in self._jobs[1:]:  # the running job may have read the files already
            if model == name:
                waiting += saves
                return
        self._jobs.append((name, saves))
        if len(self._jobs) == 1:
            self._start(self._work())

    async def _work(self) -> None:
        while self._jobs:
            try:
                await self._train(*self._jobs[0])
            except (PredictorError, OSError) as error:
                self._on_status("")
                self._on_failure(error_message(error))
            self._session.just_saved.remove(self._jobs.pop(0)[1])

    async def _train(self, name: str, saves: list[Save]) -> None:
        from predictor_app.library.background import train_in_background
        from predictor_app.library.training import Training

        paths = paths_of(saves)

        def report(stage: str, done: float) -> None:
            self._on_status("Saved; learning…" if paths else f"{stage}… {done:.0%}")

        report("Refreshing", 0)
        summary = await train_in_background(name, Training(paths=paths), report)
        if summary.rebuilt:
            retrained = await asyncio.to_thread(Retrained, self._session, name, self._buffers())
            self._session.just_saved.remove(saves)
            retrained.use()
        is_skipped = any(
            Path(path).resolve() == Path(skipped)
            for path in paths
            for skipped, _ in summary.tally.skipped
        )
        outcome = "Saved." if is_skipped else "Saved and learned."
        self._on_status(outcome if paths else "Up to date.")
