"""One mail: the body that its sender wrote."""

import codecs
import email
import re
from email.message import Message

from predictor_app.documents import replies, text
from predictor_app.documents.document import Document, UnreadableError, clean
from predictor_app.documents.html import Attributes, ProseParser
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

# How mail programs mark quotations and signatures, in `class` or `id`.
_QUOTE_OR_SIGNATURE = re.compile(
    r"gmail_(?:quote|signature)|moz-(?:signature|forward)|yahoo_quoted|protonmail_(?:quote|sig)"
    r"|\b(?:AppleMail)?Signature\b"
)
# Quoted-printable allows spaces after the `=` that joins two lines; the standard library doesn't.
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]+(?=[\r\n])")
_FLOWED_WRAP = re.compile(r"^(?!>|-- $)(.*) \n(?!>|-- $)", re.MULTILINE)


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    return Document.from_paragraphs([sender_text(as_sent(data))])


def as_sent(data: bytes) -> bytes:
    """Undo what saving in a text editor adds, which would hide the headers from the parser."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = text.read(data).text.encode()
    return data.removeprefix(codecs.BOM_UTF8).lstrip()


def sender_text(data: bytes) -> str:
    data = _PADDED_SOFT_BREAK.sub(b"=", data)
    # The default policy leaves headers unparsed: it is quick, and odd ones can't trip it.
    body = _body(email.message_from_bytes(data))
    if body.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
        raise UnreadableError("encrypted")
    return replies.without_quotes_and_signature(body)


def _body(part: Message) -> str:
    kind = part.get_content_type()
    if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
        raise UnreadableError("encrypted")
    if kind == "text/plain":
        body = _decoded(part)
        # With `delsp`, the space before a wrap is only a mark, and may stand inside a word.
        joins_words = str(part.get_param("delsp", "")).lower() == "yes"
        return _FLOWED_WRAP.sub(r"\1", body) if joins_words else body
    if kind == "text/html":
        return "\n\n".join(words for _, words in _MailParser().paragraphs(_decoded(part)))
    if not kind.startswith("multipart/") or not part.is_multipart():
        return ""
    inline = [
        child
        for child in part.get_payload()
        if isinstance(child, Message)
        and child.get_content_disposition() != "attachment"
        and not child.get_filename()
    ]
    if kind == "multipart/alternative":
        inline.sort(key=lambda child: child.get_content_type() != "text/plain")
        return next((body for body in map(_body, inline) if body.strip()), "")
    # Text can resume after an inline picture.
    return "\n\n".join(map(_body, inline))


def _decoded(part: Message) -> str:
    # The standard library doesn't know an encoding whose name has a space after it.
    if transfer := part.get("Content-Transfer-Encoding"):
        part.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return ""
    try:
        return clean(payload.decode(part.get_content_charset() or "ascii"))
    except (LookupError, ValueError):
        # The charset is missing, unknown or wrong.
        return text.read(payload).text


class _MailParser(ProseParser):
    """Replaces a quotation by `>`, so that `replies` also removes the "... wrote:" before it."""

    def hides(self, tag: str, attributes: Attributes) -> bool:
        marks = " ".join(value or "" for key, value in attributes if key in ("class", "id"))
        if tag == "blockquote":
            self.handle_data(">")
            return True
        # Some programs send the whole body as `pre`.
        return bool(_QUOTE_OR_SIGNATURE.search(marks)) or (
            tag != "pre" and super().hides(tag, attributes)
        )
