"""Replaces secrets and addresses by placeholders, before they are counted."""

import re

from lm.redaction.chunk import redact_chunk
from lm.redaction.labelled import labelled_secrets
from lm.redaction.letters import letters_of
from lm.redaction.numbers import private_numbers
from lm.redaction.spans import BARRIER, NUMBER, PARAGRAPH_END, PLACEHOLDERS, SECRET, TOO_LONG, hide
from lm.redaction.wallets import recovery_phrases

__all__ = ["PLACEHOLDERS", "TOO_LONG", "isolate_lines", "redact_chunk", "redact_text"]

_KEY_BLOCK = re.compile(
    rf"-----BEGIN [A-Z ]{{1,40}}-----(?:[^-\n]++|-(?!----)|(?!{PARAGRAPH_END})\n)*+"
    r"(?:-----END [A-Z ]{1,40}-----)?"
)


def redact_text(text: str, as_read: str | None = None) -> str:
    """Hide what `redact_chunk` can't see, as it takes more than one chunk. Line numbers stay.

    Secrets are sought in `as_read`, if that is given. It must be as long as `text`.
    """
    read = text if as_read is None else as_read
    spaced, letters = read.replace("\t", " "), letters_of(read)
    found = [(*block.span(), SECRET) for block in _KEY_BLOCK.finditer(spaced)]
    found += [(*span, NUMBER) for span in private_numbers(spaced)]
    found += labelled_secrets(read, spaced, letters)
    found += [(*span, SECRET) for span in recovery_phrases(spaced, letters)]
    return hide(text, found)


def isolate_lines(text: str) -> str:
    """Put a blank line after each, so wide that no secret is taken to go on past it."""
    if "-----BEGIN " in text:
        text = "\n".join(_KEY_BLOCK.sub(SECRET, line) for line in text.split("\n"))
    return text.replace("\n", BARRIER)
