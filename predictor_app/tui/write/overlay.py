"""Draws over a row of the editor that is already laid out."""

from rich.segment import Segment
from rich.style import Style


def restyled(row: list[Segment], start: int, end: int, style: Style) -> list[Segment]:
    """Adds `style` to the cells from `start` to `end`."""
    width = Segment.get_line_length(row)
    if start >= min(end, width):
        return row
    left, middle, *right = Segment.divide(row, [start, min(end, width), width])
    return [*left, *Segment.apply_style(middle, post_style=style), *(right[0] if right else [])]


def with_guide(row: list[Segment], column: int, style: Style) -> list[Segment]:
    """Adds a vertical line after `column` cells, unless the row reaches that far."""
    gap = column - Segment.get_line_length(row)
    return row if gap < 0 else [*row, Segment(" " * gap + "│", style)]
