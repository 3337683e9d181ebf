"""The command line. Each command imports what it needs, so that none waits for another's."""

import os
import sys

from lm.errors import PredictorError
from predictor_app.cli.app import app
from predictor_app.cli.output import complain, use_utf8_if_ascii


def main() -> None:
    use_utf8_if_ascii()
    try:
        app(prog_name="predictor")
    except PredictorError as error:
        complain(f"Error: {error}")
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        complain(f"Error: {error.strerror or error}{place}. Stored models are as they were.")
    except MemoryError:
        complain("Error: out of memory. Try less text, or a lower --order.")
    sys.exit(1)
