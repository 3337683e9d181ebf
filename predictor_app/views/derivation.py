"""A source's probability worked out from counts, from the shortest context up to the answer."""

import re

from rich.cells import cell_len
from rich.text import Text

from lm.explanation import SourceExplanation, Step
from lm.smoothing.derivation import number
from predictor_app.views.backoff import level_label
from predictor_app.views.rows import Palette, Row, wrapped
from predictor_app.views.text import powers_of_ten, safe

_INDENT = 2
_HANGING = 6
_KEY = "w is the word, h its context, h′ is h without its first word, and C is a count."


def derivation_rows(source: SourceExplanation, width: int, palette: Palette) -> list[Row]:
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
