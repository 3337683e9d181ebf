"""Array types and the few array operations that several stages share."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self, TypeAlias, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

# The dtype's width varies with the corpus, so these aliases name only the kind of element.
Ints: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[Any]
Arrays: TypeAlias = Mapping[str, NDArray[Any]]

THREADS = 2


def to_group(name: str, arrays: Arrays) -> dict[str, NDArray[Any]]:
    """Prefix each key with `name.`, so that several groups of arrays can share one file."""
    return {f"{name}.{key}": array for key, array in arrays.items()}


def from_group(name: str, arrays: Arrays) -> dict[str, NDArray[Any]]:
    """The inverse of `to_group`: the arrays whose keys begin with `name.`, without that prefix."""
    prefix = f"{name}."
    return {key[len(prefix) :]: array for key, array in arrays.items() if key.startswith(prefix)}


@dataclass(frozen=True)
class Storable:
    """Is stored as arrays that are named after its fields, so renaming a field changes the format.

    A field holds an array, another `Storable`, or a mapping from n-gram orders to either.
    """

    def arrays(self) -> Arrays:
        return flatten({field.name: getattr(self, field.name) for field in fields(self)})

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(*(restore(field.type, field.name, arrays) for field in fields(cls)))


def flatten(parts: Mapping[Any, Any]) -> dict[str, NDArray[Any]]:
    """The arrays in nested parts, under dotted names such as `raw.2.small`. None is left out."""
    arrays = {}
    for name, part in parts.items():
        if isinstance(part, np.ndarray):
            arrays[str(name)] = part
        elif part is not None:
            arrays |= to_group(name, flatten(part) if isinstance(part, Mapping) else part.arrays())
    return arrays


def restore(kind: Any, name: str, arrays: Arrays) -> Any:
    """The part of this type that `flatten` put under `name`."""
    if get_origin(kind) is Mapping:
        orders = sorted({int(key.partition(".")[0]) for key in from_group(name, arrays)})
        return {n: restore(get_args(kind)[1], f"{name}.{n}", arrays) for n in orders}
    is_nested = hasattr(kind, "from_arrays")
    return kind.from_arrays(from_group(name, arrays)) if is_nested else arrays[name]


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`arange(start, start + size)` for every pair, concatenated."""
    ends = sizes.cumsum(dtype=np.int64)
    rows: Ints = (starts - (ends - sizes)).repeat(sizes)
    rows += np.arange(len(rows))
    return rows


def run_starts(values: Ints) -> Mask:
    """True where a run of equal values begins."""
    starts = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def sort_with_order(keys: Ints, is_nearly_sorted: bool = False) -> tuple[Ints, Ints]:
    """Non-negative `keys` sorted stably, and the index that each came from."""
    index_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + index_bits > 63:
        order = np.argsort(keys, kind="stable")
        return keys[order].astype(np.int64), order
    # A plain sort is several times faster than argsort, so each key's low bits carry its index.
    packed = np.left_shift(keys, index_bits, dtype=np.int64)
    packed |= np.arange(len(keys))
    packed.sort(kind="stable" if is_nearly_sorted else None)
    order = packed & ((1 << index_bits) - 1)
    packed >>= index_bits
    return packed, order


def locate(haystack: Ints, needles: Ints) -> Ints:
    """The index of each needle in the sorted `haystack`, or -1."""
    if not len(haystack):
        return np.full(len(needles), -1)
    found = haystack.searchsorted(needles)
    return np.where(haystack.take(found, mode="clip") == needles, found, -1)


def index_of(haystack: Ints, needle: int) -> int:
    """`locate` for one needle, for which a memoryview is quicker than numpy."""
    values = haystack.data
    index = bisect_left(values, needle)
    return index if index < len(values) and values[index] == needle else -1


def bincount(values: Ints, size: int) -> Ints:
    """`np.bincount` in blocks, since one call would copy all of `values` to 64-bit integers."""
    step = max(1 << 18, 4 * size)
    totals = np.zeros(size, dtype=np.int64)
    for start in range(0, len(values), step):
        totals += np.bincount(values[start : start + step], minlength=size)
    return totals


def look_up(table: Ints, indices: Ints, out: Ints | None = None) -> Ints:
    """`table[indices]` in blocks, for the same reason. `out` may be `indices`."""
    step = 1 << 16
    out = np.empty(len(indices), table.dtype) if out is None else out
    for at in range(0, len(indices), step):
        table.take(indices[at : at + step].astype(np.intp), out=out[at : at + step], mode="clip")
    return out


