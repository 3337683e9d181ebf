"""Walks a folder, and matches its entries against the globs of `--include` and `--exclude`."""

import fnmatch
import os
import stat
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from predictor_app.documents.document import UnreadableError
from predictor_app.documents.mail.layout import without_bookkeeping


@dataclass(frozen=True)
class Skipped:
    path: Path
    reason: str
    is_out_of_reach: bool = False  # a locked folder, or a link to a missing drive


def walk(root: Path, refusal: Callable[[str, bool], str]) -> Iterator[Path | Skipped]:
    """The files under `root`, each once, depth first and sorted by name. None is opened.

    `refusal` gets an entry's path from the root, as in `/drafts/plan.md`, and whether it is a
    folder. It gives the reason to leave that entry out, or "".
    """
    # The root's ancestors count as seen: a link to one would bring in the root's siblings.
    seen = _folders_above(root) if os.path.isdir(root) else set()  # noqa: PTH112 (never raises)
    pending = [(root, "")]  # a stack, since folders can nest deeper than Python can recurse
    while pending:
        path, relative = pending.pop()
        try:
            status = path.stat()
            is_folder = stat.S_ISDIR(status.st_mode)
            if _identity(path, status) in seen:
                continue
            if relative and (reason := refusal(relative, is_folder)):
                yield Skipped(path, reason)
            elif is_folder:
                seen.add(_identity(path, status))
                names = without_bookkeeping(path, [entry.name for entry in os.scandir(path)])
                names.sort(key=_name_bytes, reverse=True)
                pending += [(path / name, f"{relative}/{name}") for name in names]
            elif stat.S_ISREG(status.st_mode):
                seen.add(_identity(path, status))
                yield path
            else:
                yield Skipped(path, "not a regular file")
        except OSError as error:
            reason = refusal(relative, True) if relative else ""
            yield Skipped(path, reason or str(UnreadableError.from_os_error(error)), not reason)


def _identity(path: Path, status: os.stat_result) -> object:
    # Some network drives give every file inode number zero.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def _folders_above(root: Path) -> set[object]:
    try:
        return {_identity(above, above.stat()) for above in Path(os.path.realpath(root)).parents}
    except OSError:
        return set()  # Then the root is out of reach too, and the walk says so.


class Globs:
    """Matches a path from some folder, such as `/drafts/plan.md`, by its name or as a whole.

    Case does not matter, `*` also matches `/`, and a glob that begins with `/` is never a name.
    """

    def __init__(self, globs: Iterable[str]) -> None:
        normalized = [_fold(glob).removeprefix("./").rstrip("/") for glob in globs]
        # `**/` stands for any number of folders, none included.
        self._globs = {*normalized, *(glob.replace("**/", "") for glob in normalized)}

    def __bool__(self) -> bool:
        return bool(self._globs)

    def match(self, relative: str) -> bool:
        relative = _fold(relative)
        forms = (relative.rpartition("/")[2], relative[1:])
        # The equality test is for names with brackets, which fnmatch reads as a character set.
        return any(
            form == glob or fnmatch.fnmatchcase(form, glob)
            for glob in self._globs
            for form in ((relative,) if glob.startswith("/") else forms)
        )

    def match_it_or_folder(self, relative: str) -> bool:
        while relative and not self.match(relative):
            relative = relative.rpartition("/")[0]
        return bool(relative)


def _fold(name: str) -> str:
    """Case-folded, NFC, and independent of the locale."""
    name = _name_bytes(name.replace(os.sep, "/")).decode(errors="replace")
    return unicodedata.normalize("NFC", name).casefold()


def _name_bytes(name: str) -> bytes:
    return name.encode("utf-8", "surrogatepass" if os.name == "nt" else "surrogateescape")
