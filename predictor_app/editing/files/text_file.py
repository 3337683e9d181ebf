"""The file being edited. The editor sees "\\n" alone; the file keeps its own bytes."""

import codecs
import hashlib
import os
import re
import stat
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lm.errors import PredictorError
from lm.storage.atomic import atomic_write
from predictor_app.documents.document import UnreadableError
from predictor_app.documents.text import AmbiguousEncodingError, guess_encoding
from predictor_app.editing.files.overwriting import overwrite

MAX_BYTES = 10_000_000
SIZE_LIMIT = f"the limit is {MAX_BYTES // 10**6} MB"
_BOM = "\ufeff"
_BIG_ENDIAN = {"utf-16": codecs.BOM_UTF16_BE, "utf-32": codecs.BOM_UTF32_BE}
_LINE_END = re.compile(r"(\r?\n)")


class EncodingError(PredictorError):
    """The text has a character that the file's encoding lacks."""


class TooLargeError(PredictorError):
    """The text has grown past what the editor opens."""


@dataclass(frozen=True)
class TextFile:
    """A file as it was last read or written."""

    path: Path
    data: bytes | None = None  # None: there is no file yet
    raw: str = ""  # `data` decoded, with its own line ends and byte-order mark
    codec: str = "utf-8"
    given_encoding: str | None = None  # the codec that the user named, to read the file again with
    mode: int = 0o666  # for a file that has to be made, so that a private text stays private

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> Self:
        path = path.absolute()
        data = _read(path)
        if data is None:
            return cls(path, codec=encoding or "utf-8", given_encoding=encoding)
        raw, codec = decoded(data, repr(path.name), encoding)
        is_private = not path.stat().st_mode & stat.S_IROTH
        return cls(path, data, raw, codec, encoding, 0o600 if is_private else 0o666)

    @property
    def text(self) -> str:
        return unix_text(self.raw)

    @property
    def digest(self) -> str:
        return "" if self.data is None else hashlib.sha256(self.data).hexdigest()

    def changed_on_disk(self) -> bool:
        """Whether saving would overwrite bytes that were never read. A deleted file has none."""
        return _read(self.path) not in (None, self.data)

    def was_deleted(self) -> bool:
        """Whether it had text, and can no longer be found."""
        try:
            return bool(self.data) and not self.path.exists()
        except OSError:  # out of reach, as on a drive that has failed
            return True

    def can_hold(self, text: str) -> bool:
        """Whether the file, saved with `text`, could be opened again."""
        return len(self._with_line_ends(text).encode(self.codec, "replace")) <= MAX_BYTES

    def renamed(self, path: Path) -> Self:
        """The same encoding and line ends, for a file that has not been read."""
        return replace(self, path=path.absolute(), data=None)

    def as_utf8(self) -> Self:
        return replace(self, codec="utf-8", given_encoding=self.given_encoding and "utf-8")

    def save(self, text: str) -> Self:
        if self.data is not None and text == self.text:
            raw, data = self.raw, self.data
        else:
            raw = self._with_line_ends(text)
            data = self._encoded(raw)
        if len(data) > MAX_BYTES:
            raise TooLargeError(
                f"Can't save {self.path.name!r}: {SIZE_LIMIT}, so it could not be opened again. "
                f"Bytes to cut: {len(data) - MAX_BYTES:,}."
            )
        try:
            _write(self.path, data, self.mode)
        except OSError as error:
            raise PredictorError(f"Can't save {self.path.name!r}: {_reason(error)}.") from error
        return replace(self, data=data, raw=raw)

    def _encoded(self, raw: str) -> bytes:
        try:
            return raw.encode(self.codec, "surrogateescape")
        except UnicodeEncodeError as error:
            raise EncodingError(
                f"{self.path.name!r} is in {self.codec}, which has no {raw[error.start]!r}."
            ) from error

    def _with_line_ends(self, text: str) -> str:
        """A line that is still there keeps its end; any other gets the file's usual one."""
        mark = _BOM if self.raw.startswith(_BOM) else ""
        if "\r" not in self.raw:
            return mark + text
        if "\n" not in self.raw:
            return mark + text.replace("\n", "\r")
        pieces = _LINE_END.split(self.raw.removeprefix(_BOM))
        usual = Counter(pieces[1::2]).most_common(1)[0][0]
        ends: defaultdict[str, deque[str]] = defaultdict(deque)
        for line, end in zip(pieces[:-1:2], pieces[1::2], strict=True):
            ends[line].append(end)
        *lines, last = text.split("\n")
        ended = (line + (ends[line].popleft() if ends.get(line) else usual) for line in lines)
        return mark + "".join(ended) + last


def unix_text(raw: str) -> str:
    """A lone CR ends lines only in a text that has no other line end."""
    return raw.removeprefix(_BOM).replace("\r\n" if "\n" in raw else "\r", "\n")


def decoded(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text and its codec. A byte that is no character stays in the text as a surrogate."""
    if len(data) > MAX_BYTES:
        raise PredictorError(f"Can't edit {name}: {SIZE_LIMIT}.")
    try:
        codec = encoding or _codec_to_save_in(data)
    except AmbiguousEncodingError as error:
        raise PredictorError(f"Can't edit {name}: {error}.") from error
    except UnreadableError as error:
        message = f"Can't edit {name}: it is not text, or needs --encoding to be read as text."
        raise PredictorError(message) from error
    if codec in _BIG_ENDIAN and data.startswith(_BIG_ENDIAN[codec]):
        codec += "-be"  # No codec writes this mark, so it stays in the text as U+FEFF.
    try:
        return data.decode(codec, "surrogateescape"), codec
    except UnicodeError as error:  # saving could not give these bytes back
        message = f"Can't edit {name}: it is not valid {codec}. Name another with --encoding."
        raise PredictorError(message) from error


def _codec_to_save_in(data: bytes) -> str:
    """The guess, provided that saving in it would not leave the file in two encodings."""
    codec = guess_encoding(data)
    if codec.startswith(("utf", "iso2022")):
        return codec
    utf8 = data.decode(errors="ignore")
    stray_bytes = len(data) - len(utf8.encode())
    utf8_letters = len(utf8) - len(utf8.encode("ascii", "ignore"))
    if not stray_bytes:  # ASCII, which a control character or a mention of a charset has disguised
        return "utf-8"
    if utf8_letters >= stray_bytes:
        raise AmbiguousEncodingError
    return codec


def _read(path: Path) -> bytes | None:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):  # opening a pipe would wait for ever
            kind = "a folder" if stat.S_ISDIR(mode) else "not an ordinary file"
            raise PredictorError(f"Can't edit {path.name or '/'!r}: it is {kind}.")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise PredictorError(f"Can't read {path.name!r}: {_reason(error)}.") from error
    except ValueError as error:
        raise PredictorError(f"{path.name!r} can't name a file.") from error


def _write(path: Path, data: bytes, mode: int) -> None:
    target = Path(os.path.realpath(path))  # a link stays a link
    earlier = _read(target)
    if earlier is None:
        with atomic_write(target, mode) as file:
            file.write(data)
    elif earlier != data:
        overwrite(target, data)


def _reason(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "its folder does not exist"
    return (error.strerror or str(error)).lower()
