"""Starts the app, with a file or piped text, and prints the result if it is part of a pipe."""

import gc
import os
import sys
from pathlib import Path

from predictor_app.editing.files.text_file import MAX_BYTES, TextFile, decoded, unix_text
from predictor_app.editing.session import Session
from predictor_app.editing.typing.search import Place
from predictor_app.tui.app import PredictorApp
from predictor_app.tui.terminal import require_terminal, run_on_terminal


def launch(
    session: Session,
    path: Path | None,
    place: Place | None = None,
    encoding: str | None = None,
    tour_language: str | None = None,
) -> int:
    """Run the app until the user leaves it, and return the exit code."""
    file = None if path is None else TextFile.open(path, encoding)
    require_terminal()
    prints = not os.isatty(1)
    app = PredictorApp(session, file, "" if os.isatty(0) else _piped_text(encoding), prints)
    app.opening_place, app.tour_language = place, tour_language
    app.after_first_paint = _resume_collecting

    def clear_up() -> None:
        if hasattr(app, "files"):  # it may have ended before there was an editor
            app.files.close()
            app.training.close()

    run_on_terminal(app, clear_up)
    if prints and not app.return_code:
        sys.stdout.buffer.write(app.write.editor.text.encode(errors="surrogateescape"))
        sys.stdout.buffer.flush()
    return app.return_code or 0


def _resume_collecting() -> None:
    gc.freeze()  # otherwise each full collection scans start-up's objects, and delays a key
    gc.enable()


def _piped_text(encoding: str | None) -> str:
    data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    return unix_text(decoded(data, "the piped input", encoding)[0])
