"""Hides a table's Password column as its HTML, docx or odt is parsed. Its text has no columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lm.redaction.labels import LONGEST_TITLE, is_other_title, is_secret_title
from lm.redaction.spans import SECRET

_TABLES = frozenset({"table", "tbl"})
_ROWS = frozenset({"tr", "table-row"})
_CELLS = frozenset({"td", "th", "tc", "table-cell", "covered-table-cell"})
_TAGS = _TABLES | _ROWS | _CELLS | {"gridSpan", "gridBefore"}
_WIDEST = 100  # columns that one cell may cover


@dataclass
class _Table:
    secret_columns: set[int] = field(default_factory=set)
    covered_until: dict[int, int] = field(default_factory=dict)  # by column: a row
    row: int = 0
    column: int = 0
    next_column: int = 0
    has_other_title: bool = False  # in this row
    follows_title: bool = False  # the cell before this one is a label
    cell: str | None = None  # the start of its text, while one is open
    held: str = ""
    is_secret: bool = False


class PasswordCells:
    """Give it a parser's events, and use what `shown` returns in place of each piece of text."""

    def __init__(self) -> None:
        self._tables: list[_Table] = []

    def start(self, tag: str, attributes: Mapping[str, str | None]) -> None:
        """The tag comes without its namespace."""
        if tag in _TABLES:
            self._tables.append(_Table())
        if tag not in _TAGS or not self._tables:
            return
        table = self._tables[-1]
        sizes = {name.rpartition(":")[2]: _size(value) for name, value in attributes.items()}
        if tag in _ROWS:
            _close_cell(table)  # HTML needs no end tags
            table.row, table.next_column = table.row + 1, 0
            table.has_other_title = table.follows_title = False
        elif tag in _CELLS:
            _close_cell(table)
            width = sizes.get("colspan") or sizes.get("number-columns-repeated") or 1
            _open_cell(table, width, sizes.get("rowspan", 1))
        elif tag not in _TABLES:
            table.next_column += sizes.get("val", 1) - (tag == "gridSpan")

    def end(self, tag: str) -> None:
        if self._tables and tag in _TABLES:
            self._tables.pop()
        elif self._tables and tag in _CELLS:
            _close_cell(self._tables[-1])

    def shown(self, text: str) -> str:
        if not self._tables or (table := self._tables[-1]).cell is None:
            return text
        is_first = not table.cell.strip()
        table.cell = (table.cell + text).lstrip()[: 2 * LONGEST_TITLE]
        if not text.strip():
            return text
        # The title is left out, or the cell that follows it would be taken for its secret.
        if is_first and is_secret_title(text, table.has_other_title):
            table.held = text
            return ""
        if table.is_secret or (table.follows_title and not is_other_title(table.cell)):
            return SECRET * is_first
        text, table.held = table.held + text, ""
        return text


def _open_cell(table: _Table, width: int, height: int) -> None:
    while table.covered_until.get(table.next_column, 0) > table.row:
        table.next_column += 1
    table.column, table.next_column = table.next_column, table.next_column + width
    table.cell, table.held, table.is_secret = "", "", table.column in table.secret_columns
    if height > 1 and table.next_column <= _WIDEST:
        columns = range(table.column, table.next_column)
        table.covered_until |= dict.fromkeys(columns, table.row + height)


def _close_cell(table: _Table) -> None:
    if table.cell is None:
        return
    table.follows_title = is_secret_title(table.cell, table.has_other_title)
    table.has_other_title |= is_other_title(table.cell)
    # Further down, a label that opens its row has its secret beside it, and not below.
    if table.follows_title and (table.column or table.row <= 1):
        table.secret_columns.update(range(table.column, table.next_column))
    table.cell = None


def _size(value: str | None) -> int:
    return min(int(value), _WIDEST) if value and value.isdecimal() and len(value) < 9 else 1
