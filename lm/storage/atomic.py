"""Writes a file so that a reader, or a crash, finds it either whole or absent."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_write(path: Path, mode: int = 0o600) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    temporary = path.with_name(f".{os.getpid()}-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        # A failed write names no file, and the temporary name means nothing to the user.
        if error.errno and error.filename in (None, str(temporary)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def remove_abandoned(folder: Path) -> None:
    """Delete the temporary files of processes that were killed during `atomic_write`."""
    for path in folder.glob(f".[0-9]*-{'[0-9a-f]' * 12}.tmp"):  # the folder may be shared
        with suppress(OSError, ValueError):
            is_old = time.time() - path.stat().st_mtime > 3600
            if is_old or not may_be_running(int(path.name[1:].partition("-")[0])):
                path.unlink()


def may_be_running(process: int) -> bool:
    try:
        if os.name == "posix":  # elsewhere, any signal would end the process
            os.kill(process, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:  # it is another user's
        pass
    return True
