"""A binary file with a format version, a JSON header and checksums; see docs/reference.md."""

import json
import mmap
import os
import struct
import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lm.errors import DamagedFileError, NewerFormatError
from lm.storage.atomic import atomic_write

FORMAT = 2
MAGIC = b"PREDICTR"
PREAMBLE = struct.Struct("<8sIII")  # magic, format, length of the header, CRC-32 of the header
ALIGNMENT = 64
# Checksumming a larger file would slow opening, so it is done only if the file's modification
# time differs from the one in its header.
ALWAYS_CHECKED_BYTES = 48 << 20


def write_container(
    path: Path, facts: dict[str, Any], blocks: Sequence[bytes | memoryview]
) -> None:
    checksum = 0
    for block in blocks:
        checksum = zlib.crc32(block, checksum)
    # The modification time is set in the past, so that any later write is sure to change it.
    stamp = int(time.time()) - 2
    size = sum(map(len, blocks))
    header = json.dumps({"facts": facts, "size": size, "crc": checksum, "time": stamp}).encode()
    header += b" " * (-(PREAMBLE.size + len(header)) % ALIGNMENT)
    with atomic_write(path) as file:
        file.write(PREAMBLE.pack(MAGIC, FORMAT, len(header), zlib.crc32(header)) + header)
        file.writelines(blocks)
    os.utime(path, (stamp, stamp))


def read_container(path: Path, verify: bool = False) -> tuple[dict[str, Any], memoryview]:
    """The `facts` that were written in the header, and the body mapped into memory.

    With `verify`, the checksum of even a large body is compared.
    """
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        if status.st_size < PREAMBLE.size:
            raise DamagedFileError(f"{path.name} is truncated")
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    magic, version, header_size, header_checksum = PREAMBLE.unpack_from(data)
    if magic != MAGIC:
        raise DamagedFileError(f"{path.name} does not begin like a model file")
    if version > FORMAT:
        raise NewerFormatError(f"{path.name} has format {version}; this release reads {FORMAT}")
    encoded, body = data[PREAMBLE.size :][:header_size], data[PREAMBLE.size + header_size :]
    if zlib.crc32(encoded) != header_checksum:
        raise DamagedFileError(f"{path.name} has a truncated or altered header")
    try:  # zeros pass the check above, as an empty header has the checksum 0
        header = json.loads(bytes(encoded))
        facts, size, checksum, stamp = (header[key] for key in ("facts", "size", "crc", "time"))
    except (ValueError, RecursionError, KeyError, TypeError) as error:
        raise DamagedFileError(f"{path.name} has an unreadable header") from error
    if len(body) != size:
        raise DamagedFileError(f"{path.name} is truncated or has the wrong length")
    trusted = len(body) > ALWAYS_CHECKED_BYTES and status.st_mtime == stamp
    if (verify or not trusted) and zlib.crc32(body) != checksum:
        raise DamagedFileError(f"{path.name} fails its checksum")
    return facts, body
