"""The text widget: applies to its document what `editing` decides that a key or offer does."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from lm.suggest.suggester import Offer
from predictor_app.editing.accepting import spaced_sentence
from predictor_app.editing.typing_state import Savings, TypingState
from predictor_app.tui.internals.text_area import ProseArea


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
        Binding("enter", "newline", show=False),
        Binding("ctrl+a", "select_all", show=False),
        Binding("ctrl+home", "jump(False)", show=False),
        Binding("ctrl+end", "jump(True)", show=False),
    ]

    def __init__(self) -> None:
        self.typing = TypingState()
        self.after_change: Callable[[], None] = lambda: None  # of the text or the cursor
        self._is_editing = False
        super().__init__()

    def cursor_moved(self) -> None:
        self.typing.cursor_moved(*self.cursor_location, by_edit=self._is_editing)
        self.after_change()

    def edit(self, edit: Edit) -> EditResult:
        self._is_editing = True
        try:
            return super().edit(edit)
        finally:
            self._is_editing = False

    def type_text(self, text: str) -> None:
        row, column = self.cursor_location
        change = self.typing.type(self.document[row], column, text)
        if change is None:
            self.replace(text, *self.selection, maintain_selection_offset=False)
            return
        if change.text:
            self.edit(Edit(change.text, (row, change.start), (row, change.end), False))
        self.typing.applied(change)

    def paste_text(self, text: str) -> None:
        # Terminals send the line ends of pasted text as CR.
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        self.history.checkpoint()
        self.replace(text, *self.selection, maintain_selection_offset=False)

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
        self.history.checkpoint()
        self.edit(edit)
        self.history.checkpoint()
        self.typing.applied(change)

    def action_newline(self) -> None:
        self.type_text("\n")

    def action_jump(self, to_end: bool) -> None:
        self.move_cursor(self.document.end if to_end else (0, 0))
