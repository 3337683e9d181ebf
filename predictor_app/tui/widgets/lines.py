"""A widget of ready-made lines. It costs half of what a Static does to redraw."""

from collections.abc import Sequence
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from predictor_app.views.rows import Palette


class Lines(Widget):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"lines--accent", "lines--faint", "lines--chosen"}
    DEFAULT_CSS = """
    Lines > .lines--accent { color: $text-primary; }
    Lines > .lines--faint { color: $text-muted; }
    Lines > .lines--chosen { color: $text-primary; text-style: bold reverse; }
    Lines:ansi > .lines--faint { text-style: dim; }
    """

    _lines: Sequence[Text] | None = None
    _part_styles: dict[str, Style] | None = None

    def draw(self) -> Sequence[Text]:
        """The lines for the present size and theme. It is called once for each `redraw`."""
        raise NotImplementedError

    def redraw(self) -> None:
        self._lines = None
        self.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._lines = self._part_styles = None

    def part(self, name: str) -> Style:
        """The style of a component class, or with no name that of the widget."""
        if self._part_styles is None:
            self._part_styles = {"": self.rich_style} | {
                part.removeprefix("lines--"): self.get_component_rich_style(part)
                for part in Lines.COMPONENT_CLASSES
            }
        return self._part_styles[name]

    @property
    def palette(self) -> Palette:
        return Palette(self.part("accent"), self.part("faint"), Style(bold=True))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._base = self.part("")
        if self._lines is None:
            self._lines = self.draw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if self._lines is None or y >= len(self._lines):
            return Strip.blank(self.size.width, self._base)
        line, console = self._lines[y], self.app.console
        # Text.render leaves out the line's own style unless there are spans.
        base = self._base + console.get_style(line.style or "none")
        segments = Segment.apply_style(line.render(console), base)
        return Strip(segments).adjust_cell_length(self.size.width, self._base)
