"""A large dialog that is only read."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from predictor_app.tui.dialogs.dialog import Dialog


class PageDialog(Dialog[None]):
    """The arrow keys scroll its one VerticalScroll, wherever the focus is."""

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
