"""Why this word, in brief: a sentence, the sources' shares, the backoff path and a quotation."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from lm.explanation import Explanation
from predictor_app.library.quotes import Quote
from predictor_app.views import explanation as parts
from predictor_app.views.backoff import TABLE_WIDTH, path_rows, path_table
from predictor_app.views.evidence import evidence
from predictor_app.views.rows import Palette, Row, wrapped

_SUMMARY_ROWS = 16
_GAP = " · "


def panel_rows(
    explanation: Explanation,
    width: int,
    height: int,
    quotes: Sequence[Quote] = (),
    *,
    shown: int | None = None,
    palette: Palette = parts.TERMINAL,
    is_dense: bool = False,
) -> list[Row]:
    """With the path of source `shown`, or else of the counted model. Detail goes, to fit."""
    width = parts.readable_width(width)
    if explanation.is_snippet:
        return parts.snippet_rows(explanation, width)
    shown = parts.leading_source(explanation) if shown is None else shown
    source = explanation.sources[shown]
    top = wrapped(Text(evidence(explanation, palette), palette.strong), width)
    top += parts.caution_rows(explanation, width, palette)
    top += _share_rows(explanation, width, palette, shown)
    # The rows of the quotations are kept free, as they are found after the rest is drawn.
    path = path_rows(explanation, source, width, palette)
    if not is_dense and len(top) + len(path) + 2 + 3 * (1 + TABLE_WIDTH // width) <= height:
        return parts.joined([top, path, parts.quote_rows(quotes, width, palette)])
    if width >= TABLE_WIDTH:
        path = path_table(explanation, source, width, palette)
    else:
        path = path_rows(explanation, source, width, palette, has_remarks=False)
    for term in ("calculation", "not used", "skipped", "‹even share›"):
        if len(top) + len(path) >= height:
            path = [row for row in path if row.term != term]
    spare = height - len(top) - len(path)
    quoted = parts.quote_rows(quotes[:1], width, palette, is_cut=spare < 4)
    return parts.joined([top, path, quoted]) if spare > 2 and not is_dense else top + path + quoted


def summary_lines(explanation: Explanation, width: int, quotes: Sequence[Quote]) -> list[Text]:
    """The same under a heading, for a terminal or a hover."""
    if explanation.is_snippet or not explanation.is_predicted:
        return parts.explanation_lines(explanation, width)
    heading = parts.heading_rows(explanation, parts.readable_width(width), parts.TERMINAL)
    rows = panel_rows(explanation, width, _SUMMARY_ROWS, quotes)
    return [row.text for row in parts.joined([heading, rows])]


def _share_rows(explanation: Explanation, width: int, palette: Palette, shown: int) -> list[Row]:
    """Each source's part of the probability. A wide row leaves out the least, if it must."""
    sources = explanation.sources
    if len(sources) == 1 or not explanation.probability:
        return []
    rows = [Row(Text("From ", palette.faint), "share")]
    for at in sorted(range(len(sources)), key=lambda at: -sources[at].contribution):
        share = sources[at].contribution / explanation.probability
        if share < 0.005 and at != shown:
            continue
        figure = f"{share:.0%}" if share >= 0.005 or not share else "<1%"
        text, name = rows[-1].text, sources[at].name
        gap = _GAP * bool(rows[-1].parts)
        if text.cell_len + cell_len(f"{gap}{name} {figure}") > width:
            if width >= TABLE_WIDTH:
                break
            rows.append(Row(text := Text("     ", palette.faint), "share"))
            gap = ""
        rows[-1].parts[text.cell_len + len(gap)] = Row(text, name, at)
        text.append(f"{gap}{name} ").append(figure, palette.accent)
    return rows
