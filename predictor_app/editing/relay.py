"""Gives lines to a command, one after another, without keeping the typist waiting."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from queue import Queue
from threading import Thread

from lm.errors import PredictorError, error_message

# Speech must not overlap, so a line waits for the one before: as long as slow speech would take.
PATIENCE_SECONDS, SECONDS_A_CHARACTER = 8.0, 0.15
_SHOWN_BYTES = 2000


@dataclass
class Delivery:
    line: str
    is_done: bool = False
    problem: str = ""
    output: str = ""  # the last line that the command printed


class Relay:
    def __init__(self, command: str) -> None:
        """The command is split into words as a shell would, but no shell runs it."""
        try:
            self._words = shlex.split(command, posix=os.name == "posix") or [""]
        except ValueError as error:
            raise PredictorError(f"Can't read the command: {error}.") from None
        self._words[0] = os.path.expanduser(self._words[0])  # noqa: PTH111 (never raises)
        if not shutil.which(self._words[0]):
            raise PredictorError(f"There is no command {self._words[0]!r}.")
        self.deliveries: list[Delivery] = []
        self.on_change: Callable[[], object] = lambda: None  # called in another thread
        self._queue: Queue[Delivery] = Queue()
        Thread(target=self._work, daemon=True).start()

    def send(self, line: str) -> None:
        self.deliveries.append(delivery := Delivery(line))
        self._queue.put(delivery)

    def finish(self) -> None:
        """Wait until each line has had its turn."""
        self._queue.join()

    def _work(self) -> None:
        while True:
            job = self._queue.get()
            runner = Thread(target=self._run, args=[job], daemon=True)
            runner.start()
            runner.join(PATIENCE_SECONDS + SECONDS_A_CHARACTER * len(job.line))
            if not job.is_done:
                job.problem = job.problem or "still running"
                self.on_change()
            self._queue.task_done()

    def _run(self, delivery: Delivery) -> None:
        # A file and not a pipe, which a player that the command leaves running would hold open.
        try:
            with tempfile.TemporaryFile() as printed:
                line = f"{delivery.line}\n".encode(errors="replace")
                code = subprocess.run(
                    self._words, input=line, stdout=printed, stderr=printed, start_new_session=True
                ).returncode
                printed.seek(max(0, printed.seek(0, os.SEEK_END) - _SHOWN_BYTES))
                delivery.output = printed.read().decode(errors="replace").strip().split("\n")[-1]
            delivery.problem = f"failed with {code}" if code else ""
        except OSError as error:
            delivery.problem = error_message(error)
        delivery.is_done = True
        self.on_change()
