"""Opens the installed network for a model, on first use and off the caller's thread."""

import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from lm.errors import PredictorError
from lm.general.cache import GeneralCache
from lm.mixture.document import NextToken
from lm.mixture.engine import Engine
from lm.storage.array_file import load_arrays
from lm.suggest.rescoring import Query
from predictor_app.library.models import Library
from predictor_app.library.neural.store import NetworkStore, require_extra
from predictor_app.library.stored import StoredModel

if TYPE_CHECKING:
    from lm.neural.first_tokens import FirstTokens
    from lm.neural.network import Network


class NeuralSource:
    # One thread does all of a process's work with the network, so that needs no lock.
    worker = ThreadPoolExecutor(1, "network")

    def __init__(self, store: NetworkStore, stored: StoredModel, cache: GeneralCache) -> None:
        self.store, self._stored, self._cache = store, stored, cache
        self.problem = self._told = ""
        self._opened: tuple[Network, int] | None = None
        self._first_tokens: dict[int, FirstTokens] = {}  # by the checksum of the lexicon

    def new_problem(self) -> str:
        """What to tell the user, once, if the network has failed."""
        problem, told, self._told = self.problem, self._told, self.problem
        return "" if problem == told else f"{problem}\nThe counts answer without it."

    def check(self) -> None:
        """Raise what can be known against it without loading it."""
        require_extra()
        self.store.required()

    def load(self) -> "Network":
        """Wait until the network is open."""
        return self.worker.submit(self._open).result()[0]

    def stage(self, engine: Engine) -> Callable[[Query], NextToken]:
        network, checksum = self._open()
        from lm.neural.first_tokens import FirstTokens, first_token_table
        from lm.neural.stage import NeuralStage

        lexicon = zlib.crc32(engine.lexicon.vocabulary.keys.data)
        if lexicon not in self._first_tokens:
            stored = self._stored
            path = stored.manifest.file(stored.folder, f"first-tokens-{checksum:x}-{lexicon:x}")
            try:
                table = load_arrays(path)["table"]
            except (OSError, PredictorError):
                table = first_token_table(network, engine)
                self._cache.store(path, {"table": table})
            self._first_tokens[lexicon] = FirstTokens.of(network, engine, table)
        return NeuralStage(engine, self._first_tokens[lexicon])

    def _open(self) -> "tuple[Network, int]":
        if self._opened is None:
            require_extra()
            installed = self.store.required()
            self.store.verify(installed)
            paths = self.store.paths(installed.generation)
            self._opened = _shared_network(*paths[:2]), installed.checksum
        return self._opened


def neural_source(
    library: Library, stored: StoredModel, wanted: bool | None
) -> NeuralSource | None:
    """`wanted` overrides the user's setting."""
    store = NetworkStore(library.home)
    if wanted is None:
        try:
            wanted = (installed := store.installed()) is not None and installed.is_on
        except PredictorError:  # its first use reports this, and the counts answer
            wanted = True
    return NeuralSource(store, stored, library.cache()) if wanted else None


@lru_cache(maxsize=1)
def _shared_network(graph: Path, tokenizer: Path) -> "Network":
    """A model is opened again after each training; the network need not be."""
    from lm.neural.network import Network

    return Network(graph, tokenizer)
