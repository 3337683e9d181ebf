"""Tokenizes part of a long text in a second process, as threads can't share such Python work.

The text goes in on stdin; the forms and the stream of their ids come back on stdout as arrays.
"""

import io
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from lm.arrays import Ints, Strings

_PROGRAM = """
import gc, sys
gc.disable()
text = sys.stdin.buffer.read().decode(errors="surrogatepass")  # first, to let the writer go on
sys.path.append(sys.argv[1])
from lm.text.corpus import serve
serve(text, tokenized=sys.argv[2] == "True")
"""


@contextmanager
def reading_elsewhere(text: str, tokenized: bool) -> Iterator[Callable[[], tuple[list[str], Ints]]]:
    """Start reading. The function given waits for the result, or raises OSError."""
    command = [sys.executable, "-Pc", _PROGRAM, str(Path(__file__).parents[2]), str(tokenized)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:

        def result() -> tuple[list[str], Ints]:
            assert process.stdout
            arrays = io.BytesIO(process.stdout.read())
            if process.wait():
                raise ChildProcessError("the process reading half of the text was stopped")
            data, starts, stream = (np.load(arrays) for _ in range(3))
            return Strings(data, starts).unpack(), stream

        try:
            assert process.stdin
            with process.stdin:
                process.stdin.write(text.encode(errors="surrogatepass"))
            del text
            yield result
        finally:
            process.kill()


def answer(forms: list[str], stream: Ints) -> None:
    packed, buffer = Strings.pack(forms), io.BytesIO()
    for array in (packed.data, packed.starts, stream):
        np.save(buffer, array)
    sys.stdout.buffer.write(buffer.getbuffer())
