"""Fetches a model's data files from the Hugging Face hub. Nothing else here touches the network."""

import io
import json
import os
from pathlib import Path
from typing import Any

from lm.errors import PredictorError
from lm.neural.checkpoint import Architecture
from lm.progress import Progress

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read when the library is imported

from huggingface_hub import errors, hf_hub_download
from huggingface_hub.utils import logging
from tqdm import tqdm

_CONFIG, _WEIGHTS = "config.json", "model.safetensors"


def download(repository: str, folder: Path, progress: Progress) -> None:
    """The configuration comes first, so that an unsupported model is refused at once."""
    logging.set_verbosity_error()  # type: ignore[no-untyped-call,unused-ignore]
    Architecture.parse(_fetch(repository, _CONFIG, folder, progress).read_bytes())
    _fetch(repository, "tokenizer.json", folder, progress)
    try:
        _fetch(repository, _WEIGHTS, folder, progress)
    except _MissingFileError:
        index = _fetch(repository, f"{_WEIGHTS}.index.json", folder, progress)
        for shard in _shards(index):
            _fetch(repository, shard, folder, progress)


class _MissingFileError(PredictorError):
    pass


def _shards(index: Path) -> list[str]:
    try:
        names = {Path(name).name for name in json.loads(index.read_bytes())["weight_map"].values()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise PredictorError(f"The model's {index.name} can't be read.") from None
    return sorted(name for name in names if name.endswith(".safetensors"))


def _fetch(repository: str, name: str, folder: Path, progress: Progress) -> Path:
    stage = f"Downloading {name}"

    class Bar(tqdm):  # type: ignore[misc,type-arg,unused-ignore]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            sizes = {key: options[key] for key in ("total", "initial") if key in options}
            super().__init__(file=io.StringIO(), **sizes)

        def display(self, *arguments: Any, **options: Any) -> None:
            progress(stage, min(self.n / self.total, 1) if self.total else 0)

    progress(stage, 0)
    # Forcing a download also spares half a minute of retries where there is no connection at all.
    is_first = name == _CONFIG
    try:
        path = hf_hub_download(
            repository, name, local_dir=folder, tqdm_class=Bar, force_download=is_first
        )
    except Exception as error:  # the library passes on the errors of whichever HTTP client it uses
        if isinstance(error, OSError) and error.errno:  # the disk's: the caller names it
            raise
        raise _explained(error, repository, name) from error
    return Path(path)


def _explained(error: Exception, repository: str, name: str) -> PredictorError:
    for cause in (error, error.__cause__):
        match cause:
            case errors.HFValidationError():
                return PredictorError(f"{repository!r} is neither a folder nor a model's id.")
            case errors.GatedRepoError():
                return PredictorError(
                    f"The hub gives {repository} only to those who have accepted its terms. "
                    "Download it yourself, and give its folder."
                )
            case errors.RepositoryNotFoundError():
                return PredictorError(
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
