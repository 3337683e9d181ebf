"""The container and its arrays, on random contents and random damage."""

import json
import random
import zlib

import numpy as np
import pytest

from lm.errors import DamagedFileError, NewerFormatError
from lm.storage.array_file import load_arrays, save_arrays
from lm.storage.container import FORMAT, MAGIC, PREAMBLE, read_container

KINDS = ["u1", "<u2", ">i4", "<i8", "<f4", "<f8", "S20"]
JUNK = [None, True, -1, 1.5, 10**30, "", "O", "U0", "<f3", "u1,(", [], [-1], [2**62, 4], {}]


def random_arrays(rng):
    arrays = {}
    for number in range(rng.randint(1, 5)):
        shape = [rng.choice([0, 1, 7, 64]) for _ in range(rng.randint(0, 2))]
        kind = np.dtype(rng.choice(KINDS))
        data = rng.randbytes(int(np.prod(shape)) * kind.itemsize)
        arrays[f"ряд.{number}"] = np.frombuffer(data, kind).reshape(shape).T
    return arrays


def contents(arrays):
    return {name: (one.dtype, one.shape, one.tobytes()) for name, one in arrays.items()}


def damaged(data, rng):
    at, size = rng.randrange(rng.choice([PREAMBLE.size, len(data)])), rng.choice([1, 4, 100])
    flipped = bytes([data[at] ^ 1 << rng.randrange(8)])
    middles = [b"", bytes(size), rng.randbytes(size), data[at : at + size] * 2]
    changed = [data[:at] + middle + data[at + size :] for middle in middles]
    return rng.choice([*changed, data[:at], data + flipped, data[:at] + flipped + data[at + 1 :]])


@pytest.mark.parametrize("seed", range(10))
def test_a_file_gives_what_was_saved_or_is_refused(seed, tmp_path):
    rng, refused = random.Random(seed), 0
    save_arrays(path := tmp_path / "whole.bin", arrays := random_arrays(rng))
    assert contents(load_arrays(path)) == contents(arrays)
    for number in range(60):
        (copy := tmp_path / f"{number}.bin").write_bytes(damaged(path.read_bytes(), rng))
        try:
            assert contents(load_arrays(copy)) == contents(arrays)
        except (DamagedFileError, NewerFormatError):
            refused += 1
    assert refused


def with_junk(value, rng):
    """`value` with one part replaced, at any depth."""
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.1:
        return rng.choice(JUNK)
    key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
    changed = value.copy()
    changed[key] = with_junk(value[key], rng)
    return changed


def write_with_header(path, header, body):
    path.write_bytes(PREAMBLE.pack(MAGIC, FORMAT, len(header), zlib.crc32(header)) + header + body)


@pytest.mark.parametrize("seed", range(10))
def test_a_wrong_header_with_a_right_checksum_gives_plain_arrays_or_is_refused(seed, tmp_path):
    rng, refused = random.Random(seed), 0
    save_arrays(path := tmp_path / "whole.bin", random_arrays(rng))
    layout, body = read_container(path)
    header = {"facts": layout, "size": len(body), "crc": zlib.crc32(body), "time": 0}
    for number in range(60):
        wrong = header | {"facts": with_junk(layout, rng)} if number % 2 else with_junk(header, rng)
        write_with_header(copy := tmp_path / f"{number}.bin", json.dumps(wrong).encode(), body)
        try:
            assert not any(array.dtype.hasobject for array in load_arrays(copy).values())
        except DamagedFileError:
            refused += 1
    assert refused


@pytest.mark.parametrize("header", [b"", b"\xff", b"[" * 100_000], ids=["empty", "binary", "deep"])
def test_a_header_that_is_not_json_is_refused(header, tmp_path):
    write_with_header(tmp_path / "a.bin", header, b"")
    with pytest.raises(DamagedFileError, match=r"a\.bin"):
        load_arrays(tmp_path / "a.bin")
