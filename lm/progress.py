"""How long work says where it is."""

from collections.abc import Callable
from typing import TypeAlias

# Called with the name of a stage and the share of it that is done, from 0 to 1.
Progress: TypeAlias = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """Report to nobody."""
