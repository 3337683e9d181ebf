"""What Windows does otherwise, simulated."""

import errno
import io
import json
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from predictor_app.library.models import Library
from predictor_app.library.training import background
from predictor_app.library.training.run import Training


@pytest.fixture(autouse=True)
def windows(monkeypatch, tmp_path):
    """Only the modules that ask are told so: the standard library would break."""
    for module in ("cli.windows", "library.home", "library.models"):
        monkeypatch.setattr(f"predictor_app.{module}.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("typer.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.chdir(tmp_path)


def test_text_is_not_taken_for_a_pattern_or_a_variable(train, run, monkeypatch):
    train("So what? Nothing much. So whats more.")
    Path("whats").touch()
    monkeypatch.setenv("WORD", "whats")
    assert run("suggest", "what?").out.split()[0] == "So"  # it starts a sentence
    run("snippets", "add", "var", "$WORD")
    assert "$WORD" in run("snippets", "list").out


def test_the_paths_to_train_on_are_still_expanded(run, monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for name in ("a.txt", "b.txt", "c.md", "[d].md", "d.md"):
        Path(name).write_text("We buy tea.")
    assert run("train", "*.txt", "~/c.md", "[d].md").code == 0
    names = {Path(source.path).name for source in Library().sources("personal")}
    assert names == {"a.txt", "b.txt", "c.md", "[d].md"}
    assert "*.pdf" in run("train", "*.pdf").err


def test_piped_output_is_utf_8_whatever_the_code_page(train, run, monkeypatch):
    train("Мы купим молоко.")
    pipe = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe, "cp1252"))
    run("suggest", "Мы купим мол", "--json")
    assert "молоко" in str(json.loads(pipe.getvalue().decode()))


def test_renaming_an_open_model_says_why_it_fails(train, run, monkeypatch):
    def rename(source, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(source))

    train("We buy tea.")
    monkeypatch.setattr(Path, "rename", rename)
    assert "while it is open" in run("models", "rename", "test", "notes").err
    assert (Library().names(), Library().active()) == (["test"], "test")


def test_removing_an_open_model_says_what_remains(home, train, run, monkeypatch):
    unlink = os.unlink

    def unlink_unless_mapped(path, **options):
        if str(path).endswith(".bin"):
            raise PermissionError(errno.EACCES, "Access is denied", str(path))
        unlink(path, **options)

    train("We buy tea.")
    with monkeypatch.context() as patch:
        patch.setattr(os, "unlink", unlink_unless_mapped)
        assert "in use remain" in run("models", "remove", "test", "--yes").err
    train("Other text.", name="other")
    assert not home.model_folder("test").exists()


@pytest.mark.parametrize(
    "command",
    [
        "train notes --name Notes",
        "train notes --name ЁЖ",
        "import notes/text.txt --name NOTES",
        "models rename ёж Notes",
        "models select Notes",
        "models remove Notes --yes",
    ],
)
def test_a_name_that_differs_only_in_case_is_refused(train, run, command):
    train("We buy tea.", name="notes")
    train("We buy milk.", name="ёж")
    assert "only in case" in run(*command.split()).err
    assert (Library().names(), Library().active()) == (["notes", "ёж"], "ёж")


def test_such_a_pair_from_an_earlier_release_still_opens(home, train):
    train("We buy tea.", name="notes")
    if (twin := home.path / "models" / "Notes").exists():
        pytest.skip("this file system can't hold both")
    shutil.copytree(home.model_folder("notes"), twin)
    assert [Library().open(name).name for name in ("Notes", "notes")] == ["Notes", "notes"]


@pytest.mark.parametrize("name", ["con", "NUL", "aux.old", "com1"])
def test_a_device_cannot_name_a_model(run, name):
    assert "for a device" in run("train", __file__, "--name", name).err


def test_learning_in_the_background_needs_no_unix_priorities(monkeypatch):
    monkeypatch.delattr(os, "nice", raising=False)
    Path("a.txt").write_text("We buy tea.")
    request = background._request("notes", Training(paths=["a.txt"]))
    background._run_training(request, lambda stage, done: None)
    assert Library().names() == ["notes"]
