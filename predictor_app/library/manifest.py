"""A model's `model.json`. It names the current files, so replacing it commits a training."""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import lm
from lm.counts.conventions import USUAL, Conventions
from lm.errors import DamagedFileError
from predictor_app.library.home import MANIFEST, read_json, write_json

MODEL_FORMAT = 2
SAMPLE_MODEL, DEFAULT_MODEL = "sample", "personal"
SAMPLES = "<samples>"  # stands for their folder, which moves with the installation


@dataclass(frozen=True)
class Root:
    """A file or folder that the user asked to train on."""

    path: str
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    encoding: str = ""  # these two are explained in `read_options`
    senders: tuple[str, ...] = ()

    @classmethod
    def from_values(cls, stored: dict[str, Any]) -> Self:
        lists = ("include", "exclude", "senders")
        stored = stored | {key: tuple(stored.get(key, ())) for key in lists}
        return cls(**stored)

    @property
    def location(self) -> Path:
        if self.path == SAMPLES:
            return Path(lm.__file__).parent.parent / "sample_corpora"
        return Path(self.path)


SAMPLE_ROOT = Root(SAMPLES, include=("*.txt",))


@dataclass(frozen=True)
class Manifest:
    generation: str  # a random id of one training, which begins the names of its files
    order: int
    tokenized: bool
    vocabulary: int = 0
    words: int = 0
    sources: int = 0
    languages: tuple[str, ...] = ()
    languages_given: bool = False
    roots: tuple[Root, ...] = ()
    dropped: tuple[str, ...] = ()  # paths under the roots that are not to be read again
    imported_from: str | None = None
    token_format: int = MODEL_FORMAT  # the format whose rules its text was tokenized by
    conventions: Conventions = USUAL

    @property
    def has_general_sources(self) -> bool:
        """They assume our own tokens, an open vocabulary and sentence marks."""
        return not (self.tokenized or self.conventions.is_textbook)

    @classmethod
    def read(cls, folder: Path) -> Self:
        stored = read_json(folder / MANIFEST, MODEL_FORMAT)
        if stored.pop("crc", None) != _checksum(stored):
            raise DamagedFileError(f"{MANIFEST} fails its checksum")
        return cls.from_values(stored)

    @classmethod
    def from_values(cls, stored: dict[str, Any]) -> Self:
        roots = map(Root.from_values, stored["roots"])
        lists = {"languages": stored["languages"], "dropped": stored["dropped"], "roots": roots}
        stored = (
            {"token_format": 1} | stored | {name: tuple(values) for name, values in lists.items()}
        )
        stored["conventions"] = Conventions(**stored.get("conventions", {}))
        return cls(**stored)

    def write(self, folder: Path) -> None:
        write_json(folder / MANIFEST, asdict(self) | {"crc": _checksum(asdict(self))}, MODEL_FORMAT)

    def file(self, folder: Path, kind: str) -> Path:
        return folder / f"{self.generation}.{kind}.bin"


def _checksum(values: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(values, sort_keys=True).encode())
