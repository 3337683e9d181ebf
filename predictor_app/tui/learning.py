"""Keeps the open model up with the documents saved and with its files."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual.app import App

from lm.errors import PredictorError
from predictor_app.predictor import Predictor
from predictor_app.tui.session import Session
from predictor_app.views.text import plural


class Learner:
    def __init__(self, app: App[None], session: Session, tell: Callable[[str], None]) -> None:
        self._app, self._session, self._tell = app, session, tell
        # Model and paths. The first is being trained on, and stays here until that is done.
        self._jobs: list[tuple[str, tuple[str, ...]]] = []
        self._checked: object = None

    def learn(self, path: Path) -> None:
        session = self._session
        manifest = session.predictor.stored.manifest
        can_learn = not (session.private or manifest.imported_from or manifest.tokenized)
        # Git's message files are reused for each commit, and are full of its own comments.
        if can_learn and session.settings.learn and ".git" not in path.resolve().parts:
            self._add((str(path),))

    def refresh(self) -> None:
        if self._session.private:
            raise PredictorError("Nothing is learned or stored in private mode.")
        if self._session.predictor.stored.manifest.imported_from:
            raise PredictorError("An imported model has no files to read again.")
        self._add(())

    def check_sources(self) -> None:
        """Say if the open model's files have changed since it was trained."""
        stored = self._session.predictor.stored
        if stored is not self._checked and not self._session.private and not self._jobs:
            self._checked = stored
            self._app.run_worker(self._check(stored.name), group="sources", exclusive=True)

    def hand_over(self) -> None:
        """Leave what is unfinished to processes that outlive the app."""
        while self._jobs:
            from predictor_app.library.background import train_detached
            from predictor_app.library.training import Training

            name, paths = self._jobs.pop(0)
            train_detached(name, Training(paths=paths))

    async def _check(self, name: str) -> None:
        def go_on(stage: str, done: float) -> None:
            if not self._app.is_running:  # or quitting would wait for the end of a long walk
                raise PredictorError("The app has closed.")

        changed = 0
        with suppress(PredictorError, OSError):  # the Models screen reports a broken model
            changed = len(await asyncio.to_thread(self._session.library.changes, name, go_on))
        if not self._jobs:
            self._tell(f"{plural(changed, 'file')} changed: F12 refreshes" if changed else "")

    def _add(self, paths: tuple[str, ...]) -> None:
        job = self._session.predictor.stored.name, paths
        if job not in self._jobs[1:]:
            self._jobs.append(job)
            if len(self._jobs) == 1:
                self._app.run_worker(self._work(), group="learning")

    async def _work(self) -> None:
        while self._jobs:
            try:
                await self._train(*self._jobs[0])
            except (PredictorError, OSError) as error:
                self._tell("")
                self._app.notify(str(error), title="Nothing was learned", severity="warning")
            del self._jobs[0]

    async def _train(self, name: str, paths: tuple[str, ...]) -> None:
        from predictor_app.library.background import train_in_background
        from predictor_app.library.training import Training

        def report(stage: str, done: float) -> None:
            self._tell("Saved; learning…" if paths else f"{stage}… {done:.0%}")

        report("Refreshing", 0)
        summary = await train_in_background(name, Training(paths=paths), report)
        if summary.rebuilt:
            predictor = await asyncio.to_thread(Predictor.open, name)
            if self._session.predictor.stored.name == name:
                self._session.use(predictor)
        is_skipped = any(
            Path(path).resolve() == Path(skipped)
            for path in paths
            for skipped, _ in summary.tally.skipped
        )
        self._tell("Up to date." if not paths else "Saved." if is_skipped else "Saved and learned.")
