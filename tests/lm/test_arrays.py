import numpy as np
import pytest

from lm.arrays import PackedInts, PackedIntsBuffer, sort_with_order


def test_packed_integers_keep_their_large_values():
    values = np.array([0, 254, 255, 3, 70_000, 256])
    buffer = PackedIntsBuffer(10)
    buffer.append(PackedInts.pack(values[:3]))
    buffer.append(PackedInts.pack(values[3:]))
    packed = buffer.packed()
    assert packed[:].tolist() == values.tolist()
    assert packed[2:5].tolist() == [255, 3, 70_000]
    assert packed[np.array([5, 1, 4])].tolist() == [256, 254, 70_000]


@pytest.mark.parametrize("scale", [1, 1 << 60])
def test_sorting_is_stable_whether_or_not_the_index_fits_beside_the_key(scale):
    keys, order = sort_with_order(np.array([3, 1, 3, 0, 1]) * scale)
    assert order.tolist() == [3, 1, 4, 0, 2]
    assert (keys // scale).tolist() == [0, 1, 1, 3, 3]
