"""Training in a child process. A thread would starve the interface of the interpreter's lock."""

import asyncio
import json
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from lm.errors import PredictorError
from lm.progress import Progress
from predictor_app.library.home import Home
from predictor_app.library.training import Summary, Training
from predictor_app.worker import decode_summary, encode_request

# -P keeps the working directory, which may hold a json.py of its own, off the module path.
_COMMAND = (sys.executable, "-P", "-m", "predictor_app.worker")
_LONGEST_LINE = 1 << 28  # a summary names every file that was skipped
_GRACE_SECONDS = 3  # a signal waits for the end of a long sort


async def train_in_background(name: str, training: Training, progress: Progress) -> Summary:
    """Cancelling the task stops the training, and the earlier model stands."""
    try:
        child = await asyncio.create_subprocess_exec(
            *_COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            limit=_LONGEST_LINE,
            start_new_session=True,
        )
    except OSError as error:
        raise _not_started(error) from error
    assert child.stdin and child.stdout
    outcome: dict[str, Any] = {}
    last_words = ""
    try:
        child.stdin.write(encode_request(Home.default(), name, training))
        child.stdin.close()
        async for line in child.stdout:
            message = _parse(line)
            if "stage" in message:
                progress(message["stage"], message["done"])
            elif message:
                outcome = message
            else:  # a warning, or the end of a traceback
                last_words = line.decode(errors="replace").strip() or last_words
        await child.wait()
    finally:
        await _stop(child)
    if "summary" in outcome:
        return decode_summary(outcome["summary"])
    cause = last_words or f"exit status {child.returncode}"
    raise PredictorError(outcome.get("error") or f"Training stopped unexpectedly: {cause}")


def train_detached(name: str, training: Training) -> None:
    """Start a training that says nothing, and goes on after the app has closed."""
    try:
        child = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert child.stdin
        with child.stdin:
            child.stdin.write(encode_request(Home.default(), name, training))
    except OSError as error:
        raise _not_started(error) from error
    threading.Thread(target=child.wait, daemon=True).start()  # leaves no zombie


def _not_started(error: OSError) -> PredictorError:
    return PredictorError(f"Training could not start: {error.strerror or error}.")


def _parse(line: bytes) -> dict[str, Any]:
    try:
        message = json.loads(line)
    except ValueError:
        return {}
    return message if isinstance(message, dict) else {}


async def _stop(child: asyncio.subprocess.Process) -> None:
    if child.returncode is not None:
        return
    with suppress(ProcessLookupError):
        child.terminate()
    try:
        await asyncio.wait_for(child.communicate(), _GRACE_SECONDS)
    except TimeoutError:
        with suppress(ProcessLookupError):
            child.kill()  # the next training sweeps up after it
        await child.wait()
