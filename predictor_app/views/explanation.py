"""Why a word has its probability: in full, and the parts of which shorter forms are made."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from lm.explanation import EVERYDAY_SOURCE, OWN_SOURCE, Explanation, SourceExplanation, Step
from lm.smoothing import METHODS
from lm.smoothing.derivation import number
from lm.smoothing.stored import Stored
from predictor_app.library.quotes import Quote
from predictor_app.views.backoff import bar_width, context_text, level_label, path_rows
from predictor_app.views.evidence import evidence
from predictor_app.views.rows import Palette, Row, fit, keep_end, wrapped
from predictor_app.views.shares import NOTHING, amount, shares
from predictor_app.views.text import bar, one_line, percent, powers_of_ten, safe, short_path

_WIDEST = 100  # wider rows are hard to follow from name to figure
_NARROWEST = 24
TERMINAL = Palette()
_NEVER_PREDICTED = {
    "<s>": "<s> marks the start of a sentence. It is never predicted: it is only a context. "
    "For the end of a sentence, ask about </s>.",
    "</s>": "This model was trained without sentence marks, so it never predicts </s>.",
}
_INDENT, _HANGING = 2, 6  # of a step of a derivation, and of its further lines
_KEY = "w is the word, h its context, h′ is h without its first word, and C is a count."


def explanation_lines(
    explanation: Explanation,
    width: int,
    quotes: Sequence[Quote] = (),
    *,
    heading: bool = True,
    palette: Palette = TERMINAL,
) -> list[Text]:
    """Every source; for those that give something, each level in words, and any derivation."""
    width = readable_width(width)
    if explanation.is_snippet:
        return [row.text for row in snippet_rows(explanation, width)]
    sections = [heading_rows(explanation, width, palette) if heading else []]
    if not explanation.is_predicted:
        note = _NEVER_PREDICTED.get(explanation.token, "The model's closed vocabulary lacks it.")
        return [row.text for row in joined([*sections, wrapped(Text(note, "italic"), width)])]
    sentence = wrapped(Text(evidence(explanation, palette)), width)
    sections += [sentence + caution_rows(explanation, width, palette)]
    sections += [_source_rows(explanation, width, palette), quote_rows(quotes, width, palette)]
    for index in ranked_sources(explanation):
        source = explanation.sources[index]
        if source.contribution or len(explanation.sources) == 1:
            sections.append(path_rows(explanation, source, width, palette))
            sections.append(_derivation_rows(source, width, palette))
    return [row.text for row in joined(sections)]


def readable_width(width: int) -> int:
    return max(_NARROWEST, min(width, _WIDEST))


def leading_source(explanation: Explanation) -> int:
    """The counted model of the user or, if that gives the word nothing, of the samples."""
    sources = explanation.sources
    counted = [at for at, one in enumerate(sources) if one.name in (OWN_SOURCE, EVERYDAY_SOURCE)]
    if not counted:
        return max(range(len(sources)), key=lambda at: sources[at].contribution)
    return next((at for at in counted if sources[at].contribution), counted[0])


def ranked_sources(explanation: Explanation) -> list[int]:
    """The indices of the sources: the leading one first, then the others by contribution."""
    sources, first = explanation.sources, leading_source(explanation)
    return sorted(range(len(sources)), key=lambda at: (at != first, -sources[at].contribution))


def joined(sections: Sequence[list[Row]]) -> list[Row]:
    return [row for section in sections if section for row in (Row(Text()), *section)][1:]


def heading_rows(explanation: Explanation, width: int, palette: Palette) -> list[Row]:
    context = context_text(explanation.context)
    figure = amount(explanation.probability, explanation.is_probability)
    method = METHODS.get(explanation.method, Stored).title
    method = "all sources mixed" if len(explanation.sources) > 1 else method
    if len(explanation.sources) == 1 and explanation.sources[0].levels[0].status == "skipped":
        method = f"that context was never seen; {method}"
    heading = Text.assemble(
        (f"“{safe(explanation.word)}”", palette.strong),
        f" after “{context}”: " if context else ": ",
        (figure if explanation.is_probability else f"score {figure}", palette.strong),
        (f"  ({method})", palette.faint),
    )
    return wrapped(heading, width)


def caution_rows(explanation: Explanation, width: int, palette: Palette) -> list[Row]:
    rows = []
    if not explanation.known:
        note = palette.say("Unknown word: the figures are for all unknown words together.")
        rows += wrapped(Text(note, "italic"), width, term="unknown word")
    if not explanation.is_probability:
        note = palette.say("These are scores, not probabilities.")
        rows += wrapped(Text(note, "italic"), width, term="score")
    return rows


def _source_rows(explanation: Explanation, width: int, palette: Palette) -> list[Row]:
    """A heading, a row for each source, and the sum."""
    sources = [explanation.sources[at] for at in ranked_sources(explanation)]
    if len(sources) == 1:
        return []
    figures = shares([source.contribution for source in sources])
    figure_width = max(figures.width, 6)
    bars = min(bar_width(width), width - 41) if width >= 44 else 0
    name_width = width - bars - bool(bars) - figure_width - 15

    def cells(name: str, weight: str, probability: str, figure: str) -> str:
        return f"{fit(name, name_width)}{weight:>6} {probability:>7} {figure:>{figure_width}}"

    rows = [Row(Text(cells("Source", "weight", "× p =", "gives"), palette.faint))]
    for source, figure in zip(sources, figures.parts, strict=True):
        weight, share = source.weight, source.contribution / (explanation.probability or 1)
        line = cells(
            source.name,
            NOTHING if not weight else f"{weight:.2f}" if weight >= 0.005 else "<.01",
            percent(source.probability) if share else "unseen" if weight else NOTHING,
            figure,
        )
        drawn = f" {bar(share, bars)}" if share and bars else ""
        style = "" if share else palette.faint
        rows.append(Row(Text.assemble((line, style), (drawn, palette.accent))))
    return [*rows, Row(Text(cells("", "", "sum", figures.total), palette.strong))]


def quote_rows(
    quotes: Sequence[Quote], width: int, palette: Palette, is_cut: bool = False
) -> list[Row]:
    """With `is_cut`, each takes one row, and loses what is furthest from the match."""
    rows = []
    for quote in quotes:
        place = short_path(quote.file) + (f":{quote.line}" if quote.line else "")
        before, match, after = map(safe, (quote.before, quote.match, quote.after))
        if is_cut:
            place = keep_end(place, width // 3)
            room = width - cell_len(f"{place} “{match}”")
            before = keep_end(before, max(room // 2, room - cell_len(after)))
            after = fit(after, room - cell_len(before)).rstrip()
        text = Text.assemble(
            (place, palette.accent), f" “{before}", (match, palette.strong), f"{after}”"
        )
        rows += wrapped(text, width, term="quotation")
    return rows


def _derivation_rows(source: SourceExplanation, width: int, palette: Palette) -> list[Row]:
    """The source's probability worked out from counts, from the shortest context up."""
    levels = [level for level in reversed(source.levels) if level.derivation]
    if not levels:
        return []
    rows = wrapped(Text(f"Step by step in {source.name}", palette.strong), width)
    rows += wrapped(Text(_KEY, "italic"), width)
    for level in levels:
        rows += wrapped(Text(f"{level.order} {level_label(level)}", palette.accent), width)
        for step in level.derivation:
            rows += _step_rows(step, width, palette)
    return rows


