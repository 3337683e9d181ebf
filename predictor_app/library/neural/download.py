"""Fetches a model's data files from the Hugging Face hub. Nothing else here touches the network."""

import io
import json
import os
from pathlib import Path
from typing import Any, Literal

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


class _RefusedError(PredictorError):
    pass


class _MissingFileError(PredictorError):
    pass


def download(repository: str, folder: Path, progress: Progress) -> None:
    """The configuration comes first, so that an unsupported model is refused at once."""
    logging.set_verbosity_error()  # type: ignore[no-untyped-call,unused-ignore]
    progress(f"Downloading {_CONFIG}", 0)
    try:
        revision = _Revision(repository, folder, token=False)
    except _RefusedError:
        if repository == DEFAULT_NETWORK:
            raise
        revision = _Revision(repository, folder, token=None)  # it may be the user's private model
    Architecture.parse(revision.fetch(_CONFIG, progress).read_bytes())
    revision.fetch("tokenizer.json", progress)
    try:
        revision.fetch(_WEIGHTS, progress)
    except _MissingFileError:
        for shard in _shards(revision.fetch(f"{_WEIGHTS}.index.json", progress)):
            revision.fetch(shard, progress)


class _Revision:
    """A model's latest commit, so that its files fit together even if it is updated meanwhile."""

    def __init__(self, repository: str, folder: Path, token: Literal[False] | None) -> None:
        """A `token` of None sends the user's token for the hub, if they have one."""
        self._repository, self._folder, self._token = repository, folder, token
        # Forcing it spares half a minute of retries where there is no connection at all.
        self._commit = self._request(_CONFIG, force_download=True, dry_run=True).commit_hash

    def fetch(self, name: str, progress: Progress) -> Path:
        stage = f"Downloading {name}"

        class Bar(tqdm):  # type: ignore[misc,type-arg,unused-ignore]
            def __init__(self, *arguments: Any, **options: Any) -> None:
                sizes = {key: options[key] for key in ("total", "initial") if key in options}
                super().__init__(file=io.StringIO(), **sizes)

            def display(self, *arguments: Any, **options: Any) -> None:
                progress(stage, min(self.n / self.total, 1) if self.total else 0)

        progress(stage, 0)
        return Path(self._request(name, revision=self._commit, tqdm_class=Bar))

    def _request(self, name: str, **options: Any) -> Any:
        options |= {"local_dir": self._folder, "token": self._token}
        try:
            return hf_hub_download(self._repository, name, **options)
        except Exception as error:  # the library passes on those of whichever HTTP client it uses
            if isinstance(error, OSError) and error.errno:  # the disk's: the caller names it
                raise
            raise _explained(error, self._repository, name) from error


def _shards(index: Path) -> list[str]:
    try:
        names = {Path(name).name for name in json.loads(index.read_bytes())["weight_map"].values()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise PredictorError(f"The model's {index.name} can't be read.") from None
    return sorted(name for name in names if name.endswith(".safetensors"))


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
