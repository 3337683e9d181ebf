"""What the last few keys mean for the next one, and how many keys the offers have saved."""

from collections.abc import Sequence
from dataclasses import dataclass

from lm.suggest.suggester import Offer
from predictor_app.editing.accepting import Change, acceptance, after_soft_space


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
        self._has_soft_space = False  # the space before the cursor came with an offer

    def cursor_moved(self, row: int, column: int, by_edit: bool) -> None:
        """Call after every edit, and every change of the cursor or the selection."""
        self._has_soft_space = False
        self.is_typing = by_edit
        self._typing_from = min(self._typing_from, (row, column)) if by_edit else (row, column)

    def type(self, line: str, column: int, character: str) -> Change | None:
        """What a key does to the cursor's line. None: it is typed as in any editor."""
        self.savings.keys += 1
        change = after_soft_space(line, column, character) if self._has_soft_space else None
        if change is None:
            self.savings.characters += 1
        return change

    def accept(
        self, line: str, row: int, column: int, offer: Offer, phrase: Sequence[str] = ()
    ) -> Change:
        """The client adds the change's `growth` to the savings, and takes it off on undo."""
        self.savings.keys += 1
        is_new_word = self._typing_from <= (row, column - len(offer.typed))
        return acceptance(line, column, offer, phrase, is_new_word)

    def applied(self, change: Change) -> None:
        self._has_soft_space = change.text.endswith(" ")