def mask_of(test: Callable[[str], object], strings: Sequence[str]) -> Mask:
    return np.fromiter(map(test, strings), bool, len(strings))


def factorize(values: Ints, size: int) -> tuple[Ints, Ints]:
    """`np.unique` with the inverse, and without a sort, for values below `size`."""
    is_used = np.zeros(size, bool)
    is_used[values] = True
    return np.flatnonzero(is_used), (is_used.cumsum() - 1).take(values)


@dataclass(frozen=True)
class PackedInts(Storable):
    """Integers that are nearly all small: a narrow array, and a list of the exceptions."""

    small: Ints  # [row]: the value, or the dtype's maximum if the value is an exception
    rows: Ints  # [exception]: its row; uint32, ascending
    large: Ints  # [exception]: its value

    @classmethod
    def pack(cls, values: Ints, narrow: type[np.unsignedinteger[Any]] = np.uint8) -> Self:
        rows = np.flatnonzero(values >= narrow(np.iinfo(narrow).max))
        small = values.astype(narrow)
        small[rows] = np.iinfo(narrow).max
        return cls(small, rows.astype(np.uint32), values[rows].astype(np.uint32))

    def __len__(self) -> int:
        return len(self.small)

    def unpack(self, start: int = 0, end: int | None = None, kind: type = np.uint32) -> Ints:
        """A slice, which shares this one's memory if that is of the same `kind`."""
        values: Ints = self.small[start:end].astype(kind, copy=False)
        first = bisect_left(self.rows.data, start)
        last = bisect_left(self.rows.data, start + len(values), first)
        if first < last:
            values[self.rows[first:last] - start] = self.large[first:last]
        return values

    def item(self, row: int) -> int:
        index = index_of(self.rows, row)
        return int(self.small.item(row) if index < 0 else self.large.item(index))

    def __getitem__(self, rows: slice | Ints) -> Ints:
        if isinstance(rows, slice):
            return self.unpack(rows.start or 0, rows.stop, np.int64)
        small = self.small.take(rows)
        values = small.astype(np.int64)
        marked = np.flatnonzero(small == np.iinfo(small.dtype).max)
        values[marked] = self.large[self.rows.searchsorted(rows[marked].astype(np.uint32))]
        return values


class PackedIntsBuffer:
    """Joins pieces without holding them all twice. Pages never written take no memory."""

    def __init__(self, capacity: int, narrow: type[np.unsignedinteger[Any]] = np.uint8) -> None:
        self._small, self._size = np.empty(capacity, narrow), 0
        self._rows, self._large = [np.empty(0, np.uint32)], [np.empty(0, np.uint32)]

    def append(self, piece: PackedInts) -> None:
        self._small[self._size : self._size + len(piece)] = piece.small
        self._rows.append(piece.rows + self._size)
        self._large.append(piece.large)
        self._size += len(piece)

    def packed(self) -> PackedInts:
        rows, large = np.concatenate(self._rows), np.concatenate(self._large)
        return PackedInts(self._small[: self._size], rows, large)


@dataclass(frozen=True)
class Strings(Storable):
    """A list of one-line strings that can be memory-mapped."""

    data: Ints  # UTF-8, with a newline after each string
    starts: Ints  # [strings + 1]: each string's offset in `data`, then the length of `data`

    @classmethod
    def pack(cls, strings: Iterable[str]) -> Self:
        return cls.of_lines("\n".join([*strings, ""]))

    @classmethod
    def of_lines(cls, text: str) -> Self:
        """`text` has a newline after each string."""
        data = np.frombuffer(text.encode(errors="replace"), dtype=np.uint8)
        return cls(data, np.append(0, np.flatnonzero(data == ord("\n")) + 1).astype(np.uint32))

    @classmethod
    def join(cls, lists: list[Self]) -> Self:
        sizes = np.concatenate([[0], *(np.diff(strings.starts) for strings in lists)])
        data = np.concatenate([strings.data for strings in lists])
        return cls(data, sizes.cumsum().astype(np.uint32))

    def take(self, indices: Ints) -> Self:
        starts = self.starts[:-1].take(indices).astype(np.intp)
        sizes = self.starts[1:].take(indices) - starts
        data = self.data.take(ranges(starts, sizes))
        return type(self)(data, np.append(0, sizes.cumsum()).astype(np.uint32))

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview]:
        return self.data.data, self.starts.data

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: int) -> str:
        data, starts = self._views
        return str(data[starts[index] : starts[index + 1] - 1], "utf-8")

    def text(self) -> str:
        return str(self.data.data, "utf-8")

    def unpack(self) -> list[str]:
        return self.text().split("\n")[:-1]
