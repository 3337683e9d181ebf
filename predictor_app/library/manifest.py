"""A model's `model.json`. It names the current files, so replacing it commits a training."""

import json
import os
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import lm
from lm.counts.conventions import USUAL, Conventions
from lm.errors import DamagedFileError
from predictor_app.library.home import MANIFEST, read_json, write_json

MODEL_FORMAT = 3
SAMPLE_MODEL, DEFAULT_MODEL = "sample", "personal"
SAMPLES = "<samples>"  # stands for their folder, which moves with the installation


@dataclass(frozen=True)
class Root:
    """A file or folder that the user asked to train on."""

    path: str
    include: tuple[str, ...] = ()
    encoding: str = ""  # these two are explained in `read_options`
    senders: tuple[str, ...] = ()

    @classmethod
    def from_values(cls, stored: dict[str, Any]) -> Self:
        if stored["path"] == SAMPLES:
            return cls(SAMPLES, SAMPLE_ROOT.include)
        include, senders = (tuple(stored.get(key, ())) for key in ("include", "senders"))
        return cls(stored["path"], include, stored.get("encoding", ""), senders)

    @property
    def location(self) -> Path:
        if self.path == SAMPLES:
            return Path(lm.__file__).parent.parent / "sample_corpora"
        return Path(self.path)


SAMPLE_ROOT = Root(SAMPLES, include=("english/*.txt", "russian/*.txt"))


@dataclass(frozen=True)
class Saved:
    """A file that the model has because it was saved in an editor."""

    path: str  # with links resolved
    encoding: str = ""  # if the user gave one
    is_local: bool = False  # on the drive of the data directory, which is never unplugged
    folder_inode: int = 0  # by which a renamed folder is told from a deleted one

    @classmethod
    def of(cls, path: Path, encoding: str, home: Path) -> Self:
        real = os.path.realpath(path)
        folder = Path(real).parent.stat()
        return cls(real, encoding, folder.st_dev == home.stat().st_dev, folder.st_ino)


@dataclass(frozen=True)
class Exclusion:
    """An `--exclude`. It holds under its folder, whichever root leads there."""

    folder: str  # with links resolved
    glob: str

    @classmethod
    def of(cls, given: str, root: str, bases: Sequence[Path] = ()) -> Self:
        """A glob for `root`, or else a path: absolute, or from one of `bases` or above `root`."""
        pattern, top = Path(os.path.expanduser(given)), Path(root)  # noqa: PTH111 (never raises)
        real, first = real_path(root), "".join(pattern.parts[:1])
        is_path = len(pattern.parts) > 1 and "*" not in first and not os.path.lexists(top / first)
        readings = []
        for base in (*bases, *top.parents) if is_path or first in ("..", pattern.anchor) else ():
            place = real_path(base / pattern)
            is_related = place.is_relative_to(real) or real.is_relative_to(place)
            if is_related or pattern.is_absolute() or (base in bases and place.exists()):
                readings.append(cls.of_place(place))
        # The reading that lies in existing folders is the one that was meant.
        return min(readings, key=lambda one: one.glob.count("/"), default=cls(str(real), given))

    @classmethod
    def of_place(cls, place: Path) -> Self:
        folder = next((up for up in place.parents if up.is_dir()), place)
        return cls(str(folder), f"/{place.relative_to(folder).as_posix()}")

    def __str__(self) -> str:
        return self.folder.rstrip(os.sep) + self.glob if self.glob[:1] == "/" else self.glob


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
    saved: tuple[Saved, ...] = ()
    excluded: tuple[Exclusion, ...] = ()
    dropped: tuple[str, ...] = ()  # files and folders, with links resolved
    imported_from: str | None = None
    token_format: int = MODEL_FORMAT  # the format whose rules its text was read and redacted by
    conventions: Conventions = USUAL
    characters: bool = False  # a token is one; such a model is `tokenized` too
    from_counts: bool = False  # `imported_from` names a file of counts

    @property
    def is_sample(self) -> bool:
        """Whether it holds nothing of the user's."""
        return self.roots == (SAMPLE_ROOT,) and not self.saved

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
        excluded = [Exclusion(**each) for each in stored.get("excluded", ())]
        for root in stored["roots"]:  # up to format 2, each root had its own
            excluded += [Exclusion.of(glob, root["path"]) for glob in root.get("exclude", ())]
        conventions = stored.get("conventions", {})
        conventions = conventions | {"listed": tuple(conventions.get("listed", ()))}
        decoded: dict[str, Any] = {
            "languages": tuple(stored["languages"]),
            "roots": tuple(map(Root.from_values, stored["roots"])),
            "saved": tuple(Saved(**each) for each in stored.get("saved", ())),
            "excluded": tuple(excluded),
            "dropped": tuple(stored["dropped"]),
            "token_format": stored.get("token_format", 1),
            "conventions": Conventions(**conventions),
        }
        return cls(**stored | decoded)

    def write(self, folder: Path) -> None:
        write_json(folder / MANIFEST, asdict(self) | {"crc": _checksum(asdict(self))}, MODEL_FORMAT)

    def file(self, folder: Path, kind: str) -> Path:
        return folder / f"{self.generation}.{kind}.bin"


def real_path(path: Path | str) -> Path:
    """With links resolved. Unlike `Path.resolve`, it never raises."""
    return Path(os.path.realpath(path))


def _checksum(values: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(values, sort_keys=True).encode())
