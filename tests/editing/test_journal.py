"""What a save costs, whom it reaches, and what a training makes of it."""

import errno
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from predictor_app import Predictor
from predictor_app.library.models import Library
from predictor_app.library.training.run import Training, train
from tests.editing.saver import Saver
from tests.sessions import open_session


def stored(home):
    files = [path for path in home.path.rglob("*") if path.is_file()]
    return {path: (path.stat().st_ino, path.stat().st_size) for path in files}


def first(text, name=None):
    return Predictor.open(name).suggest(text)[0].word


def test_a_save_adds_one_small_file_and_an_unchanged_one_nothing(saver, home):
    before = stored(home)
    saver.save("note.txt", "We met Okafor. Password: plumtastic")
    after = stored(home)
    (new,) = after.keys() - before.keys()
    assert before.items() <= after.items()
    assert b"Okafor" in new.read_bytes() and b"plumtastic" not in new.read_bytes()
    saver.save("note.txt", "We met Okafor. Password: plumtastic")
    assert stored(home) == after


def test_a_trained_file_saved_unchanged_writes_nothing(saver, home, tmp_path):
    before = stored(home)
    saver.save("test/text.txt", (tmp_path / "test" / "text.txt").read_text())
    assert (stored(home), saver.statuses) == (before, ["Saved and learned."])


def test_it_reaches_other_editors_scripts_and_commands(saver, tmp_path, run):
    other, script = Saver(open_session(), tmp_path), Predictor.open()
    assert "Okafor" not in other.offers("I saw Oka") + [o.word for o in script.suggest("I saw Oka")]
    saver.save("note.txt", "We met Okafor.")
    assert other.offers("I saw Oka")[0] == script.suggest("I saw Oka")[0].word == "Okafor"
    assert run("suggest", "I saw oka").out.startswith("Okafor")
    assert "note.txt:1" in run("explain", "We met ", "--word", "Okafor").out


def test_a_full_disk_leaves_the_earlier_save(saver, monkeypatch):
    saver.save("note.txt", "We met Okafor.")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    saver.save("note.txt", "We met Okonkwo.")
    assert "space" in saver.failures[0]
    assert first("We met Oka") == "Okafor"


def test_training_folds_the_saves_in_as_if_from_scratch(saver, home, tmp_path):
    for text in ("We met nobody.", "We met Okafor."):
        note = saver.save("note.txt", text)
    train(home, "test", Training())
    train(home, "anew", Training([str(tmp_path / "test"), str(note)]))
    assert Library().journal("test").entries() == []
    folded, anew = (Predictor.open(name).stored.ngrams.arrays() for name in ("test", "anew"))
    for name, array in anew.items():
        np.testing.assert_array_equal(folded[name], array, name)


def test_a_journal_that_has_grown_becomes_the_users_first_model(tmp_path, monkeypatch):
    monkeypatch.setattr("predictor_app.library.recording.FULL_JOURNAL", 4)
    saver = Saver(open_session(), tmp_path)
    for _ in range(2):
        saver.save("long.txt", "We met Okafor at the old mill.")
    assert Library().names() == ["sample"]
    saver.save("short.txt", "We met Okonkwo.")
    assert saver.session.predictor.stored.name == Library().active() == "personal"
    assert saver.session.predictor.stored.manifest.sources == 2


@pytest.mark.parametrize("name", ["personal", "notes"])
def test_what_was_saved_before_the_first_training_stays(tmp_path, home, run, name):
    figures = run("suggest", "We met ", "-m", "sample", "--json").out
    saver = Saver(open_session(), tmp_path)
    saver.save("note.txt", "We met Okafor.")
    saver.save("notes/private/diary.txt", "We met Zorblatt.")
    assert first("I saw Zorb") == "Zorblatt"
    assert run("suggest", "We met ", "-m", "sample", "--json").out == figures
    (tmp_path / "notes" / "a.txt").write_text("I am Sam.")
    run("train", tmp_path / "notes", "--name", name, "--exclude", "private")
    assert first("I saw Oka") == "Okafor"
    assert "Zorblatt" not in run("suggest", "I saw Zorb").out
    assert Predictor.open().stored.manifest.words == (6 if name == "personal" else 3)


def test_a_save_dropped_before_any_training_does_not_come_back(tmp_path, run):
    saver = Saver(open_session(), tmp_path)
    diary = saver.save("diary.txt", "We met Zorblatt.")
    assert str(diary) in run("models", "show", "--json").out
    assert run("models", "drop", "sample", "diary.txt").code == 0
    saver.save("diary.txt", "We met Zorblatt again.")
    (tmp_path / "a.txt").write_text("I am Sam.")
    run("train", tmp_path)
    assert "dropped" in saver.refusals[diary]
    assert "Zorblatt" not in run("suggest", "I saw Zorb").out


def test_the_samples_take_no_training(run, tmp_path):
    (tmp_path / "a.txt").write_text("I am Sam.")
    assert "never changes" in run("train", tmp_path, "--name", "sample").err


@pytest.mark.parametrize(("release", "words"), [("format_1", 27), ("format_2", 25)])
def test_what_a_release_taught_the_sample_model_moves_to_the_users_own(
    home, run, tmp_path, release, words
):
    old = Path(__file__).parents[1] / "library" / release / "models" / "letters"
    shutil.copytree(old, home.model_folder("sample"))
    assert "Priya" in run("suggest", "Dear Pri", "--private").out
    assert first("Dear Pri") == "Priya"
    assert Predictor.open("sample").stored.manifest.is_sample
    (tmp_path / "a.txt").write_text("I am Sam.")
    run("train", tmp_path / "a.txt")
    run("models", "refresh")
    listed = json.loads(run("models", "show", "personal", "--json").out)["sources"]
    assert sum(source["words"] for source in listed) == 3 + words
    assert Library().journal("personal").entries() == []
    assert Predictor.open(alone=True).suggest("Dear Pri")[0].word == "Priya"
