"""From a path or bytes to a document, with every failure turned into a short reason."""

import io
import stat
from functools import partial
from importlib import import_module
from pathlib import Path

from lm.progress import Progress, silent
from predictor_app.documents import limits
from predictor_app.documents.document import NO_OPTIONS, Document, ReadOptions, UnreadableError
from predictor_app.documents.formats import MAIL, OPENING_BYTES, format_of
from predictor_app.documents.mail.layout import is_in_mail_store

_GZIP_MAGIC = b"\x1f\x8b"


def read_file(
    path: Path, options: ReadOptions = NO_OPTIONS, progress: Progress = silent
) -> Document:
    """The prose in a file. Raises `UnreadableError`, and nothing else, if there is none."""
    try:
        status = path.stat()
        # Merely opening a pipe or a device can block.
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("not a regular file")
        if is_mail(path):
            from predictor_app.documents.mail.reader import read_path

            return read_path(path, options, progress)
        limits.check_file_size(status.st_size)
        data = path.read_bytes()
    except OSError as error:
        raise UnreadableError.from_os_error(error) from error
    except ValueError as error:
        raise UnreadableError("not a valid file name on this system") from error
    except MemoryError as error:
        raise UnreadableError(limits.OUT_OF_MEMORY) from error
    return read_bytes(data, path.name, options)


def read_bytes(data: bytes, name: str, options: ReadOptions = NO_OPTIONS) -> Document:
    """The prose in a file's content. The extension of `name`, if it has one, gives the format."""
    limits.check_file_size(len(data))
    title, packed_size = "gzip", len(data)
    try:
        if data.startswith(_GZIP_MAGIC):
            data = _gunzip(data)
        if not data:
            raise UnreadableError("empty")
        chosen = format_of(name, data)
        title = chosen.title
        if len(data) > packed_size and chosen.module in ("html", "markdown", "markup"):
            limits.check_packed_markup(sum(map(data.count, b"<&[*\n")), packed_size)
        if len(data) > packed_size and chosen is MAIL:
            most = max(limits.ALWAYS_PARSED_MAIL_LINES, packed_size)
            limits.check_count(max(map(data.count, b"\n\r<")), most, "lines or tags")
        read = import_module(f"{__package__}.{chosen.module}").read
        if chosen.lexer:
            read = partial(read, lexer=chosen.lexer)
        if chosen is MAIL and name.lower().endswith(".gz"):  # as in `Sent.mbox.gz`
            read = partial(read, named=Path(name[: -len(".gz")]))
        document: Document = read(data, options)
        limits.check_spaces(document.text)
    except UnreadableError:
        raise
    except ImportError as error:
        raise UnreadableError(f"the {title} reader cannot load: {error}") from error
    except MemoryError as error:
        raise UnreadableError(limits.OUT_OF_MEMORY) from error
    except Exception as error:
        # Parsers answer damaged input with any exception at all, and one file must not stop a run.
        raise UnreadableError(f"damaged {title} file") from error
    if not document.text or document.text.isspace():
        reason = "empty" if chosen.module == "text" else "no prose in it"
        raise UnreadableError("; left out: ".join([reason, *document.left_out[:1]]))
    return document


def is_mail(path: Path) -> bool:
    """Whether it can be read message by message, and so be of any size."""
    with path.open("rb") as stream:
        start = stream.read(OPENING_BYTES)
    if not start or start.startswith(_GZIP_MAGIC):
        return False
    names = (path.name, "") if is_in_mail_store(path) else (path.name,)
    return any(format_of(name, start) is MAIL for name in names)


def _gunzip(data: bytes) -> bytes:
    import gzip

    # The size that gzip records wraps at 4 GB and covers the last member only, so count instead.
    unpacked = io.BytesIO()
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        while chunk := stream.read(limits.MB):
            unpacked.write(chunk)
            limits.check_unpacked_size(unpacked.tell(), len(data))
    return unpacked.getvalue()
