"""Does array work in a second thread, while the first one runs Python."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from lm.progress import Progress, silent

First = TypeVar("First")
Second = TypeVar("Second")
# After each numpy call a thread waits this long for the interpreter. The usual 5 ms is longer than
# most such calls.
_SWITCH_SECONDS = 0.0002
_REPORT_SECONDS = 0.1
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from <malloc.h>


def share_one_heap() -> None:
    """Let each thread reuse the memory that another has freed. It holds for the whole process.

    glibc gives each a heap of its own, and keeps freed arrays of up to 32 MB in it. Either can add
    a fifth to the peak of a large training.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 8 << 20)  # a larger array goes back to the system when freed
        mallopt(_M_TRIM_THRESHOLD, 68 << 20)  # or else the heap shrinks and grows with each array


def return_freed_memory() -> None:
    """Give the heap's free pages back to the system. Only after `share_one_heap` is that all."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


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

    with _switching_often(), ThreadPoolExecutor(1) as pool:
        try:
            future = pool.submit(second, report)
            result = first()
            while wait([future], _REPORT_SECONDS).not_done:
                for stage, done in latest:
                    progress(stage, done)
            return result, future.result()
        finally:
            is_stopped = True


@contextmanager
def _switching_often() -> Iterator[None]:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        if usual > 2 * _SWITCH_SECONDS:  # or else another call has set it, and will put it back
            sys.setswitchinterval(usual)
