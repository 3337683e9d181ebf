"""Installs a network: downloads it unless it is in a folder, converts it, and tries it.

The manifest is written last, so a failure or a kill leaves the earlier network, or none.
"""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from lm.errors import PredictorError
from lm.progress import Progress, silent
from lm.storage.atomic import atomic_write
from predictor_app.library.home import Home
from predictor_app.library.neural.store import (
    DEFAULT_NETWORK,
    LOCK,
    InstalledNetwork,
    NetworkStore,
    require_extra,
)

_POSITIONS = 1024


def install(
    home: Home, source: str = DEFAULT_NETWORK, progress: Progress = silent
) -> InstalledNetwork:
    """`source` is a folder, or else an id on the Hugging Face hub."""
    require_extra()
    store, folder = NetworkStore(home), Path(source).expanduser()
    is_local = folder.is_dir()
    if not is_local and (folder.exists() or source.startswith((".", "/", "~"))):
        raise PredictorError(f"{source} is not a folder.")
    generation = os.urandom(4).hex()
    try:
        with home.lock(LOCK, lambda: progress("Waiting for another installation", 0)):
            home.folder("neural")
            try:
                if is_local:
                    source = str(folder.resolve())
                else:
                    from predictor_app.library.neural.download import download

                    folder = home.folder("neural", f"{generation}.download")
                    download(source, folder, progress)
                parameters = _convert(folder, store.paths(generation), progress)
                network = InstalledNetwork(
                    source, parameters, generation, store.checksum(generation)
                )
                store.record(network)
            except BaseException:
                _delete(store, lambda path: path.name.startswith(generation))
                raise
            kept = {store.manifest, *store.paths(generation)}
            _delete(store, lambda path: path not in kept)
    except OSError as error:
        place = error.filename or store.folder
        raise PredictorError(
            f"The network was not installed: {error.strerror or error}: {place}"
        ) from error
    return network


def _convert(folder: Path, paths: list[Path], progress: Progress) -> int:
    """Returns the number of parameters."""
    from lm.neural.checkpoint import Checkpoint
    from lm.neural.graph import build_graph
    from lm.neural.network import Network

    checkpoint = Checkpoint(folder)
    shape = checkpoint.architecture
    graph, tokenizer = paths
    with atomic_write(tokenizer) as file:
        file.write((folder / "tokenizer.json").read_bytes())
    with atomic_write(graph) as file:
        file.write(build_graph(checkpoint, min(_POSITIONS, shape.positions), progress))
    progress("Trying the network", 0)
    Network(graph, tokenizer).predict(["It works"])
    return shape.parameters


def _delete(store: NetworkStore, is_litter: Callable[[Path], bool]) -> None:
    for path in filter(is_litter, store.folder.iterdir()):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
