"""An explanation cut to fit a panel: a column beside the text, or a strip below it."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from lm.explanation import Explanation
from predictor_app.library.quotes import Quote
from predictor_app.views import explanation as parts
from predictor_app.views.backoff import path_rows, short_path_rows
from predictor_app.views.rows import Palette, Row, blank
from predictor_app.views.snippets import snippet_rows

_FEWEST_SOURCE_ROWS = 3
_PROSE_ROWS = 7  # kept for a remark and the quotations, where the panel is tall
_GAP = 3  # between the halves of a strip


def panel_rows(
    explanation: Explanation,
    width: int,
    height: int,
    quotes: Sequence[Quote] = (),
    *,
    shown: int | None = None,
    palette: Palette = parts.TERMINAL,
) -> list[Row]:
    """The sources, and the backoff path of source `shown`, or else of the one that gave most.

    Detail is dropped to fit `height`.
    """
    width = parts.readable_width(width)
    if explanation.is_snippet:
        return snippet_rows(explanation, width)
    shown = parts.leading_source(explanation) if shown is None else shown
    source, is_probability = explanation.sources[shown], explanation.is_probability
    cautions = parts.caution_rows(explanation, width)
    # Reserve rows for the longest possible path, so that the layout stays still during typing.
    longest = 2 * max(len(explanation.context) + 2, len(source.levels), 5) + 1
    free = height - longest - len(cautions) - 3  # the table's heading, its sum and a blank row
    room = max(_FEWEST_SOURCE_ROWS, min(free, 4), free - _PROSE_ROWS)
    top = parts.joined([cautions, parts.source_rows(explanation, width, palette, room, shown)])
    by_contribution = sorted(
        range(len(source.levels)), key=lambda at: -source.levels[at].contribution
    )
    consulted = [at for at in by_contribution if source.levels[at].status in ("seen", "unseen")]
    spare = height - len(top) - longest - _PROSE_ROWS
    remarks = consulted[: max(1, spare // (1 + 100 // width))] or [0]
    path = path_rows(source, is_probability, width, palette, remarks)
    if len(top) + 1 + len(path) > height:
        path = path_rows(source, is_probability, width, palette, ())
    return parts.joined([top, path, parts.quote_rows(quotes, width, palette)])


def strip_rows(
    explanation: Explanation,
    width: int,
    height: int,
    quotes: Sequence[Quote] = (),
    *,
    shown: int | None = None,
    palette: Palette = parts.TERMINAL,
) -> list[Row]:
    """As `panel_rows`, for a few wide rows: the sources at the left and the path at the right."""
    if explanation.is_snippet:
        return snippet_rows(explanation, width)
    shown = parts.leading_source(explanation) if shown is None else shown
    source, is_probability = explanation.sources[shown], explanation.is_probability
    half = (width - _GAP + 1) // 2
    table = parts.source_rows(
        explanation, half, palette, max(_FEWEST_SOURCE_ROWS, height - 2), shown
    )
    rest = width - half - _GAP if table else width
    if height < 2 * max(len(explanation.context) + 2, len(source.levels)):
        path = short_path_rows(source, is_probability, rest, palette)
    else:
        path = path_rows(source, is_probability, rest, palette, ())
    pairs = zip_longest(table, path, fillvalue=blank())
    rows = [_beside(left, right, half + _GAP) for left, right in pairs] if table else path
    return rows + parts.caution_rows(explanation, width) + parts.quote_rows(quotes, width, palette)


def _beside(left: Row, right: Row, column: int) -> Row:
    text = Text.assemble(left.text, " " * (column - left.text.cell_len), right.text)
    return Row(text, left.term, left.source, (column, right))
