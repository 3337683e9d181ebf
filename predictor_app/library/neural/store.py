"""The installed network's files and manifest. This needs none of the `neural` extra."""

import shutil
import zlib
from dataclasses import asdict, dataclass, fields, replace
from importlib.util import find_spec
from pathlib import Path

from lm.errors import DamagedFileError, NewerFormatError, PredictorError
from predictor_app.library.home import Home, read_json, write_json

DEFAULT_NETWORK = "HuggingFaceTB/SmolLM2-135M"
LOCK = "neural"
FILES = "graph.onnx", "tokenizer.json"
NO_EXTRA = (
    "The network needs the extra predictor[neural]. In predictor's source folder, run: "
    'pip install ".[neural]"'
)
_PACKAGES = "huggingface_hub", "ml_dtypes", "onnx", "onnxruntime", "safetensors", "tokenizers"
_REINSTALL = "Install it again with: predictor neural install"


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
            values = {field.name: stored.get(field.name) for field in fields(InstalledNetwork)}
            for name, default in asdict(InstalledNetwork()).items():
                if type(values[name]) is not type(default):
                    raise DamagedFileError(f"{self.manifest.name} has no {name}")
            if not stored["generation"].isalnum():
                raise DamagedFileError(f"{self.manifest.name} names no files")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (DamagedFileError, OSError) as error:
            raise _damaged(error) from error
        except NewerFormatError as error:
            raise NewerFormatError(f"{error}. Upgrade predictor.") from error
        return InstalledNetwork(**values)  # type: ignore[arg-type]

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
            raise _damaged("one of its files is missing") from error
        except (DamagedFileError, OSError) as error:
            raise _damaged(error) from error

    def record(self, network: InstalledNetwork) -> None:
        write_json(self.manifest, asdict(network))

    def switch(self, is_on: bool) -> None:
        if is_on:
            require_extra()
        if is_on or self.installed():
            with self.home.lock(LOCK):
                self.record(replace(self.required(), is_on=is_on))

    def remove(self) -> bool:
        """Whether there was anything to remove."""
        if not self.folder.exists():
            return False
        with self.home.lock(LOCK):
            self.manifest.unlink(missing_ok=True)  # first, so that a kill leaves no half of one
            shutil.rmtree(self.folder)
            for table in self.home.path.glob("models/*/*.first-tokens-*.bin"):
                table.unlink(missing_ok=True)
        return True


def has_extra() -> bool:
    return all(map(find_spec, _PACKAGES))


def require_extra() -> None:
    if not has_extra():
        raise PredictorError(NO_EXTRA)


def _damaged(cause: object) -> DamagedFileError:
    return DamagedFileError(f"The network is damaged: {cause}. {_REINSTALL}")
