"""Settings of the whole process. Only our own programs make them, never a user's script."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from <malloc.h>


def tune_for_threads() -> None:
    # After each numpy call or key, a thread waits this long for the interpreter. The usual 5 ms is
    # longer than most such calls.
    sys.setswitchinterval(0.0002)
    # glibc gives each thread a heap of its own, and keeps freed arrays of up to 32 MB in it. Either
    # can add a fifth to the peak of a large training.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 8 << 20)  # a larger array goes back to the system when freed
        mallopt(_M_TRIM_THRESHOLD, 68 << 20)  # or else the heap shrinks and grows with each array


def return_freed_memory() -> None:
    """Give the heap's free pages back to the system. Only after `tune_for_threads` is that all."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
