"""Calls a function in a second Python interpreter, for work that a thread would not speed up.

The function is defined at the top of a module, as `function(request, progress, *arguments)`.
It takes strings and returns bytes. The request, which may be long, goes to the child's stdin.

The child answers on stdout with one JSON object a line: any number of {"stage", "done"}, then
{"error": message}, {"out_of_memory": true}, or {"result": size} followed by that many bytes. Any
other line comes from its stderr. SIGTERM raises SystemExit in the function, which can clean up.
"""

import json
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen, TimeoutExpired
from types import FrameType
from typing import Any

from lm.errors import PredictorError
from lm.progress import Progress, silent

_PROGRESS_SECONDS = 0.05  # the least time between two reports of one stage
_GRACE_SECONDS = 3  # Python handles a signal only when a numpy call, such as a long sort, returns

# The request is read before the slow imports, because the parent waits until all of it is taken.
_PROGRAM = """
import sys
request = sys.stdin.buffer.read().decode(errors="surrogatepass")
sys.path.append(sys.argv[1])
from lm.child_process import serve
serve(request, *sys.argv[2:])
"""


class ChildCall:
    """A call under way. Starting it may raise OSError. The caller must `close` it."""

    def __init__(
        self,
        function: Callable[..., bytes],
        request: str,
        *arguments: str,
        new_session: bool = False,
    ) -> None:
        """With `new_session`, the terminal's signals (Ctrl+C, hang-up) don't reach the child."""
        # -P keeps the working directory, which may hold a json.py of its own, off the module path.
        command = [sys.executable, "-Pc", _PROGRAM, str(Path(__file__).parents[1])]
        command += [function.__module__, function.__name__, *arguments]
        self.process = Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, start_new_session=new_session
        )
        assert self.process.stdin
        with suppress(BrokenPipeError), self.process.stdin as pipe:  # if it died, `result` says why
            pipe.write(request.encode(errors="surrogatepass"))
        self._result: bytes | None = None
        self._error: Exception | None = None
        self._last_stderr_line = ""

    def next_progress(self) -> tuple[str, float] | None:
        """Wait for the child's next report of progress. None means that it has exited."""
        assert self.process.stdout
        for line in self.process.stdout:
            match _parse(line):
                case {"stage": stage, "done": done}:
                    return stage, done
                case {"result": size}:
                    data = self.process.stdout.read(size)
                    self._result = data if len(data) == size else None
                case {"error": message}:
                    self._error = PredictorError(message)
                case {"out_of_memory": True}:
                    self._error = MemoryError()
                case _:
                    text = line.decode(errors="replace").strip()
                    self._last_stderr_line = text or self._last_stderr_line
        self.process.wait()
        return None

    def result(self, progress: Progress = silent) -> bytes:
        """Wait for what the function returns.

        Its PredictorError or MemoryError is raised again. Any other failure is a ChildProcessError.
        """
        while report := self.next_progress():
            progress(*report)
        if self._error is not None:
            raise self._error
        if self._result is None:
            status = f"exit status {self.process.returncode}"
            raise ChildProcessError(self._last_stderr_line or status)
        result, self._result = self._result, None  # it may be large, so keep no reference
        return result

    def close(self) -> None:
        """Stop the child if it still runs: first ask it, and after a few seconds kill it."""
        self.process.terminate()
        try:
            self.process.wait(_GRACE_SECONDS)
        except TimeoutExpired:
            self.process.kill()
            self.process.wait()
        assert self.process.stdout
        self.process.stdout.close()


def _parse(line: bytes) -> object:
    try:
        return json.loads(line)
    except ValueError:
        return None


def serve(request: str, module: str, function: str, *arguments: str) -> None:
    """The child's side: call the function, and send its result or its error."""
    last_stage, due = "", 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal last_stage, due
        if stage != last_stage or time.monotonic() >= due:
            last_stage, due = stage, time.monotonic() + _PROGRESS_SECONDS
            _send({"stage": stage, "done": float(done)})

    call = getattr(import_module(module), function)
    signal.signal(signal.SIGTERM, _exit_on_signal)
    try:
        result = call(request, progress, *arguments)
    except PredictorError as error:
        _send({"error": str(error)})
    except MemoryError:
        _send({"out_of_memory": True})
    else:
        _send({"result": len(result)}, result)


def _send(message: dict[str, Any], data: bytes = b"") -> None:
    # The first newline ends any line that stderr, which shares the pipe, has left open.
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
        pipe.write(f"\n{json.dumps(message)}\n".encode())
        pipe.write(data)


def _exit_on_signal(number: int, frame: FrameType | None) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second signal must not interrupt the clean-up
    raise SystemExit(128 + number)
