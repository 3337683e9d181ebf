"""Finds the cells of the Password column in a table that is written as text."""

import re
from collections.abc import Iterator

from lm.redaction.labels import LONGEST_TITLE, is_other_title, is_secret_title
from lm.redaction.spans import BARRIER, NEXT_LINE, Span

_WIDEST_HEADER = 400
# A cell, by what divides the cells. The Markdown reader puts U+2029 between them.
_CELLS = {
    "|": re.compile(r"(?:^|(?<=\|))(?:\\\||[^|])*+"),
    "\t": re.compile(r"(?:^|(?<=\t))[^\t]*+"),
    "\u2029": re.compile("[^\u2029]++"),
    ";": re.compile(r'(?:^|(?<=;))(?: ?["“](?:[^"”]|""){0,200}+["”])?[^;]*+'),
    ",": re.compile(r'(?:^|(?<=,))(?: ?["“](?:[^"”]|""){0,200}+["”])?[^,]*+'),
    "  ": re.compile(r"\S++(?: \S++)*+"),
    " ": re.compile(r"\S++"),
}
_EXACT = "|\t;,"  # these show an empty cell, so that the others keep their places
_RULE = re.compile(r"[\s|:+=—–-]*+")
_LONE_CELL = re.compile(rf"{NEXT_LINE}(\S++(?: \S++){{0,5}}+)(?= *+(?:[\n\u2029]|\Z))")


def column_cells(text: str, start: int, end: int) -> list[Span]:
    """The secrets in the table that has a label at `start:end`, if there is such a table."""
    if text[end : end + 1] == " " and text[end + 1 : end + 2].islower():
        return []  # the usual case: in the middle of a sentence
    earliest = max(0, start - _WIDEST_HEADER)
    first = text.rfind("\n", earliest, start) + 1
    header = text[first : end + _WIDEST_HEADER].partition("\n")[0] if first >= earliest else ""
    if not header or len(header) > _WIDEST_HEADER:
        return []
    if header.strip() == text[start:end]:
        return list(_lone_cells(text, first, first + len(header)))
    for divider, cell in _CELLS.items():
        titles = cell.findall(header) if divider in header.strip() else []
        if titles and _is_header(header, titles, divider):
            return sorted(_cells(text, first, header, divider))
    return []


def _is_header(line: str, titles: list[str], divider: str) -> bool:
    """Dividers that prose has too need more evidence."""
    known = sum(map(is_other_title, titles))
    if not any(is_secret_title(title, known > 0) for title in titles):
        return False
    if divider in "|\t\u2029":
        return True
    if any(len(title.split()) > 3 or ":" in title or "=" in title for title in titles):
        return False
    if divider == " ":
        return known == len(titles) - 1 and all(title[0].isupper() for title in titles)
    return known > 0 or (divider in ",;" and f"{divider} " not in line)


def _cells(text: str, first: int, header: str, divider: str) -> Iterator[Span]:
    titles = list(_CELLS[divider].finditer(header))
    columns = [at for at, title in enumerate(titles) if is_secret_title(title[0])]
    filled = [at for at, title in enumerate(titles) if title[0].strip()]
    # A label that opens its row has its secret beside it.
    if columns[0] == filled[0] and len(filled) > 1 and not is_other_title(titles[filled[1]][0]):
        yield from _trimmed(first, titles[filled[1]])
        above = text[max(0, first - _WIDEST_HEADER) : first].removesuffix("\n").rpartition("\n")[2]
        if divider in above:
            return
    for start, row in _rows(text, first + len(header)):
        cells = list(_CELLS[divider].finditer(row))
        is_ragged = len(cells) != len(titles)
        if divider not in row.strip() or (is_ragged and divider in ",;  " and _is_sentence(row)):
            return
        # Where an empty cell leaves no trace, any cell of a ragged row may be the secret.
        for at in range(len(cells)) if is_ragged and divider not in _EXACT else columns:
            if at < len(cells):
                yield from _trimmed(start, cells[at])


def _rows(text: str, end: int) -> Iterator[tuple[int, str]]:
    """The start and text of each line after `end`, up to a blank one. Rules are passed over."""
    is_first = True
    while end < len(text) and not text.startswith(BARRIER, end):
        start, end = end + 1, text.find("\n", end + 1) % (len(text) + 1)
        row = text[start:end]
        if not row.strip() and not is_first:  # the Markdown reader leaves the first rule blank
            return
        is_first = False
        if not _RULE.fullmatch(row):
            yield start, row


def _lone_cells(text: str, first: int, end: int) -> Iterator[Span]:
    """A table that has become a cell a line. Its columns are lost, so all its cells are hidden."""
    above = text[max(0, first - LONGEST_TITLE) : first].rstrip().rpartition("\n")[2]
    below = _LONE_CELL.match(text, end)
    if is_other_title(above) or (below and is_other_title(below[1])):
        while (cell := _LONE_CELL.match(text, end)) and not _is_sentence(cell[1]):
            yield cell.span(1)
            end = cell.end()


def _is_sentence(line: str) -> bool:
    return line.rstrip().endswith((".", "!", "?", "…")) and len(line.split()) > 2


def _trimmed(offset: int, cell: re.Match[str]) -> Iterator[Span]:
    if content := cell[0].strip():
        start = offset + cell.start() + cell[0].index(content)
        yield start, start + len(content)
