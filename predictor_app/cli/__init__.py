"""The command line. Each command does its own heavy imports, to keep start-up quick."""

import gc
import io
import os
import sys

from lm.errors import PredictorError
from predictor_app.cli.app import app
from predictor_app.cli.output import complain


def main() -> None:
    _use_unicode()
    # Both speed up start-up: BLAS threads cost more to start than they save here, and garbage
    # collection during imports finds nothing to free.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    try:
        app(prog_name="predictor")
    except PredictorError as error:
        complain(f"Error: {error.for_users}")
    except BrokenPipeError:  # the reader of stdout has closed it, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        complain(f"Error: {error.strerror or error}{place}. Stored models are as they were.")
    except MemoryError:
        complain("Error: out of memory. Try less text, or a lower --order.")
    sys.exit(1)


def _use_unicode() -> None:
    if sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        # In an ASCII locale, arguments and paths in other scripts work only in UTF-8 mode.
        command = [sys.executable, "-P", "-m", "predictor_app", *sys.argv[1:]]
        os.execve(sys.executable, command, os.environ | {"PYTHONUTF8": "1"})
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
