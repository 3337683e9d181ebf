import pytest

from lm.progress import silent
from predictor_app.editing.files.drafts import Drafts
from predictor_app.editing.files.open_file import OpenFile
from predictor_app.editing.files.text_file import TextFile
from predictor_app.library.models import Library
from predictor_app.library.saving import locked_model
from tests.sessions import open_session
from tests.tui.driver import writing

pytestmark = pytest.mark.usefixtures("letters")


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "letter.txt").write_text("Hello")
    return tmp_path / "letter.txt"


@pytest.fixture
def learning():
    Library().preferences.change_settings(learn=True)


def source_names():
    return sorted(source.path.rpartition("/")[2] for source in Library().sources("test"))


async def test_save_as_new_and_open_in_one_chunk(path):
    async with writing() as writer:
        await writer.press(*"one", "ctrl+s", *"new.txx", "backspace", "t", "enter", *" two")
        assert path.with_name("new.txt").read_text() == "one"
        assert "new.txt ● unsaved" in writer.screen
        await writer.press("ctrl+n", "s", "x")
        assert (path.with_name("new.txt").read_text(), writer.text) == ("one two", "x")
        await writer.press("ctrl+o", *"le", "tab", "enter", "d", "!")
        assert writer.text == "!Hello"


@pytest.mark.parametrize(
    ("answer", "saved", "code"), [("s", "!Hello", 0), ("d", "Hello", 1), ("escape", "Hello", None)]
)
async def test_quitting_asks_about_unsaved_work(path, home, answer, saved, code):
    async with writing(path) as writer:
        await writer.press("!", "ctrl+q")
        await writer.sees("Save first?")
        await writer.press(answer)
        assert (path.read_text(), writer.app.return_code) == (saved, code)
    assert len(list(Drafts(home).left_behind())) == (code is None)


async def test_undoing_every_change_leaves_nothing_to_ask_about(path):
    async with writing(path) as writer:
        await writer.press("!", "ctrl+z", "ctrl+q")
        assert writer.app.return_code == 0


async def test_it_asks_before_overwriting(path):
    async with writing(path) as writer:
        path.write_text("Theirs")
        await writer.press("!", "ctrl+s")
        await writer.sees("has changed on disk")
        await writer.press("enter")
        await writer.until(lambda: "Overwrite?" not in writer.screen)
        assert path.read_text() == "Theirs"
        await writer.press("ctrl+s", "o")
        assert path.read_text() == "!Hello"
        await writer.press("ctrl+n", "x", "ctrl+s", *"letter.txt", "enter")
        await writer.sees("already exists")
        assert path.read_text() == "!Hello"


async def test_a_failed_save_keeps_the_editor_open(path):
    async with writing(path.parent / "[/]" / "letter.txt") as writer:
        await writer.press("!", "ctrl+q", "s")
        assert "folder does not exist" in writer.notices
        assert writer.app.return_code is None


async def test_a_file_can_change_to_utf8_for_a_character_it_lacks(path):
    text = "Вчера мы долго гуляли по городу и говорили о книгах."
    path.write_bytes(text.encode("cp1251"))
    async with writing(path) as writer:
        await writer.press("日", "ctrl+s", "s")
        assert path.read_bytes() == f"日{text}".encode()


async def test_bytes_that_are_no_characters_break_nothing(path):
    data = "Вчера мы долго гуляли по городу и говорили о книгах".encode()[:-1]
    path.write_bytes(data)
    async with writing(path) as writer:
        await writer.press("ctrl+end", " ")
        await writer.press("ctrl+a", "ctrl+c", "ctrl+s")
        assert path.read_bytes() == data + b" "


async def test_a_draft_comes_back_for_its_own_file(path):
    async with writing(path) as writer:
        await writer.press("end", *" you")
    async with writing() as writer:
        assert writer.text == ""
        assert str(path) in writer.notices
    async with writing(path) as writer:
        await writer.type("!")
        assert writer.text == "Hello you!"
        await writer.press("ctrl+s")
    async with writing() as writer:
        assert not writer.notices.count(str(path))


async def test_a_draft_of_a_file_that_has_changed_is_only_offered(path):
    async with writing(path) as writer:
        await writer.type("!")
    path.write_text("Other")
    for answer, text in (("l", "Other"), ("r", "!Hello")):
        async with writing(path) as writer:
            await writer.sees("Bring back the draft?")
            await writer.press(answer)
            assert writer.text == text


