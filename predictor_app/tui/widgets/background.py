"""Slow work, kept off the thread that draws."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from textual.widget import Widget

from lm.errors import PredictorError, error_message
from lm.progress import Progress, silent

T = TypeVar("T")

# Two threads, so that an outdated request that can't be stopped does not delay the new one.
_AT_ONCE = 2


async def in_thread(work: Callable[[], T]) -> T:
    """Unlike a pooled thread, this one does not keep the app from closing.

    Failures that the user can act on all come out as PredictorError.
    """
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except PredictorError as error:
            future.set_exception(error)
        except OSError as error:
            future.set_exception(PredictorError(error_message(error)))
        except MemoryError:
            future.set_exception(PredictorError("There is not enough memory for that."))
        finally:
            if not future.done():  # a bug, which must not leave the caller waiting
                future.set_exception(sys.exception())

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)


class LatestRequest:
    """Requests of one kind, of which only the newest is answered."""

    def __init__(self, owner: Widget, failed: Callable[[str], None]) -> None:
        self._owner = owner
        self._failed = failed
        self._turn = 0
        self._room = asyncio.Semaphore(_AT_ONCE)

    def run(
        self, work: Callable[[Progress], T], done: Callable[[T], None], progress: Progress = silent
    ) -> None:
        """`work` runs in a thread. Once outdated, it is stopped at its next progress report."""
        self._turn += 1
        answer: Callable[[], Any] = partial(self._answer, self._turn, work, done, progress)
        self._owner.run_worker(answer, name="latest", group="latest")

    def cancel(self) -> None:
        self._turn += 1

    async def _answer(
        self, turn: int, work: Callable[[Progress], T], done: Callable[[T], None], shown: Progress
    ) -> None:
        loop = asyncio.get_running_loop()

        def is_wanted() -> bool:
            return turn == self._turn and self._owner.is_running and self._owner.app.is_running

        def show(stage: str, share: float) -> None:
            if is_wanted():
                shown(stage, share)

        def report(stage: str, share: float) -> None:
            if turn != self._turn or not self._owner.is_running:
                raise PredictorError("Cancelled.")
            if shown is not silent:
                with suppress(RuntimeError):  # the loop has just closed
                    loop.call_soon_threadsafe(show, stage, share)

        async with self._room:
            if not is_wanted():
                return
            try:
                result = await in_thread(lambda: work(report))
            except PredictorError as error:
                if is_wanted():
                    self._failed(error.for_users)
            else:
                if is_wanted():
                    done(result)
