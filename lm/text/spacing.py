"""From tokens back to text: spaces, quotes and capitals."""

from collections.abc import Sequence

from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.chunks import CLOSERS, QUOTE_PAIRS, STOPS

_NO_SPACE_BEFORE = frozenset({*",;:%-/、，", ABBREVIATION_DOT, *STOPS, *CLOSERS})
_NO_SPACE_AFTER = frozenset({*"-/$#@¿¡、，", *QUOTE_PAIRS})
_PLAIN = str.maketrans({ABBREVIATION_DOT: ".", "“": '"', "”": '"', "‘": "'", "’": "'"})


def plain(token: str) -> str:
    """A token with the quotes and dots of a keyboard."""
    return token.translate(_PLAIN)


def space_between(tokens: Sequence[str], index: int) -> bool:
    """Whether a space goes before `tokens[index]`."""
    if index == 0 or tokens[index] in _NO_SPACE_BEFORE or tokens[index - 1] in _NO_SPACE_AFTER:
        return False
    # The letters of "e.g." and "U.S." stay together.
    dotted = index > 1 and tokens[index - 1] == ABBREVIATION_DOT == "".join(tokens[index + 1 :][:1])
    return not (dotted and len(tokens[index]) == len(tokens[index - 2]) == 1)


def join(tokens: Sequence[str]) -> str:
    return "".join(" " * space_between(tokens, at) + plain(t) for at, t in enumerate(tokens))


def space_before_mark(mark: str, language: str) -> str:
    """French sets its tall marks apart from the word before them."""
    return " " * (language == "fr" and mark in "?!:;»›")


def needs_space(text: str) -> bool:
    """Whether a new word after `text` needs a space before it."""
    last = text[-1:]
    if last in ('"', "'"):  # a straight quote opens if nothing but a space or a bracket precedes it
        return bool(text[-2:-1].strip(" \t\n([{—-"))
    return last.isalnum() or (last in _NO_SPACE_BEFORE and last not in _NO_SPACE_AFTER)