async def leave_two_drafts(path):
    """Neither editor saves, and the second was open before the first ended."""
    other = OpenFile(open_session(), pytest.fail)
    other.mark_saved(path and TextFile.open(path), [""])
    other.keep_draft(["Older [b]words"], 0, 14)
    async with writing(path) as writer:
        await writer.type("Newer")
    other.leave_draft()


@pytest.mark.parametrize("is_named", [True, False])
async def test_two_drafts_of_one_file_are_both_offered(path, is_named):
    path = path if is_named else None
    await leave_two_drafts(path)
    async with writing(path) as writer:
        await writer.sees("draft 1 of 2")
        await writer.sees("“Newer”")
        await writer.press("n")
        await writer.sees("draft 2 of 2")
        await writer.sees("[b]words”")
        await writer.press("r")
        assert writer.text == "Older [b]words"
        assert "other draft is offered again" in writer.notices
    assert len(list(Drafts(Library().home).left_behind())) == 2


@pytest.mark.parametrize("is_saved_since", [True, False])
async def test_the_older_draft_is_offered_when_the_newer_is_done_with(path, is_saved_since):
    await leave_two_drafts(path)
    if is_saved_since:
        path.write_text("NewerHello")
    async with writing(path) as writer:
        await writer.press(*("r" if is_saved_since else "dr"))
        assert writer.text == "Older [b]words"
    assert [draft.text for draft in Drafts(Library().home).left_behind()] == ["Older [b]words"]


async def test_a_saved_document_is_learned_once(path, learning):
    async with writing(path) as writer:
        await writer.press("end", *" Okafor", "ctrl+s", ".", "ctrl+s")
        await writer.until(lambda: not writer.app.training.is_busy)
        await writer.press("ctrl+n", *"Oka")
        assert writer.offers == ["Okafor"]
    assert source_names() == ["letter.txt", "text.txt"]


async def test_a_new_document_gets_the_saved_words_during_a_training(path, home, learning):
    async with writing(path) as writer:
        with locked_model(home, "test", silent):
            await writer.press("end", *" Okafor", "ctrl+s")
            await writer.until(lambda: not writer.app.training.is_busy)
            await writer.press("ctrl+n", *"Hello Oka")
            assert writer.offers[0] == "Okafor"
            await writer.sees("your recent")


async def test_a_git_message_is_not_learned(path, learning):
    (path.parent / ".git").mkdir()
    async with writing(path.parent / ".git" / "COMMIT_EDITMSG") as writer:
        await writer.press(*"Mend it", "ctrl+s")
        assert not writer.app.training.is_busy


async def test_private_mode_stores_nothing(path, home, learning):
    def stored():
        return {file: file.stat().st_mtime_ns for file in home.path.rglob("*")}

    before = stored()
    async with writing(path, private=True) as writer:
        await writer.press(*"Secret ", "ctrl+s", "ctrl+t", "ctrl+d", "f12", "x")
        assert not writer.app.training.is_busy
    assert stored() == before


async def test_changed_sources_are_announced_and_read_on_one_key(tmp_path):
    (tmp_path / "test" / "more.txt").write_text("Zebras graze.")
    async with writing(alone=True) as writer:
        await writer.sees("1 file changed: F12 refreshes")
        await writer.press(*"Zeb", "f12")
        await writer.sees("Up to date")
        await writer.until(lambda: writer.offers == ["Zebras"])


@pytest.mark.parametrize("key", ["ctrl+q", "ctrl+n"])
async def test_leaving_a_deleted_file_asks(path, key):
    async with writing(path) as writer:
        path.unlink()
        await writer.press(key)
        await writer.sees("has been deleted")
        await writer.press("s")
    assert path.read_text() == "Hello"


async def test_the_text_cant_be_made_too_large_to_open(path, monkeypatch):
    monkeypatch.setattr("predictor_app.editing.files.text_file.MAX_BYTES", 12)
    async with writing(path) as writer:
        await writer.paste("яяяя")
        assert (writer.text, "too large" in writer.notices) == ("Hello", True)
        await writer.press("ctrl+a", "ctrl+c", "end", "ctrl+v", "ctrl+v")
        assert writer.text == "HelloHello"
        await writer.press("ctrl+r", "l", "tab", "я", "f4", "escape")
        assert writer.text == "HelloHello"
        await writer.press("end", *"123", "ctrl+s")
        assert (path.read_text(), "to cut: 1." in writer.notices) == ("Hello", True)
