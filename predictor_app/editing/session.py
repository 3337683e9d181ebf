"""What all buffers and screens share: the open model and the user's settings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from lm.counts.orders import MAX_ORDER
from lm.errors import PredictorError
from lm.progress import Progress, silent
from predictor_app.editing.just_saved import JustSaved
from predictor_app.library.models import Library
from predictor_app.library.neural.source import neural_source
from predictor_app.library.preferences import Settings
from predictor_app.predictor import Predictor

PREDICTION_SETTINGS = ("smoothing", "order", "alone")


class Session:
    def __init__(self, predictor: Predictor, settings: Settings, private: bool = False) -> None:
        self.library = Library()
        self.predictor = predictor
        self.settings = settings
        self.usual = settings  # without what is only being tried out
        self.private = private  # learn and store nothing
        self.neural: bool | None = None  # for this run, in place of the user's setting
        self.problems: list[str] = []  # to tell the user once the client can show messages
        self.just_saved = JustSaved()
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
        neural: bool | None = None,
    ) -> "Session":
        """What is given overrides the stored settings for this run."""
        problems = []
        try:
            settings = Library().preferences.settings()
        except PredictorError as error:
            settings = Settings()
            problems.append(str(error))
        # An explicit method or order that the model lacks is an error. Stored ones are adapted.
        predictor = Predictor.open(
            name, smoothing=smoothing, order=order, private=private, progress=progress
        )
        settings = replace(
            settings,
            smoothing=smoothing.lower() if smoothing else settings.smoothing,
            order=order or settings.order,
            alone=alone or (settings.alone and not neural),
        )
        session = cls(_with_settings(predictor, settings), settings, private)
        session.problems = problems
        if neural is not None:
            session.choose_network(neural)
        if not settings.alone:  # the lexicon may need a rebuild: do it now, with progress shown
            predictor.stored.lexicon(predictor.cache)
        return session

    def choose_network(self, wanted: bool | None) -> None:
        """For this run; None follows the stored setting. It is loaded later, off this thread."""
        predictor = self._with_network(self.predictor.using(), wanted)
        if wanted:
            predictor.require_network()
        self.neural = wanted
        self.use(predictor)

    def _with_network(self, predictor: Predictor, wanted: bool | None) -> Predictor:
        predictor.neural = neural_source(self.library.home, predictor.stored, wanted, self.private)
        return predictor

    def subscribe(self, listener: Callable[[], None]) -> None:
        """`listener` is called whenever `predictor` is replaced."""
        self._listeners.append(listener)

    def load(self, name: str) -> Predictor:
        """Open a model for `use`. It may be slow, and may be called from any thread."""
        predictor = self._with_network(Predictor.open(name, private=self.private), self.neural)
        if self.private:  # what was forgotten or restored in this run is stored nowhere else
            predictor.forgotten = self.predictor.forgotten
        return predictor

    def load_again(self, name: str) -> Predictor:
        """As `load`, with the session's method and order, which `use` then need not work out."""
        predictor = _with_settings(self.load(name), self.settings)
        predictor.snippets = self.predictor.snippets
        return predictor

    def use(self, predictor: Predictor) -> None:
        """Switch to a model, or to a newer training of the same one. Not thread-safe."""
        predictor.snippets = self.predictor.snippets  # a private run's are stored nowhere else
        self.predictor = _with_settings(predictor, self.settings)
        for listener in self._listeners:
            listener()

    def try_out(self, **changes: bool | int | str) -> None:
        """Apply settings for this run only."""
        self.settings = replace(self.settings, **changes)  # type: ignore[arg-type]
        if changes.keys() & {*PREDICTION_SETTINGS, "fresh_offers"}:
            self.use(self.predictor)

    def change(self, **changes: bool | int | str) -> None:
        """Apply settings now, then store them. A PredictorError means only the storing failed."""
        self.usual = replace(self.usual, **changes)  # type: ignore[arg-type]
        self.try_out(**changes)
        if not self.private:
            self.library.preferences.change_settings(**changes)

    def order_setting(self, order: int) -> int:
        """The model's highest order is stored as no limit, so that it caps no other model."""
        return MAX_ORDER if order == self.predictor.model.trie.order else order

    def is_first_mention(self, topic: str) -> bool:
        """For notices shown only once. A private run leaves no record of having asked."""
        home = self.library.home
        if (home.path / "told" / topic).exists():
            return False
        if not self.private:
            with suppress(OSError):
                (home.folder("told") / topic).touch(0o600)
        return True


def _with_settings(predictor: Predictor, settings: Settings) -> Predictor:
    return predictor.using(
        smoothing=settings.smoothing if predictor.model.is_counted else None,
        order=min(settings.order, predictor.model.trie.order),
        alone=settings.alone,
    )
