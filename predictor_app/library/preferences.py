"""What the user has chosen: settings, the active model and forgotten words."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from lm.counts.conventions import MAX_ORDER
from lm.errors import DamagedFileError, PredictorError
from lm.languages.names import NAMES
from lm.smoothing import DEFAULT_METHOD, METHODS
from lm.text.lines import BREAK
from lm.text.tokenizer import PROSE
from predictor_app.library.home import Home

MAX_COLUMN = 1000


@dataclass(frozen=True)
class Settings:
    """How the editor behaves. Other commands ignore these settings and use their flags."""

    learn: bool = True  # a saved document becomes a source of the active model
    theme: str = "textual-dark"
    panel: bool = True
    smoothing: str = DEFAULT_METHOD
    order: int = MAX_ORDER  # at most; a model may have fewer
    alone: bool = False
    language: str = "auto"  # that the user writes in
    smart_spaces: bool = True  # the space after an offer makes way for marks
    capital_i: bool = True
    lists: bool = True  # Enter goes on with a Markdown list, and Tab indents
    phrase_marks: bool = True
    fresh_offers: bool = False  # offers that were typed past give up their places in that word
    column: int = 0  # of the right margin; 0 leaves it to the kind of file
    wrap: bool = False  # typing past the margin breaks the line

    def __post_init__(self) -> None:
        for setting in fields(self):
            if type(getattr(self, setting.name)) is not type(setting.default):
                raise DamagedFileError(f"{setting.name} must be like {setting.default!r}")
        if self.smoothing not in METHODS:
            raise DamagedFileError(f"smoothing must be one of {', '.join(METHODS)}")
        if self.language not in ("auto", *NAMES):
            raise DamagedFileError(f"language must be auto, or one of {' '.join(NAMES)}")
        if not 1 <= self.order <= MAX_ORDER:
            raise DamagedFileError(f"order must be from 1 to {MAX_ORDER}")
        if not 0 <= self.column <= MAX_COLUMN:
            raise DamagedFileError(f"column must be from 0 to {MAX_COLUMN}")


class Preferences:
    """Keeps each kind of choice in a JSON file."""

    def __init__(self, home: Home) -> None:
        self.home = home

    def settings(self) -> Settings:
        return _settings(self.home.read("settings", _settings))

    def change_settings(self, **changes: bool | int | str) -> Settings:
        def changed(stored: dict[str, Any]) -> dict[str, Any]:
            return stored | asdict(_settings(stored | changes))

        return _settings(self.home.update("settings", _settings, changed))

    def active_model(self) -> str | None:
        return _active(self.home.read("active", _active))

    def forgotten(self) -> frozenset[str]:
        return _words(self.home.read("forgotten", _words))

    def forget(self, word: str) -> None:
        token = _token(word)
        self.home.update("forgotten", _words, lambda old: {"words": sorted(_words(old) | {token})})

    def restore(self, word: str) -> None:
        token = _token(word)
        if token not in self.forgotten():
            raise PredictorError(f"{word!r} is not forgotten. See: predictor forget --list")
        self.home.update("forgotten", _words, lambda old: {"words": sorted(_words(old) - {token})})


def _settings(stored: dict[str, Any]) -> Settings:
    return Settings(**{f.name: stored[f.name] for f in fields(Settings) if f.name in stored})


def _active(stored: dict[str, Any]) -> str | None:
    name = stored.get("model")
    if name is not None and not isinstance(name, str):
        raise DamagedFileError("model must be a name")
    return name


def _words(stored: dict[str, Any]) -> frozenset[str]:
    words = stored.get("words", [])
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise DamagedFileError("words must be a list of words")
    return frozenset(words)


def _token(word: str) -> str:
    forms = [form for form in PROSE.forms(word) if form != BREAK]
    if len(forms) != 1 or not forms[0].lstrip(" ")[0].isalnum():
        raise PredictorError(f"{word!r} is not one word. Give its parts one at a time.")
    return PROSE.fold(forms[0])
