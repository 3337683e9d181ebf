"""The command line. Each command does its own heavy imports, to keep start-up quick."""

import gc
import io
import os
import sys

from lm.errors import PredictorError, error_message
from predictor_app.cli import windows
from predictor_app.cli.app import app
from predictor_app.cli.output import complain


def main() -> None:
    _use_unicode()
    # Both speed up start-up: BLAS threads cost more to start than they save here, and garbage
    # collection during imports finds nothing to free.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    try:
        try:
            # Left to find the arguments on Windows, Typer would take "what?" for a file pattern.
            app(windows.with_home_folder(sys.argv[1:]), prog_name="predictor")
        finally:
            _flush_output()
    except PredictorError as error:
        complain(f"Error: {error.for_users}")
    except BrokenPipeError:  # the reader of stdout has closed it, as `head` does
        pass
    except OSError as error:
        complain(f"Error: {error_message(error)} Stored models are unharmed.")
    except MemoryError:
        complain("Error: out of memory. Try less text, or a lower --order.")
    sys.exit(1)


def _flush_output() -> None:
    """Left to Python's exit, a failure would be printed as an internal error."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise OSError(error.errno, error.strerror, "standard output") from error


def _use_unicode() -> None:
    if sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        # In an ASCII locale, arguments and paths in other scripts work only in UTF-8 mode.
        command = [sys.executable, "-P", "-m", "predictor_app", *sys.argv[1:]]
        os.execve(sys.executable, command, os.environ | {"PYTHONUTF8": "1"})
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file the old code page, which lacks most scripts.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")
