"""Replaces secrets and addresses by placeholders, before they are counted."""

import re
from collections.abc import Iterator

from lm.redaction.chunk import redact_chunk
from lm.redaction.labelled import labelled_secrets
from lm.redaction.letters import letters_of
from lm.redaction.numbers import insurance_numbers, private_numbers
from lm.redaction.phone_numbers import digit_runs, phone_numbers, with_zeros
from lm.redaction.spans import (
    BARRIER,
    NUMBER,
    PARAGRAPH_END,
    PLACEHOLDERS,
    SECRET,
    TOO_LONG,
    Hidden,
    hide,
)
from lm.redaction.wallets import recovery_phrases

__all__ = [
    "PARAGRAPH_END",
    "PLACEHOLDERS",
    "SECRET",
    "TOO_LONG",
    "hide",
    "isolate_lines",
    "redact_chunk",
    "redact_text",
    "secrets_in",
]

_KEY_BLOCK = re.compile(
    rf"-----BEGIN [A-Z ]{{1,40}}-----(?:[^-\n]++|-(?!----)|(?!{PARAGRAPH_END})\n)*+"
    r"(?:-----END [A-Z ]{1,40}-----)?"
)


def redact_text(text: str) -> str:
    """Hide what `redact_chunk` can't see, as it takes more than one chunk. Line numbers stay."""
    return hide(text, secrets_in(text))


def secrets_in(text: str) -> Iterator[Hidden]:
    """In no order, and they may overlap."""
    spaced, letters = text.replace("\t", " "), letters_of(text)
    yield from ((*block.span(), SECRET) for block in _KEY_BLOCK.finditer(spaced))
    zeros = with_zeros(spaced)
    runs = digit_runs(zeros)
    numbers = [*private_numbers(spaced, runs), *insurance_numbers(spaced, zeros)]
    numbers += phone_numbers(spaced, runs)
    yield from ((*span, NUMBER) for span in numbers)
    yield from labelled_secrets(text, spaced, letters)
    yield from ((*span, SECRET) for span in recovery_phrases(spaced, letters))


def isolate_lines(text: str) -> str:
    """Put a blank line after each, so wide that no secret is taken to go on past it."""
    if "-----BEGIN " in text:
        text = "\n".join(_KEY_BLOCK.sub(SECRET, line) for line in text.split("\n"))
    return text.replace("\n", BARRIER)
