"""Choosing a file or folder, by typing its path or by walking to it."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.events import Mount
from textual.message import Message
from textual.widgets import Input, Label

from lm.errors import PredictorError
from predictor_app.tui.dialogs.form import FormDialog
from predictor_app.tui.dialogs.paths import names_in
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.forms import FormField, FormRow, focus_now
from predictor_app.tui.widgets.scrolling import LineList
from predictor_app.views.rows import fit
from predictor_app.views.text import safe

PICKER_HINT = "Type a path, or press ↓ and walk to it with Enter and Backspace."


def existing_path(typed: str) -> Path:
    """Takes `~`, and the quotes that a terminal puts round a dropped file."""
    if not typed.strip():
        raise PredictorError("Choose a file or a folder first.")
    for text in (typed, typed.strip().strip("'\"")):
        with suppress(OSError, RuntimeError):  # a name too long, or an unknown ~user
            if text and (path := Path(text).expanduser()).exists():
                return path
    raise PredictorError(f"There is no file or folder at {typed!r}.")


def existing_file(typed: str) -> Path:
    if (path := existing_path(typed)).is_dir():
        raise PredictorError("That is a folder. Choose a file in it.")
    return path


def existing_paths(typed: str) -> list[Path]:
    """One path as it stands, or several as a shell takes them."""
    try:
        return [existing_path(typed)]
    except PredictorError:
        with suppress(PredictorError, ValueError):  # the complaint is about all that was typed
            if words := shlex.split(typed, posix=os.name != "nt"):
                return [existing_path(word) for word in words]
        raise


class _ListedPath(NamedTuple):
    label: str
    path: str  # as it goes into the field
    is_answer: bool  # False: choosing it walks into it


def _parent(folder: str) -> str:
    if Path(folder).name.startswith("~"):
        with suppress(RuntimeError):
            folder = str(Path(folder).expanduser())
    parent = os.path.normpath(Path(folder) / os.pardir)
    return "" if parent == os.curdir else parent.rstrip(os.sep) + os.sep


def _places(typed: str, takes_folders: bool) -> list[_ListedPath]:
    """What is in the folder typed so far, and begins with the rest."""
    start = typed.rpartition(os.sep)[2]
    folder = typed.removesuffix(start)
    names = names_in(folder, with_hidden=bool(start))
    if names is None:
        return []
    found = []
    if not start:
        if takes_folders:
            found.append(_ListedPath("✓ all of this folder", folder or os.curdir + os.sep, True))
        found.append(_ListedPath(os.pardir + os.sep, _parent(folder), False))
    inside = [
        _ListedPath(name, folder + name, not name.endswith(os.sep))
        for name in names
        if name.casefold().startswith(start.casefold())
    ]
    return found + sorted(inside, key=lambda place: (place.is_answer, place.label.casefold()))


def _describe(place: _ListedPath, width: int) -> Text:
    return Text(fit(safe(place.label), width), "" if place.is_answer else "bold")


class _PathList(LineList[_ListedPath]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Choose")]

    def action_move(self, step: int) -> None:
        if step == -1 and self.index == 0:
            self.screen.focus_previous()
        super().action_move(step)


class PathPicker(Vertical):
    """The field holds the choice; the list is a way of filling it in."""

    DEFAULT_CSS = """
    PathPicker {
        height: 50vh;
        min-height: 5;
        & > FormRow > Label { width: 6; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "browse", "Browse", show=False),
        Binding("backspace", "leave_folder", "Folder above", show=False),
    ]

    class Picked(Message):
        """A file, or a whole folder, was chosen in the list."""

    def __init__(self, typed: str = "", *, takes_folders: bool) -> None:
        super().__init__()
        self.field = FormField(typed, "a file or folder" if takes_folders else "a file", id="path")
        self.list = _PathList(_describe, "Nothing here.")
        self._takes_folders = takes_folders
        self._listing = LatestRequest(self, lambda problem: self.list.show([]))

    def compose(self) -> ComposeResult:
        yield from (FormRow(Label("Path"), self.field), self.list)

    @on(Mount)
    @on(Input.Changed)
    def _list_places(self) -> None:
        typed = self.field.value
        self._listing.run(lambda progress: _places(typed, self._takes_folders), self.list.show)

    def action_browse(self) -> None:
        focus_now(self.list)

    def action_leave_folder(self) -> None:
        typed = self.field.value
        start = typed.rpartition(os.sep)[2]
        self._fill(typed.removesuffix(start) if start else _parent(typed))

    def on_line_list_chosen(self) -> None:
        if place := self.list.current:
            self._fill(place.path)
            if place.is_answer:
                self.post_message(self.Picked())

    def _fill(self, path: str) -> None:
        self.field.value = path
        self.field.cursor_position = len(path)


class FileDialog(FormDialog[str]):
    AUTO_FOCUS = "#path"

    def __init__(self, title: str, typed: str = "") -> None:
        super().__init__(title, "Choose", PICKER_HINT)
        self._picker = PathPicker(typed, takes_folders=False)

    def body(self) -> ComposeResult:
        yield self._picker

    def on_path_picker_picked(self) -> None:
        self.action_accept()

    def answer(self) -> str:
        existing_file(self._picker.field.value)
        return self._picker.field.value
