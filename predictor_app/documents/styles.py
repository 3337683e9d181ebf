"""Inheritance among the styles of Word and OpenDocument files."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

Name = TypeVar("Name")


def inherited(own: Mapping[Name, bool], parents: Mapping[Name, Name]) -> dict[Name, bool]:
    """A property for each style that sets it or has an ancestor that does. The nearest decides."""
    children: defaultdict[Name, list[Name]] = defaultdict(list)
    for child, parent in parents.items():
        children[parent].append(child)
    values, pending = dict(own), list(own)
    while pending:
        parent = pending.pop()
        for child in children[parent]:
            if child not in values:
                values[child] = values[parent]
                pending.append(child)
    return values
