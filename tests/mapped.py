"""What a process has mapped into memory. The memory benchmark uses it too."""

import os
from pathlib import Path

import pytest

needs_proc = pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="needs Linux's /proc")


def deleted_files(process="self"):
    """The files of the data directory that are deleted, but whose space can't be reused yet."""
    lines = Path(f"/proc/{process}/maps").read_text().splitlines()
    paths = {line.split(maxsplit=5)[-1] for line in lines if line.endswith("(deleted)")}
    return sorted(path for path in paths if path.startswith(os.environ["PREDICTOR_HOME"]))
