"""The lines of a file of any length, in batches, as soon as they arrive."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

from predictor_app.documents.document import UnreadableError, clean
from predictor_app.documents.limits import MB
from predictor_app.documents.text import guess_encoding

LONGEST_LINE = 10 * MB
_BLOCK, _BATCH = 1 << 16, 8 * MB


def line_batches(file: io.BufferedIOBase, encoding: str | None = None) -> Iterator[list[str]]:
    """Without an `encoding`, the start of the file decides it."""
    decoder, rest = None, ""
    for data in _batches(file):
        decoder = decoder or io.IncrementalNewlineDecoder(
            codecs.getincrementaldecoder(encoding or guess_encoding(data))("replace"), True
        )
        *lines, rest = (rest + clean(decoder.decode(data))).split("\n")
        if len(rest) > LONGEST_LINE:
            raise UnreadableError(f"a line has over {LONGEST_LINE:,} characters")
        if lines:
            yield lines
    if rest := rest + clean(decoder.decode(b"", final=True) if decoder else ""):
        yield [rest.removesuffix("\n")]


def _batches(file: io.BufferedIOBase) -> Iterator[bytes]:
    """All that has arrived. A thread reads on meanwhile, so that a quick pipe gives large ones."""
    blocks: Queue[bytes | UnreadableError] = Queue(_BATCH // _BLOCK)
    Thread(target=_read, args=(file, blocks), daemon=True).start()
    while True:
        batch = [blocks.get()]
        with suppress(Empty):
            while len(batch) < blocks.maxsize and batch[-1] and isinstance(batch[-1], bytes):
                batch.append(blocks.get(timeout=0.002))
        if data := b"".join(block for block in batch if isinstance(block, bytes)):
            yield data
        if isinstance(batch[-1], UnreadableError):
            raise batch[-1]
        if not batch[-1]:
            return


def _read(file: io.BufferedIOBase, blocks: Queue[bytes | UnreadableError]) -> None:
    try:
        while block := file.read1(_BLOCK):
            blocks.put(block)
        blocks.put(b"")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        blocks.put(UnreadableError("damaged gzip file"))
    except OSError as error:
        blocks.put(UnreadableError.from_os_error(error))
