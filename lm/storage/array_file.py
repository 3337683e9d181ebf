"""Named arrays in a container: written atomically, memory-mapped on opening."""

import json
import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from lm.arrays import Arrays, Ints
from lm.errors import DamagedFileError
from lm.storage.container import ALIGNMENT, read_container, write_container

_KIND = re.compile(r"[<>|][a-zA-Z][0-9]+")  # as `dtype.str` writes it; numpy would parse far more


def save_arrays(path: Path, arrays: Arrays) -> None:
    blocks: list[bytes | memoryview] = []
    layout, offset = {}, 0
    for name, array in arrays.items():
        layout[name] = [array.dtype.str, array.shape, offset]
        padding = bytes(-array.nbytes % ALIGNMENT)
        blocks += [np.ascontiguousarray(array).reshape(-1).view(np.uint8).data, padding]
        offset += array.nbytes + len(padding)
    write_container(path, layout, blocks)


def load_arrays(path: Path) -> Arrays:
    layout, body = read_container(path)
    try:
        return {
            name: np.frombuffer(body, _native(kind), math.prod(shape), offset).reshape(shape)
            for name, (kind, shape, offset) in layout.items()
        }
    except (ValueError, TypeError, OverflowError, AttributeError) as error:
        raise DamagedFileError(f"{path.name} does not hold the arrays of a model") from error


def json_array(value: object) -> Ints:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def json_value(array: Ints) -> Any:
    return json.loads(array.tobytes())


def _native(kind: str) -> np.dtype[Any]:
    """The dtype, marked native if it is: a memoryview can't index an explicit byte order."""
    if not _KIND.fullmatch(kind):
        raise ValueError(f"{kind!r} is not the type of an array")
    dtype = np.dtype(kind)
    return dtype.newbyteorder("=") if dtype.isnative else dtype
