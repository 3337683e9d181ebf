"""Paths as users type them."""

import os
from contextlib import suppress
from pathlib import Path


def expanded(typed: str) -> Path:
    try:
        return Path(typed).expanduser()
    except RuntimeError:  # "~notes" where there is no such user
        return Path(typed)


def names_in(folder: str, with_hidden: bool) -> list[str] | None:
    """The name of a subfolder ends in a separator. None: the folder can't be read."""
    names = []
    try:
        with os.scandir(expanded(folder)) as entries:
            for entry in entries:
                if with_hidden or not entry.name.startswith("."):
                    with suppress(OSError):  # a link that loops
                        names.append(entry.name + os.sep * entry.is_dir())
    except (OSError, ValueError):
        return None
    return names
