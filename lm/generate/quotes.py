"""Balances the quotes of a sentence that begins or ends in the middle of someone's speech."""

from collections.abc import Sequence

from lm.text.chunks import CLOSERS, QUOTE_PAIRS

_OPEN, _CLOSE = "“”"  # guillemets and brackets are not supplied: where they belong is less plain


def unclosed(tokens: Sequence[str]) -> list[str]:
    """The closing marks that `tokens` still owes, the outermost first."""
    expected: list[str] = []
    for token in tokens:
        if token in QUOTE_PAIRS:
            expected.append(QUOTE_PAIRS[token])
        elif expected[-1:] == [token]:
            expected.pop()
    return expected


def missing_quotes(prompt: Sequence[str], drawn: Sequence[str]) -> tuple[str, str] | None:
    """The marks to put before and after a sentence, or None if that would not balance it."""
    owed = unclosed(prompt)
    before, expected, is_first = "", list(owed), not prompt
    for token in drawn:
        if token in QUOTE_PAIRS:
            if QUOTE_PAIRS[token] in expected:
                return None
            expected.append(QUOTE_PAIRS[token])
        elif token not in CLOSERS:
            continue
        elif expected[-1:] == [token]:
            expected.pop()
        elif is_first and token == _CLOSE:
            before = _OPEN
        else:
            return None
        is_first = False
    return (before, "".join(reversed(expected))) if {*expected} <= {*owed, _CLOSE} else None
