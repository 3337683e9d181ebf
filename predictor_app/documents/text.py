"""Bytes to text: in the encoding that the file declares, that the user gave, or that is guessed."""

import codecs
import re

import webencodings  # type: ignore[import-untyped]

from lm.errors import PredictorError
from predictor_app.documents.document import Document, UnreadableError, clean
from predictor_app.documents.limits import MB
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

_SUPPORTED = """
    ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp874
    iso8859-2 iso8859-5 iso8859-7 iso8859-15 koi8-r koi8-u cp866 mac-roman
    big5hkscs gb18030 cp932 cp949 euc_jis_2004 euc_kr shift_jis_2004 iso2022_jp_2
"""
_DECLARATION = re.compile(
    rb"""<!--.*?(?:-->|\Z)
      | <(?:\?xml\s[^<>]*?encoding|meta\s[^<>]*?charset) \s*=\s* ["']? \s* (?P<label>[\w:.-]+)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_DECLARED_WITHIN = 8192  # bytes
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    return _decoded(data, options.encoding or guess_encoding(data), "see --encoding")


def read_markup(data: bytes, undeclared: str | None) -> Document:
    """The source of HTML or XML. As in a browser, a byte-order mark overrules a declaration."""
    if data.startswith(_MARKS):
        return read(data)
    if declared := _declared_encoding(data):
        return _decoded(data, declared, "the file declares it")
    return read(data, ReadOptions(undeclared))


def _decoded(data: bytes, codec: str, hint: str) -> Document:
    text = data.decode(codec, "replace")
    lost = len(text) - len(data.decode(codec, "ignore")) if "\ufffd" in text else 0
    name = codec.removesuffix("-sig")
    note = f"{lost:,} character{'s' * (lost > 1)} (not valid {name}; {hint})"
    return Document(clean(text), True, "" if name == "utf-8" else name, (note,) if lost else ())


def guess_encoding(data: bytes) -> str:
    """A Python codec, chosen by the first megabyte."""
    import chardet

    found = chardet.detect(
        data,
        include_encodings=_SUPPORTED.split(),
        max_bytes=MB,
        prefer_superset=False,
        compat_names=False,
    )["encoding"]
    # chardet also names none for text with terminal colours, which has no NUL.
    if found is None and b"\0" in data:
        raise UnreadableError("binary file")
    # UTF-8 has the same bytes as ASCII, and room for whatever comes later.
    return "utf-8" if found in (None, "ascii") else codecs.lookup(str(found)).name


def checked_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise PredictorError(f"There is no encoding {name!r}. Try utf-8 or cp1251.") from None
    return name


def _declared_encoding(data: bytes) -> str | None:
    """Labels mean what the Encoding Standard says, so `iso-8859-1` is windows-1252."""
    for label in _DECLARATION.findall(data, 0, _DECLARED_WITHIN):
        encoding = webencodings.lookup(label.decode())
        if encoding and encoding.name not in ("replacement", "x-user-defined"):
            # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
            return "utf-8" if encoding.name.startswith("utf-16") else str(encoding.codec_info.name)
    return None
