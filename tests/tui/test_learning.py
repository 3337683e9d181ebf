"""What the editor says of a save, and how it keeps up with its model."""

import pytest

from predictor_app.library.models import Library
from tests.mapped import deleted_files, needs_proc
from tests.tui.driver import LETTERS, writing


@pytest.fixture(autouse=True)
def model(train):
    train(LETTERS)


async def test_a_password_tools_file_is_not_learned_and_the_status_says_why(tmp_path):
    (folder := tmp_path / "pass.Xy12").mkdir()
    async with writing(folder / "aB3-bank.txt") as writer:
        await writer.press(*"We met Okafor.", "ctrl+s")
        await writer.sees("Saved; not learned: a password tool's file.")
        await writer.press("ctrl+n", *"We met Oka")
        assert "Okafor" not in writer.offers
        assert (writer.notices, writer.app.training.is_busy) == ("", False)


async def test_a_reason_too_long_for_the_status_line_comes_as_a_note(tmp_path):
    async with writing(tmp_path / "passwords.txt", size=(50, 24)) as writer:
        await writer.press(*"Okafor", "ctrl+s")
        assert "passwords.txt is saved, but not learned: named like" in writer.notices


async def test_a_rename_and_a_training_elsewhere_are_followed(train, tmp_path):
    async with writing(tmp_path / "note.txt", name="test") as writer:
        train({"more.txt": "We met Okafor."})
        await writer.type("We met Oka")
        await writer.until(lambda: "Okafor" in writer.offers)
        Library().rename("test", "work")
        await writer.sees("Now using work.")
        await writer.press("ctrl+s")
        await writer.sees("Saved and learned.")
    assert Library().names() == ["work"]


@needs_proc
async def test_no_screen_or_dialog_keeps_an_old_model(tmp_path):
    async with writing(tmp_path / "note.txt") as writer:
        await writer.press(*"Thank you ver", "ctrl+e")
        await writer.press("escape")
        await writer.press("f7")
        await writer.until(lambda: writer.app.query_one("SentenceList").sentences)
        await writer.press("f8")
        for _ in writer.app.query_one("CompareView").panes:
            await writer.press("ctrl+y")
        await writer.press("f9")
        await writer.press("f6")
        await writer.press("ctrl+a", "ctrl+s")  # with a selection, no offers are made
        await writer.sees("Saved and learned.")
        await writer.until(lambda: not deleted_files())
        await writer.press("f7")
        await writer.until(lambda: writer.app.query_one("SentenceList").sentences)
