"""An explanation as the text of a hover, or of a completion item's documentation."""

import re
from collections.abc import Sequence

from lsprotocol import types

from predictor_app.editing.offers.completion import Completion
from predictor_app.views.panel import summary_lines

_WIDTH = 78


def documentation(
    completion: Completion,
    word: str,
    formats: Sequence[types.MarkupKind] | None,
    as_offered: bool = False,
) -> types.MarkupContent | None:
    """In the first of the client's `formats`, or as Markdown if it names none."""
    explanation = completion.explain_if_possible(word, as_offered)
    if explanation is None:
        return None
    quotes = completion.predictor.quotes(explanation)
    text = "\n".join(line.plain.rstrip() for line in summary_lines(explanation, _WIDTH, quotes))
    if formats and formats[0] == types.MarkupKind.PlainText:
        return types.MarkupContent(types.MarkupKind.PlainText, text)
    # A code block keeps the columns aligned, and nothing in it is read as Markdown. Only a run of
    # backticks as long as its fence could end it.
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return types.MarkupContent(types.MarkupKind.Markdown, f"{fence}text\n{text}\n{fence}")
