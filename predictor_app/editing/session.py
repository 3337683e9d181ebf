"""What all buffers and screens share: the open model and the user's settings."""

from collections.abc import Callable
from dataclasses import replace

from lm.counts.conventions import DEFAULT_ORDER, MAX_ORDER
from lm.errors import PredictorError
from lm.languages.names import written_language
from lm.progress import Progress, silent
from lm.smoothing import DEFAULT_METHOD, METHODS, method_named
from lm.smoothing.method import Parameters
from lm.study.compare import every_method
from predictor_app.library.models import Library
from predictor_app.library.neural.source import neural_source
from predictor_app.library.preferences import Settings
from predictor_app.options import ModelOptions
from predictor_app.predictor import Predictor

PREDICTION_SETTINGS = ("smoothing", "order", "alone")


class NoModelYetError(PredictorError):
    def __init__(self) -> None:
        super().__init__("That needs the model, which is not built yet. You can go on writing.")


class Session:
    def __init__(self, library: Library, settings: Settings) -> None:
        self.library = library
        self._predictor: Predictor | None = None
        self.settings = settings
        self.usual = settings  # without what is only being tried out
        self.parameters = Parameters()  # for this run; each method takes its own of them
        self.is_named = False  # the user asked for this model, and not for the active one
        self.neural: bool | None = None  # for this run, in place of the user's setting
        self.problems: list[str] = []  # to tell the user once the client can show messages
        self._listeners: list[Callable[[], None]] = []

    @property
    def is_private(self) -> bool:
        return self.library.home.is_private

    @property
    def has_model(self) -> bool:
        return self._predictor is not None

    @property
    def predictor(self) -> Predictor:
        if self._predictor is None:
            raise NoModelYetError
        return self._predictor

    @classmethod
    def open(
        cls,
        options: ModelOptions,
        progress: Progress = silent,
        builds: bool = True,
        library: Library | None = None,
    ) -> "Session":
        """What is given overrides the stored settings for this run.

        Without `builds`, a sample model that is missing is left to the caller: see `begin_with`.
        """
        library, problems = library or options.library(), []
        name, smoothing, order = options.model, options.smoothing, options.order
        try:
            settings = library.preferences.settings()
        except PredictorError as error:
            settings = Settings()
            problems.append(str(error))
        if options.language:
            settings = replace(settings, language=written_language(options.language) or "auto")
        settings = replace(
            settings,
            smoothing=method_named(smoothing).name if smoothing else settings.smoothing,
            order=order or settings.order,
            alone=options.alone or (settings.alone and not options.neural),
        )
        session = cls(library, settings)
        session.problems, session.neural = problems, options.neural
        session.is_named = name is not None
        if not builds and session.library.must_build(name) and _sample_has(smoothing, order):
            return session
        # An explicit method or order that the model lacks is an error. Stored ones are adapted.
        predictor = Predictor.from_options(library, ModelOptions(name, smoothing, order), progress)
        session.use(predictor)
        if options.neural is not None:
            session.choose_network(options.neural)
        return session

    def build_first(self) -> Predictor:
        """The sample model, for `begin_with`. It takes a second, so call it in a thread."""
        predictor = Predictor.from_options(self.library, ModelOptions(neural=False))
        predictor.stop_waiting()
        _ = predictor.engine
        return predictor

    def begin_with(self, predictor: Predictor) -> None:
        """Give a session that was opened without a model its first one."""
        self.use(self._with_network(predictor, self.neural))
        try:
            if self.neural:
                self.predictor.require_network()
        except PredictorError as error:
            self.problems.append(str(error))
            self.choose_network(False)

    def choose_network(self, wanted: bool | None) -> None:
        """For this run; None follows the stored setting. It is loaded later, off this thread."""
        predictor = self._with_network(self.predictor.using(), wanted)
        if wanted:
            predictor.require_network()
        self.neural = wanted
        self.use(predictor)

    def _with_network(self, predictor: Predictor, wanted: bool | None) -> Predictor:
        predictor.neural = neural_source(self.library, predictor.stored, wanted)
        return predictor

    def subscribe(self, listener: Callable[[], None]) -> None:
        """`listener` is called whenever `predictor` is replaced."""
        self._listeners.append(listener)

    def load(self, name: str) -> Predictor:
        """Open a model for `use`. It may be slow, and may be called from any thread."""
        predictor = Predictor.from_options(self.library, ModelOptions(name, neural=False))
        predictor.stop_waiting()
        return self._with_network(predictor, self.neural)

    def use(self, predictor: Predictor) -> None:
        """Switch to a model, or to a newer training of the same one. Not thread-safe."""
        predictor.stop_waiting()
        predictor.recent.follow(self.library.journal(predictor.stored.name))
        self._predictor = self.with_settings(predictor)
        for listener in self._listeners:
            listener()

    def with_settings(self, predictor: Predictor) -> Predictor:
        """The view under the session's method and order, as far as the model has them."""
        settings, model = self.settings, predictor.model
        order, parameters = min(settings.order, model.trie.order), self.parameters
        own_size = model.trie.vocabulary_size - len(model.method.never_predicted)
        if not model.is_counted or (parameters.vocabulary_size or own_size) < own_size:
            parameters = Parameters()  # they were given for another model
        usable = every_method(model.table, parameters.at_order(order))
        method = settings.smoothing if settings.smoothing in usable else model.method.name
        view = predictor.using(
            smoothing=method, order=order, alone=settings.alone, parameters=usable[method]
        )
        view.language = written_language(settings.language)
        return view

    def try_out(self, **changes: bool | int | str) -> None:
        """Apply settings for this run only."""
        if not self.has_model and changes.keys() & PREDICTION_SETTINGS:
            raise NoModelYetError
        self.settings = replace(self.settings, **changes)  # type: ignore[arg-type]
        if self.has_model and changes.keys() & {*PREDICTION_SETTINGS, "fresh_offers", "language"}:
            self.use(self.predictor)

    def change(self, **changes: bool | int | str) -> None:
        """Apply settings now, then store them. A PredictorError means only the storing failed."""
        self.usual = replace(self.usual, **changes)  # type: ignore[arg-type]
        self.try_out(**changes)
        self.library.preferences.change_settings(**changes)

    def order_setting(self, order: int) -> int:
        """The model's highest order is stored as no limit, so that it caps no other model."""
        return MAX_ORDER if order == self.predictor.model.trie.order else order


def _sample_has(smoothing: str | None, order: int | None) -> bool:
    has_order = order is None or 1 <= order <= DEFAULT_ORDER
    return has_order and (smoothing or DEFAULT_METHOD).lower() in METHODS
