"""Markdown's lists and quotations: going on with them, ending them, and nesting their items."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from predictor_app.editing.typing.accepting import Change

MARKER = r"(?:[-*+•]|\d{1,9}[.)])"
_PREFIX = re.compile(rf"((?: {{0,3}}> ?)*)([ \t]*)(?:({MARKER}[ \t]+)(\[[ xX]\](?:[ \t]+|$))?)?")
_RULE = re.compile(r"[\s>]*([-*])(?:\s*\1){2,}\s*")
_LINES_SEARCHED = 500  # above the cursor, for an item's parent or sibling
_TAB_STOP = 4


class Prefix(NamedTuple):
    """What stands before a line's text. Each part has the spaces that follow it."""

    quote: str
    indent: str
    marker: str
    box: str

    @classmethod
    def of(cls, line: str) -> "Prefix":
        found = _PREFIX.match("" if _RULE.fullmatch(line) else line)
        assert found  # every part is optional
        return cls(*found.groups(""))

    @property
    def text(self) -> str:
        return "".join(self)

    @property
    def depth(self) -> int:
        return len(self.indent.expandtabs(_TAB_STOP))

    @property
    def number(self) -> str:
        return self.marker.rstrip(".) \t") if self.marker[:1].isdigit() else ""

    def numbered(self, number: int) -> "Prefix":
        if not self.number:
            return self
        return self._replace(marker=f"{number}{self.marker[len(self.number) :]}")


def new_line(lines: Sequence[str], row: int, column: int) -> Change | None:
    """What Enter does in a list or a quotation. None elsewhere."""
    line = lines[row]
    prefix = Prefix.of(line)
    if column < len(prefix.text):
        return None
    if not line[len(prefix.text) :].strip():
        return _ended(lines, row, prefix)
    item = prefix if prefix.marker else _wrapped_item(lines, row, prefix)
    if item:
        following = item.numbered(int(item.number or 0) + 1)._replace(box="[ ] " * bool(item.box))
    elif prefix.quote:
        following = prefix
    else:
        return None
    spaces = len(line) - column - len(line[column:].lstrip(" "))
    return Change(column, column + spaces, f"\n{following.text}")


def _ended(lines: Sequence[str], row: int, prefix: Prefix) -> Change | None:
    """An empty item moves out a level, or ends its list with the blank line that Markdown needs."""
    if prefix.marker and _parent(lines, row, prefix):
        text = _outdented(lines, row, prefix).text
    elif prefix.marker:
        text = f"{prefix.quote.rstrip()}\n{prefix.quote}"
    elif prefix.quote:
        outer = prefix.quote[: prefix.quote.rindex(">")].rstrip()
        text = f"{outer}\n{outer}{' ' * bool(outer)}"
    else:
        return None
    return Change(0, len(lines[row]), text)


def retyped_marker(line: str, column: int) -> Change | None:
    """At the space after a marker typed by habit, that one replaces the one that Enter gave."""
    prefix = Prefix.of(line[: max(0, column - 1)])
    typed = line[len(prefix.text) : column]
    if prefix.marker and re.fullmatch(MARKER, typed):
        return Change(len(prefix.quote + prefix.indent), column, f"{typed} ")
    is_quote = prefix.quote and not prefix.marker and typed == ">"
    return Change(column - 1, column, "") if is_quote else None


def indented(lines: Sequence[str], row: int, column: int, step: int) -> Change | None:
    """What Tab (`step` 1) or Shift+Tab (-1) does before a line's text. None anywhere else."""
    old = Prefix.of(lines[row])
    if column > len(old.text) or (step < 0 and not old.indent) or (old.quote and not old.marker):
        return None
    if old.marker:
        new = (_nested if step > 0 else _outdented)(lines, row, old)
    elif step > 0:
        new = old._replace(indent=old.indent + "\t")
    else:
        new = old._replace(indent=re.sub(rf"(?:\t| {{1,{_TAB_STOP}}})$", "", old.indent))
    return Change(0, len(old.text), new.text)


def _nested(lines: Sequence[str], row: int, item: Prefix) -> Prefix:
    """A nested item begins under the text of the item above."""
    above = next((one for one in _items_above(lines, row, item) if one.depth <= item.depth), item)
    width = len((above if above.depth == item.depth else item).marker)
    indent = item.indent + ("\t" if "\t" in item.indent else " " * width)
    return _renumbered(lines, row, item._replace(indent=indent))


def _outdented(lines: Sequence[str], row: int, item: Prefix) -> Prefix:
    parent = _parent(lines, row, item)
    moved = item._replace(indent=parent.indent, marker=parent.marker) if parent else None
    return _renumbered(lines, row, moved) if moved else item._replace(indent="")


def _renumbered(lines: Sequence[str], row: int, item: Prefix) -> Prefix:
    above = next((one for one in _items_above(lines, row, item) if one.depth <= item.depth), None)
    is_sibling = above is not None and above.depth == item.depth
    return item.numbered(int(above.number or 0) + 1 if above and is_sibling else 1)


def _parent(lines: Sequence[str], row: int, item: Prefix) -> Prefix | None:
    return next((one for one in _items_above(lines, row, item) if one.depth < item.depth), None)


def _wrapped_item(lines: Sequence[str], row: int, prefix: Prefix) -> Prefix | None:
    """The item whose text an indented line goes on with."""
    for line in reversed(lines[max(0, row - _LINES_SEARCHED) : row]) if prefix.indent else ():
        above = Prefix.of(line)
        if above.marker:
            return above if above.depth < prefix.depth else None
        if not above.indent or line == above.text:
            break
    return None


def _items_above(lines: Sequence[str], row: int, item: Prefix) -> Iterator[Prefix]:
    """Those of the same list, nearest first."""
    for line in reversed(lines[max(0, row - _LINES_SEARCHED) : row]):
        above = Prefix.of(line)
        if above.marker and above.quote.count(">") == item.quote.count(">"):
            yield above
        elif line != above.text and not above.indent:
            return
