"""Learning curves as a chart with a letter for each method, as a table, and as CSV."""

import math

from rich.console import RenderableType
from rich.text import Text

from lm.study.learning_curve import LearningCurve
from predictor_app.views.layout import section, stacked, table
from predictor_app.views.sentences import BLUE, GREEN

_ROWS, _COLUMN = 16, 9
_LETTERS = {"mle": "U", "katz": "Z"}  # the others go by their initials


def curve_view(curve: LearningCurve) -> RenderableType:
    letters = {name: _LETTERS.get(name, name[0].upper()) for name in curve.cross_entropy}
    grid = table("", "tokens", *(f"{tokens:,}" for tokens in curve.tokens), left=(0, 1))
    best = [min(column) for column in zip(*curve.cross_entropy.values(), strict=True)]
    for name, row in curve.cross_entropy.items():
        cells = (
            Text(f"*{bits:.2f}", f"bold {GREEN}") if bits == least < math.inf else f"{bits:.2f}"
            for bits, least in zip(row, best, strict=True)
        )
        grid.add_row(
            letters[name],
            name,
            *(str(c).replace("inf", "∞") if isinstance(c, str) else c for c in cells),
        )
    meaning = "Bits for each known token of the test text. Lower is better; * is best."
    return stacked(
        [section("Cross-entropy by training size", meaning, *_chart(curve, letters)), grid]
    )


def _chart(curve: LearningCurve, letters: dict[str, str]) -> list[Text]:
    # Laplace is so far behind that on its scale the others would be one line.
    scaled = {name: row for name, row in curve.cross_entropy.items() if name != "laplace"}
    values = [x for row in (scaled or curve.cross_entropy).values() for x in row if x < math.inf]
    if not values:
        return []
    high, step = max(values), (max(values) - min(values)) / (_ROWS - 1) or 1
    cells = [[""] * len(curve.tokens) for _ in range(_ROWS + 1)]
    for name, row in sorted(curve.cross_entropy.items(), key=lambda one: -one[1][-1]):
        for column, bits in enumerate(row):
            cells[0 if bits > high else 1 + round((high - bits) / step)][column] += letters[name]
    axis = ["higher", *(f"{high - step * row:6.2f}" for row in range(_ROWS))]
    lines = [
        Text.assemble(
            (f"{label} ┤", "dim"), ("".join(x.center(_COLUMN) for x in row).rstrip(), BLUE)
        )
        for label, row in zip(axis, cells, strict=True)
    ]
    sizes = "".join(f"{tokens:,}".center(_COLUMN) for tokens in curve.tokens)
    return [*lines, Text(f"tokens └{sizes.rstrip()}", "dim")]


def curve_csv(curve: LearningCurve) -> str:
    columns = curve.sentences, curve.tokens, *curve.cross_entropy.values()
    rows = [("sentences", "tokens", *curve.cross_entropy), *zip(*columns, strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)
