"""The headings, notes and tables that reports are made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

_GAP = 4


def table(*headers: str, left: Sequence[int] = (0,)) -> Table:
    """A table whose columns are right-aligned, except those whose index is in `left`."""
    result = Table(box=None, pad_edge=False, header_style="underline")
    for index, header in enumerate(headers):
        result.add_column(Text(header), justify="left" if index in left else "right")
    return result


def section(title: str, meaning: str, *parts: RenderableType) -> Group:
    """A heading, one sentence of explanation, and the content."""
    return Group(Text(title, "bold"), Text(meaning, "dim"), *parts)


def stacked(parts: Sequence[RenderableType]) -> Group:
    return Group(*[line for part in parts for line in (Text(), part)][1:])


@dataclass(frozen=True)
class Sections:
    """Stacks its parts, in two columns if the terminal fits two of `column_width`."""

    parts: Sequence[RenderableType]
    column_width: int = 62

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = (options.max_width - _GAP) // 2
        if width < self.column_width:
            yield stacked(self.parts)
            return
        grid = Table.grid()
        for column in (width, _GAP, width):
            grid.add_column(width=column)
        half = len(self.parts) // 2 or 1
        grid.add_row(stacked(self.parts[:half]), "", stacked(self.parts[half:]))
        yield grid
