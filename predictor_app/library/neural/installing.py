"""Installs a network: downloads it unless it is in a folder, converts it, and tries it.

The manifest is written last, so a failure or a kill leaves the earlier network, or none.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from lm.child_process import ChildCall
from lm.errors import DamagedFileError, PredictorError
from lm.progress import Progress, silent
from lm.storage.atomic import atomic_write
from predictor_app.library.home import Home
from predictor_app.library.neural.store import (
    DEFAULT_NETWORK,
    InstalledNetwork,
    NetworkStore,
    require_extra,
)
from predictor_app.library.saving import new_generation

_POSITIONS = 1024
_FAILED = "The network was not installed"


def install(
    home: Home, source: str = DEFAULT_NETWORK, progress: Progress = silent
) -> InstalledNetwork:
    """`source` is a folder, or else an id on the Hugging Face hub."""
    require_extra()
    store = NetworkStore(home)
    try:
        folder = _local_folder(source)
        with store.lock(progress):
            with suppress(DamagedFileError):  # that is replaced, but a later release's is not
                store.installed()
            home.folder("neural")
            store.sweep()  # first, since what a kill has left may be what fills the disk
            try:
                return _install(store, source, folder, progress)
            finally:
                with suppress(OSError):  # the next sweep tries again
                    store.sweep()
    except OSError as error:
        place = error.filename2 or error.filename or store.folder  # a copy names its target second
        raise PredictorError(f"{_FAILED}: {error.strerror or error}: {place}") from error
    except MemoryError as error:
        raise PredictorError(f"{_FAILED}: there is not enough memory to convert it.") from error


def _local_folder(source: str) -> Path | None:
    """None if `source` may be an id. What is plainly a path is never sent to the hub."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111  (pathlib's fails on an unknown user)
    if source and path.is_dir():
        return path.resolve()
    if source and (path.exists() or source.startswith((".", "/", "~"))):
        raise PredictorError(f"{source} is not a folder.")
    return None


def _install(
    store: NetworkStore, source: str, folder: Path | None, progress: Progress
) -> InstalledNetwork:
    generation = new_generation()
    if folder:
        source = str(folder)
    else:
        from predictor_app.library.neural.download import download

        folder = store.home.folder("neural", f"{generation}.download")
        download(source, folder, progress)
    parameters = _convert(folder, store.paths(generation), progress)
    network = InstalledNetwork(source, parameters, generation, store.checksum(generation))
    store.record(network)
    return network


def _convert(folder: Path, paths: list[Path], progress: Progress) -> int:
    """Write the network's files and try them. Returns the number of parameters."""
    from lm.neural.checkpoint import Checkpoint
    from lm.neural.graph import write_graph
    from lm.neural.network import Network

    checkpoint = Checkpoint(folder)
    shape = checkpoint.architecture
    graph, tokenizer, weights = paths
    with atomic_write(tokenizer) as file:
        file.write((folder / "tokenizer.json").read_bytes())
    write_graph(checkpoint, min(_POSITIONS, shape.positions), graph, weights, progress)
    progress("Trying the network", 0)
    network = Network(graph, tokenizer)
    try:
        network.predict(["It works"])
    except Exception as error:  # the runtime's errors have no base class of their own
        raise PredictorError(f"The model is not supported: it can't be run: {error}") from error
    # Words are grouped by the token that they begin with when they stand alone.
    for before, word in (("in", " the"), ("in\n", "the")):
        if network.encode(before + word) != network.encode(before) + network.encode(word)[1:]:
            raise PredictorError(
                "The model is not supported: its tokenizer adds a space before a text. "
                "Use one with a byte-level tokenizer, such as SmolLM2."
            )
    return shape.parameters


class Installation:
    """In a child process, as converting would hold Python's lock and keep much memory."""

    def __init__(self, home: Home, source: str) -> None:
        self._child = ChildCall(_serve, json.dumps([str(home.path), source]), new_session=True)

    def wait(self, progress: Progress) -> None:
        try:
            self._child.result(progress)
        except ChildProcessError as error:
            raise PredictorError(f"The installation stopped unexpectedly: {error}") from error
        finally:
            self._child.close()

    def stop(self) -> None:
        """Returns at once. The child deletes what it has written, even if the app has closed."""
        self._child.process.terminate()


def _serve(request: str, progress: Progress) -> bytes:
    home, source = json.loads(request)
    install(Home(Path(home)), source, progress)
    return b""
