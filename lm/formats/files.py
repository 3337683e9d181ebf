"""Other tools' model files, gzipped or not."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.formats import sphinx
from lm.formats.arpa import read_arpa
from lm.progress import Progress, silent
from lm.storage.atomic import atomic_write

MAX_MODEL_BYTES = 2 * 10**9  # unpacked


def read_model(data: bytes, encoding: str, progress: Progress = silent) -> Ngrams:
    """ARPA or Sphinx, by its content."""
    if data.startswith(sphinx.MAGIC):
        return sphinx.read_sphinx(data)
    return read_arpa(text_lines(data, encoding), progress)


def text_lines(data: bytes, encoding: str) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")


def contents(path: Path) -> bytes:
    too_large = PredictorError(f"it is larger than the limit of {MAX_MODEL_BYTES // 10**9} GB")
    if path.stat().st_size > MAX_MODEL_BYTES:
        raise too_large
    data = path.read_bytes()
    if not data.startswith(b"\x1f\x8b"):
        return data
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while block := file.read1(1 << 20):
                unpacked.write(block)
                if unpacked.tell() > MAX_MODEL_BYTES:
                    raise too_large
    except (OSError, EOFError, zlib.error) as error:
        line = unpacked.getvalue().count(b"\n") + 1
        raise PredictorError(f"line {line}: the gzip data is truncated or damaged") from error
    return unpacked.getvalue()


def write_model_file(path: Path, pieces: Iterable[str]) -> None:
    """Gzipped if the name ends in .gz. An earlier file stays until the new one is whole."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise PredictorError(f"Can't write {str(path)!r}: give a file in a folder that exists.")
    with atomic_write(path.resolve()) as file:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 4, file, mtime=0) as packed:
                packed.writelines(piece.encode() for piece in pieces)
        else:
            file.writelines(piece.encode() for piece in pieces)
