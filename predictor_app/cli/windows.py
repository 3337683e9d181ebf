"""What a Unix shell does to paths, and Windows leaves to the program. Other text is left alone."""

import glob
import os
import sys
from pathlib import Path


def with_home_folder(arguments: list[str]) -> list[str]:
    if sys.platform != "win32":
        return arguments
    return [
        f"{Path.home()}{one[1:]}" if one.startswith(("~/", "~\\")) else one for one in arguments
    ]


def matching_files(paths: list[str]) -> list[str]:
    """A pattern that matches nothing is kept, so that the error names it."""
    if sys.platform != "win32":
        return paths
    return [match for path in paths for match in _matches(path) or [path]]


def _matches(pattern: str) -> list[str]:
    if os.path.lexists(pattern):  # a name may have brackets
        return []
    return sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207 (it may be absolute)
