"""Fetches a model's data files from the Hugging Face hub. Nothing else here touches the network."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lm.errors import PredictorError
from lm.neural.checkpoint import Architecture
from lm.progress import Progress
from predictor_app.library.neural.store import DEFAULT_NETWORK

# Read when the libraries are imported. hf_xet, which fetches large files, has its own switch.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_XET_TELEMETRY_ENABLED="0")

from huggingface_hub import errors, hf_hub_download
from huggingface_hub.utils import logging
from tqdm import tqdm

_CONFIG, _WEIGHTS = "config.json", "model.safetensors"


class _Revision(NamedTuple):
    """One commit of a model, so that its files fit together even if it is updated meanwhile."""

    repository: str
    commit: str
    token: Literal[False] | None  # None sends the user's token for the hub, if they have one


def download(repository: str, folder: Path, progress: Progress) -> None:
    """The configuration comes first, so that an unsupported model is refused at once."""
    logging.set_verbosity_error()  # type: ignore[no-untyped-call,unused-ignore]
    progress(f"Downloading {_CONFIG}", 0)
    try:
        revision = _latest(repository, folder, token=False)
    except _RefusedError:
        if repository == DEFAULT_NETWORK:
            raise
        revision = _latest(repository, folder, token=None)  # it may be the user's private model
    Architecture.parse(_fetch(revision, _CONFIG, folder, progress).read_bytes())
    _fetch(revision, "tokenizer.json", folder, progress)
    try:
        _fetch(revision, _WEIGHTS, folder, progress)
    except _MissingFileError:
        index = _fetch(revision, f"{_WEIGHTS}.index.json", folder, progress)
        for shard in _shards(index):
            _fetch(revision, shard, folder, progress)


def _latest(repository: str, folder: Path, token: Literal[False] | None) -> _Revision:
    with _explaining(repository, _CONFIG):
        # Forcing it spares half a minute of retries where there is no connection at all.
        file = hf_hub_download(
            repository, _CONFIG, local_dir=folder, token=token, force_download=True, dry_run=True
        )
    return _Revision(repository, file.commit_hash, token)


class _RefusedError(PredictorError):
    pass


class _MissingFileError(PredictorError):
    pass


def _shards(index: Path) -> list[str]:
    try:
        names = {Path(name).name for name in json.loads(index.read_bytes())["weight_map"].values()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise PredictorError(f"The model's {index.name} can't be read.") from None
    return sorted(name for name in names if name.endswith(".safetensors"))


def _fetch(revision: _Revision, name: str, folder: Path, progress: Progress) -> Path:
    stage = f"Downloading {name}"

    class Bar(tqdm):  # type: ignore[misc,type-arg,unused-ignore]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            sizes = {key: options[key] for key in ("total", "initial") if key in options}
            super().__init__(file=io.StringIO(), **sizes)

        def display(self, *arguments: Any, **options: Any) -> None:
            progress(stage, min(self.n / self.total, 1) if self.total else 0)

    progress(stage, 0)
    repository, commit, token = revision
    with _explaining(repository, name):
        path = hf_hub_download(
            repository, name, revision=commit, token=token, local_dir=folder, tqdm_class=Bar
        )
    return Path(path)


@contextmanager
def _explaining(repository: str, name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the library passes on the errors of whichever HTTP client it uses
        if isinstance(error, OSError) and error.errno:  # the disk's: the caller names it
            raise
        raise _explained(error, repository, name) from error


def _explained(error: Exception, repository: str, name: str) -> PredictorError:
    for cause in (error, error.__cause__):
        match cause:
            case errors.HFValidationError():
                return PredictorError(f"{repository!r} is neither a folder nor a model's id.")
            case errors.GatedRepoError():
                return _RefusedError(
                    f"The hub gives {repository} only to those who have accepted its terms. "
                    "Download it yourself, and give its folder."
                )
            case errors.RepositoryNotFoundError():
                return _RefusedError(
                    f"There is no folder {repository}, and the hub has no public model of that id."
                )
            case errors.RemoteEntryNotFoundError():
                wanted = name.removesuffix(".index.json")
                return _MissingFileError(f"{repository} is not supported: it has no {wanted}.")
    reason = str(error.__cause__ or error).strip().partition("\n")[0]
    return PredictorError(
        f"Can't download {repository} from the hub: {reason}\n"
        "Check the id and the connection, or give a folder that holds the model."
    )
