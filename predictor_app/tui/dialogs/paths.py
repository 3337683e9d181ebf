"""Paths as users type them, and the prompt for the file to open or to save to."""

import os
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from predictor_app.tui.dialogs.dialog import Dialog
from predictor_app.tui.internals.keyboard import Field
from predictor_app.views.text import safe

_MOST_NAMES = 40


def expanded(typed: str) -> Path:
    try:
        return Path(typed).expanduser()
    except RuntimeError:  # "~notes" where there is no such user
        return Path(typed)


def names_in(folder: str, with_hidden: bool) -> list[str] | None:
    """The name of a subfolder ends in a separator. None: the folder can't be read."""
    names = []
    try:
        with os.scandir(expanded(folder)) as entries:
            for entry in entries:
                if with_hidden or not entry.name.startswith("."):
                    with suppress(OSError):  # a link that loops
                        names.append(entry.name + os.sep * entry.is_dir())
    except (OSError, ValueError):
        return None
    return names


class PathPrompt(Dialog[Path]):
    """Completes names as a shell does. The file need not exist."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", priority=True),
        Binding("tab", "complete", priority=True),
    ]

    def __init__(self, title: str) -> None:
        super().__init__(title, "Tab completes · Enter confirms · Esc cancels")
        self._field = Field(placeholder="file name", compact=True)
        self._names = Static(classes="names")

    def contents(self) -> ComposeResult:
        yield from (self._field, self._names)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._list_names()

    @on(Input.Changed)
    def _list_names(self) -> None:
        self._names.update(Content(safe("  ".join(self._matches()[:_MOST_NAMES]))))

    def _matches(self) -> list[str]:
        folder, start = os.path.split(self._field.value)
        names = names_in(folder, with_hidden=bool(start)) or []
        return sorted(name for name in names if name.startswith(start))

    def action_complete(self) -> None:
        start = os.path.split(self._field.value)[1]
        rest = os.path.commonprefix(self._matches())[len(start) :]  # noqa: RUF071
        if rest == safe(rest):
            self._field.value += rest
            self._field.action_end()

    def action_submit(self) -> None:
        if self._field.value.strip():
            self.finish(expanded(self._field.value.strip()))
