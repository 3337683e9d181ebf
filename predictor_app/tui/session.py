"""What all screens share: the open model, how it is being viewed, and the user's settings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from lm.errors import PredictorError
from lm.progress import Progress, silent
from predictor_app.library.models import Library
from predictor_app.library.preferences import Settings
from predictor_app.predictor import Predictor


class Session:
    def __init__(self, predictor: Predictor, settings: Settings, private: bool = False) -> None:
        self.library = Library()
        self.predictor = predictor
        self.settings = settings
        self.private = private  # learn and store nothing
        self.problems: list[str] = []  # to tell the user once the app is up
        self._listeners: list[Callable[[], None]] = []

    @classmethod
    def open(
        cls,
        name: str | None = None,
        smoothing: str | None = None,
        order: int | None = None,
        alone: bool = False,
        private: bool = False,
        progress: Progress = silent,
    ) -> "Session":
        """What is given overrides the stored settings for this run."""
        problems = []
        try:
            settings = Library().preferences.settings()
        except PredictorError as error:
            settings = Settings()
            problems.append(str(error))
        # Opening with the flags refuses those that the model can't honour.
        predictor = Predictor.open(
            name, smoothing=smoothing, order=order, private=private, progress=progress
        )
        settings = replace(
            settings,
            smoothing=smoothing.lower() if smoothing else settings.smoothing,
            order=order or settings.order,
            alone=alone or settings.alone,
        )
        session = cls(_as_set(predictor, settings), settings, private)
        session.problems = problems
        if not settings.alone:  # if it has to be made again, that is done under the progress bar
            predictor.stored.lexicon(predictor.cache)
        return session

    def subscribe(self, listener: Callable[[], None]) -> None:
        """`listener` is called whenever `predictor` is replaced."""
        self._listeners.append(listener)

    def use(self, predictor: Predictor) -> None:
        """Switch to a model, or to a newer training of the same one. Call on the app's thread."""
        self.predictor = _as_set(predictor, self.settings)
        for listener in self._listeners:
            listener()

    def change(self, **changes: bool | int | str) -> None:
        """Apply settings now, then store them. A PredictorError means only the storing failed."""
        self.settings = replace(self.settings, **changes)  # type: ignore[arg-type]
        if changes.keys() & {"smoothing", "order", "alone"}:
            self.use(self.predictor)
        if not self.private:
            self.library.preferences.change_settings(**changes)

    def is_news(self, topic: str) -> bool:
        """True until it has once been asked in a run that may store the fact."""
        home = self.library.home
        if (home.path / "told" / topic).exists():
            return False
        if not self.private:
            with suppress(OSError):
                (home.folder("told") / topic).touch(0o600)
        return True


def _as_set(predictor: Predictor, settings: Settings) -> Predictor:
    return predictor.using(
        smoothing=settings.smoothing if predictor.model.is_counted else None,
        order=min(settings.order, predictor.model.trie.order),
        alone=settings.alone,
    )
