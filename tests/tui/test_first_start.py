"""The editor on a fresh install, while the sample model is being built."""

import tempfile
import threading

import pytest

from predictor_app.editing.files.drafts import Drafts
from predictor_app.editing.session import NoModelYetError, Session
from predictor_app.library.models import Library
from predictor_app.tui import keys
from tests.tui.driver import writing


@pytest.fixture
def finish(monkeypatch):
    """The app hears of the build's end only once this is called."""
    may_end, build = threading.Event(), Session.build_first
    monkeypatch.setattr(Session, "build_first", lambda self: may_end.wait(60) and build(self))
    yield may_end.set
    may_end.set()


def files_in(folder):
    return sorted(folder.rglob("*"))


async def test_writing_comes_first_and_offers_and_learning_follow(finish, tmp_path):
    path = tmp_path / "note.txt"
    async with writing(path, builds=False) as writer:
        await writer.sees("Building the model…")
        await writer.press(*"- and i", "enter", *"Thank you very m", "right", "ctrl+s")
        assert path.read_text() == "- and i\n- Thank you very m"
        assert writer.offers == []
        await writer.sees("Saved and learned.")
        await writer.press("f7")
        await writer.sees("This screen opens when the model is built")
        finish()
        await writer.until(lambda: "This screen opens" not in writer.screen)
        assert writer.app.query("GenerateView")
        await writer.press("f6")
        await writer.until(lambda: writer.offers[:1] == ["much"])
        assert "Building" not in writer.screen
    assert str(path) in [source.path for source in Library().sources("sample")]


async def test_no_command_crashes_or_changes_the_predictions_meanwhile(finish, home):
    async with writing(builds=False) as writer:
        settings = writer.app.session.settings
        await writer.type("Zygote")
        for command in (*keys.WRITING, *keys.MODEL, *keys.SCREENS, *keys.GENERAL[:2]):
            if command.keys and command.action != "undo":
                await writer.press(command.keys.split(",")[0])
                if len(writer.app.screen_stack) > 1 or writer.app.focused is not writer.editor:
                    await writer.press("escape")
                    await writer.press("f6")
        await writer.app.run_action("show_words")
        assert str(NoModelYetError()) in writer.notices
        assert writer.app.return_code is None
        for name in ("smoothing", "order", "alone"):
            assert getattr(writer.app.session.settings, name) == getattr(settings, name)
        assert "Save" in [c.title for c in writer.app.get_system_commands(writer.app.screen)]
        finish()
    assert Drafts(home).adopt(None).text.startswith("Zygote")


async def test_a_failure_is_explained_and_can_be_retried(home):
    (home.path / "models").write_text("in the way")
    async with writing(builds=False) as writer:
        await writer.sees("No model: F12 tries again")
        assert str(home.path / "models") in writer.notices
        (home.path / "models").unlink()
        await writer.press(*"Thank you very m", "f12")
        await writer.until(lambda: writer.offers[:1] == ["much"])
        assert "could not be built" not in writer.notices


async def test_a_private_start_stores_nothing(home, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    next((home.path / "general").glob("samples-en*")).unlink()
    before = files_in(home.path)
    async with writing(builds=False, private=True, smoothing="katz", order=2) as writer:
        await writer.type("Thank you very m")
        await writer.until(lambda: writer.offers[:1] == ["much"])
        await writer.sees("2-gram · Katz")
        assert files_in(tmp_path) == []
    assert files_in(home.path) == before


@pytest.mark.parametrize("options", [{"smoothing": "nosuch"}, {"order": 99}, {"name": "nosuch"}])
def test_bad_options_are_still_refused_before_the_editor_opens(run, options):
    ((name, value),) = options.items()
    ran = run("edit", {"name": "--model"}.get(name, f"--{name}"), value)
    assert ran.code
    assert "terminal" not in ran.err
