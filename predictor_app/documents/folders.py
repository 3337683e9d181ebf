"""Finding the files worth reading under a folder."""

import fnmatch
import os
import re
import stat
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from predictor_app.documents import not_prose
from predictor_app.documents.document import UnreadableError
from predictor_app.documents.mail import layout as mail_layout

# Hidden files, editors' backups and locks, and what a desktop leaves behind.
_IGNORED_NAMES = re.compile(r"\..*|~\$.*|#.*#|.*(?:~|\.(?:bak|orig|swp|tmp))|thumbs\.db", re.DOTALL)
_TOOL_FOLDERS = frozenset(
    {"CVS", "RCS", "_darcs", "node_modules", "__pycache__", "site-packages", "__MACOSX"}
)


@dataclass(frozen=True)
class Skipped:
    path: Path
    reason: str


def walk(
    root: Path, include: Sequence[str] = (), exclude: Sequence[str] = ()
) -> Iterator[Path | Skipped]:
    """The files under `root`, each once, depth first and sorted by name. None is opened.

    What is hidden, excluded or, if `include` is given, not included, is left out unreported.
    """
    included, excluded = _Globs(include), _Globs(exclude)
    # Only a glob such as `*.json` overrides `not_prose`; `drafts/*` just says where to look.
    asked_for = _Globs([glob for glob in include if Path(glob).name.strip("*.")])
    # The root's ancestors count as seen: a link to one would bring in the root's siblings.
    seen = _folders_above(root)
    pending = [(root, "")]  # A stack, since folders can nest deeper than Python can recurse.
    while pending:
        path, relative = pending.pop()
        wanted = not (relative and include) or included.match_it_or_folder(relative)
        try:
            status = path.stat()
            if _identity(path, status) in seen:
                continue
            if stat.S_ISDIR(status.st_mode):
                seen.add(_identity(path, status))
                for name in reversed(_names_in(path)):
                    inner = f"{relative}/{_fold(name)}"
                    if not excluded.match(inner):
                        pending.append((path / name, inner))
                continue
        except OSError as error:
            # Reported even if no include glob matches: it may be a folder of files that do.
            yield Skipped(path, str(UnreadableError.from_os_error(error)))
            continue
        if not wanted:
            continue
        kind = not_prose.kind_of(path.name) if relative else None
        if not stat.S_ISREG(status.st_mode):
            yield Skipped(path, "not a regular file")
        elif kind and not (asked_for.match(relative) or mail_layout.is_in_mail_store(path)):
            yield Skipped(path, kind)
        else:
            seen.add(_identity(path, status))
            yield path


class _Globs:
    """Matches a folded path from the root, such as `/drafts/plan.md`, by its name or as a whole."""

    def __init__(self, globs: Sequence[str]) -> None:
        normalized = [
            _fold(glob).replace(os.sep, "/").removeprefix("./").rstrip("/") for glob in globs
        ]
        # `**/` stands for any number of folders, none included.
        normalized += [glob.replace("**/", "") for glob in normalized]
        self._globs = set(normalized)

    def match(self, relative: str) -> bool:
        forms = (relative.rpartition("/")[2], relative[1:])
        # The equality test is for names with brackets, which fnmatch reads as a character set.
        return any(
            form == glob or fnmatch.fnmatchcase(form, glob)
            for glob in self._globs
            for form in forms
        )

    def match_it_or_folder(self, relative: str) -> bool:
        while relative and not self.match(relative):
            relative = relative.rpartition("/")[0]
        return bool(relative)


def _fold(name: str) -> str:
    """A name normalized for matching: case-folded, NFC, and independent of the locale."""
    return unicodedata.normalize("NFC", _as_bytes(name).decode(errors="replace")).casefold()


def _as_bytes(name: str) -> bytes:
    return name.encode("utf-8", "surrogatepass" if os.name == "nt" else "surrogateescape")


def _names_in(folder: Path) -> list[str]:
    with os.scandir(folder) as entries:
        names = [entry.name for entry in entries if entry.name not in _TOOL_FOLDERS]
    names = [
        name
        for name in mail_layout.without_bookkeeping(folder, names)
        if not _IGNORED_NAMES.fullmatch(name.lower())
        or mail_layout.is_maildir_subfolder(folder / name)
    ]
    return sorted(names, key=_as_bytes)


def _identity(path: Path, status: os.stat_result) -> object:
    # Some network drives give every file inode number zero.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def _folders_above(root: Path) -> set[object]:
    try:
        return {_identity(above, above.stat()) for above in Path(os.path.realpath(root)).parents}
    except OSError:
        return set()  # Then the root is out of reach too, and the walk says so.
