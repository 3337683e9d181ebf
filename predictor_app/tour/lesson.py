"""A lesson as its file gives it. docs/development.md describes the format."""

import os
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from lm.smoothing.method import Parameters

LANGUAGES = "en", "ru"


@dataclass(frozen=True)
class Page:
    """A step or, if it names an `answer`, a question."""

    text: str
    show: tuple[str, ...] = ()  # names of views
    phrase: str = ""  # its last word is the one explained
    method: str = "mle"
    order: int = 2
    add_k: float | None = None
    discount: float | None = None
    weights: tuple[float, ...] | None = None
    answer: str = ""  # the name of a figure that `Exercise` has
    working: str = ""
    is_unseen: bool = False  # ask about a word that never followed the context

    @property
    def parameters(self) -> Parameters:
        return Parameters(self.add_k, self.discount, self.weights and tuple(self.weights))


@dataclass(frozen=True)
class Lesson:
    title: str
    corpus: str
    pages: tuple[Page, ...]


def lessons(language: str) -> list[Lesson]:
    names = sorted(one.name for one in (files(__package__) / "lessons" / language).iterdir())
    read = (_read(language, name) for name in names if name[0].isdigit())
    return [
        Lesson(one["title"], one["corpus"], tuple(Page(**page) for page in one["page"]))
        for one in read
    ]


def labels(language: str) -> dict[str, str]:
    """The wording of the screen and of the views, by their usual English text or a key."""
    return _read(language, "labels.toml")


def locale_language() -> str:
    names = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"
    code = next(filter(None, map(os.environ.get, names)), "")[:2]
    return code if code in LANGUAGES else LANGUAGES[0]


def _read(language: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "lessons" / language / name).read_text("utf-8"))
