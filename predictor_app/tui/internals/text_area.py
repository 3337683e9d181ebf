"""A TextArea for prose, which stays quick in a long document."""

from itertools import pairwise
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.reactive import Reactive, reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult, Selection

from predictor_app.tui.internals.keyboard import TextTarget
from predictor_app.tui.internals.wrapping import (
    ExactDocument,
    GraphemeNavigator,
    Rows,
    cells,
    fitting,
    next_boundary,
    row_starts,
    shown,
)


class ProseArea(TextArea, TextTarget):
    """Draws only the rows in view, with ghost text that is never part of the document."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "newline", show=False)]
    document: ExactDocument
    wrapped_document: Rows
    # TextArea repaints every row on every key. `_repaint` finds the few that changed.
    selection: Reactive[Selection] = reactive(
        Selection(), init=False, always_update=True, repaint=False
    )

    def __init__(self) -> None:
        self._ghost = ""
        self._part_styles: dict[str, Style] = {}
        self._painted: dict[int, list[Segment]] = {}  # by row of the view
        self._is_repaint_due = False
        self.welcome: list[str] = []  # paragraphs shown under the cursor while there is no text
        super().__init__(max_checkpoints=2000, highlight_cursor_line=False)
        self.set_reactive(TextArea.cursor_blink, False)
        del self._bindings.key_to_bindings["ctrl+e"]  # frees it for Explain; End still works
        self.disable_messages(TextArea.Changed, TextArea.SelectionChanged)

    def type_text(self, text: str) -> None:
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def action_newline(self) -> None:
        self.type_text("\n")

    def cursor_moved(self) -> None:
        """Called at once after each edit and each change of the selection."""

    def decorated(self, row: list[Segment], y: int) -> list[Segment]:
        """A subclass may draw over row `y` of the wrapped text."""
        return row

    @property
    def ghost(self) -> str:
        return self._ghost

    @ghost.setter
    def ghost(self, text: str) -> None:
        if text != self._ghost:
            self._ghost = text
            self._repaint_soon()

    def edit(self, edit: Edit) -> EditResult:
        result = super().edit(edit)
        self.scroll_cursor_visible()  # only now does the scrolling range include a new last row
        return result

    def find_matching_bracket(self, bracket: str, search_from: tuple[int, int]) -> None:
        """Turned off: prose has unmatched brackets, and each costs a search of the whole text."""

    def _set_document(self, text: str, language: str | None) -> None:
        self.document = ExactDocument(text)
        self.wrapped_document = Rows(self.document, self.wrap_width)
        self.navigator = GraphemeNavigator(self.wrapped_document)
        self.move_cursor((0, 0))
        self._refresh_size()

    def _watch_selection(self, previous_selection: Selection, selection: Selection) -> None:
        super()._watch_selection(previous_selection, selection)
        self._ghost = ""
        self._repaint_soon()
        self.cursor_moved()

    def _rewrap_and_refresh_virtual_size(self) -> None:
        super()._rewrap_and_refresh_virtual_size()
        self.scroll_cursor_visible()
        self._repaint_soon()

    async def _on_key(self, event: events.Key) -> None:
        event.prevent_default()  # KeyboardApp has delivered the key already

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._part_styles = {}

    def _repaint_soon(self) -> None:
        if not self._is_repaint_due and self.is_mounted:
            self._is_repaint_due = True
            self.call_next(self._repaint)

    def _repaint(self) -> None:
        self._is_repaint_due = False
        self._prepare()
        width, height = self.size
        changed = [y for y in range(height) if self._segments(y) != self._painted.get(y)]
        if changed:
            self.refresh(Region(0, changed[0], width, changed[-1] - changed[0] + 1))

    def _prepare(self) -> None:
        self._base = self._style("")
        self._cursor_offset = self.wrapped_document.location_to_offset(self.cursor_location)
        self._ghost_rows = self._place_ghost()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._prepare()
        return ScrollView.render_lines(self, crop)

    def render_line(self, y: int) -> Strip:
        segments = self._painted[y] = self._segments(y)
        return Strip(segments).adjust_cell_length(self.size.width, self._base)

    def _segments(self, y: int) -> list[Segment]:
        y += self.scroll_offset.y
        if y == self._cursor_offset[1] + 1 and self._ghost_rows[1]:
            return [Segment(self._ghost_rows[1], self._style("suggestion"))]
        if y > 1 and self.document.end == (0, 0):
            text = self._welcome_row(y - 2)
            return [Segment(text, self._style("placeholder"))] if text else []
        return self.decorated(self._row(y), y) if y < self.wrapped_document.height else []

    def _style(self, part: str) -> Style:
        if part not in self._part_styles:
            own = self.get_component_rich_style(f"text-area--{part}") if part else None
            self._part_styles[part] = self.rich_style + own
        return self._part_styles[part]

    def _welcome_row(self, index: int) -> str:
        rows = [
            paragraph[start:end]
            for paragraph in self.welcome
            for start, end in pairwise([0, *row_starts(paragraph, self.wrap_width), None])
        ]
        return shown(rows[index]) if index < len(rows) else ""

    def _row(self, y: int) -> list[Segment]:
        line, start, end = self.wrapped_document.span(y)
        text = self.document[line][start:end]
        top, bottom = sorted(self.selection)
        has_cursor = self.has_focus and y == self._cursor_offset[1]
        if not has_cursor and (top == bottom or not top[0] <= line <= bottom[0]):
            return [Segment(shown(text), self._base)]
        text += " " * (end == len(self.document[line]))  # stands for the line's end
        marks = [(0, len(text), self._base)]  # start, end and style; the last one wins
        if top != bottom:
            first = top[1] - start if line == top[0] else 0
            last = bottom[1] - start if line == bottom[0] else len(text)
            marks.append((max(first, 0), max(last, 0), self._style("selection")))
        if has_cursor:
            at, ghost = self.cursor_location[1] - start, self._ghost_rows[0]
            # A mark is drawn against its word, over the space that taking it would remove.
            covered = bool(ghost) and not ghost[0].isalnum() and text[at - 1 : at] == " "
            text, at = text[: at - covered] + ghost + text[at:], at - covered
            marks.append((at, at + len(ghost), self._style("suggestion")))
            marks.append((at, next_boundary(text, at), self._style("cursor")))
        cuts = sorted({len(text), *(min(cut, len(text)) for mark in marks for cut in mark[:2])})
        return [
            Segment(
                shown(text[left:right]),
                next((style for a, b, style in reversed(marks) if a <= left < b), self._base),
            )
            for left, right in pairwise(cuts)
        ]

    def _place_ghost(self) -> tuple[str, str]:
        """The part on the cursor's row, and the part on the next. It never hides written text."""
        ghost, rows, (x, y) = self._ghost, self.wrapped_document, self._cursor_offset
        if not ghost:
            return "", ""
        line, start, end = rows.span(y)
        room = self.wrap_width + 1 - cells(self.document[line][start:end].rstrip(" "))
        room = min(room, self.wrap_width + 1 - x)
        if cells(ghost) <= room:
            return ghost, ""
        fits = fitting(ghost, 0, max(room, 0))
        is_free_below = self.cursor_at_end_of_line and not "".join(
            self.document[line + 1 : line + 2]
        )
        if is_free_below and y + 1 < self.scroll_offset.y + self.size.height:
            cut = ghost.rfind(" ", 0, fits + 1) + 1 or fits
            return ghost[:cut], ghost[cut:]
        return (ghost[: fits - 1] + "…" if fits > 1 else ""), ""
