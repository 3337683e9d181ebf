"""A snippet on one line, and in place of an explanation."""

from rich.text import Text

from lm.explanation import Explanation
from predictor_app.views.rows import Row, wrapped
from predictor_app.views.text import one_line, safe


def snippet_rows(explanation: Explanation, width: int) -> list[Row]:
    heading = f"Your snippet for “{one_line(explanation.token)}”. It is stored, not predicted."
    rows = [*wrapped(Text(heading), width), Row(Text())]
    for line in explanation.word.split("\n"):
        rows += wrapped(Text(safe(line.expandtabs(4))), width)
    return rows
