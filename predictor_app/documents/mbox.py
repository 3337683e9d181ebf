"""Mailboxes: mails one after another, each opened by a `From ` line."""

import re
from collections.abc import Iterator
from contextlib import suppress

from predictor_app.documents import mail
from predictor_app.documents.document import Document, UnreadableError
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

# The standard library's `mailbox` needs a path, and also splits at an unescaped "From here on".
# A header must follow, and a line that opens a mail has a time in it or a blank line before it.
_OPENING = re.compile(rb"(?:\n\nFrom .*|\nFrom (?>.*?\d:\d\d).*)\n(?=[\w-]+:)")
_ESCAPED_FROM = re.compile(rb"\n>(?=From )")


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    data = mail.as_sent(data).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return Document.from_paragraphs(_bodies(data))


def _bodies(data: bytes) -> Iterator[str]:
    for message in _messages(data):
        # Skip an encrypted or broken mail, and go on with the rest.
        with suppress(UnreadableError, RecursionError, ValueError):
            yield mail.sender_text(_ESCAPED_FROM.sub(b"\n", message))


def _messages(data: bytes) -> Iterator[bytes]:
    start = 0
    for opening in _OPENING.finditer(data):
        yield data[start : opening.start()]
        start = opening.end()
    yield data[start:]
