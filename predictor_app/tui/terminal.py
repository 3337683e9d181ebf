"""Connects an app to the terminal, whatever stdin and stdout are, and clears up after it."""

import asyncio
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from textual.app import App

from lm.errors import PredictorError
from predictor_app.process import tune_for_threads

_STREAMS = (0, 1, 2)


def require_terminal() -> None:
    if not any(map(os.isatty, _STREAMS)):
        raise PredictorError(
            "The editor needs a terminal. In a script, use: predictor suggest TEXT"
        )


def run_on_terminal(app: App[None], clear_up: Callable[[], None], inline: bool = False) -> None:
    """`clear_up` is called however it ends. With `inline`, it takes a few rows under the prompt."""
    require_terminal()
    tune_for_threads()
    with _on_terminal():
        try:
            asyncio.run(_run(app, clear_up, inline))
        finally:  # after a crash, too
            clear_up()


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


async def _run(app: App[None], clear_up: Callable[[], None], inline: bool) -> None:
    def hang_up() -> None:
        # With the terminal gone, an orderly exit would block on writing to it.
        clear_up()
        os._exit(128 + signal.SIGHUP)

    if os.name == "posix":
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGHUP, hang_up)
        for ending in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(ending, app.exit, None, 128 + ending)
    await app.run_async(inline=inline, mouse=not inline)
