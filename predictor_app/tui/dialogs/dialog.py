"""What every dialog has: a titled box in the middle of the screen, and Escape to leave it."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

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
