"""Windows over the screens: a question, a file name, and a page to read."""

import os
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from predictor_app.tui.in_order import Field
from predictor_app.views.text import safe

_MOST_NAMES = 40


class Question(ModalScreen[str | None]):
    """Gives the answer chosen, or None. Each answer's first letter chooses it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "answer('')", priority=True),
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    def __init__(self, title: str, message: str, *answers: str) -> None:
        super().__init__()
        self._heading, self._message, self._answers = title, message, answers
        for answer in answers:
            letter = answer[0].lower()
            self._bindings.bind(f"{letter},{answer[0]}", f"answer('{letter}')", priority=True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self._heading)
            box.border_subtitle = "a first letter chooses · Esc cancels"
            yield Static(Content(safe(self._message)))
            with Horizontal(classes="answers"):
                for answer in self._answers:
                    label = Content.assemble((answer[0], "underline"), answer[1:])
                    yield Button(label, name=answer, compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_answer((event.button.name or "")[:1].lower())

    def action_answer(self, letter: str) -> None:
        if self.is_active:
            self.dismiss(next((a for a in self._answers if a[0].lower() == letter), None))


class PathPrompt(ModalScreen[Path | None]):
    """Asks for a file, and completes its name as a shell does."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", priority=True),
        Binding("enter", "submit", priority=True),
        Binding("tab", "complete", priority=True),
    ]

    def __init__(self, title: str, value: str = "") -> None:
        super().__init__()
        self._heading = title
        self._field = Field(value if value == safe(value) else "", "file name", compact=True)
        self._names = Static(classes="names")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self._heading)
            box.border_subtitle = "Tab completes · Enter confirms · Esc cancels"
            yield from (self._field, self._names)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._list_names()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list_names()

    def _list_names(self) -> None:
        self._names.update(Content(safe("  ".join(self._matches()[:_MOST_NAMES]))))

    def _matches(self) -> list[str]:
        folder, start = os.path.split(self._field.value)
        try:
            with os.scandir(_expanded(folder)) as entries:
                return sorted(
                    entry.name + os.sep * entry.is_dir()
                    for entry in entries
                    if entry.name.startswith(start) and (start or entry.name[0] != ".")
                )
        except (OSError, ValueError):
            return []

    def action_complete(self) -> None:
        start = os.path.split(self._field.value)[1]
        rest = os.path.commonprefix(self._matches())[len(start) :]  # noqa: RUF071
        if rest == safe(rest):
            self._field.value += rest
            self._field.action_end()

    def action_submit(self) -> None:
        if self._field.value.strip():
            self.dismiss(_expanded(self._field.value.strip()))

    def action_cancel(self) -> None:
        self.dismiss(None)


def _expanded(name: str) -> Path:
    try:
        return Path(name).expanduser()
    except RuntimeError:  # "~notes" where there is no such user
        return Path(name)


class Reader(ModalScreen[None]):
    """A page that scrolls wherever the focus is."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"reader--accent"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter", "close", priority=True),
        Binding("up", "rows(-1)", priority=True),
        Binding("down", "rows(1)", priority=True),
        Binding("pageup", "pages(-1)", priority=True),
        Binding("pagedown", "pages(1)", priority=True),
    ]

    def action_close(self) -> None:
        self.dismiss()

    def action_rows(self, count: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=count, animate=False)

    def action_pages(self, count: int) -> None:
        self.action_rows(count * (self.query_one(VerticalScroll).size.height - 1))
