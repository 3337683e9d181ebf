import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lm.errors import DamagedFileError, NewerFormatError
from lm.storage import array_file
from predictor_app import Predictor
from predictor_app.library import stored
from predictor_app.library.models import Library
from predictor_app.library.training.run import Training
from predictor_app.library.training.run import train as train_model

# Trains, and signals itself just before its n-th step that touches the disk.
INTERRUPTED = """
import os, signal, sys
from predictor_app.cli import main

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits 'ignore'
how, left = map(int, sys.argv[1:3])

def count(event, arguments):
    global left
    if event in ("os.rename", "os.utime", "os.remove"):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), how)

sys.addaudithook(count)
del sys.argv[1:3]
main()
"""


def top(name="test"):
    return Predictor.open(name, alone=True).suggest("We buy ")[0].word


def files(home, name="test"):
    """Without the index of matches, which is made again if anything is wrong with it."""
    found = sorted(home.model_folder(name).iterdir())
    assert sum("recall" in path.name for path in found) <= 1
    return [path for path in found if "recall" not in path.name]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.slow
def test_an_interruption_at_any_step_leaves_a_whole_model_and_no_lasting_litter(
    home, train, tmp_path, how
):
    seen = []
    for step in range(1, 30, 1 if how == signal.SIGKILL else 3):
        train("We buy tea.")
        (tmp_path / "test" / "text.txt").write_text("We buy milk.")
        command = [sys.executable, "-c", INTERRUPTED, str(int(how)), str(step), "models", "refresh"]
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
        assert "Traceback" not in ran.stderr
        seen.append(top())
        train("Other text.", name="other")
        assert len(files(home)) == 5
        if ran.returncode == 0:
            break
    assert seen == ["tea"] * seen.count("tea") + ["milk"] * seen.count("milk")
    assert seen[0] != seen[-1]


@pytest.mark.slow
def test_a_killed_first_training_leaves_no_model(home, train, run, tmp_path):
    (tmp_path / "a.txt").write_text("We buy tea.")
    arguments = [str(int(signal.SIGKILL)), "4", "train", tmp_path / "a.txt", "--name", "new"]
    subprocess.run([sys.executable, "-c", INTERRUPTED, *arguments], check=False)
    assert files(home, "new")
    assert Library().names() == []
    train("Other text.")
    assert not home.model_folder("new").exists()


@pytest.mark.parametrize("writes_that_fit", range(5))
def test_a_full_disk_leaves_the_earlier_model(
    home, train, run, tmp_path, monkeypatch, writes_that_fit
):
    train("We buy tea.")
    before, writes = files(home), iter(range(writes_that_fit))

    def fsync(descriptor):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    (tmp_path / "test" / "text.txt").write_text("We buy milk.")
    ran = run("models", "refresh")
    assert (ran.code, "No space left" in ran.err) == (1, True)
    assert f"({home.model_folder('test')}{os.sep}" in ran.err
    assert ".tmp" not in ran.err
    assert (top(), files(home)) == ("tea", before)


@pytest.mark.slow
def test_trainers_at_once_lose_nothing(tmp_path):
    words = ["tea", "milk", "rice", "salt"]
    for word in words:
        (tmp_path / f"{word}.txt").write_text(f"We buy {word}.")
    command = [sys.executable, "-m", "predictor_app"]
    running = [
        subprocess.Popen([*command, *arguments], stdout=subprocess.DEVNULL)
        for word in words
        for arguments in (["train", tmp_path / f"{word}.txt"], ["forget", f"no{word}"])
    ]
    assert [process.wait() for process in running] == [0] * 8
    assert {offer.word for offer in Predictor.open(alone=True).suggest("We buy ", 4)} == set(words)
    assert len(Library().preferences.forgotten()) == 4


def test_an_open_model_outlives_its_retraining_and_removal(train):
    predictor = train("We buy tea.")
    train("We buy milk.")
    Library().remove("test")
    assert predictor.suggest("We buy ")[0].word == "tea"
    assert predictor.quotes(predictor.explain("We buy "))[0].match == "We buy tea"


def test_opening_while_a_trainer_replaces_the_files(home, train, tmp_path, monkeypatch):
    train("We buy tea.")
    (tmp_path / "test" / "text.txt").write_text("We buy milk.")

    def retrain_first(path):
        monkeypatch.setattr(stored, "load_arrays", array_file.load_arrays)
        train_model(home, "test", Training())
        return array_file.load_arrays(path)

    monkeypatch.setattr(stored, "load_arrays", retrain_first)
    assert top() == "milk"


def flip(data):
    middle = len(data) * 3 // 4
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize("damage", [flip, lambda data: data[: len(data) // 2], lambda data: b""])
@pytest.mark.parametrize("which", range(5))
def test_a_damaged_model_is_named_and_its_command_rebuilds_it(home, train, run, damage, which):
    train("We buy milk.", name="other")
    train("We buy tea.")
    path = files(home)[which]
    path.write_bytes(damage(path.read_bytes()))
    ran = run("suggest", "We ")
    assert ran.code == 1
    assert "'test' is damaged" in ran.err
    assert top("other") == "milk"
    assert [bool(entry.problem) for entry in Library().entries()] == [False, True]
    assert run(*ran.err.partition("predictor ")[2].split()).code == 0
    assert (top(), len(files(home))) == ("tea", 5)


def test_a_model_damaged_beyond_salvage_can_be_trained_anew(home, train):
    train("We buy tea.")
    for path in files(home):
        path.write_bytes(b"junk")
    with pytest.raises(DamagedFileError, match="predictor train PATH --name test"):
        top()
    train("We buy milk.")
    assert (top(), len(files(home))) == ("milk", 5)


def test_a_large_file_is_checked_once_it_has_been_written_to(home, train, monkeypatch):
    monkeypatch.setattr("lm.storage.container.ALWAYS_CHECKED_BYTES", 0)
    train("We buy tea.")
    path = files(home)[1]
    path.write_bytes(flip(path.read_bytes()))
    with pytest.raises(DamagedFileError, match="checksum"):
        top()


@pytest.mark.parametrize("which", range(5))
def test_a_newer_format_is_refused_untouched(home, train, which):
    train("We buy tea.")
    path = files(home)[which]
    data = path.read_bytes()
    if path.suffix == ".json":
        path.write_text(json.dumps(json.loads(data) | {"format": 99}))
    else:
        path.write_bytes(data[:8] + b"\x63" + data[9:])
    before = [path.read_bytes() for path in files(home)]
    for attempt in (top, lambda: train("We buy milk.")):
        with pytest.raises(NewerFormatError, match="newer release"):
            attempt()
    train("Other text.", name="other")
    assert [path.read_bytes() for path in files(home)] == before


def test_a_damaged_general_source_is_converted_again(home, train, monkeypatch):
    train("We buy tea.")
    (path,) = Path(home.path, "general").glob("words-en*")
    whole = Library().cache().word_list("en")
    path.unlink()
    path.write_bytes(b"junk")
    monkeypatch.setattr(type(whole), "convert", lambda language: whole)
    assert "people" in Library().cache().word_list("en").words.unpack()
    assert array_file.load_arrays(path)
