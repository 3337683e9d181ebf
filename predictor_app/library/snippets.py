"""The user's snippets: short forms, and the texts that they stand for, stored as typed."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping

from lm.errors import DamagedFileError, PredictorError, error_message
from predictor_app.library.home import Home, Values

LONGEST_SHORT, LONGEST_TEXT, MOST_SNIPPETS = 32, 10_000, 1000
_STARTS_CODE_OR_ADDRESS = re.compile(r"`|\w@")
_SURROGATE = re.compile("[\ud800-\udfff]")


class SnippetStore:
    """Keeps them in one JSON file. A damaged file is reported, not overwritten."""

    def __init__(self, home: Home) -> None:
        self._home, self._path = home, home.path / "snippets.json"
        self._current: dict[str, str] = {}
        self._stamp: object = None  # of the file that `_current` was read from
        self._problem = ""

    def stored(self) -> dict[str, str]:
        """The texts by their short forms."""
        return _snippets(self._home.read("snippets", _snippets))

    def current(self) -> Mapping[str, str]:
        """Called at each key: it reads the file only if that has changed, and never raises."""
        try:
            status = os.stat(self._path)  # noqa: PTH116 (pathlib takes longer)
            stamp: object = status.st_ino, status.st_mtime_ns, status.st_size
        except OSError:
            stamp = ()
        if stamp != self._stamp:
            try:
                stored, self._problem = self.stored(), ""
            except (PredictorError, OSError) as error:
                stored, self._problem = {}, f"No snippets are offered. {error_message(error)}"
            self._current, self._stamp = stored, stamp
        return self._current

    def new_problem(self) -> str:
        """Why `current` could not read the file. It is given once for each state of the file."""
        problem, self._problem = self._problem, ""
        return problem

    def add(self, short: str, text: str) -> str | None:
        """Returns the text that it replaces."""
        short, text, old = checked_short(short), checked_text(text), self.stored()
        if short not in old and len(old) >= MOST_SNIPPETS:
            raise PredictorError(f"There may be {MOST_SNIPPETS:,} snippets. Remove one first.")
        self._update(lambda snippets: snippets | {short: text})
        return old.get(short)

    def remove(self, short: str) -> str:
        """Returns its text."""
        short, old = unicodedata.normalize("NFC", short), self.stored()
        if short not in old:
            raise PredictorError(f"There is no snippet {short!r}. See: predictor snippets list")
        self._update(lambda snippets: {key: snippets[key] for key in snippets.keys() - {short}})
        return old[short]

    def _update(self, change: Callable[[dict[str, str]], dict[str, str]]) -> None:
        def changed(stored: Values) -> Values:
            return {"snippets": dict(sorted(change(_snippets(stored)).items()))}

        self._home.update("snippets", _snippets, changed)
        self._stamp = None


def _snippets(stored: Values) -> dict[str, str]:
    snippets = stored.get("snippets", {})
    if not isinstance(snippets, dict) or not all(map(_is_text, snippets.values())):
        raise DamagedFileError("snippets must give a text for each short form")
    return snippets


def checked_short(short: str) -> str:
    short = unicodedata.normalize("NFC", short)
    if not 1 <= len(short) <= LONGEST_SHORT:
        raise PredictorError(f"A short form has 1 to {LONGEST_SHORT} characters.")
    if " " in short or not short.replace("\u200c", "").isprintable():  # Persian words hold U+200C
        raise PredictorError(f"A short form has no spaces or control characters; {short!r} does.")
    if _STARTS_CODE_OR_ADDRESS.search(short):
        raise PredictorError(
            f"{short!r} would be taken for code or a mail address, where nothing is offered."
        )
    return short


def checked_text(text: str) -> str:
    """With its line ends as LF, since each document has its own."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > LONGEST_TEXT:
        raise PredictorError(f"A snippet's text may have up to {LONGEST_TEXT:,} characters.")
    if not text.strip():
        raise PredictorError("The snippet's text is empty.")
    if _SURROGATE.search(text):
        raise PredictorError("The snippet's text is not valid UTF-8.")
    return text


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value) and not _SURROGATE.search(value)