def _step_rows(step: Step, width: int, palette: Palette) -> list[Row]:
    """One line if it fits. Otherwise the numbers begin a second, and the note a third."""
    symbols = safe(" = ".join(filter(None, (step.symbol, step.formula))))
    numbers = powers_of_ten(" = ".join(filter(None, (step.numbers, number(step.value)))))
    equation, note = f"{symbols} = {numbers}", Text(safe(step.note), "italic")
    note.stylize(palette.faint)
    room = width - _INDENT - cell_len(equation)
    if note and note.cell_len + 2 <= room:
        return wrapped(Text.assemble(equation, "  ", note), width, _INDENT)
    if room >= 0:
        rows = wrapped(Text(equation), width, _INDENT)
    else:
        first, *rest = _broken(symbols, width - _INDENT, width - _HANGING)
        rest += _broken(f"= {numbers}", width - _HANGING, width - _HANGING)
        rows = wrapped(Text(first), width, _INDENT)
        rows += [row for line in rest for row in wrapped(Text(line), width, _HANGING)]
    return rows + (wrapped(note, width, _HANGING) if note else [])


def _broken(equation: str, first_width: int, width: int) -> list[str]:
    """Lines that break before a + or an =, so that a product stays whole."""
    first, *terms = re.split(" (?=[+=] )", equation)
    lines = [first]
    for term in terms:
        if cell_len(f"{lines[-1]} {term}") <= (first_width if len(lines) == 1 else width):
            lines[-1] += f" {term}"
        else:
            lines.append(term)
    return lines


def snippet_rows(explanation: Explanation, width: int) -> list[Row]:
    heading = f"Your snippet for “{one_line(explanation.token)}”. It is stored, not predicted."
    rows = [*wrapped(Text(heading), width), Row(Text())]
    for line in explanation.word.split("\n"):
        rows += wrapped(Text(safe(line.expandtabs(4))), width)
    return rows
