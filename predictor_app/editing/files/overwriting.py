"""Gives a user's file new content, and keeps its mode, owner, ACL, attributes and hard links."""

import errno
import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from lm.storage.atomic import atomic_write


class _UnlikeError(Exception):
    """A new file can't be made to pass for the old one."""


def overwrite(path: Path, data: bytes) -> None:
    """Swap in a new file, which is atomic. Where that would lose something, write in place."""
    if not os.access(path, os.W_OK):  # a swap would succeed all the same
        raise PermissionError(0, "the file is read-only")
    try:
        _swap(path, data)
    except (_UnlikeError, PermissionError):
        _write_in_place(path, data)
    except OSError as error:
        if error.errno not in (errno.EBUSY, errno.EROFS):  # the file is mounted by itself
            raise
        _write_in_place(path, data)


def _swap(path: Path, data: bytes) -> None:
    old = path.stat()
    # Only on Linux can Python copy ACLs, which are extended attributes there.
    if old.st_nlink > 1 or not hasattr(os, "listxattr"):
        raise _UnlikeError
    with atomic_write(path) as file:
        try:
            os.fchown(file.fileno(), old.st_uid, old.st_gid)
            _copy_attributes(path, file.fileno())
            os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode))
        except OSError as error:
            raise _UnlikeError from error
        file.write(data)


def _copy_attributes(source: Path, target: int) -> None:
    wanted, present = _attributes(source), _attributes(target)
    for name in present.keys() - wanted.keys():  # such as the folder's default ACL
        os.removexattr(target, name)
    for name, value in wanted.items() - present.items():
        os.setxattr(target, name, value)


def _attributes(file: Path | int) -> dict[str, bytes]:
    try:
        return {name: os.getxattr(file, name) for name in os.listxattr(file)}
    except OSError as error:
        if error.errno == errno.ENOTSUP:
            return {}
        raise


def _write_in_place(path: Path, data: bytes) -> None:
    """A spare copy of the new text is on disk for as long as the file may be half written."""
    with path.open("r+b", buffering=0) as file:
        size, covered = path.stat().st_size, file.read(len(data))
        spare = _spare_copy(path, data)
        try:
            # The part that needs more room comes first, so a full disk stops it harmlessly.
            _write_at(file, len(covered), data[len(covered) :])
            _write_at(file, 0, data[: len(covered)])
        except OSError:
            with suppress(OSError):  # if the old text can't be put back, the spare copy stays
                file.truncate(size)
                _write_at(file, 0, covered)
                spare.unlink()
            raise
        file.truncate(len(data))
        os.fsync(file.fileno())
    spare.unlink()


def _write_at(file: BinaryIO, place: int, data: bytes) -> None:
    file.seek(place)
    rest = memoryview(data)
    while rest:  # an unbuffered write may be partial
        rest = rest[file.write(rest) :]
    os.fsync(file.fileno())


def _spare_copy(path: Path, data: bytes) -> Path:
    """Only its owner can read it, and the `~` marks it as a backup, which is never learned."""
    folder = path.parent if os.access(path.parent, os.W_OK) else None
    handle, name = tempfile.mkstemp("~", f"{path.name[:50]}.saving-", folder)
    try:
        with os.fdopen(handle, "wb", buffering=0) as file:
            _write_at(file, 0, data)
    except OSError:
        Path(name).unlink()
        raise
    return Path(name)
