"""The keys, and the terms of the panel."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from predictor_app.tui import keys
from predictor_app.tui.dialogs.dialog import PageDialog
from predictor_app.tui.write.offer_list import CORRECTION
from predictor_app.views.terms import TERMS

_INTRODUCTION = (
    "Type, and five words are on offer; the panel shows why. To hear your own voice in them, "
    "train a model on your files in Models (F9). For offers that see further back, choose “Install "
    "the neural network” in Commands (Ctrl+P)."
)
_EDITING = [
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Shift+arrows", "Select; Ctrl+A selects all"),
    ("Ctrl+X, C, V", "Cut, copy, paste"),
    ("Ctrl+W, U, K", "Delete a word, to the line's start, to its end"),
    ("Ctrl+←, Ctrl+→", "Move by words"),
    ("Ctrl+Home, End", "Go to the start or the end of the text"),
]
_AS_YOU_TYPE = [
    ("Marks", "The space that comes with an offer moves behind a closing mark"),
    ("Phrases", "They bring the marks and the signature that your text has there"),
    ("i", "A lone i becomes I in English"),
    ("Enter", "Continues a list or a quotation; on an empty item, ends it"),
    ("Tab, Shift+Tab", "Before a line's text, indent and outdent it"),
    ("Code, links", "There are no offers in them, and Tab types a tab"),
]


def _rows(commands: Sequence[keys.Command]) -> list[tuple[str, str]]:
    return [(command.key_names or "in Commands", command.title) for command in commands]


SECTIONS: dict[str, Iterable[tuple[str, str]]] = {
    "Offers": [
        ("F1 to F5", f"Take that offer, as a click does; {CORRECTION} marks a correction"),
        ("→", "At the end of a line, take the faint text"),
        *_rows(keys.OFFERS),
    ],
    "As you type (Ctrl+Z undoes a change; Commands turns it off)": _AS_YOU_TYPE,
    "Searching (a capital in the query makes case count)": _rows(
        [*keys.SEARCHING, *keys.IN_SEARCH_BAR]
    ),
    "Looking inside": _rows([*keys.INSPECTING, *keys.MODEL]),
    "Files": _rows(keys.FILES),
    "Editing": _EDITING,
    "Screens": _rows([*keys.SCREENS, *keys.GENERAL]),
    "Terms in the panel (or rest the pointer on a row)": TERMS.items(),
}


class HelpDialog(PageDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+g,q", "cancel", priority=True)]
    BOX = VerticalScroll

    def __init__(self) -> None:
        super().__init__("Help")

    def contents(self) -> ComposeResult:
        yield Static(_INTRODUCTION)
        for title, rows in SECTIONS.items():
            table = Table.grid(padding=(0, 1))
            table.add_column(width=18, style="bold")
            for name, meaning in rows:
                table.add_row(Text(name), Text(meaning))
            yield Static(title, classes="heading")
            yield Static(table)
