"""The bigram tables: each cell shaded by its share of the row, or as one rectangle of CSV."""

import csv
import io
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from lm.smoothing.method import Method
from lm.study.bigram_table import BigramTable, ContextRow
from predictor_app.views.comparison import method_label
from predictor_app.views.layout import stacked
from predictor_app.views.rows import Palette
from predictor_app.views.sentences import AMBER, BLUE
from predictor_app.views.text import one_line, packed, percent, plural, safe

_LONGEST_WORD = 16
_GAP = 4  # between matrices that stand side by side
# The shade is a character, so that it shows without colour too.
_SHADE_LIMITS = (0.001, 0.01, 0.1, 0.3)
_SHADES = "·░▒▓█"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


@dataclass
class _Matrix:
    """Columns of cells, each with its heading first. Those that don't fit go on below."""

    title: Text
    labels: list[Text]
    columns: list[list[Text]]

    @property
    def width(self) -> int:
        return max(self.title.cell_len, self._band_width(self.columns))

    def lines(self, width: int) -> list[Text]:
        lines = [self.title]
        for index, band in enumerate(packed(self.columns, lambda x: self._band_width(x) <= width)):
            lines += [Text()] * bool(index)
            padded = [_padded(self.labels, is_left=True), *map(_padded, band)]
            lines += [Text(" ").join(cells) for cells in zip(*padded, strict=True)]
        return lines

    def _band_width(self, columns: list[list[Text]]) -> int:
        return _width(self.labels) + sum(1 + _width(column) for column in columns)


@dataclass(frozen=True)
class _Matrices:
    """As many side by side as fit."""

    matrices: Sequence[_Matrix]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = options.max_width
        shelves = packed(self.matrices, lambda x: sum(m.width + _GAP for m in x) - _GAP <= width)
        yield stacked([Group(*_beside(shelf, width)) for shelf in shelves])


def _beside(matrices: Sequence[_Matrix], width: int) -> list[Text]:
    if len(matrices) == 1:
        return matrices[0].lines(width)
    blocks = [matrix.lines(width) for matrix in matrices]
    height = max(map(len, blocks))
    padded = [_padded(block + [Text()] * (height - len(block)), is_left=True) for block in blocks]
    return [Text(" " * _GAP).join(parts) for parts in zip(*padded, strict=True)]


def _width(column: Sequence[Text]) -> int:
    return max(cell.cell_len for cell in column)


def _padded(column: Sequence[Text], is_left: bool = False) -> list[Text]:
    width = _width(column)
    spaces = [" " * (width - cell.cell_len) for cell in column]
    pairs = zip(column, spaces, strict=True)
    return [Text.assemble(*(pair if is_left else pair[::-1])) for pair in pairs]


def counts_and_probabilities(table: BigramTable, palette: Palette) -> RenderableType:
    """Only those two, without their totals and notes."""
    matrices = [*_counts(table, with_totals=False), _probabilities(table)]
    for matrix in matrices:
        matrix.title = Text(palette.say(matrix.title.plain), "bold")
        del matrix.columns[len(table.columns) :]
    return _Matrices(matrices)


def table_view(table: BigramTable) -> RenderableType:
    matrices = [*_counts(table), _probabilities(table), *_adjusted_counts(table)]
    notes = Group(_legend(table), *(Text(note, "dim") for note in _notes(table)))
    return stacked([_Matrices(matrices), notes])


def table_heading(table: BigramTable, method: Method) -> str:
    label = method_label(method, replace(method.given, vocabulary_size=None))  # V follows anyway
    size = "" if table.tokens is None else f", N = {plural(table.tokens, 'token')}"
    return f"{label}, bigrams. V = {table.vocabulary_size:,}{size}."


def _counts(table: BigramTable, with_totals: bool = True) -> Iterator[_Matrix]:
    if table.unigram_counts is None:
        return
    cells = [
        [_cell(f"{c:,}", c / (row.context_count or 1), c > 0) for c in row.counts or ()]
        for row in table.rows
    ]
    totals = [f"{row.context_count:,}" for row in table.rows]
    matrix = _matrix(table, "Counts", "c(h w): row h, then column w", cells, ["c(h)", *totals, ""])
    if with_totals:
        matrix.labels.append(Text("c(w)", "dim"))
        for column, word in zip(matrix.columns[:-1], table.columns, strict=True):
            column.append(Text(f"{table.unigram_counts[word]:,} "))
    yield matrix


def _probabilities(table: BigramTable) -> _Matrix:
    cells = [_shaded(row, row.probabilities) for row in table.rows]
    if not table.is_probability:
        return _matrix(table, "Scores", "S(w | h), which do not sum to 1", cells)
    masses = [row.unseen_mass or 0 for row in table.rows]
    unseen = [_figure(mass) if 0 < mass < 1e-5 else percent(mass) for mass in masses]
    return _matrix(table, "Probabilities", "P(w | h)", cells, ["unseen", *unseen])


