"""Finds the engine for the language being typed, be it one that the model was not trained on."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from threading import Lock, Thread

from lm.languages.sentence import SentenceLanguage
from lm.mixture.engine import Engine


class Languages:
    """Shared by all documents and views of a model. Each further engine is opened on first use."""

    def __init__(
        self,
        trained: Sequence[str],
        is_ready: Callable[[str], bool],
        identifier: SentenceLanguage,
        open_engine: Callable[[str], Engine],
    ) -> None:
        """`open_engine` mixes the model with the general sources of one language."""
        self.trained, self._is_ready = trained, is_ready
        self.identifier = identifier
        self._open_engine = open_engine
        self._engines: dict[str, Future[Engine]] = {}
        self._lock = Lock()

    @property
    def in_use(self) -> list[str]:
        opened = (code for code, one in list(self._engines.items()) if one.done())
        return list(dict.fromkeys([*self.trained, *opened]))

    def engine(self, language: str, wait: bool) -> Engine | None:
        """Without `wait`, one that is not ready is opened in a thread, and this is None."""
        with self._lock:
            is_new = language not in self._engines
            opened = self._engines.setdefault(language, Future())
        if is_new and (wait or self._is_ready(language)):
            self._open(language, opened)
        elif is_new:
            Thread(target=self._open, args=(language, opened), daemon=True).start()
        return opened.result() if wait or opened.done() else None

    def _open(self, language: str, opened: Future[Engine]) -> None:
        try:
            opened.set_result(self._open_engine(language))
        except BaseException as error:  # noqa: BLE001 (whoever asks for the result gets it)
            opened.set_exception(error)
