"""The installed network's files and manifest. This needs none of the `neural` extra."""

import re
import shlex
import shutil
import zlib
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, fields, replace
from importlib.util import find_spec
from pathlib import Path

from lm.errors import DamagedFileError, NewerFormatError, PredictorError
from lm.progress import Progress, silent
from predictor_app.library.home import Home, read_json, write_json

DEFAULT_NETWORK = "HuggingFaceTB/SmolLM2-135M"
DEFAULT_DOWNLOAD = "270 MB"
FILES = "graph.onnx", "tokenizer.json", "weights.bin"
NO_EXTRA = (
    "The network needs the extra predictor[neural]. In predictor's source folder, run: "
    'pip install ".[neural]"'
)
_PACKAGES = "huggingface_hub", "ml_dtypes", "onnx", "onnxruntime", "safetensors", "tokenizers"
_OWN_FILE = re.compile(
    r"[0-9a-f]{8}\.(graph\.onnx|tokenizer\.json|weights\.bin|download)|\.\d+-\w+\.tmp"
)


@dataclass(frozen=True)
class InstalledNetwork:
    source: str = ""  # the hub's id, or the folder
    parameters: int = 0
    generation: str = ""  # begins the names of its files
    checksum: int = 0  # the CRC-32 of those files in turn
    is_on: bool = True


class NetworkStore:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.folder = home.path / "neural"
        self.manifest = self.folder / "neural.json"

    def installed(self) -> InstalledNetwork | None:
        try:
            stored = read_json(self.manifest)
            for name, default in asdict(InstalledNetwork()).items():
                if type(stored.get(name)) is not type(default):
                    raise DamagedFileError(f"{self.manifest.name} has no {name}")
            if not stored["generation"].isalnum():
                raise DamagedFileError(f"{self.manifest.name} names no files")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (DamagedFileError, OSError) as error:
            raise _damaged(error) from error
        except NewerFormatError as error:
            raise NewerFormatError(f"{error}. Upgrade predictor.") from error
        return InstalledNetwork(*(stored[field.name] for field in fields(InstalledNetwork)))

    def required(self) -> InstalledNetwork:
        if (network := self.installed()) is None:
            raise PredictorError("No network is installed. Get one with: predictor neural install")
        return network

    def paths(self, generation: str) -> list[Path]:
        return [self.folder / f"{generation}.{name}" for name in FILES]

    def checksum(self, generation: str) -> int:
        checksum = 0
        for path in self.paths(generation):
            with path.open("rb") as file:
                while block := file.read(1 << 20):
                    checksum = zlib.crc32(block, checksum)
        return checksum

    def verify(self, network: InstalledNetwork) -> None:
        try:
            if self.checksum(network.generation) != network.checksum:
                raise DamagedFileError("its files have changed")
        except FileNotFoundError as error:
            raise _damaged("one of its files is missing", network.source) from error
        except (DamagedFileError, OSError) as error:
            raise _damaged(error, network.source) from error

    def lock(self, progress: Progress) -> AbstractContextManager[None]:
        return self.home.lock("neural", lambda: progress("Waiting for an installation to end", 0))

    def record(self, network: InstalledNetwork) -> None:
        write_json(self.manifest, asdict(network))

    def switch(self, is_on: bool, progress: Progress = silent) -> None:
        if is_on:
            require_extra()
            self.required()
        if self.installed():
            with self.lock(progress):
                self.record(replace(self.required(), is_on=is_on))

    def remove(self, progress: Progress = silent) -> bool:
        """Returns whether there was anything to remove."""
        if not self.folder.is_dir():
            return False
        with self.lock(progress):
            was_there = self.manifest.exists()
            self.manifest.unlink(missing_ok=True)  # first, so that a kill leaves no half of one
            was_there |= self.sweep()
            with suppress(OSError):  # the user has put something of their own there
                self.folder.rmdir()
        return was_there

    def sweep(self) -> bool:
        """Delete what the installed network doesn't use, and say if there was any. Hold the lock.

        That is what a kill has left, an earlier network, and the tables made for that one.
        """
        try:
            network = self.installed()
        except PredictorError:  # there is no telling which files it needs
            return False
        litter = {path for path in self.folder.glob("*") if _OWN_FILE.fullmatch(path.name)}
        litter.update(self._tables("*"))
        if network:
            litter -= {*self.paths(network.generation), *self._tables(f"{network.checksum:x}")}
        for path in litter:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        return bool(litter)

    def _tables(self, checksum: str) -> list[Path]:
        return list(self.home.path.glob(f"models/*/*.first-tokens-{checksum}-*.bin"))


def has_extra() -> bool:
    return all(map(find_spec, _PACKAGES))


def require_extra() -> None:
    if not has_extra():
        raise PredictorError(NO_EXTRA)


def _damaged(cause: object, source: str = DEFAULT_NETWORK) -> DamagedFileError:
    install = "install" if source == DEFAULT_NETWORK else f"install {shlex.quote(source)}"
    return DamagedFileError(
        f"The network is damaged: {cause}. "
        f"Run `predictor neural {install}` again, or `predictor neural remove`."
    )


@dataclass(frozen=True)
class NetworkStatus:
    has_extra: bool
    is_installed: bool = False
    is_on: bool = False
    source: str | None = None
    parameters: int | None = None
    bytes: int | None = None
    problem: str | None = None


def network_status(store: NetworkStore) -> NetworkStatus:
    """It reads the files through, to find damage."""
    try:
        network = store.installed()
    except PredictorError as error:
        return NetworkStatus(has_extra(), is_installed=True, problem=str(error))
    if network is None:
        return NetworkStatus(has_extra())
    size = problem = None
    try:
        store.verify(network)
        size = sum(path.stat().st_size for path in store.paths(network.generation))
    except PredictorError as error:
        problem = str(error)
    return NetworkStatus(
        has_extra(), True, network.is_on, network.source, network.parameters, size, problem
    )
