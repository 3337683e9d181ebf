"""The placeholders, and putting them in the place of stretches of a text."""

from collections.abc import Iterable
from typing import TypeAlias

URL, EMAIL, SECRET, NUMBER, TOO_LONG = "<url>", "<email>", "<secret>", "<number>", "<long>"
PLACEHOLDERS = (URL, EMAIL, SECRET, NUMBER, TOO_LONG)

Span: TypeAlias = tuple[int, int]
Hidden: TypeAlias = tuple[int, int, str]  # a span and its placeholder

# A blank line between two paragraphs of prose. No secret goes on past it.
PARAGRAPH_END = r"\n\n(?<=[.!?…\])}”»]\n\n)(?=\S{1,99} )"
# Nor past a blank line as wide as this.
BARRIER = f"\n{' ' * 9}\n"
# From the end of a line to the next text. Readers end a block in mid-line with U+2029.
NEXT_LINE = rf" {{0,40}}+(?:(?!{BARRIER}|{PARAGRAPH_END})[\n\u2029] {{0,40}}+){{1,4}}+"


def hide(text: str, spans: Iterable[Hidden]) -> str:
    """Spans that overlap become one placeholder. Line numbers stay."""
    kept, position = [], 0
    for start, end, placeholder in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= position:
            kept += [text[position:start], placeholder]
        kept.append("\n" * text.count("\n", max(start, position), end))
        position = max(position, end)
    return "".join([*kept, text[position:]])
