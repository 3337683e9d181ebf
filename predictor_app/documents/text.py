"""Bytes to text: in the encoding that the user gave, that the file declares, or that is guessed."""

import codecs
import re

import webencodings  # type: ignore[import-untyped]

from predictor_app.documents.document import (
    NO_OPTIONS,
    Document,
    ReadOptions,
    UnreadableError,
    clean,
)
from predictor_app.documents.limits import MB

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
_TERMINAL_CODE_START = re.compile(rb"\x1b(?:\(B\x1b)?\[")
# chardet's confidence is low even when it is right: often under 0.1 for a few words. A higher
# bar would refuse short notes. benchmarks/decoding.py measures both kinds of error.
LEAST_CONFIDENCE = 0.02
_UNCLEAR = (
    "its encoding is unclear, as when UTF-8 has a stray byte or the text is very short; "
    "name it with --encoding, such as --encoding utf-8"
)


class AmbiguousEncodingError(UnreadableError):
    """No encoding fits the bytes well enough to be trusted."""

    def __init__(self, reason: str = _UNCLEAR) -> None:  # the argument is for unpickling
        super().__init__(reason)


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    # The start decides, so that a bad byte deep in a long text costs one character and a note.
    return _decoded(data, options.encoding or guess_encoding(data[:MB]), "see --encoding")


def read_markup(data: bytes, given: str | None, undeclared: str | None = None) -> Document:
    """The source of HTML or XML. As in a browser, a byte-order mark overrules all else."""
    if data.startswith(_MARKS):
        return read(data)
    if not given and (declared := _declared_encoding(data)):
        return _decoded(data, declared, "the file declares it; see --encoding")
    return read(data, ReadOptions(given or undeclared))


def _decoded(data: bytes, codec: str, hint: str) -> Document:
    text = data.decode(codec, "replace")
    lost = len(text) - len(data.decode(codec, "ignore")) if "\ufffd" in text else 0
    name = codec.removesuffix("-sig")
    note = f"{lost:,} character{'s' * (lost > 1)} (not valid {name}; {hint})"
    return Document(clean(text), True, "" if name == "utf-8" else name, (note,) if lost else ())


def guess_encoding(data: bytes) -> str:
    """A Python codec that fits all of `data`."""
    import chardet

    found = chardet.detect(
        # Colour codes and page breaks belong to text, but chardet counts them against it.
        _TERMINAL_CODE_START.sub(b" ", data).replace(b"\f", b" "),
        include_encodings=_SUPPORTED.split(),
        max_bytes=len(data) + 1,
        prefer_superset=False,
        compat_names=False,
        no_match_encoding=None,
    )
    if found["confidence"] < LEAST_CONFIDENCE:
        raise AmbiguousEncodingError
    if found["encoding"] is None:
        raise UnreadableError("binary file")
    # UTF-8 has the same bytes as ASCII, and room for whatever comes later.
    return "utf-8" if found["encoding"] == "ascii" else codecs.lookup(found["encoding"]).name


def _declared_encoding(data: bytes) -> str | None:
    """Labels mean what the Encoding Standard says, so `iso-8859-1` is windows-1252."""
    for label in _DECLARATION.findall(data, 0, _DECLARED_WITHIN):
        encoding = webencodings.lookup(label.decode())
        if encoding and encoding.name not in ("replacement", "x-user-defined"):
            # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
            return "utf-8" if encoding.name.startswith("utf-16") else str(encoding.codec_info.name)
    return None
