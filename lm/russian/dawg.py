"""Reads a word graph in the format of dawgdic, as pymorphy3's dictionary is, many keys at a time.

The graph is a double array: from node n, byte b leads to `n ^ offset(n) ^ b`, if the unit there
is labelled b. A node is an index into the units, 0 is the root, and -1 stands for no node.
"""

from pathlib import Path

import numpy as np

from lm.arrays import Ints

_LEAF, _HAS_VALUE, _LONG_OFFSET = 1 << 31, 1 << 8, 1 << 9


class Dawg:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        size = int.from_bytes(data[:4], "little")
        self.units: Ints = np.frombuffer(data, "<u4", size, 4)
        # [node]: the byte of its first child, and of its next sibling; 0 if there is none.
        self.guide: Ints = np.frombuffer(data, "u1", 2 * size, 8 + 4 * size).reshape(size, 2)

    def follow(self, nodes: Ints, labels: Ints | int) -> Ints:
        """Where one byte leads from each node."""
        children = self._base(nodes) ^ labels
        found = self.units.take(children, mode="clip") & (_LEAF | 0xFF) == labels
        return np.where(found & (nodes >= 0), children, -1)

    def values(self, nodes: Ints) -> Ints:
        """The number stored for the key that ends at each node, or 0."""
        has_value = (nodes >= 0) & (self.units[nodes] & _HAS_VALUE > 0)
        values: Ints = (self.units.take(self._base(nodes), mode="clip") & (_LEAF - 1)) * has_value
        return values

    def children(self, nodes: Ints) -> tuple[Ints, Ints, Ints]:
        """For every edge out of the nodes: its index in `nodes`, its byte and where it leads."""
        bases, edges = self._base(nodes), []
        parents, labels = np.arange(len(nodes)), self.guide[nodes, 0]
        while True:
            parents, labels = parents[labels > 0], labels[labels > 0]
            edges.append((parents, labels, bases[parents] ^ labels))
            if not len(parents):
                parents, labels, reached = map(np.concatenate, zip(*edges, strict=True))
                return parents, labels, reached
            labels = self.guide[edges[-1][2], 1]

    def _base(self, nodes: Ints) -> Ints:
        units = self.units[nodes]
        bases: Ints = nodes ^ ((units >> 10) << ((units & _LONG_OFFSET) >> 6))
        return bases
