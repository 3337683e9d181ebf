"""Lines of an explanation, and the fitting of text to a width in terminal cells."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.style import Style
from rich.text import Text

_WRAPPER = Console()  # Text.wrap needs a console, but prints nothing to it


@dataclass(frozen=True)
class Palette:
    """The defaults are terminal colours that read on light and dark backgrounds."""

    accent: Style | str = "cyan"
    faint: Style | str = "dim"
    strong: Style | str = "bold"
    labels: Mapping[str, str] = field(default_factory=dict)  # in another language, for the tour

    def say(self, label: str) -> str:
        return self.labels.get(label, label)


@dataclass(frozen=True)
class Row:
    text: Text
    term: str = ""  # what it shows, as a key of `terms.TERMS`
    source: int | None = None  # the source that it stands for
    parts: "dict[int, Row]" = field(default_factory=dict)  # by the column at which each begins

    def at(self, column: int) -> "Row":
        return next((row for at, row in reversed(self.parts.items()) if at <= column), self)


def fit(text: str, width: int) -> str:
    """Exactly `width` cells, cut at the end."""
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(width, 0))


def keep_end(text: str, width: int) -> str:
    """At most `width` cells, cut at the start."""
    if cell_len(text) <= width:
        return text
    return "…" + set_cell_size(text[::-1], width - 1)[::-1] if width > 0 else ""


def wrapped(text: Text, width: int, indent: int = 0, term: str = "") -> list[Row]:
    if text.cell_len <= width - indent:  # the usual case, and wrapping is slow
        return [Row(Text.assemble(" " * indent, text), term)]
    lines = text.wrap(_WRAPPER, max(width - indent, 2))
    for line in lines:
        line.rstrip()
    return [Row(Text.assemble(" " * indent, line), term) for line in lines]
