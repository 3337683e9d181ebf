"""Slow work, kept off the thread that draws."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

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
        self._owner, self._failed = owner, failed
        self._turn = 0
        self._room = asyncio.Semaphore(_AT_ONCE)

    def run(
        self, work: Callable[[Progress], T], done: Callable[[T], None], progress: Progress = silent
    ) -> None:
        """`work` runs in a thread. Once outdated, it is stopped at its next progress report."""
        self._turn += 1
        turn, loop, owner = self._turn, asyncio.get_running_loop(), self._owner

        def is_wanted() -> bool:
            return turn == self._turn and owner.is_running and owner.app.is_running

        def if_wanted(tell: Callable[..., None], *news: object) -> None:
            if is_wanted():
                tell(*news)

        def report(stage: str, share: float) -> None:
            if turn != self._turn or not owner.is_running:
                raise PredictorError("Cancelled.")
            if progress is not silent:
                with suppress(RuntimeError):  # the loop has just closed
                    loop.call_soon_threadsafe(if_wanted, progress, stage, share)

        async def answer() -> None:
            async with self._room:
                if not is_wanted():
                    return
                try:
                    result = await in_thread(lambda: work(report))
                except PredictorError as error:
                    if_wanted(self._failed, error.for_users)
                else:
                    if_wanted(done, result)

        owner.run_worker(answer, name="latest", group="latest")  # type: ignore[arg-type]

    def cancel(self) -> None:
        self._turn += 1
