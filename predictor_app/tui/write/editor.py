"""The text widget: applies to its document what `editing` decides that a key or offer does."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.binding import Binding, BindingType
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from lm.suggest.suggester import Offer
from predictor_app.editing.files.text_file import SIZE_LIMIT
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.offers.prose import comment_mark, is_commit_message, message_lines
from predictor_app.editing.session import Session
from predictor_app.editing.typing import search
from predictor_app.editing.typing.accepting import Change, spaced_sentence
from predictor_app.editing.typing.margin import Margin
from predictor_app.editing.typing.place import Place
from predictor_app.editing.typing.state import Savings, TypingState
from predictor_app.editing.typing.word_count import count_words
from predictor_app.tui.internals.text_area import ProseArea
from predictor_app.tui.internals.wrapping import cells, fitting

_MATCH = Style(bold=True, underline=True)  # no colour, so that it shows in every theme
_COMMENT = Style(dim=True)
_PAST_MARGIN = Style(color="red", italic=True)


class _AcceptEdit(Edit):
    """An edit that takes its savings back when it is undone."""

    savings: Savings
    gain: int

    def do(self, text_area: TextArea, record_selection: bool = True) -> EditResult:
        self.savings.characters += self.gain
        return super().do(text_area, record_selection)

    def undo(self, text_area: TextArea) -> EditResult:
        self.savings.characters -= self.gain
        return super().undo(text_area)


class Editor(ProseArea):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+a", "select_all", show=False),
        Binding("ctrl+home", "jump(False)", show=False),
        Binding("ctrl+end", "jump(True)", show=False),
    ]

    def __init__(self, session: Session) -> None:
        self.buffer = Buffer(session)
        self.typing = TypingState()
        self.after_change: Callable[[], None] = lambda: None  # of the text or the cursor
        self.take_ghost: Callable[[], bool] = lambda: False  # says whether there was any
        self.can_hold: Callable[[str], bool] = lambda text: True  # asked of the whole new text
        self._is_editing = False
        self._is_walking = False  # the last thing to move the cursor was the Right key
        self.searched_for = ""
        self.margin = Margin()
        self._message: list[str] | None = None
        super().__init__()

    def use_format_of(self, path: Path | None) -> None:
        """Call when the text has come from another file, or has got another name."""
        session, is_commit = self.buffer.session, path and is_commit_message(path.name)
        mark = comment_mark(self.document.lines) if is_commit else ""
        self.buffer, self.margin = Buffer(session, mark, path), Margin.of(session.settings, mark)
        self.after_change()

    def cursor_moved(self) -> None:
        self._is_walking, self._message = False, None
        self.typing.cursor_moved(*self.cursor_location, by_edit=self._is_editing)
        self.after_change()

    def edit(self, edit: Edit) -> EditResult:
        self._is_editing = True
        try:
            return super().edit(edit)
        finally:
            self._is_editing = False

    @property
    def _place(self) -> Place:
        return Place(self.buffer, self.document.lines, *self.cursor_location)

    @property
    def _written(self) -> list[str]:
        """The lines, without what git has added to a commit message."""
        if not self.margin.comment_mark:
            return self.document.lines
        if self._message is None:
            self._message = message_lines(self.document.lines, self.margin.comment_mark)
        return self._message

    @property
    def words(self) -> int:
        if self.margin.comment_mark:
            return count_words("\n".join(self._written))
        return self.document.words

    def type_text(self, text: str) -> None:
        self._type(text)
        self._wrap()

    def _wrap(self) -> None:
        row, column = self.cursor_location
        if change := self.margin.wrap(self.buffer.scanner, self.document.lines, row, column):
            had_soft_space = self.typing.has_soft_space
            self._edit_apart(Edit(change.text, (row, change.start), (row, change.end), True))
            self.typing.has_soft_space = had_soft_space

    def _type(self, text: str) -> None:
        """The key goes in as typed and is then corrected, so that undo leaves it as typed."""
        (row, column), is_replacing = self.cursor_location, not self.selection.is_empty
        change = None if is_replacing else self.typing.type(self._place, text)
        if change is None or change.text:
            super().type_text(text)
        if change is None:
            return
        if change.text:
            end_row, end_column = self.cursor_location
            end = end_row, end_column + change.end - column
            self._edit_apart(Edit(change.text, (row, change.start), end, False))
        elif change.start < change.end:
            self._apply(change)
        self.typing.applied(change)

    def _edit_apart(self, edit: Edit) -> None:
        """As one step to undo."""
        self.history.checkpoint()
        self.edit(edit)
        self.history.checkpoint()

    def _apply(self, change: Change | None) -> bool:
        if change:
            row = self.cursor_location[0]
            self._edit_apart(Edit(change.text, (row, change.start), (row, change.end), False))
            self.typing.applied(change)
        return change is not None

    def indent(self, step: int) -> bool:
        """Indent (1) or outdent (-1) the line, if the cursor is before its text."""
        return self.selection.is_empty and self._apply(self.typing.indent(self._place, step))

    def join_suffix(self) -> bool:
        return self.selection.is_empty and self._apply(self.typing.join(self._place))

    def paste_text(self, text: str) -> None:
        self.put(text, *sorted(self.selection))

    def action_paste(self) -> None:
        self.put(self.app.clipboard, *sorted(self.selection))

    def put(self, text: str, start: search.Place, end: search.Place) -> bool:
        """Replace a range as one step to undo, unless the file would grow too large to open."""
        document = self.document
        before = document.get_text_range((0, 0), start)
        whole = before + text + document.get_text_range(end, document.end)
        # A restored draft can be too large already, and must be free to shrink.
        if not self.can_hold(whole) and len(whole) >= len(self.text):
            message = f"The text would be too large to open again: {SIZE_LIMIT}."
            self.notify(message, title="Nothing was changed", severity="error")
            return False
        self._edit_apart(Edit(text, start, end, False))
        return True

    def add_sentence(self, text: str) -> None:
        """Put text from another screen at the cursor, apart from the words around it."""
        self.move_cursor(self.cursor_location)  # it replaces no selection
        row, column = self.cursor_location
        self.paste_text(spaced_sentence(self.document[row], column, text))

    def take(self, offer: Offer, phrase: Sequence[str] = ()) -> None:
        """Put in an offer made for the cursor's present place, as one step to undo."""
        row, column = self.cursor_location
        change = self.typing.accept(self.document[row], row, column, offer, phrase)
        edit = _AcceptEdit(change.text, (row, change.start), (row, change.end), False)
        edit.savings, edit.gain = self.typing.savings, change.growth
        self._edit_apart(edit)
        self.typing.applied(change)
        self._wrap()

    def go_to(self, place: search.Place) -> None:
        self.move_cursor(search.nearest_place(self.document.lines, place), center=True)

    def highlight(self, query: str) -> None:
        """Mark the matches in view. An empty query has none."""
        self.searched_for = query
        self.after_change()
        self.refresh()

    def decorated(self, row: list[Segment], y: int) -> list[Segment]:
        if self.margin.column:
            row = self._with_margin(row, y)
        if self.searched_for:
            number, start, end = self.wrapped_document.span(y)
            line = self.document[number]
            for match in search.matches_in(self.searched_for, line, start, end):
                left, right = (cells(line[start : max(start, column)]) for column in match)
                row = _restyled(row, left, right, _MATCH)
        return row

    def _with_margin(self, row: list[Segment], y: int) -> list[Segment]:
        """Text past the margin is marked, as a narrow editor has no room for the guide."""
        number, start, end = self.wrapped_document.span(y)
        line, column = self.document[number], self.margin.column
        if number >= len(self._written) or line != self._written[number]:
            return _restyled(row, 0, self.size.width, _COMMENT)
        if (past := max(fitting(line, 0, column), start)) < end:
            row = _restyled(row, cells(line[start:past]), cells(line[start:end]), _PAST_MARGIN)
        gap = column - Segment.get_line_length(row)
        guide = Segment(" " * gap + "│", self._style("placeholder"))
        return row if start or gap < 0 else [*row, guide]

    def action_cursor_right(self, select: bool = False) -> None:
        """A held key walks through the ends of lines, and takes nothing on its way."""
        may_take = self.cursor_at_end_of_line and not (select or self._is_walking)
        if not (may_take and self.take_ghost()):
            super().action_cursor_right(select)
            self._is_walking = True

    def action_jump(self, to_end: bool) -> None:
        self.move_cursor(self.document.end if to_end else (0, 0))


def _restyled(row: list[Segment], start: int, end: int, style: Style) -> list[Segment]:
    """Adds `style` to the cells from `start` to `end`."""
    width = Segment.get_line_length(row)
    if start >= min(end, width):
        return row
    left, middle, *right = Segment.divide(row, [start, min(end, width), width])
    return [*left, *Segment.apply_style(middle, post_style=style), *(right[0] if right else [])]
