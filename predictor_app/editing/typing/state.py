"""What the last few keys mean for the next one, and how many keys the offers have saved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lm.suggest.suggester import Offer
from predictor_app.editing.typing import lists, soft_space
from predictor_app.editing.typing.accepting import Change, acceptance
from predictor_app.editing.typing.capitals import capital_i
from predictor_app.editing.typing.place import Place


@dataclass
class Savings:
    keys: int = 0  # pressed to write: characters, and the choosing and taking of offers
    characters: int = 0  # that those keys wrote

    @property
    def saved(self) -> int:
        return max(0, self.characters - self.keys)


class TypingState:
    """For a client that sees every key. It applies each `Change`, then calls `applied`."""

    def __init__(self) -> None:
        self.savings = Savings()
        self.is_typing = False  # the cursor got here by an edit, not by a move
        self._typing_from = 0, 0  # the row and column where this run of edits began
        self.has_soft_space = False  # the space before the cursor came with an offer
        # The row and column of a soft space that moved behind a mark, or of the mark that took its
        # place. The word that is typed next may show that to have been wrong.
        self._unsettled: tuple[int, int] | None = None
        self._continued_row: int | None = None  # the last that Enter gave a list's marker
        self._taken_to: tuple[int, int] | None = None  # where the latest soft space was put
        self._soft_space: tuple[int, int] | None = None  # the place after it, wherever it moved
        self._taken_word = ""  # not its place, as the line may be wrapped
        self._leaves_soft_space = False  # the change that is being applied

    def cursor_moved(self, row: int, column: int, by_edit: bool) -> None:
        """Call after every edit, and every change of the cursor or the selection."""
        self.has_soft_space = False
        self.is_typing = by_edit
        self._typing_from = min(self._typing_from, (row, column)) if by_edit else (row, column)
        if not by_edit:
            self._unsettled = self._continued_row = self._taken_to = self._soft_space = None
            self._taken_word = ""

    def type(self, place: Place, key: str) -> Change | None:
        """What a key does to the cursor's line. None: it is typed as in any editor."""
        self._leaves_soft_space = False
        change = self._spacing(place, key) if place.settings.smart_spaces else None
        if change is None and place.settings.capital_i:
            change = capital_i(place, key)
        if place.has_lists:
            change = self._in_list(place, key, change)
        self.savings.keys += 1
        self.savings.characters += change.growth if change else 1
        return change

    def _spacing(self, place: Place, key: str) -> Change | None:
        unsettled, self._unsettled = self._unsettled, None
        if change := self._glued(place, key) or self._short_form(place, key):
            return change
        if self.has_soft_space and (change := soft_space.at_soft_space(place, key)):
            self._leaves_soft_space = True
            if change.text.strip():
                self._unsettled = place.row, change.start + len(change.text) - 1
            return change
        if unsettled is None or unsettled[0] != place.row or unsettled[1] >= place.column:
            return None
        at = unsettled[1]
        if place.line[at] == " ":
            change = soft_space.after_moved_space(place, at, key)
        else:
            change = soft_space.after_joining_mark(place, at, key)
        if change is None and key.isalpha():
            self._unsettled = unsettled
        return change

    def _glued(self, place: Place, key: str) -> Change | None:
        """Takes the soft space out, once markup that belongs to the word proves to follow it."""
        if self.has_soft_space:
            self._soft_space = place.row, place.column
        row, start = self._soft_space or (-1, 0)
        written = place.line[start : place.column] + key
        if row != place.row or not re.fullmatch(place.buffer.format.glued, written):
            return None
        self._soft_space = None
        is_there = place.line[start - 1 : start] == " " and start <= place.column
        return Change(start - 1, place.column, written) if is_there else None

    def _short_form(self, place: Place, key: str) -> Change | None:
        """Puts the soft space back, once the mark that moved it proves to begin `;sig`."""
        if key.isspace():
            self._taken_to = None
        elif self.has_soft_space and place.line[: place.column - 1][-1:].isalnum():
            self._taken_to = place.row, place.column - 1
        if self._taken_to is None or self._taken_to[0] != place.row or not key.isalnum():
            return None
        at = self._taken_to[1]
        written = place.line[at : place.column]
        short = written.replace(" ", "") + key
        is_moved = written[:1].strip() and not written[0].isalnum()
        if is_moved and short in place.buffer.predictor.snippets.current():
            return Change(at, place.column, f" {short}")
        return None

    def _in_list(self, place: Place, key: str, change: Change | None) -> Change | None:
        """`change` is what the key does so far."""
        if key == " " and change is None and place.row == self._continued_row:
            return lists.retyped_marker(place.line, place.column)
        if key != "\n" or not place.is_prose_line:
            return change
        new_line = lists.new_line(place.lines, place.row, place.column)
        if new_line is None:
            return change
        self._leaves_soft_space = False
        self._continued_row = place.row + new_line.text.count("\n")
        if change is None or new_line.start != place.column:
            return new_line
        return Change(change.start, new_line.end, change.text.removesuffix("\n") + new_line.text)

    def join(self, place: Place) -> Change | None:
        """Makes one word of the offer just taken and its suffix, typed already or still to come."""
        change = soft_space.joined(place.line, place.column)
        taken = self._taken_word
        if not (change and taken and place.line.endswith(taken, 0, change.start)):
            return None
        self._leaves_soft_space, self._unsettled, self._taken_word = False, None, ""
        self.savings.keys += 1
        self.savings.characters += change.growth
        return change

    def indent(self, place: Place, step: int) -> Change | None:
        """For Tab (`step` 1) and Shift+Tab (-1). None: the key is left to the offers."""
        self._leaves_soft_space = False
        # In an empty document there is nothing to indent, and the welcome says to press Tab.
        if not place.has_lists or place.lines == [""] or not place.is_prose_line:
            return None
        return lists.indented(place.lines, place.row, place.column, step)

    def accept(
        self, line: str, row: int, column: int, offer: Offer, phrase: Sequence[str] = ()
    ) -> Change:
        """The client adds the change's `growth` to the savings, and takes it off on undo."""
        self.savings.keys += 1
        self._leaves_soft_space, self._unsettled = True, None
        is_new_word = self._typing_from <= (row, column - len(offer.typed))
        change = acceptance(line, column, offer, phrase, is_new_word)
        self._taken_word = "".join(change.text.split()[-1:])
        return change

    def applied(self, change: Change) -> None:
        self.has_soft_space = self._leaves_soft_space and change.text.endswith(" ")
