import os
import signal
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from lm.child_process import ChildCall
from lm.errors import PredictorError


@pytest.fixture(autouse=True)
def this_folder_first(monkeypatch):
    """The child imports this module, and an installed package may have a `tests` of its own."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


def echo(request, progress, suffix):
    progress("Echoing", 0.5)
    print("a warning with no newline", end="", file=sys.stderr, flush=True)
    return (request + suffix).encode(errors="surrogatepass")


def fail(request, progress):
    if request == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    errors = {"expected": PredictorError, "unexpected": KeyError, "memory": MemoryError}
    raise errors[request]("no luck")


def wait(request, progress):
    if request == "ignore SIGTERM":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        progress("Waiting", 0)
        time.sleep(60)
    finally:
        Path(request).touch()


def test_progress_and_a_long_result_come_back_whole():
    request = 'ёж \udcff\r\n{"error": "only text"}\n' * 20_000
    with closing(ChildCall(echo, request, "!")) as child:
        assert child.next_progress() == ("Echoing", 0.5)
        assert child.result().decode(errors="surrogatepass") == request + "!"


@pytest.mark.parametrize(
    ("how", "error", "message"),
    [
        ("expected", PredictorError, "^no luck$"),
        ("unexpected", ChildProcessError, "^KeyError: 'no luck'$"),
        ("memory", MemoryError, None),
        ("killed", ChildProcessError, "^exit status -9$"),
    ],
)
def test_a_failure_names_its_cause(how, error, message):
    with closing(ChildCall(fail, how)) as child, pytest.raises(error, match=message):
        child.result()


def test_closing_lets_the_function_clean_up(tmp_path):
    with closing(ChildCall(wait, str(tmp_path / "cleaned"))) as child:
        child.next_progress()
    assert (tmp_path / "cleaned").exists()


def test_a_child_that_does_not_stop_is_killed(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("lm.child_process._GRACE_SECONDS", 0.05)
    with closing(ChildCall(wait, "ignore SIGTERM")) as child:
        child.next_progress()
    assert child.process.returncode == -signal.SIGKILL
