"""Connects the app to the terminal, whatever stdin and stdout are, and clears up after it."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lm.errors import PredictorError
from predictor_app.editing.files.text_file import MAX_BYTES, TextFile, decoded, unix_text
from predictor_app.editing.session import Session
from predictor_app.editing.typing.search import Place
from predictor_app.process import tune_for_threads
from predictor_app.tui.app import PredictorApp

_STREAMS = (0, 1, 2)


def launch(
    session: Session,
    path: Path | None,
    place: Place | None = None,
    encoding: str | None = None,
    tour_language: str | None = None,
) -> int:
    """Run the app until the user leaves it, and return the exit code."""
    file = None if path is None else TextFile.open(path, encoding)
    if not any(map(os.isatty, _STREAMS)):
        raise PredictorError(
            "The editor needs a terminal. In a script, use: predictor suggest TEXT"
        )
    prints = not os.isatty(1)
    app = PredictorApp(session, file, "" if os.isatty(0) else _piped_text(encoding), prints)
    app.opening_place, app.tour_language = place, tour_language
    app.after_first_paint = _resume_collecting
    tune_for_threads()
    with _on_terminal():
        try:
            asyncio.run(_run(app))
        finally:  # after a crash, too
            _clear_up(app)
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


@contextmanager
def _on_terminal() -> Iterator[None]:
    """Textual reads keys from stdin, measures stdout and draws on stderr."""
    redirected = [stream for stream in _STREAMS if not os.isatty(stream)]
    if not redirected:
        yield
        return
    if os.name != "posix":
        raise PredictorError("On this system the editor can't be part of a pipe. Name a file.")
    # Not /dev/tty, which macOS can't poll.
    terminal = next(stream for stream in _STREAMS if os.isatty(stream))
    try:
        opened = os.open(os.ttyname(terminal), os.O_RDWR | os.O_NOCTTY)
    except OSError:  # after su the device is another user's, but what is open still works
        opened = os.dup(terminal)
    earlier = {stream: os.dup(stream) for stream in redirected}
    for stream in redirected:
        os.dup2(opened, stream)
    os.close(opened)
    try:
        yield
    finally:
        for stream, copy in earlier.items():
            os.dup2(copy, stream)
            os.close(copy)


async def _run(app: PredictorApp) -> None:
    def hang_up() -> None:
        # With the terminal gone, an orderly exit would block on writing to it.
        _clear_up(app)
        os._exit(128 + signal.SIGHUP)

    if os.name == "posix":
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGHUP, hang_up)
        for ending in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(ending, app.exit, None, 128 + ending)
    await app.run_async()


def _clear_up(app: PredictorApp) -> None:
    if hasattr(app, "files"):  # it may have ended before there was an editor
        app.files.close()
        app.training.close()