def _adjusted_counts(table: BigramTable) -> Iterator[_Matrix]:
    if table.rows[0].adjusted_counts is None:
        return
    cells = [_shaded(row, row.adjusted_counts or []) for row in table.rows]
    unseen = [_figure((row.unseen_mass or 0) * (row.context_count or 0)) for row in table.rows]
    yield _matrix(table, "Adjusted counts", "c* = P(w | h) × c(h)", cells, ["unseen", *unseen])


def _matrix(
    table: BigramTable,
    title: str,
    meaning: str,
    cells: list[list[Text]],
    margin: Sequence[str] = (),
) -> _Matrix:
    def label(word: str, style: str) -> Text:
        text = Text.assemble((safe(word), style))
        text.truncate(_LONGEST_WORD, overflow="ellipsis")
        return text.append("?" * (word in table.unknown), AMBER)

    columns = [
        [label(word, "underline").append(" "), *(row[index] for row in cells)]
        for index, word in enumerate(table.columns)
    ]
    if margin:  # a heading, then a figure for each whole row
        columns.append([Text(margin[0], "dim"), *map(Text, margin[1:])])
    labels = [Text(), *(label(row.context, "") for row in table.rows)]
    return _Matrix(Text.assemble((title, "bold"), "  ", (meaning, "dim")), labels, columns)


def _shaded(row: ContextRow, values: Sequence[float]) -> list[Text]:
    cells = zip(values, row.probabilities, row.seen, strict=True)
    return [_cell(_figure(value), share if value else 0, seen) for value, share, seen in cells]


def _cell(figure: str, share: float, is_seen: bool) -> Text:
    if not share:
        return Text(f"{figure} ", "dim")
    shade = _SHADES[bisect_right(_SHADE_LIMITS, share)]
    if is_seen:
        return Text.assemble((figure, "bold"), (shade, BLUE))
    return Text.assemble((figure, f"italic {AMBER}"), (shade, AMBER))


def _figure(value: float) -> str:
    """Six characters at most below 100,000, so that eight words fit 80 columns."""
    value *= 1 + 1e-12  # a half rounds up, as it does by hand
    if value >= 100:
        return f"{value:,.0f}"
    if value >= 0.001 or not value:
        return f"{value:.{3 if value >= 0.01 else 2}g}"
    return f"{value:.1e}".replace("e-0", "e-")


def _legend(table: BigramTable) -> Text:
    legend = Text.assemble(("Share of the row:" if table.is_probability else "Score:", "dim"))
    labels = ["less", *(f"≥{limit:.1%}".replace(".0", "") for limit in _SHADE_LIMITS)]
    for shade, label in reversed(list(zip(_SHADES, labels, strict=True))):
        legend.append(f" {shade}", BLUE).append(f" {label}", "dim")
    return legend.append("   seen", "bold").append(" never seen", f"italic {AMBER}")


def _notes(table: BigramTable) -> Iterator[str]:
    if table.is_probability:
        yield "unseen: what the row gives to all the words never seen after h, here or not."
    if table.unknown:
        hints = {word: f" (the model has {safe(other)})" for word, other in table.known_as.items()}
        words = (one_line(word, _LONGEST_WORD) + hints.get(word, "") for word in table.unknown)
        yield f"? Not in the vocabulary, so taken as <unk>: {', '.join(words)}."
    if unfollowed := [
        one_line(r.context, _LONGEST_WORD) for r in table.rows if r.context_count == 0
    ]:
        yield (
            f"c(h) = 0 for {', '.join(unfollowed)}: nothing was seen after that, "
            "so the method falls back on what it has without a context."
        )
    if table.unigram_counts is None:
        yield "An imported model has no counts. A pair is seen if its file lists it."


def table_csv(table: BigramTable) -> str:
    out = io.StringIO()
    # Text is always quoted, since some spreadsheets also split at a bare semicolon.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
        _csv_records(table)
    )
    return out.getvalue()


def _csv_records(table: BigramTable) -> Iterator[list[object]]:
    # The fixed headings have a space, so no token can be the same as one.
    words = map(_csv_text, table.columns)
    yield ["kind of figure", "first word", *words, "all words", "unseen words"]
    if table.unigram_counts is not None:
        unigrams = [table.unigram_counts[word] for word in table.columns]
        yield ["unigram count", "", *unigrams, table.tokens, ""]
    for row in table.rows:
        if row.counts is not None:
            yield ["count", _csv_text(row.context), *row.counts, row.context_count, 0]
    for row in table.rows:
        kind, total = ("probability", 1) if table.is_probability else ("score", "")
        yield [kind, _csv_text(row.context), *row.probabilities, total, row.unseen_mass]
    for row in table.rows:
        if row.adjusted_counts is not None:
            totals = row.context_count, (row.unseen_mass or 0) * (row.context_count or 0)
            yield ["adjusted count", _csv_text(row.context), *row.adjusted_counts, *totals]
    yield ["vocabulary size", "", *[""] * len(table.columns), table.vocabulary_size, ""]


def _csv_text(token: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running the token as a formula."""
    return "'" * token.startswith(_FORMULA_STARTS) + safe(token)
