"""Plain text in any common encoding."""

import codecs
import re

import chardet

from lm.errors import PredictorError
from predictor_app.documents.document import Document, UnreadableError, clean
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

_COLOUR_CODE = re.compile(rb"\x1b(?:\[[0-9:;]*[mK]|\(B\x1b\[m)")
_BIG_ENDIAN = {"utf-16": codecs.BOM_UTF16_BE, "utf-32": codecs.BOM_UTF32_BE}
# Offered every encoding it knows, chardet takes short Windows text for a rare Mac or DOS one.
_ENCODINGS = """
    ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp874
    iso8859-2 iso8859-5 iso8859-7 iso8859-15 koi8-r koi8-u cp866 mac-roman
    big5hkscs gb18030 cp932 cp949 euc_jis_2004 euc_kr shift_jis_2004 iso2022_jp_2
"""
# Signatures of binary formats that text can begin with too, as "BMW" does. They are hidden from
# chardet, which still detects real binary files by their NULs.
_WORDLIKE_MAGIC = (b"BM", b"MZ", b"OTTO", b"ID3")


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    codec = options.encoding or guess_encoding(data)
    text = clean(data.decode(codec, errors="replace"))
    return Document(text, has_lines=True, encoding="" if codec.startswith("utf-8") else codec)


def decode(data: bytes) -> tuple[str, str]:
    """The text as it stands, and the Python codec that turns it back into the same bytes.

    Only a character cut short by the end of the file is lost: it becomes U+FFFD. Big-endian text
    keeps its byte-order mark as U+FEFF, since no codec writes that mark.
    """
    codec = guess_encoding(data)
    return data.decode(codec, errors="replace"), codec


def checked_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise PredictorError(f"There is no encoding {name!r}. Try utf-8 or cp1251.") from None
    return name


def guess_encoding(data: bytes) -> str:
    sample = _detection_sample(data)
    found = chardet.detect(
        sample,
        max_bytes=max(len(sample), 1),
        include_encodings=_ENCODINGS.split(),
        # All the bytes are examined, and a "superset" such as cp1250 moves letters of ISO 8859-2.
        prefer_superset=False,
        compat_names=False,
    )["encoding"]
    if found is None:
        raise UnreadableError("binary file")
    codec = codecs.lookup(found).name
    if codec == "ascii":
        codec = "utf-8"  # The same bytes, with room for whatever is typed into the file later.
    elif codec in _BIG_ENDIAN and data.startswith(_BIG_ENDIAN[codec]):
        codec += "-be"
    return codec


def _detection_sample(data: bytes) -> bytes:
    """Hide from chardet what makes text look binary; in a short file one stray byte is enough."""
    if b"\x1b" in data:
        data = _COLOUR_CODE.sub(b"", data)
    for stray in (b"\0", b"\x1b"):
        # More than one may be part of the encoding, as in UTF-16 and ISO 2022.
        if stray in data and data.count(stray) == 1:
            data = data.replace(stray, b" ")
    return b"  " + data if data.startswith(_WORDLIKE_MAGIC) else data
