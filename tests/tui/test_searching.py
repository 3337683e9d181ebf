import pytest

from tests.tui.driver import writing

pytestmark = pytest.mark.usefixtures("letters")
TEXT = "Кот спит.\nЗдесь кот, там КОТ.\n[/] конец"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    return tmp_path / "a.txt"


def underlined(writer):
    rows = (writer.editor.render_line(y) for y in range(3))
    return [part.text for row in rows for part in row if part.style.underline]


async def test_find_steps_through_the_matches_and_marks_them(path):
    async with writing(path) as writer:
        await writer.press("ctrl+f", *"кот", "enter")
        await writer.sees("2 of 3")
        assert underlined(writer) == ["Кот", "кот", "КОТ"]
        await writer.press("up", "up", "escape")
        assert (writer.editor.selected_text, writer.text) == ("КОТ", TEXT)
        assert underlined(writer) == []
        await writer.press("ctrl+f", *"[/]x")
        await writer.sees("No matches")


async def test_replace_one_skip_one_and_undo(path):
    async with writing(path) as writer:
        await writer.press("ctrl+r", *"кот", "tab", *"котик", "enter", "down", "enter")
        assert writer.text == "Котик спит.\nЗдесь кот, там КОТИК.\n[/] конец"
        await writer.press("ctrl+z")
        assert writer.text == TEXT.replace("Кот", "Котик")


async def test_replace_all_is_one_undo_step(path):
    async with writing(path) as writer:
        await writer.press("ctrl+r", *"кот", "enter", *"пёс", "f4")
        assert writer.text == "Пёс спит.\nЗдесь пёс, там ПЁС.\n[/] конец"
        await writer.sees("Replaced 3")
        assert not writer.offers
        await writer.press("escape")
        assert writer.offers
        await writer.press("ctrl+z")
        assert writer.text == TEXT


@pytest.mark.parametrize(("typed", "place"), [("2", (1, 0)), ("2:7", (1, 6)), ("99", (2, 0))])
async def test_go_to_line(path, typed, place):
    async with writing(path) as writer:
        await writer.press("ctrl+l", "x", "enter")
        await writer.sees("Type a number")
        await writer.press(*typed, "enter")
        assert writer.editor.cursor_location == place
        assert writer.editor.has_focus


@pytest.mark.parametrize("key", ["f7", "f8", "f9"])
async def test_the_bar_does_not_follow_to_another_screen(path, key):
    async with writing(path) as writer:
        await writer.press("ctrl+f", *"кот", key)
        await writer.until(lambda: "1 of 3" not in writer.screen)


async def test_right_takes_the_ghost_text_as_shown():
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you v", "right")
        assert writer.text == "Thank you very "
        await writer.until(lambda: " " in writer.editor.ghost.strip())
        shown = writer.text + writer.editor.ghost
        await writer.press("right")
        assert writer.text.rstrip() == shown


async def test_a_held_right_key_takes_nothing(path):
    path.write_text(text := "Thank you \n\nvery ")
    async with writing(path) as writer:
        await writer.press(*["right"] * 60)
        assert (writer.text, writer.editor.cursor_location) == (text, (2, 5))
        assert writer.editor.ghost
