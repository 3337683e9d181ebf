"""Does array work in a second thread, while the first one runs Python."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import TypeVar

from lm.progress import Progress, silent

First = TypeVar("First")
Second = TypeVar("Second")
_REPORT_SECONDS = 0.1


def together(
    first: Callable[[], First], second: Callable[[Progress], Second], progress: Progress = silent
) -> tuple[First, Second]:
    """Both results. The progress of `second` is passed on by this thread, once `first` is done."""
    latest: list[tuple[str, float]] = []
    is_stopped = False

    def report(stage: str, done: float) -> None:
        if is_stopped:
            raise CancelledError
        latest[:] = [(stage, done)]

    with ThreadPoolExecutor(1) as pool:
        try:
            future = pool.submit(second, report)
            result = first()
            while wait([future], _REPORT_SECONDS).not_done:
                for stage, done in latest:
                    progress(stage, done)
            return result, future.result()
        finally:
            is_stopped = True
