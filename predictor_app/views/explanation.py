"""Why a word has its probability: in full, and the parts of which shorter forms are made."""

from collections.abc import Sequence

from rich.text import Text

from lm.explanation import EVERYDAY_SOURCE, OWN_SOURCE, Explanation
from lm.smoothing import METHODS
from lm.smoothing.stored import Stored
from predictor_app.library.quotes import Quote
from predictor_app.views.backoff import bar_width, context_text, path_rows
from predictor_app.views.derivation import derivation_rows
from predictor_app.views.rows import Palette, Row, blank, fit, wrapped
from predictor_app.views.shares import NOTHING, amount, shares
from predictor_app.views.snippets import snippet_rows
from predictor_app.views.text import bar, percent, safe, short_path

_WIDEST = 100  # wider rows are hard to follow from name to figure
_NARROWEST = 24
TERMINAL = Palette()
_NEVER_PREDICTED = {
    "<s>": "<s> marks the start of a sentence. It is never predicted: it is only a context. "
    "For the end of a sentence, ask about </s>.",
    "</s>": "This model was trained without sentence marks, so it never predicts </s>.",
}


def explanation_lines(
    explanation: Explanation,
    width: int,
    quotes: Sequence[Quote] = (),
    *,
    heading: bool = True,
    palette: Palette = TERMINAL,
) -> list[Text]:
    """Every source with its backoff path, every level in plain words, and any derivation."""
    width = readable_width(width)
    if explanation.is_snippet:
        return [row.text for row in snippet_rows(explanation, width)]
    sections = [_heading(explanation, width, palette) if heading else []]
    if not explanation.is_predicted:
        note = _NEVER_PREDICTED.get(explanation.token, "The model's closed vocabulary lacks it.")
        return [row.text for row in joined([*sections, wrapped(Text(note, "italic"), width)])]
    sections += [caution_rows(explanation, width)]
    sections += [source_rows(explanation, width, palette, len(explanation.sources))]
    for index in ranked_sources(explanation):
        source = explanation.sources[index]
        everywhere = range(len(source.levels))
        sections.append(path_rows(source, explanation.is_probability, width, palette, everywhere))
        if index == 0:
            sections.append(quote_rows(quotes, width, palette))
            sections.append(derivation_rows(source, width, palette))
    return [row.text for row in joined(sections)]


def summary_lines(explanation: Explanation, width: int, quotes: Sequence[Quote]) -> list[Text]:
    """Every source, with the backoff paths of the user's text and of the one that gave most."""
    if explanation.is_snippet:
        return explanation_lines(explanation, width)
    sources, palette = explanation.sources, TERMINAL
    sections = [_heading(explanation, width, palette), caution_rows(explanation, width)]
    sections += [source_rows(explanation, width, palette, len(sources))]
    for index in dict.fromkeys([0, leading_source(explanation)]):
        sections.append(path_rows(sources[index], explanation.is_probability, width, palette, ()))
        if index == 0:
            sections.append(quote_rows(quotes, width, palette))
    return [row.text for row in joined(sections)]


def readable_width(width: int) -> int:
    return max(_NARROWEST, min(width, _WIDEST))


def leading_source(explanation: Explanation) -> int:
    """The counted model that gave most: the user's, or else the samples'."""
    sources = explanation.sources
    counted = [at for at, one in enumerate(sources) if one.name in (OWN_SOURCE, EVERYDAY_SOURCE)]
    return max(counted or range(len(sources)), key=lambda index: sources[index].contribution)


def ranked_sources(explanation: Explanation) -> list[int]:
    """The indices of the sources: the user's own text first, then the others by contribution."""
    sources = explanation.sources
    return [0, *sorted(range(1, len(sources)), key=lambda at: -sources[at].contribution)]


def joined(sections: Sequence[list[Row]]) -> list[Row]:
    return [row for section in sections if section for row in (blank(), *section)][1:]


def _heading(explanation: Explanation, width: int, palette: Palette) -> list[Row]:
    context = context_text(explanation.context)
    figure = amount(explanation.probability, explanation.is_probability)
    method = METHODS.get(explanation.method, Stored).title
    if len(explanation.sources) > 1:
        method = f"all sources mixed; {explanation.sources[0].name} by {method}"
    heading = Text.assemble(
        (f"“{safe(explanation.word)}”", palette.strong),
        f" after “{context}”: " if context else ": ",
        (figure if explanation.is_probability else f"score {figure}", palette.strong),
        (f"  ({method})", palette.faint),
    )
    return wrapped(heading, width)


def caution_rows(explanation: Explanation, width: int) -> list[Row]:
    rows = []
    if not explanation.known:
        note = "Unknown word: the figures are for all unknown words together."
        rows += wrapped(Text(note, "italic"), width, term="unknown word")
    if not explanation.is_probability:
        rows += wrapped(Text("These are scores, not probabilities.", "italic"), width, term="score")
    return rows


def source_rows(
    explanation: Explanation, width: int, palette: Palette, room: int, shown: int | None = None
) -> list[Row]:
    """A heading, at most `room` sources, and the sum. The smallest are merged in one row."""
    sources = explanation.sources
    if len(sources) == 1:
        return []
    ranked = ranked_sources(explanation)
    groups = [[index] for index in ranked]
    if len(ranked) > room:
        kept = sorted(ranked, key=lambda index: index not in (0, shown))[: room - 1]
        groups = [[index] for index in ranked if index in kept]
        groups.append([index for index in ranked if index not in kept])
    contributions = [sum(sources[index].contribution for index in group) for group in groups]
    figures = shares(contributions)
    figure_width = max(figures.width, 6)
    bars = min(bar_width(width), width - 41) if width >= 44 else 0
    name_width = width - bars - bool(bars) - figure_width - 15

    def cells(name: str, weight: str, probability: str, figure: str) -> str:
        return f"{fit(name, name_width)}{weight:>6} {probability:>7} {figure:>{figure_width}}"

    rows = [Row(Text(cells("Source", "weight", "× p =", "gives"), palette.faint), "source")]
    for group, contribution, figure in zip(groups, contributions, figures.parts, strict=True):
        weight = sum(sources[index].weight for index in group)
        name = sources[group[0]].name if len(group) == 1 else f"{len(group)} others"
        mark = "" if shown is None else "▸" if group == [shown] else " "
        line = cells(
            mark + name,
            NOTHING if not weight else f"{weight:.2f}" if weight >= 0.005 else "<.01",
            percent(contribution / weight) if contribution else "unseen" if weight else NOTHING,
            figure,
        )
        style = palette.strong if group == [shown] else "" if contribution else palette.faint
        drawn = (
            f" {bar(contribution / explanation.probability, bars)}" if contribution and bars else ""
        )
        text = Text.assemble((line, style), (drawn, palette.accent))
        rows.append(Row(text, name if len(group) == 1 else "others", group[0]))
    return [*rows, Row(Text(cells("", "", "sum", figures.total), palette.strong), "sum")]


def quote_rows(quotes: Sequence[Quote], width: int, palette: Palette) -> list[Row]:
    rows = []
    for quote in quotes:
        place = short_path(quote.file) + (f":{quote.line}" if quote.line else "")
        text = Text.assemble(
            (place, palette.accent),
            f" “{safe(quote.before)}",
            (safe(quote.match), palette.strong),
            f"{safe(quote.after)}”",
        )
        rows += wrapped(text, width, term="quotation")
    return rows
