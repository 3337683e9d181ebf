"""Splits a file into messages: an mbox has many; `.eml`, `.emlx` and Maildir files have one."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from lm.progress import Progress
from predictor_app.documents.mail.report import DELETED, SPAM
from predictor_app.documents.mail.scanner import Scanner, skip

CHUNK_BYTES = 1 << 18

# The standard library's `mailbox` reads every line, and splits at an unescaped "From here on".
# A line that opens a message has a date as `asctime` writes it. If a header follows, any date
# will do, or at most one word.
_AFTER_FROM = re.compile(
    rb"\S++ +\w{3} \w{3} [ \d]?\d \d\d:\d\d:\d\d (?:\S+ )?\d{4}[ \t\r]*(?=\n)|"
    rb"(?:(?>.*?\d:\d\d(?::\d\d|.{0,20} \d{4})).*|(?:-|[^\s@]*+@\S*+|MAILER-DAEMON)?[ \t\r]*)"
    rb"(?=\n[\w-]+:(?!//))"
)
_MESSAGE_START = re.compile(rb"[\w-]+:")
_EMLX_LENGTH = re.compile(rb"\d+[ \t]*(?=[\r\n])")
_EMLX_FLAGS = re.compile(rb"<key>flags</key>\s*<integer>(\d{1,20})<")
_EMLX_BITS = {DELETED: 1 << 1, SPAM: 1 << 24}


class MailFile:
    def __init__(self, stream: BinaryIO, named_mbox: bool, progress: Progress) -> None:
        self.filing: set[str] = set()
        start = stream.read(CHUNK_BYTES)
        end = stream.seek(0, io.SEEK_END)
        if _EMLX_LENGTH.match(start.removeprefix(codecs.BOM_UTF8)):
            end = self._read_property_list(stream, end)
        chunks = _as_sent(_chunks(stream, end, progress), start)
        first = next(chunks, b"").removeprefix(codecs.BOM_UTF8).lstrip()
        is_emlx = _EMLX_LENGTH.match(first)
        self.is_mbox = named_mbox or not (is_emlx or _MESSAGE_START.match(first))
        self._chunks = chain([first[is_emlx.end() :] if is_emlx else b"\n" + first], chunks)

    def messages(self) -> Iterator[Scanner]:
        """Each begins with a line end, and can be read only until the next is asked for."""
        if not self.is_mbox:
            yield Scanner(self._chunks)
            return
        mailbox = Scanner(self._chunks)
        while True:
            chunks = mailbox.until(b"\nFrom ", _AFTER_FROM)
            if first := next(chunks, b""):
                yield Scanner(chain([first], chunks))
            skip(chunks)
            if not mailbox.delimiter:
                return

    def _read_property_list(self, stream: BinaryIO, size: int) -> int:
        """Takes the flags that Apple Mail writes after a message, and returns where they begin."""
        offset = stream.seek(max(size - CHUNK_BYTES, 0))
        tail = stream.read()
        # The length on the first line would tell too, but not once line ends have been converted.
        start = tail.rfind(b"<?xml")
        if start < 0 or b"<plist" not in tail[start:]:
            return size
        if flags := _EMLX_FLAGS.search(tail, start):
            self.filing = {kind for kind, bit in _EMLX_BITS.items() if int(flags[1]) & bit}
        return offset + start


def _chunks(stream: BinaryIO, end: int, progress: Progress) -> Iterator[bytes]:
    stream.seek(0)
    while chunk := stream.read(min(CHUNK_BYTES, end - stream.tell())):
        progress("Reading mail", stream.tell() / end)
        yield chunk


def _as_sent(chunks: Iterator[bytes], start: bytes) -> Iterator[bytes]:
    """Undo what saving in a text editor may do, which would hide the headers."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, "utf-16", "replace"))
    if b"\n" not in start:
        chunks = (chunk.replace(b"\r", b"\n") for chunk in chunks)
    return chunks
