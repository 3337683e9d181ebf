"""The text of a message's body. Attachments are passed over, neither decoded nor kept."""

import binascii
import re
from collections.abc import Iterator

import webencodings  # type: ignore[import-untyped]

from predictor_app.documents import limits, text
from predictor_app.documents.document import ReadOptions, UnreadableError, clean
from predictor_app.documents.mail.headers import Headers
from predictor_app.documents.mail.markup import as_plain_mail
from predictor_app.documents.mail.report import DAMAGED, DOUBTFUL, ENCRYPTED, TOO_LONG
from predictor_app.documents.mail.scanner import Scanner, skip, take

MAX_TEXT_BYTES = 20 * limits.MB
MAX_LINES_OR_TAGS = 200_000
MAX_PARTS = 10_000
MAX_DEPTH = 30

_AFTER_BOUNDARY = re.compile(rb"(--)?[ \t\r]*(?=\n|\Z)")
# Quoted-printable allows spaces after the `=` that joins two lines; the standard library doesn't.
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]+(?=[\r\n])")
_NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/]+")
# An mbox writes ">From ", which stays when a message is copied out of it. Beside a line such as
# ">Lunch?" it is a quotation, by a program that puts no space after the mark.
_ESCAPED_FROM = re.compile(rb"^(?:>[^\s>].*\n?)++", re.MULTILINE)
_REPLY_SUBJECT = re.compile(r"\w{1,4}(?:\[\d+\])? ?:")  # Re:, Fwd:, AW:, Отв:
_FLOWED_WRAP = re.compile(r"^(?!>|-- $)(.*) \n(?!>|-- $|$)", re.MULTILINE)
_STUFFED_SPACE = re.compile(r"^ (?!>)", re.MULTILINE)
# What stands for a picture in the plain version of a rich message.
_PICTURE = re.compile(
    r"\[(?:cid|image):[^\[\]]{0,300}\]|<cid:[^<>\s]{0,300}>|\ufffc", re.IGNORECASE
)


class BodyReader:
    """Reads one message. Raises `UnreadableError` with one of the reasons in `report`."""

    def __init__(self, options: ReadOptions, message: Headers, in_mailbox: bool) -> None:
        self._options = options
        self._is_reply = bool(message["in-reply-to"] or _REPLY_SUBJECT.match(message["subject"]))
        # A mailbox holds many encodings, so the one given is for the messages that declare none.
        self._trusts_charset = in_mailbox or not options.encoding
        self._bytes_left = MAX_TEXT_BYTES
        self._parts_left = MAX_PARTS
        self.guessed_encoding = ""

    def read(self, headers: Headers, scanner: Scanner, depth: int = 0) -> str:
        kind = _content_type(headers)
        if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
            raise UnreadableError(ENCRYPTED)
        if kind == "text/plain":
            return _plain(self._decoded(headers, scanner), headers.parameters("content-type"))
        if kind == "text/html":
            return as_plain_mail(self._decoded(headers, scanner), self._is_reply)
        # A report is a receipt or a bounce, which a program wrote.
        if not kind.startswith("multipart/") or kind == "multipart/report":
            return ""
        if depth == MAX_DEPTH:
            raise UnreadableError(DAMAGED)
        parts = self._inline_parts(headers, scanner)
        if kind != "multipart/alternative":  # text can resume after an inline picture
            return "\n\n".join(self.read(*part, depth + 1) for part in parts)
        rich = ""
        for part_headers, part in parts:
            body = self.read(part_headers, part, depth + 1)
            if body.strip() and _content_type(part_headers) == "text/plain":
                return body
            rich = rich or body.strip()
        return rich

    def _inline_parts(self, headers: Headers, body: Scanner) -> Iterator[tuple[Headers, Scanner]]:
        boundary = b"\n--" + headers.parameters("content-type").get("boundary", "").encode()
        skip(body.until(boundary, _AFTER_BOUNDARY))
        if not body.delimiter:
            raise UnreadableError(DAMAGED)
        while body.delimiter and not body.delimiter[1]:
            self._parts_left -= 1
            if self._parts_left < 0:
                raise UnreadableError(TOO_LONG)
            chunks = body.until(boundary, _AFTER_BOUNDARY)
            part = Scanner(chunks)
            if not _is_attachment(part_headers := Headers(part)):
                yield part_headers, part
            skip(chunks)

    def _decoded(self, headers: Headers, scanner: Scanner) -> str:
        data = take(scanner.rest(), self._bytes_left + 1)
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise UnreadableError(TOO_LONG)
        if b"\n>From " in data:
            data = _ESCAPED_FROM.sub(_unescaped, data)
        data = _without_transfer_encoding(data[1:], headers.keyword("content-transfer-encoding"))
        if max(map(data.count, b"\n\r<")) > MAX_LINES_OR_TAGS:
            raise UnreadableError(TOO_LONG)
        label = headers.parameters("content-type").get("charset", "")
        if self._trusts_charset and (declared := _as_declared(data, label)) is not None:
            return clean(declared)
        try:
            if _content_type(headers) == "text/html":
                given = self._options.encoding
                guessed = text.read_markup(data, None if self._trusts_charset else given, given)
            else:
                guessed = text.read(data, self._options)
        except text.AmbiguousEncodingError:
            raise UnreadableError(DOUBTFUL) from None
        except UnreadableError:
            raise UnreadableError(DAMAGED) from None
        self.guessed_encoding = guessed.encoding or self.guessed_encoding
        return guessed.text


