"""Decides which line ends finish a sentence, and which are only hard wrapping."""

import re

# Markers put into the text, with a space on each side: the end of a sentence, and of a line.
BREAK, NEWLINE = "\x01", "\x02"

_SEPARATOR = "\u2029"  # ends a paragraph without adding to the line numbers
_MARKER = re.compile(r"(?:[-*+•◦▪]|\d{1,2}[.)]|#{1,6})(?:\s+|$)(?:\[[ xX]\](?:\s+|$))?")
_SENTENCE_PUNCTUATION = re.compile(r"[.!?…]")
# "and" and its like follow a suspended hyphen, as in "pre- and post-war".
_WRAPPED_COMPOUND = re.compile(rf"- {NEWLINE} (?<=\w- . )(?!(?:and|or|und|oder|и|или) )(\w\S*)")
_NARROWEST_WRAP, _WIDEST_WRAP = 20, 100


def mark_lines(text: str) -> str:
    """`text` with a NEWLINE for each line end, a BREAK where one ends a sentence, no bullets."""
    marked: list[str] = []
    paragraph: list[str] = []
    text = text.replace(BREAK, "").replace(NEWLINE, "").replace(_SEPARATOR, f" {BREAK} ")
    for line in text.split("\n"):
        if line := line.strip():
            paragraph.append(line)
        else:
            marked += _mark_paragraph(paragraph)
            marked.append(BREAK)
            paragraph = []
    return f" {NEWLINE} ".join(marked + _mark_paragraph(paragraph))


def rejoin_compounds(marked: str) -> str:
    """Put together each word that a line end divides after its hyphen."""
    return _WRAPPED_COMPOUND.sub(rf"-\1 {NEWLINE}", marked)


def _mark_paragraph(lines: list[str]) -> list[str]:
    if len(lines) < 2:
        return [line[found.end() :] if (found := _MARKER.match(line)) else line for line in lines]
    markers = [_MARKER.match(line) for line in lines]
    is_list = len(lines) - markers.count(None) > 1
    # Verse, a list without bullets, or a corpus of one sentence a line.
    unpunctuated = len(lines) > 2 and not (is_list or any(map(_SENTENCE_PUNCTUATION.search, lines)))
    marked = []
    for previous, line, marker in zip(["", *lines], lines, markers, strict=False):
        if marker and (is_list or previous.endswith(":") or _had_room(previous, line)):
            line = f"{BREAK} {line[marker.end() :]}"
        elif unpunctuated or previous.startswith("#") or _follows_heading(previous, line):
            line = f"{BREAK} {line}"
        marked.append(line)
    return marked


def _follows_heading(previous: str, line: str) -> bool:
    """Whether `previous` is a title, a greeting or the like."""
    return _had_room(previous, line) and not line.lstrip("—–\"“«'‘( ")[:1].islower()


def _had_room(previous: str, line: str) -> bool:
    """Whether wrapping would have put the first word of `line` on the line before."""
    width = max(_NARROWEST_WRAP, min(len(line), _WIDEST_WRAP) * 0.6)
    return len(previous) < width and len(previous) + len(line.split(None, 1)[0]) < width
