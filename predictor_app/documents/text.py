"""Plain text in any common encoding."""

import codecs
import re

import chardet

from predictor_app.documents.document import Document, UnreadableError, clean

_COLOUR_CODE = re.compile(rb"\x1b(?:\[[0-9:;]*[mK]|\(B\x1b\[m)")
_BIG_ENDIAN = {"utf-16": codecs.BOM_UTF16_BE, "utf-32": codecs.BOM_UTF32_BE}
# Nobody keeps prose in EBCDIC, and ordinary ASCII can pass for UTF-7 or HZ.
_ERAS = chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME
_NEVER = ("utf-7", "hz")
# A note that opens on "BMW" is no bitmap. Real bitmaps still give themselves away by their NULs.
_WORDLIKE_MAGIC = (b"BM", b"MZ", b"OTTO", b"ID3")


def read(data: bytes) -> Document:
    return Document(clean(decode(data)[0]), has_lines=True)


def decode(data: bytes) -> tuple[str, str]:
    """The text as it stands, and the Python codec that turns it back into the same bytes.

    Only a character cut short by the end of the file is lost: it becomes U+FFFD. Big-endian text
    keeps its byte-order mark as U+FEFF, since no codec writes that mark.
    """
    sample = _without_false_alarms(data)
    found = chardet.detect(
        sample,
        max_bytes=max(len(sample), 1),
        encoding_era=_ERAS,
        exclude_encodings=_NEVER,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if found is None:
        raise UnreadableError("binary file")
    codec = codecs.lookup(found).name
    if codec == "ascii":
        codec = "utf-8"  # The same bytes, with room for whatever is typed into the file later.
    elif codec in _BIG_ENDIAN and data.startswith(_BIG_ENDIAN[codec]):
        codec += "-be"
    return data.decode(codec, errors="replace"), codec


def _without_false_alarms(data: bytes) -> bytes:
    """Hide from chardet what makes text look binary; in a short file one stray byte is enough."""
    if b"\x1b" in data:
        data = _COLOUR_CODE.sub(b"", data)
    if b"\0" in data and data.count(0) == 1:
        data = data.replace(b"\0", b" ")
    return b"  " + data if data.startswith(_WORDLIKE_MAGIC) else data