def _unescaped(run: re.Match[bytes]) -> bytes:
    lines = run[0].splitlines(keepends=True)
    is_escaped = all(line.startswith(b">From ") for line in lines)
    return b"".join(line[1:] for line in lines) if is_escaped else run[0]


def _content_type(headers: Headers) -> str:
    kind = headers.keyword("content-type")
    return kind if "/" in kind else "text/plain"


def _is_attachment(headers: Headers) -> bool:
    return (
        headers.keyword("content-disposition") == "attachment"
        or "filename" in headers.parameters("content-disposition")
        or "name" in headers.parameters("content-type")
    )


def _without_transfer_encoding(data: bytes, encoding: str) -> bytes:
    if encoding == "quoted-printable":
        return binascii.a2b_qp(_PADDED_SOFT_BREAK.sub(b"=", data))
    if encoding == "base64":
        runs = (_NOT_BASE64.sub(b"", run) for run in data.split(b"=") if run)
        # A message that was cut short may end in one digit, which is less than a byte.
        return b"".join(
            binascii.a2b_base64(run[: -1 if len(run) % 4 == 1 else None] + b"==") for run in runs
        )
    return data


def _as_declared(data: bytes, label: str) -> str | None:
    """None if the encoding must be guessed: the charset is missing, unknown or plainly wrong."""
    # ASCII is what MIME assumes, and what programs write when they don't know.
    if label.lower() in ("", "us-ascii"):
        is_ascii = data.isascii() and b"\x1b" not in data  # ISO 2022 has only ASCII bytes too
        return data.decode() if is_ascii else None
    if not (encoding := webencodings.lookup(label)):
        return None
    decoded: str = webencodings.decode(data, encoding)[0]
    return decoded if decoded.count("\ufffd") <= max(3, len(decoded) // 4) else None


def _plain(body: str, parameters: dict[str, str]) -> str:
    if body.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
        raise UnreadableError(ENCRYPTED)
    if parameters.get("format", "").lower() == "flowed":  # RFC 3676
        # With `delsp`, the space before a wrap is only a mark, and may stand inside a word.
        joined = r"\1" if parameters.get("delsp", "").lower() == "yes" else r"\1 "
        body = _FLOWED_WRAP.sub(joined, _STUFFED_SPACE.sub("", body))
    return _PICTURE.sub("", body)
