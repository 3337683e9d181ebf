"""Finds the engine for the language being typed, be it one that the model was not trained on."""

from collections.abc import Sequence
from concurrent.futures import Future
from threading import Lock, Thread
from typing import Protocol

from lm.languages.sentence import SentenceLanguage
from lm.mixture.engine import Engine


class Opener(Protocol):
    def is_ready(self, language: str) -> bool:
        """Whether `whole` takes next to no time."""

    def whole(self, language: str) -> Engine:
        """With all of the language's sources. The first time, that takes seconds."""

    def stopgap(self, language: str) -> Engine | None:
        """With its samples and no general source, to answer meanwhile."""


class Languages:
    """Shared by all documents and views of a model. Each engine is opened on first use."""

    def __init__(
        self, trained: Sequence[str], identifier: SentenceLanguage, opener: Opener
    ) -> None:
        self.trained, self.identifier, self._opener = trained, identifier, opener
        self._engines: dict[str, Future[Engine]] = {}
        self._stopgaps: dict[str, Engine | None] = {}
        self._lock = Lock()

    @property
    def in_use(self) -> list[str]:
        opened = (code for code, one in list(self._engines.items()) if one.done())
        return list(dict.fromkeys([*self.trained, *opened]))

    def engine(self, language: str, wait: bool) -> Engine | None:
        """Without `wait`, a thread opens it, and this is the best that is ready so far."""
        with self._lock:
            is_new = language not in self._engines
            if is_new:
                self._engines[language] = Future()
        opened = self._engines[language]
        if is_new and (wait or self._opener.is_ready(language)):
            self._open(language, opened, has_stopgap=False)
        elif is_new:
            Thread(target=self._open, args=(language, opened, True), daemon=True).start()
        return opened.result() if wait or opened.done() else self._stopgaps.get(language)

    def soonest(self, language: str) -> Engine:
        """Waits for a stopgap, but not for the whole."""
        if language not in self._engines and not self._opener.is_ready(language):
            self._stopgaps[language] = self._opener.stopgap(language)
        engine = self.engine(language, wait=False) or self.engine(language, wait=True)
        assert engine
        return engine

    def _open(self, language: str, opened: Future[Engine], has_stopgap: bool) -> None:
        try:
            if has_stopgap and language not in self._stopgaps:
                self._stopgaps[language] = self._opener.stopgap(language)
            opened.set_result(self._opener.whole(language))
            self._stopgaps.pop(language, None)
        except BaseException as error:  # noqa: BLE001 (whoever asks for the result gets it)
            opened.set_exception(error)
