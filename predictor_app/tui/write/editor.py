"""Typing, taking offers, and the count of keys that they save."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.document._document import EditResult, Location
from textual.document._edit import Edit
from textual.widgets import TextArea

from lm.suggest.suggester import Offer
from lm.text.spacing import needs_space
from predictor_app.tui.write.accepting import acceptance, hugs
from predictor_app.tui.write.text_area import ProseArea


@dataclass
class Savings:
    keys: int = 0  # pressed to write: characters, and the choosing and taking of offers
    characters: int = 0  # that those keys wrote

    @property
    def saved(self) -> int:
        return max(0, self.characters - self.keys)


class _Taking(Edit):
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
        self.savings = Savings()
        self.after_change: Callable[[], None] = lambda: None  # of the text or the cursor
        self.is_typing = False  # the cursor got here by an edit, not by a move
        self._is_editing = False
        self._typing_from: Location = (0, 0)
        self._has_soft_space = False  # the space before the cursor came with an offer
        super().__init__()

    def cursor_moved(self) -> None:
        self._has_soft_space = False
        self.is_typing = self._is_editing
        here = self.cursor_location
        self._typing_from = min(self._typing_from, here) if self.is_typing else here
        self.after_change()

    def edit(self, edit: Edit) -> EditResult:
        self._is_editing = True
        try:
            return super().edit(edit)
        finally:
            self._is_editing = False

    def type_text(self, text: str) -> None:
        start, end = self.selection
        row, column = end
        self.savings.keys += 1
        if self._has_soft_space and text == " ":  # typed by habit
            self._has_soft_space = False
            return
        if not (self._has_soft_space and (text == "\n" or hugs(text, self.document[row][:column]))):
            self.savings.characters += 1
            self.replace(text, start, end, maintain_selection_offset=False)
            return
        # In mid-line the space parts two words, so it moves past the mark.
        moves = text not in "\n-/'’" and not self.cursor_at_end_of_line
        self.replace(text + " " * moves, (row, column - 1), end, maintain_selection_offset=False)
        self._has_soft_space = moves

    def paste_text(self, text: str) -> None:
        # Terminals send the line ends of pasted text as CR.
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        self.history.checkpoint()
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def add_sentence(self, text: str) -> None:
        """Put text from another screen at the cursor, apart from the words around it."""
        self.move_cursor(self.cursor_location)  # it replaces no selection
        row, column = self.cursor_location
        line = self.document[row]
        self.paste_text(" " * needs_space(line[:column]) + text + " " * line[column:][:1].isalnum())

    def take(self, offer: Offer, phrase: Sequence[str] = ()) -> None:
        """Put in an offer made for the cursor's present place, as one step to undo."""
        row, column = self.cursor_location
        is_new_word = self._typing_from <= (row, column - len(offer.typed))
        change = acceptance(self.document[row], column, offer, phrase, is_new_word)
        edit = _Taking(change.text, (row, change.start), (row, change.end), False)
        edit.savings, edit.gain = self.savings, len(change.text) - (change.end - change.start)
        self.savings.keys += 1
        self.history.checkpoint()
        self.edit(edit)
        self.history.checkpoint()
        self._has_soft_space = change.text.endswith(" ")

    def action_newline(self) -> None:
        self.type_text("\n")

    def action_jump(self, to_end: bool) -> None:
        self.move_cursor(self.document.end if to_end else (0, 0))
