import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from predictor_app.library.models import Library


def fail(number, *paths):
    raise OSError(number, os.strerror(number), *map(str, paths))


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("settings learn off", "settings.json"),
        ("forget tea", "forgotten.json"),
        ("snippets add addr Somewhere", "snippets.json"),
        ("models select test", "active.json"),
        ("export out.arpa.gz", "out.arpa.gz"),
    ],
)
def test_a_full_disk_is_named_with_the_file(home, train, run, monkeypatch, command, file):
    train("We buy tea.")
    monkeypatch.chdir(home.path)
    monkeypatch.setattr(os, "fsync", lambda descriptor: fail(errno.ENOSPC))
    ran = run(*command.split())
    assert ran.code == 1
    assert f"No space left on device ({home.path / file})" in ran.err
    assert not list(home.path.glob("*.tmp"))


def test_an_unwritable_data_directory_is_not_blamed_on_another_model(train, run, monkeypatch):
    train("We buy tea.", name="other")
    monkeypatch.setattr(
        "filelock.FileLock.acquire", lambda lock, timeout: fail(errno.EROFS, lock.lock_file)
    )
    ran = run("train", __file__, "--name", "notes")
    assert "Read-only file system" in ran.err
    assert "model-notes.lock" in ran.err


def test_a_cache_that_cannot_be_written_still_serves(home, monkeypatch):
    whole = Library().cache().word_list("en")
    next(home.path.glob("general/words-en*")).unlink()
    monkeypatch.setattr(type(whole), "convert", lambda language: whole)
    monkeypatch.setattr(os, "fsync", lambda descriptor: fail(errno.ENOSPC))
    assert "people" in Library().cache().word_list("en").words.unpack()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_that_cannot_be_written_is_named(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "predictor_app", "settings"]
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert ran.returncode == 1
    (line,) = ran.stderr.splitlines()
    assert line.startswith("Error: No space left on device (standard output).")
