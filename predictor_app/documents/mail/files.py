"""Splits a file into messages: an mbox has many; `.eml`, `.emlx` and Maildir files have one."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from lm.progress import Progress
from predictor_app.documents.mail.patches import GIT_OPENING
from predictor_app.documents.mail.report import DELETED, DRAFT, SPAM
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
_GIT_OPENING = re.compile(b"\n" + GIT_OPENING.encode())
_CONTENT_LENGTH = re.compile(
    rb"(?:\r?\n[^\r\n]++)*?\r?\nContent-Length: *(\d{1,12})[^\r\n]*+"
    rb"(?:\r?\n[^\r\n]++)*+(?:\r?\n){2}",
    re.IGNORECASE,
)
_MOST_HEADER_BYTES = 1 << 16
_AFTER_BODY = re.compile(rb"\s{0,4}(?:(?<=\n)From |\Z)")
_MESSAGE_START = re.compile(rb"[\w-]+:")
_EMLX_LENGTH = re.compile(rb"\d+[ \t]*(?=[\r\n])")
_EMLX_FLAGS = re.compile(rb"<key>flags</key>\s*<integer>(\d{1,20})<")
_EMLX_BITS = {DELETED: 1 << 1, DRAFT: 1 << 6, SPAM: 1 << 24}


class MailFile:
    def __init__(self, stream: BinaryIO, named_mbox: bool, progress: Progress) -> None:
        self.filing: set[str] = set()
        start = stream.read(CHUNK_BYTES)
        end = stream.seek(0, io.SEEK_END)
        if _EMLX_LENGTH.match(start.removeprefix(codecs.BOM_UTF8)):
            end = self._read_property_list(stream, end)
        chunks = _chunks(stream, end, progress)
        # Undo what saving in a text editor may do, which would hide the headers.
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            chunks = (text.encode() for text in codecs.iterdecode(chunks, "utf-16", "replace"))
        if b"\n" not in start:
            chunks = (chunk.replace(b"\r", b"\n") for chunk in chunks)
        untrimmed = next(chunks, b"")
        first = untrimmed.removeprefix(codecs.BOM_UTF8).lstrip()
        self._stream = stream
        self._offset = len(untrimmed) - len(first) - 1  # in the file, of the next byte to be read
        self._holds_only_patches = bool(_GIT_OPENING.match(b"\n" + first))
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
            chunks = self._message(mailbox)
            if first := next(chunks, b""):
                yield Scanner(chain([first], chunks))
            skip(chunks)
            if not mailbox.delimiter:
                return

    def _message(self, mailbox: Scanner) -> Iterator[bytes]:
        """The bytes up to the next "From " line that is not a part of the message's own body."""
        start, head = self._offset, b""
        end = None
        while True:
            for chunk in mailbox.until(b"\nFrom ", _AFTER_FROM):
                head += chunk[: _MOST_HEADER_BYTES - len(head)]
                self._offset += len(chunk)
                yield chunk
            if not mailbox.delimiter:
                return
            opening = b"\nFrom " + mailbox.delimiter[0]
            end = self._declared_end(start, head) if end is None else end
            is_patch = _GIT_OPENING.match(opening) and not self._holds_only_patches
            is_inside = self._offset + 1 < end or is_patch
            self._offset += len(opening)
            if not is_inside:
                return
            yield opening

    def _declared_end(self, start: int, head: bytes) -> int:
        """Where `Content-Length` ends a message, or 0. It is often stale, so it is checked."""
        if not (declared := _CONTENT_LENGTH.match(head)):
            return 0
        end = start + declared.end() + int(declared[1])
        position = self._stream.tell()
        self._stream.seek(end - 1)
        there = self._stream.read(16)
        self._stream.seek(position)
        return end if there and _AFTER_BODY.match(there, 1) else 0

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
