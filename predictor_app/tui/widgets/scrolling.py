"""Framed, scrolling views that draw only the lines in sight, so that length costs nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

T = TypeVar("T")

# The border of the focused frame is heavier as well as brighter, for terminals without colour.
_FRAME = """
    height: 1fr;
    padding: 0 0 0 1;
    background: $background;
    border: round $foreground 30%;
    border-title-color: $text-muted;
    border-subtitle-color: $text-muted;
    overflow: hidden auto;
    scrollbar-size-vertical: 1;
    scrollbar-gutter: stable;
    scrollbar-background: $background;
    &:focus {
        border: heavy $primary;
        border-title-color: $foreground;
        border-title-style: bold;
    }
"""


class Frame(VerticalScroll):
    """The same look, around anything that Rich can draw."""

    DEFAULT_CSS = f"Frame {{ {_FRAME} }}"

    def __init__(self, title: str | None = None) -> None:
        self.body = Static()
        super().__init__(self.body)
        self.border_title = title


class FramedLines(ScrollView, can_focus=True):
    DEFAULT_CSS = f"FramedLines {{ {_FRAME} }}"

    @property
    def line_width(self) -> int:
        return self.scrollable_content_region.width

    def line(self, index: int) -> Text:
        raise NotImplementedError

    def set_line_count(self, count: int) -> None:
        self.virtual_size = Size(0, count)
        self.refresh()

    def reveal(self, first: int, count: int = 1) -> None:
        if self.line_width:
            self.scroll_to_region(Region(0, first, 1, count), animate=False, immediate=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        index, base = y + self.scroll_offset.y, self.rich_style
        text = self.line(index) if index < self.virtual_size.height else Text()
        # Assembling keeps a style that is set on the whole text, which rendering would drop.
        strip = Strip(Text.assemble(text).render(self.app.console)).apply_style(base)
        return strip.adjust_cell_length(self.line_width, base)


class LineList(FramedLines, Generic[T]):
    """A list with a cursor. `describe` draws an item in a given width."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"line-list--cursor"}
    DEFAULT_CSS = """
    LineList {
        padding: 0;
        &:focus > .line-list--cursor {
            background: $block-cursor-background;
            color: $block-cursor-foreground;
            text-style: bold;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", "Up", show=False),
        Binding("down", "move(1)", "Down", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False),
        Binding("pagedown", "page(1)", "Page down", show=False),
        Binding("home", "go(0)", "First", show=False),
        Binding("end", "go(-1)", "Last", show=False),
    ]

    @dataclass
    class Event(Message):
        source: Widget

        @property
        def control(self) -> Widget:
            return self.source

    class Highlighted(Event):
        """The cursor is on another item."""

    class Chosen(Event):
        """By `action_choose`, or by a double click."""

    def __init__(self, describe: Callable[[T, int], Text], empty: str = "") -> None:
        super().__init__()
        self.items: Sequence[T] = ()
        self.index = 0
        self._describe, self._empty = describe, empty

    @property
    def current(self) -> T | None:
        return self.items[self.index] if self.items else None

    def show(self, items: Sequence[T], index: int = 0) -> None:
        self.items = items
        self.index = max(0, min(index, len(items) - 1))
        self.set_line_count(len(items) or 1)
        self.reveal(self.index)

    def line(self, index: int) -> Text:
        if not self.items:
            return Text(f" {self._empty}", "dim")
        is_current = index == self.index
        described = self._describe(self.items[index], self.line_width - 1)
        text = Text.assemble("▸" if is_current else " ", described)
        if is_current and self.has_focus:
            text.truncate(self.line_width, pad=True)
            text.stylize(self.get_component_rich_style("line-list--cursor") + Style(dim=False))
        return text

    def action_move(self, step: int) -> None:
        index = max(0, min(self.index + step, len(self.items) - 1))
        if index != self.index:
            self.index = index
            self.reveal(index)
            self.post_message(self.Highlighted(self))

    def action_page(self, step: int) -> None:
        self.action_move(step * max(1, self.size.height - 1))

    def action_go(self, index: int) -> None:
        self.action_move(index % max(1, len(self.items)) - self.index)

    def action_choose(self) -> None:
        if self.items:
            self.post_message(self.Chosen(self))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (index := offset.y + self.scroll_offset.y) < len(self.items):
            self.action_go(index)
            if event.chain == 2:
                self.action_choose()
