"""A titled box in the middle of the screen, and its two simplest kinds: a page and a question."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Static

from predictor_app.tui.internals.keyboard import bind_with_priority
from predictor_app.views.text import safe

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Dismissed with its answer, or with None if it is cancelled."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        & > .dialog {
            max-width: 100%;
            border: round $primary;
            border-title-color: $foreground;
            border-title-style: bold;
            border-subtitle-color: $text-muted;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "Cancel", priority=True)]
    BOX: ClassVar[type[Widget]] = VerticalGroup

    def __init__(self, title: str, key_hints: str | None = None) -> None:
        super().__init__()
        self._heading, self._key_hints = title, key_hints

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.BOX(classes="dialog") as box:
            box.border_title = Content(safe(self._heading))
            box.border_subtitle = self._key_hints
            yield from self.contents()

    def finish(self, answer: T | None) -> None:
        if self.is_active:  # a second key may arrive before the dialog has gone
            self.dismiss(answer)

    def action_cancel(self) -> None:
        self.finish(None)


class PageDialog(Dialog[None]):
    """It is only read. The arrow keys scroll its one VerticalScroll, wherever the focus is."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"page--accent"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "cancel", priority=True),
        Binding("up", "rows(-1)", priority=True),
        Binding("down", "rows(1)", priority=True),
        Binding("pageup", "pages(-1)", priority=True),
        Binding("pagedown", "pages(1)", priority=True),
    ]

    def __init__(self, title: str) -> None:
        super().__init__(title, "↑ ↓ scroll · Esc closes")

    def action_rows(self, count: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=count, animate=False)

    def action_pages(self, count: int) -> None:
        self.action_rows(count * (self.query_one(VerticalScroll).size.height - 1))


class Question(Dialog[str]):
    """It has a button for each answer, whose first letter also chooses it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    def __init__(self, title: str, message: str, *answers: str) -> None:
        super().__init__(title, "a first letter chooses · Esc cancels")
        self._message, self._answers = message, answers
        for index, answer in enumerate(answers):
            bind_with_priority(self, f"{answer[0].lower()},{answer[0]}", f"answer({index})")

    def contents(self) -> ComposeResult:
        yield Static(Content(safe(self._message)))
        with Horizontal(classes="answers"):
            for answer in self._answers:
                label = Content.assemble((answer[0], "underline"), answer[1:])
                yield Button(label, name=answer, compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.finish(event.button.name)

    def action_answer(self, index: int) -> None:
        self.finish(self._answers[index])
