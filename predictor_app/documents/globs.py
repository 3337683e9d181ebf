"""The patterns of `--include` and `--exclude`."""

import fnmatch
import os
import unicodedata
from collections.abc import Iterable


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
    name = name_bytes(name.replace(os.sep, "/")).decode(errors="replace")
    return unicodedata.normalize("NFC", name).casefold()


def name_bytes(name: str) -> bytes:
    return name.encode("utf-8", "surrogatepass" if os.name == "nt" else "surrogateescape")
